from collections.abc import Mapping
from dataclasses import asdict

from campaign.rules.dice import Dice, Modifier, named
from campaign.rules.tables import read_traits
from campaign.rules.words import an, counted, listed, signed
from characters.rules import ageing, classes, coins, mortality
from characters.rules.armour import BODY, Harness
from characters.rules.classes import CLASSES, modifier
from characters.rules.goods import COMMON_TRAITS, Good, Kind
from characters.rules.money import Wealth, figure
from characters.rules.rulesets.base import Goods, Hero, HeroRules, Load, Rolled
from characters.rules.saves import Save

STONE = 6  # items
COINS_TO_A_STONE = 1000
_BY_NEED = ("strength", "constitution", "dexterity", "wisdom", "charisma", "intelligence")


def calling_of(hero: Hero) -> classes.Calling:
    return CLASSES[hero.particulars.get("class", "fighter")]


def prime_of(hero: Hero) -> int:
    return ageing.prime(
        hero.particulars.get("prime", 0), hero.stats.get("strength", 10), hero.stats.get("constitution", 10)
    )


def band_of(hero: Hero) -> str:
    return ageing.band(hero.particulars.get("age", ageing.GROWN), prime_of(hero))


def armour_class(harness: Harness, dexterity: int = 10, missile: bool = False, shield: bool = True) -> int:
    """Higher is better. A shield is worth more against what is shot."""
    suit = read_traits(harness.slots[BODY].traits) if BODY in harness.slots else {}
    held = harness.shield if shield else None
    cover = 0 if not held else read_traits(held.traits).get("missiles", 0) if missile else held.absorbs
    return harness.worn + ("exceptional" in suit and "fitted" in suit) + cover + modifier(dexterity)


