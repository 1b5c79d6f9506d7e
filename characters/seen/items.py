"""Items as they are listed: on a sheet, in a hoard or by a grave."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.rules.words import counted
from characters.models import Item
from characters.rules import masterwork
from characters.rules.armour import BODY, HAND, SHIELD, Harness, Location, slots_for
from characters.rules.goods import Kind


@dataclass(frozen=True)
class SeenItem:
    item: Item
    state: str
    places: list[tuple[str, str]]  # each slot that it could go to, and the button's words
    why_idle: str = ""  # for a shield or a weapon that is held and does nothing

    @property
    def needs_refitting(self) -> bool:
        return masterwork.needs_refitting(self.item.good)


def see_items(items: Iterable[Item], harness: Harness | None = None) -> list[SeenItem]:
    """With their bearer's `harness`, it also says what is held to no purpose."""

    def state(item: Item) -> str:
        where = {BODY: "worn", HAND: "in hand", SHIELD: "on the arm"}.get(item.slot, item.slot.replace("_", " "))
        parts = [where] if where else []
        if why_idle(item):
            parts.append("useless")
        if item.kind == Kind.SHIELD and item.sacrifices:
            parts.append(f"{counted(item.sacrifices, 'use')} left")
        if item.withers:
            parts.append(f"fresh until day {item.withers}")
        return ", ".join(parts)

    def why_idle(item: Item) -> str:
        if not harness:
            return ""
        return {SHIELD: harness.shield_idle, HAND: harness.weapon_idle}.get(item.slot, "")

    def places(item: Item) -> list[tuple[str, str]]:
        if harness and harness.shield_arm_lost and item.kind == Kind.SHIELD:
            return []
        return [] if item.slot else [(slot, button(slot)) for slot in slots_for(item.good)]

    def button(slot: str) -> str:
        return "Wield" if slot == HAND else f"Wear {slot.split('_')[0]}" if "_" in slot else "Wear"

    order = [HAND, SHIELD, BODY, *reversed(Location), ""]
    return [
        SeenItem(item, state(item), places(item), why_idle(item))
        for item in sorted(items, key=lambda item: (order.index(item.slot), item.name))
    ]
