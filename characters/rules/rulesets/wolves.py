"""What the two Wolves games share."""

from characters.rules import advancement, lineage, saves
from characters.rules.armour import Harness
from characters.rules.rulesets.base import Hero, HeroRules
from characters.rules.saves import Save


class Wolves(HeroRules):
    stats = tested = saves.STATS
    saves = tuple(saves.SAVES)
    swims_by = "dodging"
    language_unit: int  # halves of a slot for each point rolled

    def number(self, hero: Hero, key: str) -> int:
        return hero.language_slots // self.language_unit if key == "languages" else super().number(hero, key)

    def set_number(self, hero: Hero, key: str, value: int) -> None:
        if key == "languages":
            hero.language_slots = value * self.language_unit
        else:
            super().set_number(hero, key, value)

    def scores(self, hero: Hero) -> dict[str, int]:
        return hero.effects.on_scores(lineage.with_gifts(hero.stats, hero.gifts))

    def to_hit(self, hero: Hero) -> int:
        return saves.to_hit(self.scores(hero), hero.attack)

    def saving_throw(self, hero: Hero, harness: Harness, save: str, prone: bool = False, apt: bool = False) -> Save:
        modifiers = saves.save_modifiers(save, self.scores(hero), harness, prone)
        return Save(save, saves.SAVES[save], modifiers + self.strain(hero))

    def heal(self, hero: Hero, full_day: bool, healer: bool, days: int) -> None:
        hero.hp = advancement.healed(advancement.Vigour(hero.hd, hero.hp, hero.max_hp), full_day, healer, days)

    def correctable(self) -> dict[str, tuple[str, int, int]]:
        return super().correctable() | {
            "to_hit": ("To-hit bonus", -20, 99),
            "language_slots": ("Language slots", 0, 40),
        }
