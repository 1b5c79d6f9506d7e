"""Every trait that a weapon or its ammunition can have: its words in each game that has it, and what it does.

A trait that changes the roll itself, such as `pierces`, is read by its game's attack: `attack.py`, `coast.py` or
`tyche.py`. What a trait does once the blow has landed is here.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from campaign.rules.dice import Dice
from combat.rules.body import AttacksAgain, Consequence, Gains, Lodges
from combat.rules.hit import Hit
from combat.rules.outcome import Attack, Effect
from combat.rules.weapons import Weapon

Does = Callable[[Dice, Hit], Iterator[Consequence]]

WRENCH_DICE = 2  # of the Strength test that frees a weapon which sticks


def any_hit(attack: Attack) -> bool:
    return attack.hit


def on_a_10(attack: Attack) -> bool:
    return attack.bites


def draws_blood(attack: Attack) -> bool:
    return bool(attack.blow and attack.blow.damage)


@dataclass(frozen=True)
class Trait:
    key: str  # it is stored, and is one word of small letters
    every: str = ""  # its words, in every game that has none of its own
    aegean: str = ""
    coast: str = ""
    tyche: str = ""
    when: Callable[[Attack], bool] = any_hit
    on_hit: Does | None = None  # to a target who is left standing
    on_kill: Does | None = None

    def words(self, game: str) -> str:
        """Blank in a game that lacks it."""
        return getattr(self, game) or self.every


def tangles(dice: Dice, hit: Hit) -> Iterator[Consequence]:
    yield Gains("tangled")


def sticks(dice: Dice, hit: Hit) -> Iterator[Consequence]:
    yield Lodges(hit.weapon)


def rips(dice: Dice, hit: Hit) -> Iterator[Consequence]:
    hooked = Effect.HOOKS in hit.attack.effects
    if hit.target.holds and not hooked and not hit.target_saves(dice, "physique"):
        yield hit.tear_away(dice)


def bleeds(dice: Dice, hit: Hit) -> Iterator[Consequence]:
    if "bleeding" not in hit.target.conditions and not hit.target_saves(dice, "physique"):
        yield Gains("bleeding")


def cleaves(dice: Dice, hit: Hit) -> Iterator[Consequence]:
    yield AttacksAgain(own=True)


_EXPLODES = "a 6 for damage is rolled again and added"
_EXPOSED = "attacks on its wielder are at +1"
_HOOK = "may trade 3 damage for a second roll that disarms"

# A weapon with several does them in this order.
_DECLARED = (
    Trait("ranged", "shoots from afar", aegean="shoots from afar: no parry against it, and no extra attacks with it"),
    Trait("arrows", "uses up one piece of ammunition a shot"),
    Trait("bullets", "on a weapon and its ammunition: they go only with each other"),
    Trait("thrown", "is ranged, and leaves the hand until the fight is over"),
    Trait("throwable", "may be thrown"),
    Trait("damage", aegean="adds to damage, as in “damage 2” or “damage -1”", tyche="adds to damage"),
    Trait("couched", aegean="+1d6 damage from a mount", coast="deals 2d6 from a mount"),
    Trait("hook", aegean=_HOOK, coast=_HOOK),
    Trait("explodes", aegean=_EXPLODES, coast=_EXPLODES),
    Trait("exposed", aegean=_EXPOSED, coast=_EXPOSED),
    # The Aegean's own.
    Trait("grapple", aegean="adds to damage when wrestling"),
    Trait("parry", aegean="may parry in place of attacking"),
    Trait("brittle", aegean="breaks 1 time in 6 after a hit"),
    Trait("pierces", aegean="ignores leather and hide"),
    Trait("tangles", aegean="entangles, and does no damage", on_hit=tangles),
    Trait("sticks", aegean="lodges on a 10+, to be wrenched out for more damage", when=on_a_10, on_hit=sticks),
    Trait(
        "rips",
        aegean="on a 10+ tears away a shield or weapon, unless a Physique save is made",
        when=on_a_10,
        on_hit=rips,
    ),
    Trait("bleeds", aegean="a wound bleeds, unless a Physique save is made", when=draws_blood, on_hit=bleeds),
    # Coast's.
    Trait("light", coast="deals the lower of 2d6"),
    Trait("heavy", coast="deals the higher of 2d6"),
    Trait("reach", coast="may attack from behind another"),
    Trait("riposte", coast="answers so many attack rolls under 8 in a round, as in “riposte 2”"),
    Trait("stuns", coast="may stun in place of wounding"),
    Trait("finishes", coast="is heavy against the prone"),
    Trait("wraps", coast="ignores shields"),
    Trait("cleaves", coast="attacks again after a kill", on_kill=cleaves),
    Trait("rebounds", coast="thrown for 4 or more, it attacks again"),
    Trait("aims", coast="+1 to hit for each round spent aiming"),
    Trait("crushes", coast="+2 to hit what is metal or rigid"),
    Trait("covers", coast="may put attacks on one ally at −2"),
    Trait("levels", coast="counts any AC as 7"),
    Trait("wards", coast="a foe who closes saves with Dodging or is hit"),
    Trait("holds", coast="its attack may be held for a foe who closes"),
    Trait("hurls", coast="knocks back, unless a Physique save is made"),
    # Tyche's.
    Trait("die", tyche="its damage die, as in “die 6”"),
    Trait("both", tyche="its damage die in two hands, as in “both 8”"),
    Trait("initiative", tyche="adds to initiative, as in “initiative -1”"),
    Trait("short", tyche="its short range, in fives of feet: “short 8” is 40"),
    Trait("medium", tyche="its medium range, at −2, in fives of feet"),
    Trait("long", tyche="its long range, at −5, in fives of feet"),
    Trait("pull", tyche="a bow that adds Strength to damage"),
    Trait("charges", tyche="rolls double dice in a charge, or set against one"),
    Trait("hafted", tyche="−4 on the mishap table"),
    Trait("shaft", tyche="is sundered at −4, and saves at −4"),
    Trait("blade", tyche="is sundered at −6, and saves at +4"),
    Trait("frail", tyche="is sundered at −2, and saves at −6"),
)
TRAITS = {trait.key: trait for trait in _DECLARED}


def traits_in(game: str) -> dict[str, str]:
    return {key: trait.words(game) for key, trait in TRAITS.items() if trait.words(game)}


def set_off(weapon: Weapon, attack: Attack) -> list[Trait]:
    """Those of the weapon's traits that this attack is good enough for."""
    return [trait for key, trait in TRAITS.items() if key in weapon.traits and trait.when(attack)]
