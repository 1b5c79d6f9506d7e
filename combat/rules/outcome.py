"""What comes of an attack, in any game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from campaign.rules.dice import ACTOR, Check
from characters.rules.armour import Location

BITES = 10  # the total at which a trident lodges and a sagaris rips


class Wound(StrEnum):
    CRIPPLED = "crippled"
    KNOCKED_DOWN = "knocked_down"
    SEVERED = "severed"
    MORTAL = "mortal"
    FELLED = "felled"  # to 0 HP: what is mortal under the gentler house rule

    @property
    def words(self) -> str:
        return {"mortal": "a mortal blow", "felled": "a felling blow"}.get(self, self.replace("_", " "))


MAIMING = (Wound.CRIPPLED, Wound.SEVERED, Wound.MORTAL, Wound.FELLED)


class Effect(StrEnum):
    # On the target.
    HOOKS = "hooks"  # the attacker picks what is torn away
    DISARMS = "disarms"
    STUNS = "stuns"
    TRIPS = "trips"
    BREAKS_WEAPON = "breaks weapon"
    BREAKS_SHIELD = "breaks shield"
    # On the attacker.
    DROPS = "drops"
    SLIPS = "slips"
    REBOUNDS = "rebounds"  # a thrown weapon comes back, for another attack


@dataclass(frozen=True)
class Blow:
    """The damage; and in a game with hit locations, one way to read the dice."""

    location: Location | None
    parts: tuple[int, ...]  # the damage die, then each thing added or taken off
    damage: int
    wound: Wound | None = None
    more_dice: str = ""  # still to be rolled, if this way is picked
    lethal: bool = True

    def __str__(self) -> str:
        where = f"{self.location.words} for {self.damage}" if self.location else f"{self.damage} damage"
        return ", ".join([where, *([self.wound.words] if self.wound else [])])

    @property
    def place(self) -> Location:
        return self.location or Location.CHEST

    @property
    def card(self) -> str:
        """`Chest: 6 − 1 = 5, knocked down`. It never tells whether the target has the HP for it."""
        working = "".join(f" {'+' if part > 0 else '−'} {abs(part)}" for part in self.parts[1:])
        total = f"{self.parts[0]}{working} = {self.damage}" if working else str(self.damage)
        effects = [total, *filter(None, [self.more_dice, self.wound and self.wound.words])]
        return f"{self.place.words.capitalize()}: {', '.join(effects)}"


@dataclass(frozen=True)
class Attack:
    check: Check | None  # None if it was dodged, or could not miss
    critical: bool = False
    blow: Blow | None = None
    broke: bool = False
    sure: bool = False
    unrolled: bool = False  # its damage waits until shields have been offered
    invites_riposte: bool = False
    effects: tuple[Effect, ...] = ()
    notes: tuple[str, ...] = ()
    aside: str = ""  # for the referee alone
    turned_aside: bool = False  # by magic, with no roll

    @property
    def hit(self) -> bool:
        return self.sure or bool(self.check and self.check.passed)

    @property
    def bites(self) -> bool:
        return bool(self.check and self.check.passed and self.check.total >= BITES)


Pick = Callable[[Sequence[Blow]], int]  # given the blow with each die as the location, says which


class Duel(NamedTuple):
    """Who is in an attack. `names` and `who`, whose dice they are, give the attacker's and then the target's."""

    names: tuple[str, str] = ("", "")
    who: tuple[str, str] = (ACTOR, ACTOR)
    pick: Pick | None = None  # without one, the most damage
    may_hook: bool = False  # a person can be asked, and the target holds something


class Odds(NamedTuple):
    hit: Fraction
    maim: Fraction | None = None  # cripples, severs or worse, if the attacker picks for that
