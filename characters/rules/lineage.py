"""Where a hero comes from, and what their blood gives them."""

import tomllib
from collections.abc import Collection, Mapping
from functools import cache
from itertools import permutations

from campaign.rules.house_rules import HouseRule
from campaign.rules.refusal import RefusalError
from campaign.rules.tables import read_data
from characters.rules.saves import HIGH, STATS, Stats

GENDERS = ("woman", "man")
BLOOD = ("divine", "royal", "heroic")
GIFTS = {"divine": 2, "noble": 1}

# Each step of a hero's past, with its tables: a woman's and then a man's, where they differ.
STEPS = {
    "standing": ("standing",),
    "bondage": ("slave-girls", "slave-boys"),
    "occupation": ("occupation-women", "occupation-men"),
    "war": ("war",),
    "grandfather": ("grandfather",),
    "grandmother": ("grandmother",),
    "mother": ("mother",),
    "father": ("father",),
}
STEP_NAMES = {step: step.capitalize() for step in STEPS} | {"war": "At Troy"}
STEP_OF = {table: step for step, tables in STEPS.items() for table in tables}
# Each number that is rolled, with its name and its dice.
NUMBERS = {
    **{stat: (stat.capitalize(), "3d6") for stat in STATS},
    "hp": ("HP", "1d6"),
    "languages": ("Languages", "1d3"),
}

SLAVERY = HouseRule(
    "slavery",
    "Can a hero begin as a slave?",
    {"rolled": "Yes, as rolled or picked", "free": "No, everyone is free"},
    topic="heroes",
    needs="lineage",
)


def table_for(step: str, gender: str) -> str:
    return STEPS[step][-1 if gender == "man" else 0]


def steps_for(slave: bool, slavery: str) -> list[str]:
    skipped = ("standing", "bondage") if slavery == "free" else () if slave else ("bondage",)
    return [step for step in STEPS if step not in skipped]


def gifts_due(traits: Collection[str]) -> list[str]:
    """At most one of each, however many ancestors qualify."""
    return ["divine"] * ("divine" in traits) + ["noble"] * ("royal" in traits or "heroic" in traits)


def check_gifts(gifts: Mapping[str, str], traits: Collection[str]) -> None:
    for gift in gifts:
        if gift not in gifts_due(traits):
            blood = "divine" if gift == "divine" else "royal or heroic"
            raise RefusalError(f"Only {blood} blood gives +{GIFTS[gift]}.")
    if len(set(gifts.values())) < len(gifts):
        raise RefusalError("The +2 and the +1 must go on different stats.")


def with_gifts(stats: Stats, gifts: Mapping[str, str]) -> dict[str, int]:
    bonus = {stat: GIFTS[gift] for gift, stat in gifts.items()}
    return {stat: stats[stat] + bonus.get(stat, 0) for stat in STATS if stat in stats}


def best_gifts(stats: Stats, traits: Collection[str], chosen: Mapping[str, str]) -> dict[str, str]:
    """Place the gifts not yet chosen: where they reach 15, or else on the best stats."""
    due = gifts_due(traits)
    ways = [dict(zip(due, stats_given, strict=True)) for stats_given in permutations(STATS, len(due))]

    def merit(gifts: dict[str, str]) -> tuple[int, list[int]]:
        scores = with_gifts(stats, gifts).values()
        return sum(score >= HIGH for score in scores), sorted(scores, reverse=True)

    return max((way for way in ways if chosen.items() <= way.items()), key=merit)


@cache
def names(rules: str) -> dict[str, list[str]]:
    return tomllib.loads(read_data("characters", rules, "names.toml"))
