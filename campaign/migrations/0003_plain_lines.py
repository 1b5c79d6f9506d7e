from django.db import migrations

from campaign.rules.search import plain


def fill(apps, schema_editor):
    Line = apps.get_model("campaign", "Line")
    lines = list(Line.objects.only("text"))
    for line in lines:
        line.plain = plain(line.text)
    Line.objects.bulk_update(lines, ["plain"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_more_games_and_land")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
