from django.db import migrations

from characters.shipped_magic import copy_magic


def give_magic(apps, schema_editor):
    for campaign in apps.get_model("campaign", "Campaign").objects.all():
        copy_magic(campaign, apps.get_app_config("characters").get_model)


class Migration(migrations.Migration):
    dependencies = [("characters", "0008_magic")]

    operations = [migrations.RunPython(give_magic, migrations.RunPython.noop)]
