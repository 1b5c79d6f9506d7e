import django.db.models.deletion
from django.db import migrations, models

import campaign.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_the_key"),
        ("combat", "0006_shipped_magic"),
    ]

    operations = [
        migrations.AddField(
            model_name="band",
            name="spot",
            field=models.CharField(blank=True, db_index=True, max_length=48),
        ),
        migrations.AddField(
            model_name="fight",
            name="surprised",
            field=models.CharField(blank=True, max_length=6),
        ),
        migrations.CreateModel(
            name="SetPiece",
            fields=[
                (
                    "uid",
                    models.CharField(
                        default=campaign.models.base.new_uid,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("page", models.CharField(blank=True, db_index=True, max_length=12)),
                ("room", models.CharField(blank=True, max_length=4)),
                ("kind", models.CharField(max_length=5)),
                ("name", models.CharField(max_length=80)),
                ("words", models.CharField(max_length=1000)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ("kind", "name", "uid"),
            },
        ),
    ]
