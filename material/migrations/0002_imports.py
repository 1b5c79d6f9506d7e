import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaign.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_the_key"),
        ("material", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="choices",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="upload",
            name="warnings",
            field=models.JSONField(default=list),
        ),
        migrations.CreateModel(
            name="Import",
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
                ("kind", models.CharField(max_length=10)),
                ("name", models.CharField(max_length=80)),
                ("summary", models.CharField(max_length=200)),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
                ("book", models.CharField(max_length=12)),
                ("settings", models.JSONField(default=dict)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ("made", "uid"),
            },
        ),
        migrations.CreateModel(
            name="Stamp",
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
                ("place", models.PositiveIntegerField()),
                ("model", models.CharField(max_length=40)),
                ("row", models.CharField(blank=True, max_length=12)),
                ("key", models.CharField(blank=True, max_length=200)),
                ("said", models.JSONField(default=dict)),
                ("made", models.CharField(blank=True, max_length=16)),
                ("before", models.JSONField(default=dict)),
                ("after", models.JSONField(default=dict)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "part_of",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="stamps", to="material.import"
                    ),
                ),
            ],
            options={
                "ordering": ("place",),
            },
        ),
    ]
