"""What a game must say about its heroes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from campaign.rules.dice import SECRET, Check, Dice, Modifier, named, roll_at_least
from campaign.rules.refusal import RefusalError
from campaign.rules.words import an, signed
from characters.rules import effects, morale
from characters.rules.armour import Harness
from characters.rules.effects import Burden, Change
from characters.rules.goods import Good
from characters.rules.money import Coinage, Wealth
from characters.rules.saves import Save
from characters.rules.states import STATES

Goods = Sequence[tuple[Good, int, bool]]  # each thing, how many, and whether it is worn or held


class Hero(Protocol):
    name: str
    hd: int  # or level
    hp: int
    max_hp: int
    attack: int
    language_slots: int
    fatigue: int
    weary: bool
    stats: dict[str, int]
    gifts: dict[str, str]
    past: dict[str, Any]
    traits: list[str]
    wounds: dict[str, str]
    particulars: dict[str, Any]  # what only this game keeps

    @property
    def effects(self) -> Burden: ...


class Rolled(NamedTuple):
    """A number that a new hero needs."""

    name: str
    dice: str
    typed: range | None = None  # what may be typed, if that is not just what the dice can show
    alone: bool = True  # it can be rolled by itself


class Load(NamedTuple):
    words: str = ""
    feet: int = 240  # in a Turn
    halved: bool = False  # the party's speed


class HeroRules(ABC):
    coinage: Coinage
    stats: tuple[str, ...]
    saves: tuple[str, ...]
    tested: tuple[str, ...] = ()  # the stats that can be rolled under
    traits: tuple[str, ...]  # what a hero may count as
    callings: tuple[str, ...] = ()  # its classes
    good_traits: Mapping[str, str]
    covers: tuple[str, ...] = ("body",)  # what armour may
    absorbs_means: str
    circumstances: Mapping[str, Modifier] = {}  # of Morale
    opinion = morale.STRONG_OPINION
    paid_daily = True
    keeps_change = False  # of what a new hero has to spend
    referee_sets_rewards = False  # for a boast's complications
    fluencies: tuple[str, ...] = ("half", "full")
    most_hd = 99
    hd_name = "HD"
    swims_by: str  # a save

    # Making one.

    def steps(self, hero: Hero, slavery: str) -> list[str]:
        """The tables of a hero's past."""
        return []

    @abstractmethod
    def numbers(self, hero: Hero) -> Mapping[str, Rolled]: ...

    def number(self, hero: Hero, key: str) -> int:
        held = {**hero.particulars, **hero.stats, "hp": hero.max_hp}
        return int(held.get(key, 0))

    def set_number(self, hero: Hero, key: str, value: int) -> None:
        if key == "hp":
            hero.hp = hero.max_hp = value
        else:
            (hero.stats if key in self.stats else hero.particulars)[key] = value

    def begin(self, hero: Hero) -> None:  # noqa: B027
        """Set what everyone starts with."""

    def roll_first(self, dice: Dice, hero: Hero) -> str:
        """Roll whatever the numbers depend on, if it is still blank, and say what."""
        return ""

    @abstractmethod
    def budget(self, hero: Hero) -> int: ...

    # Playing one.

    @abstractmethod
    def calling(self, hero: Hero) -> str: ...

    def introduction(self, hero: Hero) -> str:
        return f"once {an(self.calling(hero).lower())}"

    def rank(self, hero: Hero) -> str:
        return f"{hero.hd} HD"

    @abstractmethod
    def scores(self, hero: Hero) -> dict[str, int]: ...

    @abstractmethod
    def to_hit(self, hero: Hero) -> int: ...

    def figures(self, hero: Hero, harness: Harness) -> list[tuple[str, str]]:
        """The few numbers at the top of a sheet."""
        return [*self.earned_figures(hero), *self.worn_figures(hero, harness)]

    def earned_figures(self, hero: Hero) -> list[tuple[str, str]]:
        """Those that advances raise."""
        return [(self.hd_name, str(hero.hd)), ("To hit", signed(self.to_hit(hero)))]

    def worn_figures(self, hero: Hero, harness: Harness) -> list[tuple[str, str]]:
        """Those that come from gear."""
        return []

    def facts(self, hero: Hero) -> list[tuple[str, str]]:
        return []

    @abstractmethod
    def armour(self, hero: Hero, harness: Harness) -> str: ...

    @abstractmethod
    def describe(self, good: Good) -> str:
        """For the shop."""

    def objects_to(self, hero: Hero, good: Good) -> str:
        """Why the hero should not wear it."""
        return ""

    def strain(self, hero: Hero) -> tuple[Modifier, ...]:
        """What the hero's state takes off saves and attacks."""
        return named(("Fatigue", -hero.fatigue), ("Unrested", -2 * hero.weary))

    @abstractmethod
    def saving_throw(self, hero: Hero, harness: Harness, save: str, prone: bool = False, apt: bool = False) -> Save:
        """With `apt`, an ability counts that does so only sometimes."""

    @abstractmethod
    def load(self, hero: Hero, harness: Harness, goods: Goods, wealth: Wealth) -> Load: ...

    def cargo(self, goods: Goods, wealth: Wealth) -> tuple[int, str] | None:
        """How much of a ship's room these take, and in what unit. None in a game that does not weigh things."""
        return None

    def hit_die(self, hero: Hero) -> str:
        return "1d6"

    def is_down(self, hero: Hero) -> bool:
        return hero.hp <= 0

    def knock_out(self, hero: Hero) -> None:
        hero.hp = min(hero.hp, 0)

    def set_hp(self, hero: Hero, hp: int) -> None:
        hero.hp = max(min(hp, hero.max_hp), 0)

    @abstractmethod
    def heal(self, hero: Hero, full_day: bool, healer: bool, days: int) -> None: ...

    def grow_older(self, hero: Hero, days: int, year: int) -> str:
        """Say so if it has made a difference. `year` is its length in days."""
        return ""

    def correctable(self) -> dict[str, tuple[str, int, int]]:
        """What the referee can correct: its name, its least and its most."""
        return {
            "hp": ("HP", 0, 999),
            "max_hp": ("Maximum HP", 1, 999),
            "hd": (self.hd_name, 1, self.most_hd),
            **{stat: (stat.capitalize(), 1, 40) for stat in self.stats},
            "fatigue": ("Fatigue", 0, 99),
        }

    def companion_limit(self, gold_worn: int, worth: int) -> int:
        return 0

    # Effects.

    def read_changes(self, text: str) -> tuple[Change, ...]:
        return effects.read_changes(text, self.saves, self.stats, bool(self.tested))

    def shows(self, change: Change) -> bool:
        """Whether anyone could see it, on the sheet or at the table."""
        return change.key in self.stats or change.key in STATES

    def check_secrecy(self, changes: Iterable[Change], secrecy: str) -> None:
        for change in changes:
            if change.key in self.stats and secrecy != effects.OPEN:
                instead = "saves, tests or to hit" if self.tested else "saves or to hit"
                raise RefusalError(f"“{change}” would show on the sheet, so it cannot be hidden. Change {instead}.")
            if change.key in STATES and secrecy != effects.OPEN:
                raise RefusalError(f"Anyone can see “{change}”, so it cannot be hidden.")

    # Everyone else.

    def morale_modifiers(
        self, circumstances: Iterable[str], other: int = 0, leader_hd: int = 0
    ) -> tuple[Modifier, ...]:
        return morale.capped(named(("Other", other)), morale.DECISIVE)

    def roll_morale(self, dice: Dice, modifiers: tuple[Modifier, ...]) -> Check:
        return roll_at_least(dice, "Morale", "2d6", morale.HOLDS, modifiers, SECRET)

    def morale_result(self, check: Check) -> str:
        return (
            "holds"
            if check.passed
            else "breaks: a rout or a surrender"
            if check.total <= 2
            else "breaks: an orderly retreat"
        )

    def reaction_modifiers(self, opinion: int, wealth: int) -> tuple[Modifier, ...]:
        return morale.capped(named(("Reputation", opinion + wealth)), self.opinion)
