import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaign.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0005_archives_and_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="names_version",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="campaign",
            name="pictured_on",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Disclosure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "uid",
                    models.CharField(default=campaign.models.base.new_uid, editable=False, max_length=12, unique=True),
                ),
                ("subject", models.CharField(db_index=True, max_length=12)),
                ("shown", models.BooleanField()),
                ("day", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Excerpt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "uid",
                    models.CharField(default=campaign.models.base.new_uid, editable=False, max_length=12, unique=True),
                ),
                ("page", models.CharField(db_index=True, max_length=12)),
                ("words", models.TextField()),
                ("day", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Picture",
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
                ("caption", models.CharField(blank=True, max_length=120)),
                ("added", models.DateTimeField(default=django.utils.timezone.now)),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
                ("size", models.PositiveIntegerField()),
                ("pins", models.JSONField(default=dict)),
                ("small", models.TextField()),
                ("full", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ("added", "uid"),
            },
        ),
        migrations.CreateModel(
            name="Link",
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
                ("source", models.CharField(db_index=True, max_length=12)),
                ("part", models.CharField(max_length=6)),
                ("name", models.CharField(max_length=160)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["campaign", "name"], name="links_by_name")],
            },
        ),
    ]
