"""How deadly a fight is: it is played many times over, under `TACTICS` and the game's own."""

from bisect import bisect_left
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any

from campaign.rules.dice import LOTS, Check, Dice, Modifier
from campaign.rules.odds import spread
from characters.rules.advancement import HEROIC
from characters.rules.rulesets import HERO_RULES
from combat.rules import rounds
from combat.rules.outcome import Duel, Wound
from combat.rules.rulesets import FIGHT_RULES, FightRules

RUNS = 1000
MOST_ROUNDS = 50
GRAIN = 10**9

TACTICS = (
    "Everyone attacks a random enemy who is standing, with the weapon in hand. Heroes never run.",
    "Bands without sheets test Morale at half and at a quarter strength, and flee if they fail.",
    "A hero at 0 HP lives only if the company wins.",
    "Nobody runs out of missiles, and a lost weapon means bare hands.",
)

Rules = FightRules[Any, Any]
Striker = Hashable  # and the guard too: each game has its own
Guard = Hashable
Result = tuple[
    int, Wound | None, bool, bool
]  # damage, wound, whether it struck the weapon arm, whether the weapon broke


@dataclass(frozen=True)
class Entrant:
    ours: bool
    band: int
    hp: int
    hd: int
    mundane: bool
    strikes: tuple[Striker, ...]  # a round's attacks
    unarmed: tuple[Striker, ...]
    guards: Mapping[tuple[bool, bool], Guard]  # by whether it has its shield, and whether it is prone
    shields: int = 0
    flurry: tuple[Striker, ...] = ()
    hero: bool = False
    quickness: tuple[Modifier, ...] | None = None  # None if it rolls no initiative
    follows: int | None = None  # the band of the hero whose turn it shares
    morale: tuple[Modifier, ...] | None = None  # None if it never tests


@dataclass(frozen=True)
class Deadliness:
    runs: int
    won: int
    deaths: int  # fights in which a hero died
    limbs: int  # and in which one lost a limb
    rounds: float


def deadliness(dice: Dice, game: str, entrants: Sequence[Entrant], runs: int = RUNS) -> Deadliness:
    book = _Book(game)
    cast = [_Part(entrant, book) for entrant in entrants]
    fights = [_Fight(dice, cast, book).play() for _ in range(runs)]
    won, deaths, limbs, length = (sum(column) for column in zip(*fights, strict=True))
    return Deadliness(runs, won, deaths, limbs, length / runs)


@lru_cache(maxsize=4096)
def results(rules: Rules, striker: Striker, guard: Guard) -> tuple[list[int], list[Result]]:
    """Every result of the real attack rule, with its cumulative share of a `GRAIN`-sided die."""

    def result(dice: Dice) -> Result:
        made = rules.aim(dice, striker, guard, Duel())
        made = rules.follow_through(dice, made, striker, guard, Duel()) if made.unrolled else made
        blow = made.blow
        return (
            (blow.damage, blow.wound, blow.location == "right_arm", made.broke)
            if blow
            else (0, None, False, made.broke)
        )

    chances = spread(result)
    return [round(share * GRAIN) for share in accumulate(chances.values())], list(chances)


class _Book:
    """Numbers each striker and guard, since hashing them on every attack would take most of the time."""

    def __init__(self, game: str) -> None:
        self.rules, self.morale = FIGHT_RULES[game], HERO_RULES[game].roll_morale
        self.things: list[Striker | Guard] = []
        self.pages: dict[tuple[int, int], tuple[list[int], list[Result]]] = {}

    def number(self, thing: Striker | Guard) -> int:
        if thing not in self.things:
            self.things.append(thing)
        return self.things.index(thing)

    def strike(self, dice: Dice, striker: int, guard: int) -> Result:
        if (striker, guard) not in self.pages:
            self.pages[striker, guard] = results(self.rules, self.things[striker], self.things[guard])
        shares, outcomes = self.pages[striker, guard]
        return outcomes[bisect_left(shares, dice.roll("", _FINE_DIE, LOTS).faces[0])]


_FINE_DIE = f"1d{GRAIN}"


