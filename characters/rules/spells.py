"""The parts that a spell or a special attack is made of, and their arithmetic."""

import csv
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from campaign.rules import notation
from campaign.rules.dice import Dice
from campaign.rules.refusal import RefusalError
from campaign.rules.rulesets import RULESETS
from campaign.rules.tables import read_data
from campaign.rules.words import counted, folded
from characters.rules.kinds import ANIMALS, HUMANS, MONSTERS, UNDEAD
from characters.rules.names import is_called

CASTER, CHOSEN, ALLIES, ENEMIES, PLACE = "caster", "chosen", "allies", "enemies", "place"
AIMS = {
    CASTER: "The caster",
    CHOSEN: "Whoever is chosen",
    ALLIES: "All the caster's side",
    ENEMIES: "All the caster's enemies",
    PLACE: "A place or a thing",
}

DIES, FLEES, CHARMED = "dies", "flees", "charmed"
FATES = {DIES: "Dies", FLEES: "Flees", CHARMED: "Goes over to the caster's side"}

NAMES_A_KIND, BLOOD, REBOUNDS, JAR, TURNING = "names a kind", "blood", "rebounds", "jar", "turning"
KILLS_THE_CASTER, WEATHER, TELEPORT = "kills the caster", "weather", "teleport"
SPECIALS = {
    NAMES_A_KIND: "Its modifiers count against a kind that the caster names",
    BLOOD: "It heals 1 HP for each HD of blood, shared",
    REBOUNDS: "It rebounds on a 4-in-6",
    JAR: "Caster and target both save, for the target's body",
    TURNING: "It goes by the faith of the dead",
    KILLS_THE_CASTER: "The caster dies",
    WEATHER: "The caster chooses the wind",
    TELEPORT: "It carries the caster's party to a familiar place",
}
REBOUND_CHANCES = 4  # in 6
TURNED_EACH_ROUND = "2d6 HD of undead"

ONCE, DAILY, PERMANENT = "once", "daily", "permanent"
USES = {ONCE: "One use", DAILY: "Once a day", PERMANENT: "Permanent"}
ITEM, PACT, MAIMING = "item", "pact", "maiming"

MOST = 300  # that any of a spell's dice can come to
_REACH = re.compile(r"(?P<number>[0-9d+-]*[0-9])? ?(?P<hd>hd\b(?: of)?)? ?(?P<noun>[^0-9]*)")


@dataclass(frozen=True)
class Reach:
    """How many it touches: "2d6+2 creatures", "3d6 HD of monsters", "1d6 hills"."""

    number: str = ""  # or dice. Blank is any number
    counts_hd: bool = False
    noun: str = ""

    @property
    def is_one(self) -> bool:
        return self.number == "1" and not self.counts_hd

    @property
    def kind(self) -> str:
        """The only kind of creature that it touches, if it names one."""
        return next((kind for kind in (HUMANS, ANIMALS, MONSTERS, UNDEAD) if is_called(kind, self.noun)), "")

    def cost(self, hd: int) -> int:
        return hd if self.counts_hd else 1

    def in_words(self, rolled: int) -> str:
        if self.counts_hd:
            return f"{rolled} HD of {self.noun}" if self.noun else f"{rolled} HD"
        many = self.noun or "creatures"
        return counted(rolled, many.removesuffix("s"), many)


def read_reach(text: str) -> Reach:
    found = _REACH.fullmatch(re.sub(r" ?([-+]) ?", r"\1", folded(text).replace("−", "-")))
    if not found:
        raise RefusalError(f"Can't read “{text}”. Write it as “1 human”, “2d6+2 creatures” or “3d6 HD of monsters”.")
    if found["hd"] and not found["number"]:
        raise RefusalError(f"“{text}” needs a number of HD.")
    return Reach(read_amount(found["number"] or ""), bool(found["hd"]), found["noun"].strip())


def read_amount(text: str) -> str:
    """A number or dice, of damage, healing or targets. It may be blank."""
    if not text:
        return ""
    if text.isascii() and text.isdecimal():
        totals = {int(text)}
    elif isinstance(dice := notation.parse(text), notation.Sum) and not dice.comment and "!" not in text:
        totals = dice.totals()
    else:
        raise RefusalError(f"“{text}” is not a number or plain dice, such as 2d6+1.")
    if not 0 < max(totals) <= MOST:
        raise RefusalError(f"“{text}” must be able to come to 1, and never to more than {MOST}.")
    return text


def roll_amount(dice: Dice, amount: str, label: str, who: str) -> int:
    return int(amount) if amount.isdecimal() else max(notation.parse(amount).roll(dice, label, who).total, 0)


def within(budget: int, costs: Sequence[int]) -> list[int]:
    """The places of those whom a budget covers, in order. One who would overspend it is passed over."""
    covered = []
    for place, cost in enumerate(costs):
        if cost <= budget:
            covered.append(place)
            budget -= cost
    return covered


def halved(damage: int) -> int:
    return -(-damage // 2)


def shared(hp: int, needs: Sequence[int]) -> list[int]:
    """Dealt out one at a time among those who can still use it."""
    shares = [0] * len(needs)
    while hp and (wanting := [place for place, need in enumerate(needs) if shares[place] < need][:hp]):
        for place in wanting:
            shares[place] += 1
        hp -= len(wanting)
    return shares


@cache
def shipped_spells(rules: str) -> list[dict[str, Any]]:
    """The fields of each spell that has means in this game, and of each special attack."""
    if not shipped_means(rules):
        return []
    spells = tomllib.loads(read_data("characters", "common", "spells.toml"))
    attacks = tomllib.loads(read_data("characters", rules, "attacks.toml"))
    return [
        *({"name": name, "origin": authors_origin(rules), **parts} for name, parts in spells.items()),
        *(
            {"name": name, "origin": "stand-in", "attack": True, "aim": CHOSEN, **each}
            for name, each in attacks.items()
        ),
    ]


@cache
def shipped_means(rules: str) -> list[dict[str, Any]]:
    rows = csv.DictReader(read_data("characters", rules, "means.csv").splitlines())
    return [{**row, "days": int(row["days"] or 0), "origin": "stand-in"} for row in rows]


def authors_origin(rules: str) -> str:
    """The spells and wards are Coast's own, and the Aegean borrows them."""
    return "parent game" if RULESETS[rules].parent else "rulebook"
