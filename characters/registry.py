"""What a higher app adds to heroes' lives."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from campaign.rules.dice import Dice
from characters.rules.renown import Report
from characters.rules.rulesets import HERO_RULES

if TYPE_CHECKING:
    from campaign.play.context import Play
    from characters.actions.scenes import Scene
    from characters.models import Character

# Given each one's name, to-hit bonus, Physique modifier and whose dice they roll, says which of two wins a bout.
Bout = Callable[[Dice, Sequence[tuple[str, int, int, str]]], int]
wrestling: list[Bout] = []
# Each says why the company cannot stay for days where it is, or gives a blank. Asked before paying toward a stay.
against_a_stay: list[Callable[["Play"], str]] = []
# Given the caster's id, each gives the fight that a spell is cast in, or None.
scenes: list[Callable[["Play", str], AbstractContextManager["Scene"] | None]] = []
# Given the id of someone's page, each says whether a fight has killed them.
slain: list[Callable[["Play", str], bool]] = []
# Run as a hero joins who has been with the company all along.
on_veteran: list[Callable[["Play"], None]] = []
# Told of what a town might remember the company for.
on_report: list[Callable[["Play", Report], None]] = []
# What a spell does to the world, by its `special`. Each is given the caster, if a hero, and what they named.
marvels: dict[str, Callable[["Play", "Character | None", str], None]] = {}


def add_traits(game: str, traits: Mapping[str, str]) -> None:
    """More that a thing on this game's price list may have, each with its words for the admin."""
    rules = HERO_RULES[game]
    rules.good_traits = {**rules.good_traits, **traits}
