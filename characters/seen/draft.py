"""A hero who is still being made."""

from dataclasses import dataclass

from campaign.models import RollTable
from campaign.rules.tables import span
from campaign.seen.seat import Seat
from characters.models import Character, Language
from characters.rules import lineage
from characters.rules.goods import Kit, ready_kits
from characters.rules.lineage import STEP_NAMES


@dataclass(frozen=True)
class Step:
    name: str
    table: str
    dice: str
    picked: str
    result: str
    rolls: int
    options: list[tuple[str, list[tuple[str, str]]]]  # for each table, its rows


@dataclass(frozen=True)
class Number:
    key: str
    name: str
    dice: str
    value: int
    rolls: int
    alone: bool


@dataclass(frozen=True)
class Draft:
    steps: list[Step]
    numbers: list[Number]
    gifts: list[tuple[str, int, str]]  # each gift due, its size, and where it is
    budget: int
    left: int
    kits: list[Kit]
    names: list[str]

    @property
    def over(self) -> int:
        return -self.left


def draft(seat: Seat, hero: Character) -> Draft:
    rules = hero.rules
    return Draft(
        steps=_steps(seat, hero),
        numbers=[
            Number(key, each.name, each.dice, rules.number(hero, key), hero.rolls.get(key, 0), each.alone)
            for key, each in rules.numbers(hero).items()
        ],
        gifts=[(gift, lineage.GIFTS[gift], hero.gifts.get(gift, "")) for gift in lineage.gifts_due(hero.traits)],
        budget=rules.budget(hero),
        left=rules.budget(hero) - hero.holder.worth(),
        kits=list(ready_kits(seat.campaign.rules).values()),
        names=lineage.names(seat.campaign.rules)[hero.gender],
    )


def language_names(seat: Seat) -> list[str]:
    return list(Language.objects.filter(campaign=seat.campaign).values_list("name", flat=True))


def _steps(seat: Seat, hero: Character) -> list[Step]:
    found = RollTable.objects.filter(campaign=seat.campaign, key__in=lineage.STEP_OF).prefetch_related("rows")
    tables = {table.key: table.as_table() for table in found}
    steps = []
    for step in hero.rules.steps(hero, seat.game.ruled(lineage.SLAVERY)):
        own, past = lineage.table_for(step, hero.gender), hero.past.get(step, {})
        options = [
            (
                tables[key].name,
                [(f"{key} {row.low}", f"{row.result} ({span(row.low, row.high)})") for row in tables[key].rows],
            )
            for key in sorted(lineage.STEPS[step], key=lambda key: key != own)
        ]
        picked, result = past.get("row", ""), past.get("result", "")
        steps.append(Step(STEP_NAMES[step], own, tables[own].dice, picked, result, hero.rolls.get(step, 0), options))
    return steps
