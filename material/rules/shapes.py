"""What a kind of list holds, and how its header is known."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from campaign.rules.refusal import RefusalError
from characters.rules.money import Coinage, read_amount
from material.rules.grids import heading
from material.rules.workbooks import Cells

ALIASES = {
    "name": "item|item name|items|good|goods|thing|article|product|equipment|"
    "foe|creature|monster|vessel|ship|hireling|mercenary|troop",
    "price": "cost|value|worth|amount",
    "wage": "wages|pay|cost|price",
    "value": "cost|price|worth|ransom",
    "kind": "type|category",
    "note": "notes|description|remarks|comment|comments|special|properties|special properties",
    "hd": "hit dice",
    "most_hands": "crew|max crew",
    "fewest_hands": "min crew",
}


@dataclass(frozen=True)
class Shape:
    """What a list holds."""

    labels: Mapping[str, str]  # of each field
    coinage: Coinage
    money: str = ""  # the field that is an amount
    unit: int | None = None  # of a bare number there

    def fields_in(self, header: list[str]) -> list[str]:
        names = [heading(re.sub(r"[(\[].*| in \w+.*", "", cell)) for cell in header]
        found = [
            next((f for f, label in self.labels.items() if name in (heading(f), heading(label))), "") for name in names
        ]
        for place, name in enumerate(names):
            plain = " ".join(word for word in name.split() if word not in (*self.coinage.units, "talents", "unit"))
            words = {
                f: ALIASES.get(f, "").split("|") + [f] + [""] * (f == self.money) for f in self.labels if f not in found
            }
            if name and not found[place]:
                found[place] = next((f for f, aliases in words.items() if plain in aliases), "")
        if "name" not in found and "kind" in found:
            found[found.index("kind")] = "name"
        if "name" not in found and self.money in found[1:] and self.money and names[0] and not found[0]:
            found[0] = "name"  # headed by what they are, such as "Weapon"
        return found

    def is_header(self, cells: list[str]) -> bool:
        found = set(self.fields_in(cells)) - {""}
        return len(found) > 1 and "name" in found and not any(self.reads(cell) for cell in cells)

    def reads(self, cell: str) -> bool:
        with suppress(RefusalError):
            return bool(self.money and cell) and read_amount(self.spelt_out(cell), self.unit, self.coinage) >= 0
        return False

    def spelt_out(self, amount: str) -> str:
        """With other games' coins as this one's metals, unless it has those coins too."""
        for coin, metal in (("gp", "gold"), ("sp", "silver")):
            if coin not in self.coinage.units and metal in self.coinage.units:
                amount = re.sub(rf"(?i) ?(?<![a-z]){coin}\b\.?", f" {metal}", amount)
        return amount

    def fit(self, rows: list[Cells]) -> int:
        if any(self.is_header(cells) for _, cells in rows[:20]):
            return 1000
        priced = sum(
            len(cells) > 1 and any(map(self.reads, cells[:3])) and not re.search(r"[ :][0-9]+$", cells[0])
            for _, cells in rows
        )
        return priced * (priced * 2 > len(rows) - 2)
