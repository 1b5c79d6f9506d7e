import django.db.models.deletion
from django.db import migrations, models

import campaign.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0005_archives_and_seats"),
        ("characters", "0004_keys_lights_and_loose_ends"),
    ]

    operations = [
        migrations.CreateModel(
            name="Effect",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "uid",
                    models.CharField(default=campaign.models.base.new_uid, editable=False, max_length=12, unique=True),
                ),
                ("name", models.CharField(max_length=60)),
                ("words", models.CharField(blank=True, max_length=300, verbose_name="what the players are told")),
                ("secret", models.CharField(blank=True, help_text="Only the referee reads this.", max_length=300)),
                (
                    "secrecy",
                    models.CharField(
                        choices=[
                            ("open", "Everything"),
                            ("number", "“Something unseen”, and the number"),
                            ("outcome", "Only how a roll turns out"),
                        ],
                        default="open",
                        max_length=7,
                        verbose_name="players see",
                    ),
                ),
                ("bearer", models.CharField(max_length=12)),
                ("bearer_name", models.CharField(max_length=70)),
                ("source", models.CharField(blank=True, max_length=80)),
                ("modifiers", models.JSONField(default=list)),
                ("ends_by", models.CharField(max_length=6)),
                ("ends_at", models.PositiveBigIntegerField(null=True)),
                ("ends_when", models.CharField(blank=True, max_length=80)),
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
            name="ReadyEffect",
            fields=[
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("rulebook", "rulebook"),
                            ("parent game", "parent game"),
                            ("stand-in", "stand-in"),
                            ("house", "house"),
                        ],
                        default="house",
                        editable=False,
                        max_length=12,
                    ),
                ),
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
                ("name", models.CharField(max_length=60)),
                ("words", models.CharField(blank=True, max_length=300, verbose_name="what the players are told")),
                ("secret", models.CharField(blank=True, help_text="Only the referee reads this.", max_length=300)),
                (
                    "secrecy",
                    models.CharField(
                        choices=[
                            ("open", "Everything"),
                            ("number", "“Something unseen”, and the number"),
                            ("outcome", "Only how a roll turns out"),
                        ],
                        default="open",
                        max_length=7,
                        verbose_name="players see",
                    ),
                ),
                (
                    "heading",
                    models.CharField(
                        blank=True, help_text="Those with the same one are offered together.", max_length=30
                    ),
                ),
                ("modifiers", models.CharField(blank=True, max_length=200)),
                ("lasts", models.CharField(blank=True, max_length=80)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "verbose_name": "effect",
                "ordering": ("heading", "name"),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("campaign", "name"),
                        name="one_effect_a_name",
                        violation_error_message="This campaign already has an effect with that name.",
                    )
                ],
            },
        ),
    ]
