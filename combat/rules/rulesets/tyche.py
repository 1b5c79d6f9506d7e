from campaign.rules.dice import ACTOR, Check, Dice, Modifier, named, net
from campaign.rules.odds import chance
from campaign.rules.tables import read_traits
from campaign.rules.words import signed
from characters.rules import classes, mortality
from characters.rules.rulesets import HERO_RULES
from characters.rules.rulesets.tyche import armour_class, calling_of
from characters.rules.saves import Save
from combat.rules import foes, tyche
from combat.rules.body import To
from combat.rules.conditions import conditions_in
from combat.rules.foes import Profile
from combat.rules.modifiers import gather
from combat.rules.outcome import Attack, Duel, Odds
from combat.rules.rounds import Phase
from combat.rules.rulesets.base import FightRules, Ruled, Stance, Swing, Warrior
from combat.rules.tyche import Guard, Striker
from combat.rules.weapons import Weapon


class Tyche(FightRules[Striker, Guard]):
    conditions = conditions_in("tyche")
    stances = {
        "set": Stance("Set against a charge", "set the weapon against a charge", "set", "charges"),
        "withdraw": Stance("Fighting withdrawal", "drew back, fighting", "withdrawing"),
        "retreat": Stance("Full retreat", "turned to retreat", "retreating"),
    }
    foe_traits = {trait: foes.TRAITS[trait] for trait in foes.TEMPERS}
    fist = Weapon("Fist", natural=True, values=(("die", 3),))
    hit_die = 8
    everyone_rolls = stands_freely = True
    phases = {Phase.EARLY: "In order of initiative", Phase.LAST: "Yet to roll"}
    tactics = ("Nobody charges or tries a manoeuvre. A hero at 0 HP fights on for as long as the saves allow.",)

    def foe_to_hit(self, profile: Profile) -> int:
        return tyche.monster_throw(profile.hd or 0, bool(profile.hp_bonus))

    def foe_attacks(self, hd: int) -> int:
        return 1

    def foe_save(self, one: Warrior, save: str, prone: bool) -> Save:
        """As a fighter of its HD, which is a stand-in."""
        return Save(save, classes.save_target("fighter", min(one.hd, classes.MOST_LEVELS), save))

    def bonus(self, to_hit: int) -> str:
        return f"{to_hit}+".replace("-", "−")

    def armour(self, one: Warrior) -> str:
        close, far = (armour_class(one.harness, _score(one, "dexterity"), shot) for shot in (False, True))
        return f"AC {close}" + f", or {far} against shot" * (far != close)

    def ailments(self, one: Warrior) -> list[str]:
        if not one.hero:
            return []
        hurt = mortality.condition(one.hero.hp, one.hero.max_hp, _score(one, "constitution"))
        return [f"{hurt.state.capitalize()} {signed(hurt.penalty)}"] if hurt.penalty else []

    def falls_at(self, one: Warrior) -> int:
        return -_score(one, "constitution") - 1 if one.hero else 0

    def stages_of_hurt(self, one: Warrior) -> tuple[int, ...]:
        return (one.hero.max_hp // 2, 0) if one.hero else ()

    def quickness(self, one: Warrior) -> tuple[Modifier, ...]:
        weapon = one.weapon()
        own = named(_ability(one, "dexterity"), _ability(one, "wisdom"), (weapon.name, weapon.value("initiative")))
        return own + gather(one, To.INITIATIVE)

    def roll_initiative(self, dice: Dice, quickness: tuple[Modifier, ...], name: str = "", who: str = ACTOR) -> Check:
        return Check(dice.roll(f"{name}: initiative", "1d6", who).total + net(quickness), quickness)

    def turn(self, ours: bool, initiative: int | None, early: bool) -> tuple[Phase, int]:
        return (Phase.LAST, 0) if initiative is None else (Phase.EARLY, -initiative)

    def moves(self, one: Warrior, weapon: Weapon) -> dict[str, str]:
        stabs = one.hero and one.hero.particulars.get("class") == "assassin"
        close = {"charge": "Charge: +2, and −2 AC", "disarm": "Disarm: −4", "knock down": "Knock down: −4"}
        close |= {"sunder": "Sunder the weapon", "sunder shield": "Sunder the shield"}
        return ({} if weapon.ranged else close) | ({"backstab": "Backstab"} if stabs else {})

    def reaches(self, weapon: Weapon) -> dict[str, str]:
        bands = (band for band in tyche.RANGES if band in weapon)
        return {band: f"Up to {5 * weapon.value(band)} ft: {signed(tyche.RANGES[band])}" for band in bands}

    def objects_to(self, one: Warrior, swing: Swing) -> str:
        unskilled = one.hero and "mounted" in one and "rider" not in one.hero.traits
        return f"{one} cannot attack from the saddle without Riding." if unskilled else ""

    def meets(self, one: Warrior, swing: Swing, closing: bool) -> Swing | None:
        if one.stance == "set" and swing.move == "charge":
            return Swing(one.weapon(), move="set")
        return Swing(one.weapon()) if one.stance == "withdraw" else None

    def striker(self, one: Warrior, swing: Swing, ruled: Ruled) -> Striker:
        weapon, calling = swing.weapon, one.hero and calling_of(one.hero)
        strength, dexterity = _ability(one, "strength"), _ability(one, "dexterity")
        better = max(strength, dexterity, key=lambda each: each.value)
        added = named(
            better if "thrown" in weapon else dexterity if weapon.ranged else strength,
            ("Class", calling.missiles * weapon.ranged if calling else 0),
            ("Exceptional", int("exceptional" in weapon)),
            (f"{swing.reach.capitalize()} range", tyche.RANGES[swing.reach] * weapon.ranged),
            ("Charge", 2 * (swing.move == "charge")),
            ("Prone", -4 * ("prone" in one)),
            *gather(one, To.HIT),
            *swing.added,
            ("Other", swing.other),
        )
        both_hands = "both" in weapon and not (one.harness.shield or weapon.ranged)
        muscle = strength.value * ("ranged" not in weapon or "pull" in weapon)
        added_damage = weapon.damage + net(gather(one, To.DAMAGE))
        doubled = "charges" in weapon and swing.move in ("charge", "set")
        return Striker(
            weapon=weapon,
            throw=one.to_hit,
            added=added,
            die=min(max(weapon.value("both" if both_hands else "die", 4), 2), 100),
            damage=muscle + added_damage + (classes.damage_bonus(calling, one.hd) if calling else 0),
            times=(one.hd + 3) // 4 + 1 if swing.move == "backstab" else 1 + doubled,
            move=swing.move,
            mounted="mounted" in one,
            reflex=one.saving_throw("reflex", apt=ruled(classes.APT) == "yes"),
            lethal=weapon != self.fist,
        )

    def guard(self, one: Warrior, ruled: Ruled, room: bool = True, shield: bool = True, prone: bool = False) -> Guard:
        harness, dexterity, shield = one.harness, _score(one, "dexterity"), shield and one.stance != "retreat"
        stout = bool(harness.shield and "slight" not in read_traits(harness.shield.traits))
        added = net(gather(one, To.ARMOUR))
        return Guard(
            ac=armour_class(harness, dexterity, False, shield) + added,
            against_shot=armour_class(harness, dexterity, True, shield) + added,
            against_heavy=armour_class(harness, dexterity, False, shield and stout) + added,
            weapon=one.weapon(),
            others=named(
                ("Foe retreating", 2 * (one.stance == "retreat")), ("Foe charged", 2 * (one.stance == "charge"))
            ),
            reflex=one.saving_throw("reflex", apt=ruled(classes.APT) == "yes"),
            mounted="mounted" in one,
            rides="rider" in one.hero.traits if one.hero else "mounted" in one.profile.traits,
            prone=prone or "prone" in one or not one.standing or one.helpless,
        )

    def aim(self, dice: Dice, striker: Striker, guard: Guard, duel: Duel) -> Attack:
        return tyche.attack(dice, striker, guard, duel)

    def odds(self, striker: Striker, guard: Guard) -> Odds:
        return Odds(chance(lambda dice: tyche.roll_to_hit(dice, striker, guard, Duel()).passed))


def _score(one: Warrior, ability: str) -> int:
    return HERO_RULES["tyche"].scores(one.hero).get(ability, 10) if one.hero else 10


def _ability(one: Warrior, ability: str) -> Modifier:
    return Modifier(ability.capitalize(), classes.modifier(_score(one, ability)))
