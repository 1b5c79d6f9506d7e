"""Tyche: being Bloodied, staying conscious, mortal wounds and slow healing."""

from dataclasses import dataclass
from typing import NamedTuple

from campaign.rules.dice import ACTOR, Check, Dice, Modifier, named, net
from characters.rules.classes import modifier


class Condition(NamedTuple):
    state: str
    penalty: int = 0
    slowed_ft: int = 0


def condition(hp: int, max_hp: int, constitution: int) -> Condition:
    """At exactly minus Constitution a hero can still stay conscious."""
    if hp <= 0:
        return Condition("failing" if hp >= -constitution else "unconscious", -2, 60)
    return Condition("bloodied", -1, 30) if 2 * hp <= max_hp else Condition("hale")


TREATED = {
    "round": Modifier("Treated within a round", 2),
    "fight": Modifier("Treated just after the fight", -3),
    "hour": Modifier("Treated within the hour", -5),
    "day": Modifier("Treated within the day", -8),
    "later": Modifier("Treated later", -10),
}


class Prognosis(NamedTuple):
    words: str
    bed_rest: int = 0  # days
    within: str = ""  # how soon they must be brought to 1 HP, or die


_PROGNOSES = (
    (26, Prognosis("only dazed")),
    (21, Prognosis("knocked out", 1)),
    (16, Prognosis("in shock", 7)),
    (11, Prognosis("critically wounded", 7, "a day")),
    (6, Prognosis("grievously wounded", 14, "a Turn")),
    (1, Prognosis("mortally wounded", 30, "a round")),
)
DEAD = Prognosis("dead")


def roll_mortal_wound(
    dice: Dice, hp: int, max_hp: int, constitution: int, healer: bool, treated: str, other: int = 0, who: str = ACTOR
) -> tuple[Check, Prognosis]:
    depth = 5 if hp == 0 else -5 if -2 * hp >= max_hp else -2 if -4 * hp >= max_hp else 0
    added = named(
        ("Constitution", modifier(constitution)),
        (f"At {hp} HP", depth),
        ("Healing", 2 * healer),
        TREATED[treated],
        ("Other", other),
    )
    total = dice.roll("Mortal wounds", "1d20", who).total + net(added)
    return Check(total, added), next((found for least, found in _PROGNOSES if total >= least), DEAD)


@dataclass(frozen=True)
class Recovery:
    hp: int
    quarters: int = 0  # of a hit point, carried over
    rested: int = 0  # days running
    bed_rest: int = 0  # days left


def recover(
    now: Recovery, max_hp: int, level: int, constitution: int, resting: bool, healer: bool, days: int
) -> Recovery:
    """Half the level in HP a day; halved while Bloodied, and doubled by a healer. None comes back during bed rest."""
    abed = min(now.bed_rest, days)
    hp, quarters, rested = now.hp, now.quarters, now.rested if resting else 0
    for _ in range(days - abed):
        if hp >= max_hp:
            break
        gained, quarters = divmod(quarters + level * (1 if 2 * hp <= max_hp else 2) * (1 + healer), 4)
        weeks, rested = divmod(rested + resting, 7)
        hp += gained + weeks * max(modifier(constitution), 0)
    whole = hp >= max_hp
    return Recovery(min(hp, max_hp), 0 if whole else quarters, 0 if whole else rested, now.bed_rest - abed)
