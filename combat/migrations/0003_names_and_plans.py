from django.db import migrations, models

from combat.rules.foes import shipped_foes

LIKENESS = "kind", "hd", "hp_bonus", "traits", "gear", "hide", "natural", "note"


def remember_names(apps, schema_editor):
    """A shipped foe that was renamed already is known by being otherwise as it shipped."""
    alias = schema_editor.connection.alias
    Foe = apps.get_model("combat", "Foe")

    def likeness(foe):
        # Format 1 had no such trait.
        return [str(getattr(foe, field)).removesuffix(", undead") for field in LIKENESS]

    for campaign in apps.get_model("campaign", "Campaign").objects.using(alias).all():
        foes = list(Foe.objects.using(alias).filter(campaign=campaign))
        shipped = {
            row["name"]: Foe(**{k: row[k] for k in LIKENESS if k in row}) for row in shipped_foes(campaign.rules)
        }
        missing = [name for name in shipped if name not in {foe.name for foe in foes}]
        for foe in foes:
            former = [name for name in missing if foe.name not in shipped and likeness(shipped[name]) == likeness(foe)]
            foe.names = [*former[:1], foe.name]
        Foe.objects.using(alias).bulk_update(foes, ["names"], batch_size=200)


def mark_marines(apps, schema_editor):
    alias = schema_editor.connection.alias
    crews = apps.get_model("combat", "Band").objects.using(alias).filter(name__contains="Marine")
    crews.filter(crew_of__in=apps.get_model("voyages", "Ship").objects.using(alias).values("uid")).update(marines=True)


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0005_archives_and_seats"),
        ("combat", "0002_more_games_and_land"),
        ("voyages", "0003_own_material"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="fight",
            options={
                "ordering": (
                    models.OrderBy(
                        models.Case(models.When(state="over", then=0), models.When(state="planned", then=1), default=2)
                    ),
                    "pk",
                )
            },
        ),
        migrations.RemoveConstraint(
            model_name="fight",
            name="one_fight_at_a_time",
        ),
        migrations.AddField(
            model_name="band",
            name="marines",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="foe",
            name="names",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddConstraint(
            model_name="fight",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "fighting")), fields=("campaign",), name="one_fight_at_a_time"
            ),
        ),
        migrations.RunPython(remember_names, migrations.RunPython.noop),
        migrations.RunPython(mark_marines, migrations.RunPython.noop),
    ]