class Tyche(HeroRules):
    coinage = coins.DRACHMAE
    stats = classes.ABILITIES
    saves = tuple(classes.SAVES)
    callings = tuple(CLASSES)
    traits = ("healer", "rider", "navigator", "forager")
    good_traits = {
        **COMMON_TRAITS,
        "die": "its damage die, as in “die 6”",
        "both": "its damage die in two hands, as in “both 8”",
        "damage": "adds to damage",
        "initiative": "adds to initiative, as in “initiative -1”",
        "short": "its short range, in fives of feet: “short 8” is 40",
        "medium": "its medium range, at −2, in fives of feet",
        "long": "its long range, at −5, in fives of feet",
        "pull": "a bow that adds Strength to damage",
        "charges": "rolls double dice in a charge, or set against one",
        "hafted": "−4 on the mishap table",
        "shaft": "is sundered at −4, and saves at −4",
        "blade": "is sundered at −6, and saves at +4",
        "frail": "is sundered at −2, and saves at −6",
        "missiles": "a shield's AC against what is shot",
        "slight": "a shield that helps only against one-handed close attacks",
        "weight": "in items, of which six make a stone. Armour is a stone for each point of AC",
        "miles": "a mount's miles in a day",
        "good": "+2 against being sundered; fitted armour is a stone lighter",
        "exceptional": "+4 against being sundered; +1 to hit, or fitted armour is +1 AC and a stone lighter",
        "fitted": "made for its present owner",
    }
    absorbs_means = "How much it raises AC."
    keeps_change = True
    most_hd = classes.MOST_LEVELS
    hd_name = "Level"
    swims_by = "fortitude"

    def begin(self, hero: Hero) -> None:
        hero.hd, hero.attack = classes.STARTING_LEVEL, 0
        self.set_class(hero, next(iter(CLASSES)))

    def numbers(self, hero: Hero) -> Mapping[str, Rolled]:
        return {
            **{stat: Rolled(stat.capitalize(), "3d6", alone=False) for stat in self.stats},
            "age": Rolled("Age", calling_of(hero).age, range(13, 110)),
            "prime": Rolled("Hit die, for Prime", self.hit_die(hero)),
        }

    def set_number(self, hero: Hero, key: str, value: int) -> None:
        super().set_number(hero, key, value)
        self._reckon_hp(hero)

    def set_class(self, hero: Hero, name: str) -> None:
        hero.particulars["class"] = name
        if hero.particulars.get("prime", 0) > CLASSES[name].die:
            del hero.particulars["prime"]
        self._reckon_hp(hero)

    def roll_first(self, dice: Dice, hero: Hero) -> str:
        """The best scores go where a soldier needs them, and can be moved."""
        if not (blank := [stat for stat in _BY_NEED if stat not in hero.stats]):
            return ""
        for stat, score in zip(blank, classes.roll_abilities(dice)[-len(blank) :], strict=True):
            self.set_number(hero, stat, score)
        return f"abilities: {listed(hero.stats[stat] for stat in blank)}"

    def budget(self, hero: Hero) -> int:
        return 8000 * coins.DRACHMA

    def calling(self, hero: Hero) -> str:
        return str(hero.particulars.get("class", "")).capitalize()

    def introduction(self, hero: Hero) -> str:
        return f"{an(self.calling(hero).lower())} of {hero.particulars['age']}"

    def rank(self, hero: Hero) -> str:
        return f"level {hero.hd}"

    def scores(self, hero: Hero) -> dict[str, int]:
        rolled = {stat: hero.stats[stat] for stat in self.stats if stat in hero.stats}
        return hero.effects.on_scores(ageing.aged(rolled, band_of(hero)))

    def to_hit(self, hero: Hero) -> int:
        """The attack throw: what a d20 must reach against AC 0."""
        return classes.attack_throw(calling_of(hero).attacks_as, hero.hd)

    def earned_figures(self, hero: Hero) -> list[tuple[str, str]]:
        return [("Level", str(hero.hd)), ("Attack", f"{self.to_hit(hero)}+")]

    def worn_figures(self, hero: Hero, harness: Harness) -> list[tuple[str, str]]:
        return [("AC", str(armour_class(harness, self.scores(hero).get("dexterity", 10))))]

    def facts(self, hero: Hero) -> list[tuple[str, str]]:
        has, (general, own) = hero.particulars, classes.proficiencies(hero.hd)
        facts = [
            ("Bloodied", f"at {hero.max_hp // 2} HP or less"),
            ("Age", f"{has.get('age', '?')}, {band_of(hero).replace('_', '-')}. Prime is {prime_of(hero)}"),
            (
                "Proficiencies",
                has.get("proficiencies") or f"None noted. Levels have brought {general} general, {own} of the class",
            ),
        ]
        return facts + [("Bed rest", counted(has.get("bed_rest", 0), "day"))] * bool(has.get("bed_rest"))

    def armour(self, hero: Hero, harness: Harness) -> str:
        close, far = (armour_class(harness, self.scores(hero).get("dexterity", 10), shot) for shot in (False, True))
        return f"AC {close}" + f", or {far} against shot" * (far != close)

    def describe(self, good: Good) -> str:
        traits = read_traits(good.traits)
        if good.kind in (Kind.ARMOUR, Kind.SHIELD):
            shot = f", or {signed(traits.get('missiles', 0))} against shot" * (good.kind == Kind.SHIELD)
            return f"AC {signed(good.absorbs)}{shot}{f'. {good.note}' * bool(good.note)}"
        dice = "/".join(f"1d{traits[hands]}" for hands in ("die", "both") if hands in traits)
        reach = "/".join(str(5 * traits[band]) for band in ("short", "medium", "long") if band in traits)
        return ". ".join(filter(None, [dice, reach and f"{reach} ft", good.note]))

    def objects_to(self, hero: Hero, good: Good) -> str:
        heavy = good.kind == Kind.ARMOUR and good.absorbs > calling_of(hero).armour
        return f"That is heavier armour than {an(self.calling(hero).lower())} is trained to wear." * heavy

    def condition(self, hero: Hero) -> mortality.Condition:
        return mortality.condition(hero.hp, hero.max_hp, self.scores(hero).get("constitution", 10))

    def strain(self, hero: Hero) -> tuple[Modifier, ...]:
        hurt = self.condition(hero)
        return named(("Bloodied" if hero.hp > 0 else "Failing", hurt.penalty * bool(hero.max_hp))) + super().strain(
            hero
        )

    def saving_throw(self, hero: Hero, harness: Harness, save: str, prone: bool = False, apt: bool = False) -> Save:
        ability = classes.SAVES[save]
        helped = named((ability.capitalize(), modifier(self.scores(hero).get(ability, 10)) * apt))
        return Save(save, classes.save_target(calling_of(hero).saves_as, hero.hd, save), helped + self.strain(hero))

    def load(self, hero: Hero, harness: Harness, goods: Goods, wealth: Wealth) -> Load:
        items = _items_in(goods, wealth)
        most = 20 + modifier(self.scores(hero).get("strength", 10))
        feet = next((feet for stone, feet in ((5, 120), (7, 90), (10, 60), (most, 30)) if items <= stone * STONE), 0)
        feet = max(feet - self.condition(hero).slowed_ft * bool(hero.max_hp), 0)
        pace = f"{feet} ft a Turn, {feet // 3} in a round, {feet // 5} miles a day" if feet else "cannot move"
        return Load(f"{figure(items, STONE)} stone; {pace}", feet)

    def cargo(self, goods: Goods, wealth: Wealth) -> tuple[int, str]:
        return -(-_items_in(goods, wealth) // STONE), "stone"

    def hit_die(self, hero: Hero) -> str:
        return f"1d{calling_of(hero).die}"

    def is_down(self, hero: Hero) -> bool:
        return bool(hero.particulars.get("unconscious"))

    def knock_out(self, hero: Hero) -> None:
        super().knock_out(hero)
        hero.particulars["unconscious"] = True

    def set_hp(self, hero: Hero, hp: int) -> None:
        hero.hp = max(min(hp, hero.max_hp), -999)
        if hero.hp > 0:
            hero.particulars.pop("unconscious", None)
        elif self.condition(hero).state == "unconscious":
            hero.particulars["unconscious"] = True

    def heal(self, hero: Hero, full_day: bool, healer: bool, days: int) -> None:
        """The unconscious must be treated first."""
        if self.is_down(hero):
            return
        now = mortality.Recovery(
            hero.hp, *(hero.particulars.get(part, 0) for part in ("quarters", "rested", "bed_rest"))
        )
        after = asdict(
            mortality.recover(now, hero.max_hp, hero.hd, self.scores(hero)["constitution"], full_day, healer, days)
        )
        hero.hp = after.pop("hp")
        hero.particulars |= after

    def grow_older(self, hero: Hero, days: int, year: int) -> str:
        before = band_of(hero)
        years, hero.particulars["since_birthday"] = divmod(hero.particulars.get("since_birthday", 0) + days, year)
        hero.particulars["age"] += years
        if not years:
            return ""
        changes = listed(f"{signed(by)} {stat.capitalize()}" for stat, by in ageing.BANDS[band_of(hero)].items())
        band = f", and is now {band_of(hero).replace('_', '-')}: {changes or 'the penalties of youth are gone'}"
        return f"turned {hero.particulars['age']}{band * (band_of(hero) != before)}"

    def correctable(self) -> dict[str, tuple[str, int, int]]:
        return super().correctable() | {
            "hp": ("HP", -99, 999),
            "age": ("Age", 13, 120),
            "bed_rest": ("Days of bed rest", 0, 999),
        }

    def _reckon_hp(self, hero: Hero) -> None:
        constitution = self.scores(hero).get("constitution", 10)
        hero.hp = hero.max_hp = sum(classes.hp_for_level(calling_of(hero), n + 1, constitution) for n in range(hero.hd))


def _items_in(goods: Goods, wealth: Wealth) -> int:
    pieces = wealth.gold // coins.STATER + wealth.silver // coins.DRACHMA
    return (
        sum(_weight(good) * -(-count // good.bundle) for good, count, _ in goods) + pieces * STONE // COINS_TO_A_STONE
    )


def _weight(good: Good) -> int:
    traits = read_traits(good.traits)
    if good.kind == Kind.ARMOUR:
        return max(good.absorbs - ("fitted" in traits), 0) * STONE
    return traits.get("weight", 0 if good.kind == Kind.LIVESTOCK or "cart" in traits else 1)
