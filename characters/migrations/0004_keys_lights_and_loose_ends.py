"""Bring stored campaigns into line with the fields and rules of 0003."""

from django.db import migrations, models

GONE = ("dead", "retired")

# Items that were typed in under these names were stored as plain goods, which nothing could light.
LIGHTS = {
    "torch": "torch",
    "lantern": "lantern",
    "lanterns": "lantern",
    "lamp": "lantern",
    "lamps": "lantern",
    "oil": "oil",
    "flask of oil": "oil",
    "flasks of oil": "oil",
}


def key_prices(apps, editor):
    prices = apps.get_model("characters", "Price").objects.using(editor.connection.alias)
    prices.update(key=models.F("name"))


def mark_lights(apps, editor):
    """The entries that made or removed such an item are marked too, so that they still undo and redo."""
    items = apps.get_model("characters", "Item").objects.using(editor.connection.alias)
    for name, trait in LIGHTS.items():
        items.filter(name__iexact=name, traits="").update(traits=trait)
    for change in _changes(apps, editor, "characters.item"):
        for values in (change.before, change.after):
            if values and values.get("traits") == "" and values.get("name", "").lower() in LIGHTS:
                values["traits"] = LIGHTS[values["name"].lower()]
                change.save()


def call_off_funerals(apps, editor):
    """A hero's return is the only change that takes a funeral's hero away."""
    funerals = apps.get_model("characters", "Funeral").objects.using(editor.connection.alias)
    for change in _changes(apps, editor, "characters.funeral"):
        if change.before and change.after and change.before.get("hero_id") and not change.after.get("hero_id"):
            change.before["called_off"] = False
            change.after["called_off"] = True
            change.save()
            funerals.filter(pk=change.row, hero=None).update(called_off=True)


def free_companions(apps, editor):
    """The entry that took a patron away is given the parting too, so that undoing it binds them again."""
    heroes = apps.get_model("characters", "Character").objects.using(editor.connection.alias)
    changes = _changes(apps, editor, "characters.character")
    for companion in list(heroes.exclude(patron=None).select_related("patron")):
        fates = changes.filter(row=companion.patron_id, before__state="alive", after__state__in=GONE).order_by("pk")
        lives = changes.filter(row=companion.pk, after__has_key="state", entry__undone_by=None).order_by("pk")
        if companion.patron.state in GONE:
            fate = fates.filter(entry__undone_by=None).last()
            partings = _first_alive(lives, fate.entry_id) if fate else []
            if partings or companion.state == "alive":
                heroes.filter(pk=companion.pk).update(patron=None)
        else:
            undone = fates.exclude(entry__undone_by=None).values_list("entry", flat=True)
            partings = [entry for entry in undone if _first_alive(lives, entry) == [entry]]
        for entry in partings:
            changes.create(
                entry_id=entry,
                model="characters.character",
                row=companion.pk,
                before={"patron_id": companion.patron_id},
                after={"patron_id": None},
            )


def _first_alive(lives, entry):
    """The first entry, from this one on, that left a hero alive: a list of one, or of none."""
    then = lives.filter(entry__lte=entry).last()
    if then and then.after["state"] == "alive":
        return [entry]
    return list(lives.filter(entry__gt=entry, after__state="alive").values_list("entry", flat=True)[:1])


def _changes(apps, editor, model):
    return apps.get_model("campaign", "Change").objects.using(editor.connection.alias).filter(model=model)


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_keys_and_withdrawals")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (key_prices, mark_lights, call_off_funerals, free_companions)
    ]
