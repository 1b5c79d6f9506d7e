from django.db import migrations

from combat.rules.foes import shipped_foes

NEW = ("Skeleton", "Sorceress")


def give_magic(apps, schema_editor):
    """To the shipped foes that the referee has not made their own."""
    Foe = apps.get_model("combat", "Foe")
    fields = {field.name for field in Foe._meta.fields}
    for campaign in apps.get_model("campaign", "Campaign").objects.all():
        held = {foe.name: foe for foe in Foe.objects.filter(campaign=campaign)}
        for row in shipped_foes(campaign.rules):
            foe = held.get(row["name"])
            if foe and foe.origin != "house":
                foe.magic = row.get("magic", "")
                foe.traits = row.get("traits", "")
                foe.save()
            elif not foe and row["name"] in NEW:
                facts = {name: value for name, value in row.items() if name in fields}
                Foe.objects.create(campaign=campaign, names=[row["name"]], origin="stand-in", **facts)


class Migration(migrations.Migration):
    dependencies = [("combat", "0005_states_and_makers")]

    operations = [migrations.RunPython(give_magic, migrations.RunPython.noop)]
