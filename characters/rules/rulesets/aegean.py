from collections.abc import Iterable, Mapping

from campaign.rules.dice import Check, Dice, Modifier, named
from campaign.rules.words import counted, signed
from characters.rules import advancement, goods, languages, lineage, money, morale, shares
from characters.rules.armour import Harness
from characters.rules.goods import Good
from characters.rules.money import Wealth
from characters.rules.rulesets.base import Goods, Hero, Load, Rolled
from characters.rules.rulesets.wolves import Wolves


class Aegean(Wolves):
    coinage = money.TALENTS
    traits = (*lineage.BLOOD, "healer", "navigator", "forager", "slave")
    good_traits = goods.TRAITS
    covers = ("head", "chest", "arm", "leg")
    absorbs_means = "The damage that it absorbs."
    circumstances = morale.CIRCUMSTANCES
    fluencies = tuple(languages.LEVELS)
    paid_daily = False
    language_unit = languages.SLOT

    def steps(self, hero: Hero, slavery: str) -> list[str]:
        return lineage.steps_for("slave" in hero.traits, slavery)

    def numbers(self, hero: Hero) -> Mapping[str, Rolled]:
        return {key: Rolled(*about) for key, about in lineage.NUMBERS.items()}

    def budget(self, hero: Hero) -> int:
        return goods.STARTING_WORTH

    def calling(self, hero: Hero) -> str:
        return str(hero.past.get("occupation", {}).get("result", ""))

    def rank(self, hero: Hero) -> str:
        return f"{hero.hd} HD, {advancement.tier(hero.hd)}"

    def armour(self, hero: Hero, harness: Harness) -> str:
        return harness.in_words

    def describe(self, good: Good) -> str:
        if good.kind == goods.Kind.ARMOUR:
            return f"Absorbs {good.absorbs}; Dodge {signed(good.dodge)}"
        if good.kind == goods.Kind.SHIELD:
            stops = f"; can be given up to stop {counted(good.sacrifices, 'blow')}" if good.sacrifices else ""
            return f"Absorbs {good.absorbs} more everywhere{stops}"
        return good.note

    def load(self, hero: Hero, harness: Harness, goods: Goods, wealth: Wealth) -> Load:
        """The game has neither load nor a movement score. As a stand-in, a bad leg halves the usual pace."""
        return Load(feet=120) if any(limb.endswith("leg") for limb in hero.wounds) else Load()

    def companion_limit(self, gold_worn: int, worth: int) -> int:
        return shares.companion_limit(gold_worn)

    def morale_modifiers(
        self, circumstances: Iterable[str], other: int = 0, leader_hd: int = 0
    ) -> tuple[Modifier, ...]:
        return morale.morale_modifiers(circumstances, other, leader_hd)

    def roll_morale(self, dice: Dice, modifiers: tuple[Modifier, ...]) -> Check:
        return morale.roll_morale(dice, modifiers)

    def morale_result(self, check: Check) -> str:
        return f"{'holds' if check.passed else 'breaks'}{'' if check.needs else ', with no need to roll'}"

    def reaction_modifiers(self, opinion: int, wealth: int) -> tuple[Modifier, ...]:
        return named(("Reputation", opinion), ("Open wealth", wealth))
