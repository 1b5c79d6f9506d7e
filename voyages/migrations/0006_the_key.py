import django.db.models.deletion
from django.db import migrations, models

import campaign.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_the_key"),
        ("voyages", "0005_landings_and_reckonings"),
    ]

    operations = [
        migrations.AddField(
            model_name="delve",
            name="room",
            field=models.CharField(blank=True, max_length=4),
        ),
        migrations.AddField(
            model_name="delve",
            name="site",
            field=models.CharField(blank=True, max_length=12),
        ),
        migrations.AddField(
            model_name="encounter",
            name="language",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="encounter",
            name="spot",
            field=models.CharField(blank=True, max_length=48),
        ),
        migrations.AddField(
            model_name="encounter",
            name="wants",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="place",
            name="other_names",
            field=models.CharField(blank=True, max_length=1000),
        ),
        migrations.AddField(
            model_name="place",
            name="own",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="place",
            name="public_version",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="place",
            name="secret_names",
            field=models.CharField(blank=True, max_length=1000),
        ),
        migrations.AddField(
            model_name="place",
            name="secret_version",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="place",
            name="tags",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AlterField(
            model_name="place",
            name="about",
            field=models.TextField(blank=True, max_length=60000, verbose_name="what anyone sees"),
        ),
        migrations.AlterField(
            model_name="place",
            name="secret",
            field=models.TextField(blank=True, max_length=60000, verbose_name="for the referee alone"),
        ),
        migrations.CreateModel(
            name="RoomSeen",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "uid",
                    models.CharField(default=campaign.models.base.new_uid, editable=False, max_length=12, unique=True),
                ),
                ("site", models.CharField(max_length=12)),
                ("number", models.CharField(max_length=4)),
                ("name", models.CharField(max_length=80)),
                ("note", models.CharField(blank=True, max_length=300)),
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
                "constraints": [models.UniqueConstraint(fields=("site", "number"), name="a_room_is_seen_once")],
            },
        ),
    ]