class _Part:
    """An entrant, with what changes in the course of one fight."""

    def __init__(self, entrant: Entrant, book: _Book) -> None:
        self.entrant, self.is_hero = entrant, entrant.hero
        self.strikes, self.flurry, self.unarmed = (
            [book.number(striker) for striker in each] for each in (entrant.strikes, entrant.flurry, entrant.unarmed)
        )
        self.guards = {when: book.number(guard) for when, guard in entrant.guards.items()}
        self.reset()

    def reset(self) -> None:
        self.hp, self.shields, self.prone, self.armed = self.entrant.hp, self.entrant.shields, False, True
        self.shielded = True


class _Fight:
    def __init__(self, dice: Dice, cast: list[_Part], book: _Book) -> None:
        self.dice, self.cast, self.book = dice, cast, book
        self.bands: dict[int, list[_Part]] = {}
        for part in cast:
            part.reset()
            self.bands.setdefault(part.entrant.band, []).append(part)
        self.strength = {band: len(parts) for band, parts in self.bands.items()}
        self.sides = {ours: [part for part in cast if part.entrant.ours == ours] for ours in (True, False)}
        self.slain = self.maimed = False

    def play(self) -> tuple[bool, bool, bool, int]:
        played = 0
        while all(self.sides.values()) and played < MOST_ROUNDS:
            played += 1
            for part in self.order():
                if part.hp > 0 and self.sides[not part.entrant.ours]:
                    self.take_turn(part)
        won = not self.sides[False]
        lost_fallen = not won and any(part.is_hero and part.hp <= 0 for part in self.cast)
        return won, self.slain or lost_fallen, self.maimed, played

    def order(self) -> list[_Part]:
        rules = self.book.rules
        rolled: dict[int | None, Check] = {
            band: rules.roll_initiative(self.dice, parts[0].entrant.quickness)
            for band, parts in self.bands.items()
            if parts and parts[0].entrant.quickness is not None
        }
        turns = {}
        for band, parts in self.bands.items():
            if parts:
                check = rolled.get(band) or rolled.get(parts[0].entrant.follows)
                turns[band] = rules.turn(
                    parts[0].entrant.ours, check.total if check else None, bool(check and check.passed)
                )
        return [part for band in sorted(turns, key=turns.__getitem__) for part in self.bands[band]]

    def take_turn(self, part: _Part) -> None:
        if part.prone:
            part.prone = False
            return
        target: _Part | None = self.target(part)
        flurry = bool(part.armed and part.flurry and target and target.entrant.mundane)
        for striker in part.flurry if flurry else part.strikes if part.armed else part.unarmed:
            target = target if target and target.hp > 0 else self.target(part, flurry)
            if not target:
                return
            damage, wound, weapon_arm, broke = self.book.strike(
                self.dice, striker, target.guards[target.shielded, target.prone]
            )
            if damage or wound:
                self.land(target, damage, wound, weapon_arm)
            if broke:
                part.armed = False
                return

    def target(self, part: _Part, mundane_only: bool = False) -> _Part | None:
        enemies = self.sides[not part.entrant.ours]
        if mundane_only:
            enemies = [enemy for enemy in enemies if enemy.entrant.mundane]
        elif part.entrant.mundane and not part.is_hero:
            enemies = [enemy for enemy in enemies if enemy.entrant.hd < HEROIC] or enemies
        return enemies[self.dice.roll("", _FINE_DIE, LOTS).faces[0] % len(enemies)] if enemies else None

    def land(self, target: _Part, damage: int, wound: Wound | None, weapon_arm: bool) -> None:
        fells = damage >= target.hp or wound in (Wound.MORTAL, Wound.FELLED)
        if target.shields and (fells or wound is Wound.SEVERED):
            target.shields -= 1
            target.shielded = target.shields > 0
            return
        target.hp = 0 if fells else target.hp - damage
        target.prone = target.prone or wound is Wound.KNOCKED_DOWN
        target.armed = target.armed and not (wound and weapon_arm)
        self.slain |= target.is_hero and wound is Wound.MORTAL
        self.maimed |= target.is_hero and wound is Wound.SEVERED
        if fells:
            self.fall(target)

    def fall(self, fallen: _Part) -> None:
        entrant, band = fallen.entrant, self.bands[fallen.entrant.band]
        shaken = entrant.morale is not None and rounds.losses_to_test(
            len(band), len(band) - 1, self.strength[entrant.band]
        )
        for part in list(band) if shaken and not self.book.morale(self.dice, entrant.morale or ()).passed else [fallen]:
            part.hp = 0
            band.remove(part)
            self.sides[entrant.ours].remove(part)
