"""Things that can be owned, and the shipped price list."""

import csv
import tomllib
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import Any

from campaign.rules.tables import read_data, read_traits, write_traits
from characters.rules.money import SILVER, TALENTS, Coinage, read_amount

STARTING_WORTH = 2 * SILVER
COW = "Cow"  # its key on the price list
# What a thing's traits mean in every game, and then in the Aegean. Combat adds its own, by `registry.add_traits`.
COMMON_TRAITS = {
    "feeds": "days of food for one warrior, as in “feeds 40”",
    "torch": "burns below ground, and is used up",
    "lantern": "burns below ground, and uses up an item with the trait “oil”",
    "oil": "fills a lantern once",
    "mount": "carries one rider overland",
    "cart": "lets a party travel by cart",
    "twohanded": "takes both hands, so a shield gives nothing",
}
TRAITS = {**COMMON_TRAITS, "magic": "a magic item, which impresses those who respect wealth"}


class Kind(StrEnum):
    WEAPON = "weapon"
    AMMUNITION = "ammunition"
    ARMOUR = "armour"
    SHIELD = "shield"
    GEAR = "gear"
    LIVESTOCK = "livestock"
    GOODS = "goods"


@dataclass(frozen=True)
class Good:
    name: str
    kind: str = Kind.GOODS
    price: int = 0
    bundle: int = 1  # how many the price buys
    covers: str = ""
    material: str = ""
    absorbs: int = 0
    dodge: int = 0
    sacrifices: int = 0
    traits: str = ""
    note: str = ""
    like: str = ""  # the name that rules know it by, if it has been given its own
    relic: str = ""  # the id of what is particular to it
    withers: int = 0  # the day on which a picked plant is useless


@dataclass(frozen=True)
class Kit:
    name: str
    goods: tuple[tuple[str, int], ...]  # names on the price list, and how many bundles


def given_away(good: Good) -> Good:
    """Armour that was made to fit one wearer fits nobody else."""
    traits = read_traits(good.traits)
    return (
        replace(good, traits=write_traits({k: v for k, v in traits.items() if k != "fitted"}))
        if "fitted" in traits
        else good
    )


def cost(good: Good, quantity: int) -> int:
    return good.price * quantity // good.bundle


@cache
def shipped_goods(rules: str, coinage: Coinage = TALENTS) -> dict[Good, str]:
    """Each good, with its origin."""
    goods = {}
    for row in csv.DictReader(read_data("characters", rules, "prices.csv").splitlines()):
        origin = row.pop("origin")
        facts: dict[str, Any] = {name: int(row[name] or 0) for name in ("absorbs", "dodge", "sacrifices")}
        facts = {**row, **facts, "price": read_amount(row["price"], coinage=coinage), "bundle": int(row["bundle"] or 1)}
        goods[Good(**facts)] = origin
    return goods


@cache
def ready_kits(rules: str) -> dict[str, Kit]:
    kits = tomllib.loads(read_data("characters", rules, "kits.toml"))
    return {name: Kit(name, tuple(goods.items())) for name, goods in kits.items()}
