from django.db import migrations

from characters.rules.effects import shipped_effects


def copy_effects(apps, schema_editor):
    ReadyEffect = apps.get_model("characters", "ReadyEffect")
    fields = ("name", "heading", "modifiers", "lasts", "words", "origin")
    for campaign in apps.get_model("campaign", "Campaign").objects.all():
        ReadyEffect.objects.bulk_create(
            ReadyEffect(campaign=campaign, **{name: row[name] for name in fields})
            for row in shipped_effects(campaign.rules)
        )


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_effects")]

    operations = [migrations.RunPython(copy_effects, migrations.RunPython.noop)]
