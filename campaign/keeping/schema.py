"""Which migrations a database or a file has had."""

from collections.abc import Collection
from functools import cache
from typing import Any

from django.apps import apps
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migration = tuple[str, str]
# Their tables hold only sign-ins and counts of failed ones, or are never used, and are in no file.
PASSING = ("axes", "sessions", "auth")


@cache
def _loader() -> MigrationLoader:
    return MigrationLoader(None)


def latest() -> frozenset[Migration]:
    return frozenset(_loader().graph.nodes)


def applied() -> frozenset[Migration]:
    return frozenset(MigrationRecorder(connection).applied_migrations())


def unknown(migrations: Collection[Migration]) -> set[Migration]:
    return {each for each in migrations if each not in latest() and each[0] not in PASSING}


def is_current(migrations: Collection[Migration]) -> bool:
    return all(each in migrations for each in latest() if each[0] not in PASSING)


def models_at(migrations: Collection[Migration]) -> list[Any]:
    then = apps if is_current(migrations) else _loader().project_state(sorted(latest() & set(migrations))).apps
    return [model for model in then.get_models() if model._meta.app_label not in PASSING]


def create() -> None:
    """The tables of an empty database, straight from the models: replaying every migration takes seconds."""
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            editor.create_model(model)
        recorder.migration_qs.bulk_create(recorder.Migration(app=app, name=name) for app, name in sorted(latest()))
    emit_post_migrate_signal(0, False, connection.alias)
