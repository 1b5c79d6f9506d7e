"""What the forecast is told about each fighter."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from campaign.rules.dice import Check, Dice, Modifier
from characters.rules.armour import HAND, SHIELD
from characters.rules.effects import UNBURDENED, Burden
from characters.rules.saves import Save
from combat.rules.body import Body
from combat.rules.exchanges import Known, known
from combat.rules.rulesets.base import Swing
from combat.rules.weapons import FIST


class Plight(NamedTuple):
    """What a fight has done to someone, so far as it changes their numbers."""

    conditions: frozenset[str] = frozenset()
    wounds: frozenset[tuple[str, str]] = frozenset()
    lost: frozenset[str] = frozenset()  # the slots that have been emptied
    broken: frozenset[str] = frozenset()  # weapons, by name
    hp: int | None = None  # the last of its `stages_of_hurt` that it has come to
    lapsed: int = 0  # how many rounds had passed when one of its effects last ran out
    woken: bool = False


@dataclass(eq=False)
class Form:
    """How someone fights in one plight."""

    body: Known
    guard: Known
    make_striker: Callable[[Swing], Hashable]
    swings: tuple[Swing, ...]  # a round's attacks; none for one with no sound arm
    flurry: tuple[Swing, ...] = ()
    shielded: bool = False
    quickness: tuple[Modifier, ...] = ()
    answers: bool = False  # it is on its guard
    meets: Swing | None = None  # its blow at one who closes
    ripostes: int = 0
    clings: Save | None = None  # what it must make each round, to stay conscious
    burden: Burden = UNBURDENED
    states: frozenset[str] = frozenset()  # those of its burden
    strikers: dict[Hashable, Known] = field(default_factory=dict)  # as they are needed


@dataclass(frozen=True)
class Contender:
    ours: bool
    band: int
    hp: int  # that it can lose before it falls
    hd: int
    mundane: bool
    plight: Plight  # at the start
    form: Callable[[Plight], Form]
    hero: bool = False
    max_hp: int = 0  # counted as `hp` is, and so are the stages
    stages: tuple[int, ...] = ()
    shields: int = 0
    to_hit: int = 0
    test_strength: Callable[[Dice, int], Check] | None = None  # given how many dice
    first_die: bool = False  # it takes the first die as the location
    rolls_initiative: bool = False
    turn: tuple[int, int] | None = None  # if it has rolled once for the whole fight
    follows: tuple[int, ...] = ()  # it shares the turn of the first of these bands that stands
    morale: tuple[Modifier, ...] | None = None  # None if it never tests
    strength: int = 0  # of its band, with those who had fallen before
    lapses: frozenset[int] = frozenset()  # after how many rounds its effects run out
    called: str = ""  # every word for it, which a protection may be against


@dataclass(frozen=True)
class Entrant:
    """A contender given by numbers alone, with no sheet or bestiary entry to work out others from."""

    ours: bool
    band: int
    hp: int
    hd: int
    mundane: bool
    strikes: tuple[Hashable, ...]  # a round's attacks
    unarmed: tuple[Hashable, ...]
    guards: Mapping[tuple[bool, bool], Hashable]  # by whether it has its shield, and whether it is prone
    shields: int = 0
    flurry: tuple[Hashable, ...] = ()
    hero: bool = False
    quickness: tuple[Modifier, ...] | None = None  # None if it rolls no initiative
    follows: int | None = None  # the band of the hero whose turn it shares
    morale: tuple[Modifier, ...] | None = None  # None if it never tests

    def contender(self, saves: tuple[Save, ...]) -> Contender:
        @cache
        def form(plight: Plight) -> Form:
            armed = HAND not in plight.lost and not plight.broken
            strikes, flurry = (self.strikes, self.flurry) if armed else (self.unarmed, ())
            strikers = (*strikes, *flurry)
            swings = tuple(Swing(FIST, other=place) for place in range(len(strikers)))
            shielded, prone = SHIELD not in plight.lost, "prone" in plight.conditions
            return Form(
                body=known(Body(conditions=plight.conditions, saves=saves)),
                guard=known(self.guards.get((shielded, prone)) or self.guards[True, prone]),
                make_striker=lambda swing: strikers[swing.other],
                swings=swings[: len(strikes)],
                flurry=swings[len(strikes) :],
                shielded=shielded,
                quickness=self.quickness or (),
            )

        return Contender(
            *(self.ours, self.band, self.hp, self.hd, self.mundane, Plight(), form, self.hero),
            shields=self.shields,
            rolls_initiative=self.quickness is not None,
            follows=(self.follows,) if self.ours and self.follows and self.quickness is None else (),
            morale=self.morale,
        )
