"""Ship against ship, in naval Turns of one minute."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.rules.dice import ACTOR, Check, Dice, named, roll_at_least, roll_chance

ROUNDS_TO_A_TURN = 10
BREACH = 6  # damage in one hit, from an engine or a monster, that may start a ship sinking


class Ram(NamedTuple):
    taken: int
    dealt: int
    own_check: bool
    target_check: bool


def remaining_hd(hd: int, hp: int, max_hp: int) -> int:
    return -(-hd * max(hp, 0) // max_hp)


def ram(
    dice: Dice, hd: int, hp: int, max_hp: int, built_for_it: bool, count: int | None = None, who: str = ACTOR
) -> Ram:
    """Her own damage comes first. A 6 threatens whichever ship took that die; a hull at 0 needs no check."""
    taken = 0 if built_for_it else dice.roll("The rammer's hull", "1d6", who).total
    count = remaining_hd(hd, hp - taken, max_hp) if count is None else count
    faces = dice.roll("Ramming", f"{count}d6", who).faces if count else ()
    return Ram(taken, sum(faces), taken == 6 and hp > taken, 6 in faces)


def burn(dice: Dice, size: int, ship: str = "") -> tuple[int, int]:
    """One Turn's damage, and the fire's dice for the next."""
    faces = dice.roll(f"{ship}: fire", f"{size}d6").faces
    return sum(faces), size + faces.count(6) - faces.count(1)


def shoot(dice: Dice, bonus: int, who: str = ACTOR) -> Check:
    return roll_at_least(dice, "Engine", "2d6", 7, named(("To hit", bonus), ("From a deck", -2)), who)


def takes_water(dice: Dice, sinks_in: int | None, ship: str = "", holed: bool = False) -> int | None:
    """The Turns that she has left, if she is sinking. A further result halves them, rounding up."""
    if not holed and dice.roll(f"{ship}: sinking?", "1d6").total <= 3:
        return sinks_in
    return dice.roll(f"{ship}: Turns left", "3d6").total if sinks_in is None else (sinks_in + 1) // 2


def most_from_each(crews: Sequence[int], most: int, room: int) -> int:
    """The greatest number, up to `most`, that each crew can send if `room` is to hold them all."""
    return next((each for each in range(most, 0, -1) if sum(min(crew, each) for crew in crews) <= room), 0)


def hands_to_save(crew: int) -> int:
    return (crew + 1) // 2


def is_saved(dice: Dice, ship: str = "") -> Check:
    return roll_chance(dice, f"{ship}: saved?", 70, 100)
