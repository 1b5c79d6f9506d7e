"""Bring stored campaigns into line with the fields and rules of 0003."""

from django.db import migrations, models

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
    heroes = apps.get_model("characters", "Character").objects.using(editor.connection.alias)
    heroes.filter(state="alive", patron__state__in=("dead", "retired")).update(patron=None)


def _changes(apps, editor, model):
    return apps.get_model("campaign", "Change").objects.using(editor.connection.alias).filter(model=model)


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_keys_and_withdrawals")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (key_prices, mark_lights, call_off_funerals, free_companions)
    ]
