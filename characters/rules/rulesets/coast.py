from collections.abc import Mapping

from campaign.rules.tables import read_traits
from campaign.rules.words import signed
from characters.rules import coins
from characters.rules.armour import Harness
from characters.rules.goods import COMMON_TRAITS, Good, Kind
from characters.rules.money import Wealth
from characters.rules.rulesets.base import Goods, Hero, Load, Rolled
from characters.rules.rulesets.wolves import Wolves
from characters.rules.saves import STATS, Save

UNARMOURED = 9
COINS_TO_AN_ITEM = 250
A_COMPANION = 1000  # sp


def armour_class(harness: Harness, shield: bool = True) -> int:
    """Lower is better."""
    return UNARMOURED - harness.worn - (harness.shield.absorbs if shield and harness.shield else 0)


class Coast(Wolves):
    coinage = coins.HACKSILVER
    traits = ("forager",)
    good_traits = {
        **COMMON_TRAITS,
        "carries": "a beast of burden, as in “carries 24”",
        "light": "deals the lower of 2d6",
        "heavy": "deals the higher of 2d6",
        "explodes": "a 6 for damage is rolled again and added",
        "reach": "may attack from behind another",
        "riposte": "answers so many attack rolls under 8 in a round, as in “riposte 2”",
        "couched": "deals 2d6 from a mount",
        "exposed": "attacks on its wielder are at +1",
        "hook": "may trade 3 damage for a second roll that disarms",
        "stuns": "may stun in place of wounding",
        "finishes": "is heavy against the prone",
        "wraps": "ignores shields",
        "cleaves": "attacks again after a kill",
        "rebounds": "thrown for 4 or more, it attacks again",
        "aims": "+1 to hit for each round spent aiming",
        "crushes": "+2 to hit what is metal or rigid",
        "covers": "may put attacks on one ally at −2",
        "levels": "counts any AC as 7",
        "wards": "a foe who closes saves with Dodging or is hit",
        "holds": "its attack may be held for a foe who closes",
        "hurls": "knocks back, unless a Physique save is made",
    }
    absorbs_means = "How much it lowers AC."
    referee_sets_rewards = True
    language_unit = 1

    def begin(self, hero: Hero) -> None:
        hero.attack = 2

    def numbers(self, hero: Hero) -> Mapping[str, Rolled]:
        return {
            **{stat: Rolled(stat.capitalize(), "3d6") for stat in STATS},
            "hp": Rolled("HP", "1d6"),
            "languages": Rolled("Half-languages", "1d6"),
            "purse": Rolled("Hacksilver to spend", "3d6×10"),
        }

    def budget(self, hero: Hero) -> int:
        return self.number(hero, "purse")

    def calling(self, hero: Hero) -> str:
        return "Thrall"

    def worn_figures(self, hero: Hero, harness: Harness) -> list[tuple[str, str]]:
        return [("AC", str(armour_class(harness)))]

    def armour(self, hero: Hero, harness: Harness) -> str:
        return f"AC {armour_class(harness)}"

    def describe(self, good: Good) -> str:
        if good.kind == Kind.ARMOUR:
            return f"AC {UNARMOURED - good.absorbs}; Dodging {signed(good.dodge)}"
        return f"AC {signed(-good.absorbs)}; may be given up to stop a hit" if good.kind == Kind.SHIELD else good.note

    def saving_throw(self, hero: Hero, harness: Harness, save: str, prone: bool = False, apt: bool = False) -> Save:
        return super().saving_throw(hero, harness, save)  # lying prone is no matter to a save

    def load(self, hero: Hero, harness: Harness, goods: Goods, wealth: Wealth) -> Load:
        """What is worn or held is free, and so is whatever walks or rolls."""
        traits = [(read_traits(good.traits), good, count, worn) for good, count, worn in goods]
        carried = wealth.value // COINS_TO_AN_ITEM + sum(
            -(-count // good.bundle)
            for has, good, count, worn in traits
            if not (worn or good.kind == Kind.LIVESTOCK or "cart" in has)
        )
        limit = armour_class(harness) + 5 + sum(has.get("carries", 0) * count for has, _, count, _ in traits)
        over = "; half speed, and at risk of exhaustion" if carried > 2 * limit else "; half speed" * (carried > limit)
        return Load(f"{carried} of {limit} items{over}", 120 if over else 240, bool(over))

    def cargo(self, goods: Goods, wealth: Wealth) -> tuple[int, str]:
        return wealth.value // COINS_TO_AN_ITEM + sum(-(-count // good.bundle) for good, count, _ in goods), "items"

    def companion_limit(self, gold_worn: int, worth: int) -> int:
        return worth // A_COMPANION
