"""Who acts when, and what time does to the fallen."""

from enum import IntEnum

from campaign.rules.dice import ACTOR, Check, Dice, Modifier, named, roll_at_least

EARLY = 7
ROUNDS_OF_DYING = 2


class Phase(IntEnum):
    HASTED = -1
    EARLY = 0
    FOES = 1
    LATE = 2
    LAST = 3  # followers with no leader, and heroes yet to roll


def roll_initiative(
    dice: Dice, armour: Modifier, name: str = "", who: str = ACTOR, others: tuple[Modifier, ...] = ()
) -> Check:
    """Agility's bonus is for saves, and does not count."""
    return roll_at_least(dice, f"{name}: initiative", "2d6", EARLY, named(armour, *others), who)


def turn(ours: bool, initiative: int | None) -> tuple[Phase, int]:
    """Sorts into the order of play. Equal turns are taken together."""
    if not ours:
        return Phase.FOES, 0
    if initiative is None:
        return Phase.LAST, 0
    return Phase.EARLY if initiative >= EARLY else Phase.LATE, -initiative


def last_round_alive(fell_in: int, at_no_hp: str) -> int | None:
    """Death is proposed once this round has ended. None if a fallen hero is only out cold."""
    return {"dying": fell_in + ROUNDS_OF_DYING, "dead": fell_in - 1, "out": None}[at_no_hp]


def losses_to_test(before: int, after: int, strength: int) -> str:
    """Why a band must test Morale, if its heads have just fallen to a half or a quarter."""
    for share, words in ((4, "down to a quarter"), (2, "down to half")):
        if 0 < after * share <= strength < before * share:
            return words
    return ""


def outnumbered(own: int, enemy: int) -> bool:
    return enemy >= 2 * own
