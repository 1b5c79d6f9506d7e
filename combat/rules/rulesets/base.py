"""What a game must say about its fights."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from campaign.rules.dice import ACTOR, Check, Dice, Modifier
from campaign.rules.house_rules import HouseRule
from campaign.rules.words import counted, signed
from characters.rules.armour import Harness
from characters.rules.effects import Burden
from characters.rules.rulesets.base import Hero
from characters.rules.saves import Save
from combat.rules import stature
from combat.rules.foes import Profile
from combat.rules.house_rules import EXTRA_ATTACKS
from combat.rules.outcome import Attack, Duel, Odds
from combat.rules.rounds import Phase
from combat.rules.weapons import FIST, Weapon

S = TypeVar("S")  # the attacker and the target, boiled down to what a game's attack needs. Both can be hashed.
G = TypeVar("G")
Ruled = Callable[[HouseRule], str]


class Warrior(Protocol):
    """Anyone in a fight."""

    profile: Profile
    strain: tuple[Modifier, ...]
    burden: Burden

    @property
    def conditions(self) -> Collection[str]: ...
    @property
    def hero(self) -> Hero | None: ...
    @property
    def hd(self) -> int: ...
    @property
    def to_hit(self) -> int: ...
    @property
    def harness(self) -> Harness: ...
    @property
    def wounds(self) -> Mapping[str, str]: ...
    @property
    def standing(self) -> bool: ...
    @property
    def parrying(self) -> bool: ...
    @property
    def stunned(self) -> bool: ...
    @property
    def helpless(self) -> bool: ...
    @property
    def stance(self) -> str: ...
    @property
    def afloat(self) -> bool: ...
    def __contains__(self, condition: str) -> bool: ...
    def weapon(self, missile: bool = False) -> Weapon: ...
    def saving_throw(self, save: str, prone: bool = False, apt: bool = False) -> Save: ...


@dataclass(frozen=True)
class Swing:
    """How one attack is made."""

    weapon: Weapon
    other: int = 0
    to_hit: int | None = None  # in place of the usual bonus
    move: str = ""
    reach: str = "short"
    allies: int = 0
    aimed: int = 0
    covered: bool = False  # a friend shelters the target
    added: tuple[Modifier, ...] = ()  # by what lies on the target


class Stance(NamedTuple):
    button: str
    told: str
    tag: str
    trait: str = ""  # that the weapon must have
    takes_turn: bool = True


class FightRules(ABC, Generic[S, G]):
    conditions: tuple[str, ...] = ()
    stances: Mapping[str, Stance] = {}
    foe_traits: Mapping[str, str]
    fist = FIST
    hit_die = 6  # a foe's
    flurries = False  # heroes have extra attacks against the mundane
    everyone_rolls = False  # for initiative, and not heroes alone
    flanks = False  # allies who face the same foe help each other
    stands_freely = False  # getting up leaves the attack
    phases = {Phase.EARLY: "Before the foes", Phase.FOES: "The foes", Phase.LATE: "After the foes", Phase.LAST: "Last"}
    tactics: tuple[str, ...]  # beyond those of every game, for "how deadly"

    def foe_to_hit(self, profile: Profile) -> int:
        return stature.foe_to_hit(profile.hd or 0)

    @abstractmethod
    def foe_attacks(self, hd: int) -> int: ...

    @abstractmethod
    def foe_save(self, one: Warrior, save: str, prone: bool) -> Save: ...

    def is_plated(self, material: str) -> bool:
        """Whether a hide that is like this armour has the trait `plated`."""
        return False

    def bonus(self, to_hit: int) -> str:
        return signed(to_hit)

    def numbers(self, one: Warrior) -> str:
        return f"{one.hd} HD, {counted(self.foe_attacks(one.hd), 'attack')} at {self.bonus(one.to_hit)}"

    @abstractmethod
    def armour(self, one: Warrior) -> str: ...

    def measure(self, one: Warrior) -> str:
        """What the players learn of a foe by engaging it."""
        return ""

    def ailments(self, one: Warrior) -> list[str]:
        """What its loss of HP is doing to it. Everyone sees these, so they must not tell a foe's HP."""
        return []

    def falls_at(self, one: Warrior) -> int:
        """The most HP at which it cannot stay on its feet."""
        return 0

    def stages_of_hurt(self, one: Warrior) -> tuple[int, ...]:
        """The HP at which it begins to fight worse."""
        return ()

    # The order of play.

    @abstractmethod
    def quickness(self, one: Warrior) -> tuple[Modifier, ...]: ...

    @abstractmethod
    def roll_initiative(self, dice: Dice, quickness: tuple[Modifier, ...], name: str = "", who: str = ACTOR) -> Check:
        """It passes if they act before the foes."""

    def rolls_each_round(self, ruled: Ruled) -> bool:
        return True

    def turn(self, ours: bool, initiative: int | None, early: bool) -> tuple[Phase, int]:
        """Sorts into the order of play. Equal turns are taken together."""
        return (Phase.FOES if not ours else Phase.LAST if initiative is None else Phase(0 if early else 2)), 0

    def has_flurry(self, one: Warrior, weapon: Weapon) -> bool:
        """Whether it may make an attack for each HD, against mundane foes."""
        return bool(self.flurries and one.hero and one.hd > 1 and not weapon.ranged)

    def flurry_bonus(self, one: Warrior, left: int, ruled: Ruled) -> int:
        """For the next of those attacks, when `left` of them are still to be made."""
        return stature.flurry_bonus(one.to_hit, one.hd - left, ruled(EXTRA_ATTACKS))

    # One attack.

    def moves(self, one: Warrior, weapon: Weapon) -> dict[str, str]:
        """The other ways that it may attack."""
        return {}

    def reaches(self, weapon: Weapon) -> dict[str, str]:
        return {}

    def objects_to(self, one: Warrior, swing: Swing) -> str:
        return ""

    def meets(self, one: Warrior, swing: Swing, closing: bool) -> Swing | None:
        """The blow that it gets in first, as a close attack comes."""
        return None

    @abstractmethod
    def striker(self, one: Warrior, swing: Swing, ruled: Ruled) -> S: ...

    @abstractmethod
    def guard(self, one: Warrior, ruled: Ruled, room: bool = True, shield: bool = True, prone: bool = False) -> G:
        """With `room` the prone may dodge. The last two are for asking what if."""

    @abstractmethod
    def aim(self, dice: Dice, striker: S, guard: G, duel: Duel) -> Attack:
        """All that is rolled before a shield can be given up."""

    def follow_through(self, dice: Dice, made: Attack, striker: S, guard: G, duel: Duel) -> Attack:
        """The rest, for an attack that is `unrolled`."""
        return made

    @abstractmethod
    def odds(self, striker: S, guard: G) -> Odds: ...

    def may_dodge(self, guard: G) -> bool:
        return False
