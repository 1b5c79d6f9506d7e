from django.db import migrations, models


def remember_names(apps, schema_editor):
    alias = schema_editor.connection.alias
    Vessel = apps.get_model("voyages", "Vessel")
    vessels = list(Vessel.objects.using(alias).all())
    for vessel in vessels:
        vessel.names = [vessel.name]
    Vessel.objects.using(alias).bulk_update(vessels, ["names"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [
        ("voyages", "0003_own_material"),
    ]

    operations = [
        migrations.AddField(
            model_name="vessel",
            name="names",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.RunPython(remember_names, migrations.RunPython.noop),
    ]
