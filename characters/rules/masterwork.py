"""Tyche: good and exceptional weapons and armour."""

from collections.abc import Collection
from dataclasses import replace

from campaign.rules.refusal import RefusalError
from campaign.rules.tables import read_traits, write_traits
from characters.rules.goods import Good, Kind

QUALITIES = {
    "good-damage": "Good: +1 damage",
    "good-initiative": "Good: +1 initiative",
    "exceptional-damage": "Exceptional: +1 to hit and damage",
    "exceptional-initiative": "Exceptional: +1 to hit and initiative",
}


def made_well(good: Good, quality: str, fitted: bool) -> Good:
    """Armour has no choice of property, and shields and ammunition come no better."""
    grade, _, edge = quality.partition("-")
    if good.kind not in (Kind.WEAPON, Kind.ARMOUR):
        raise RefusalError("Only weapons and armour are made good or exceptional.")
    traits = read_traits(good.traits) | {grade: 1}
    if good.kind == Kind.WEAPON:
        traits[edge] = traits.get(edge, 0) + 1
    elif fitted:
        traits["fitted"] = 1
    name = f"{grade.capitalize()} {good.name[:1].lower()}{good.name[1:]}"[:80]
    note = QUALITIES[quality].partition(": ")[2] if good.kind == Kind.WEAPON else "Made to fit one wearer"
    traits = {word: value for word, value in traits.items() if value}
    return replace(
        good, name=name, price=good.price * (4 if grade == "good" else 10), traits=write_traits(traits), note=note
    )


def against_sunder(traits: Collection[str]) -> int:
    return 4 if "exceptional" in traits else 2 if "good" in traits else 0


def needs_refitting(good: Good) -> bool:
    traits = read_traits(good.traits)
    return good.kind == Kind.ARMOUR and bool(against_sunder(traits)) and "fitted" not in traits
