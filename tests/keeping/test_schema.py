"""An empty database is made straight from the models, and an old one is migrated. They must come to the same."""

import json
import subprocess
import sys

from scripts.server import fresh_site
from tests.keeping.sites import URL

# Names of indexes and foreign keys are left out: they come from whatever a column was called when it was made.
# So are Django's groups and permissions, which Naus never uses.
DESCRIBE = """
import json, sys, django
django.setup()
from django.core.management import call_command
from django.db import connection
from campaign.keeping import schema

schema.create() if sys.argv[1] == "models" else call_command("migrate", verbosity=0)
look, tables = connection.introspection, {}
with connection.cursor() as cursor:
    for table in (name for name in look.table_names(cursor) if not name.startswith("auth_")):
        columns = [(c.name, c.type_code, c.display_size, c.null_ok) for c in look.get_table_description(cursor, table)]
        rules = [
            (name if rule["check"] and not name.startswith((table, "__")) else "", rule["columns"], rule["unique"],
             rule["primary_key"], rule["foreign_key"], rule["check"], rule["index"])
            for name, rule in look.get_constraints(cursor, table).items()
        ]
        tables[table] = sorted(map(repr, columns)) + sorted(map(repr, rules))
print(json.dumps(tables))
"""


def described(folder, source):
    with fresh_site(folder, URL) as site:
        environment = {**site.environment, "DJANGO_SETTINGS_MODULE": "campaign.project.settings"}
        command = [sys.executable, "-c", DESCRIBE, source]
        return json.loads(subprocess.check_output(command, cwd=site.cwd, env=environment))


def test_a_schema_made_from_the_models_equals_the_migrated_one(tmp_path):
    made, migrated = (described(tmp_path / source, source) for source in ("models", "migrations"))
    assert any("a_line_has_an_audience" in rule for rule in made["campaign_line"])
    assert made == migrated
