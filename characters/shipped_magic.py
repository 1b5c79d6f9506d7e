"""Copying the shipped spells, wards and relics into a campaign. A migration does it too, with its own models."""

from collections.abc import Callable
from typing import Any

from characters.rules.relics import shipped_relics
from characters.rules.spells import shipped_means, shipped_spells
from characters.rules.wards import shipped_wards


def copy_magic(campaign: Any, model_called: Callable[[str], Any]) -> None:
    def copy(name: str, rows: list[dict[str, Any]]) -> list[Any]:
        model = model_called(name)
        fields = {field.name for field in model._meta.fields}
        named = ({**row, "names": [row["name"]]} for row in rows)
        made = [model(campaign=campaign, **{key: row[key] for key in row if key in fields}) for row in named]
        return list(model.objects.bulk_create(made))

    spells = {spell.name: spell for spell in copy("Spell", shipped_spells(campaign.rules))}
    copy("Means", [{**row, "spell": spells[row["spell"]]} for row in shipped_means(campaign.rules)])
    copy("Ward", shipped_wards(campaign.rules))
    copy("ReadyRelic", shipped_relics(campaign.rules))
