from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("voyages", "0007_links"),
    ]

    operations = [
        migrations.AddField(
            model_name="map",
            name="numberings",
            field=models.JSONField(default=list),
        ),
    ]
