import django.db.models.deletion
from django.db import migrations, models

import campaign.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_the_key"),
        ("characters", "0009_shipped_magic"),
    ]

    operations = [
        migrations.AddField(
            model_name="acquaintance",
            name="attitude",
            field=models.SmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="acquaintance",
            name="entered",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="acquaintance",
            name="fights_as",
            field=models.CharField(blank=True, max_length=50),
        ),
        migrations.AddField(
            model_name="acquaintance",
            name="hd",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="acquaintance",
            name="language",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="acquaintance",
            name="other_names",
            field=models.CharField(blank=True, max_length=1000),
        ),
        migrations.AddField(
            model_name="acquaintance",
            name="place_told",
            field=models.CharField(default="page", max_length=5),
        ),
        migrations.AddField(
            model_name="acquaintance",
            name="ransom",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="acquaintance",
            name="secret_names",
            field=models.CharField(blank=True, max_length=1000),
        ),
        migrations.AddField(
            model_name="acquaintance",
            name="tags",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="acquaintance",
            name="wants",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AlterField(
            model_name="acquaintance",
            name="kind",
            field=models.CharField(max_length=7),
        ),
        migrations.CreateModel(
            name="Haul",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "uid",
                    models.CharField(default=campaign.models.base.new_uid, editable=False, max_length=12, unique=True),
                ),
                ("spot", models.CharField(db_index=True, max_length=48)),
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
            name="Promise",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "uid",
                    models.CharField(default=campaign.models.base.new_uid, editable=False, max_length=12, unique=True),
                ),
                ("text", models.CharField(max_length=300)),
                ("to", models.CharField(blank=True, max_length=80)),
                ("day", models.PositiveIntegerField()),
                ("due", models.PositiveIntegerField(null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[("sworn", "Sworn"), ("kept", "Kept"), ("broken", "Broken"), ("released", "Released")],
                        default="sworn",
                        max_length=8,
                    ),
                ),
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
            name="Rumour",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "uid",
                    models.CharField(default=campaign.models.base.new_uid, editable=False, max_length=12, unique=True),
                ),
                ("text", models.TextField()),
                ("teller", models.CharField(blank=True, max_length=80)),
                ("day", models.PositiveIntegerField()),
                ("heard", models.BooleanField(default=True)),
                ("truth", models.CharField(blank=True, max_length=6)),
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
    ]
