"""The examples of Coast and Tyche, through their own shipped goods."""

from characters.rules import ageing, mortality
from characters.rules.goods import shipped_goods
from characters.rules.rulesets import HERO_RULES
from combat.rules import coast, tyche
from combat.rules.outcome import Duel
from combat.rules.weapons import weapon_of
from voyages.rules.rulesets import VOYAGE_RULES
from voyages.rules.rulesets.base import Column


def weapon_in(game, name):
    return weapon_of(next(g for g in shipped_goods(game, HERO_RULES[game].coinage) if g.name.lower() == name))


def coast_attack(dice, weapon, bonus, allies, mounted, target_ac):
    terms = coast.Striker(weapon_in("coast", weapon), bonus, allies, mounted), coast.Guard(target_ac), Duel()
    made = coast.aim(dice, *terms)
    return {"hit": made.hit, "damage": made.hit and coast.follow_through(dice, made, *terms).blow.damage}


def age(dice, strength, constitution, hit_die, age):
    prime = ageing.prime(dice.roll("Prime", f"1d{hit_die}").total, strength, constitution)
    return {"prime": prime, "band": ageing.band(age, prime)}


def remounts(dice, people, mounts, miles):
    return {"miles": 6 * VOYAGE_RULES["tyche"].march(None, Column("ride", people, [(mounts, miles)], [], False))}


RULES = {
    "coast.attack": coast_attack,
    "tyche.age": age,
    "tyche.condition": lambda dice, **given: mortality.condition(**given)._asdict(),
    "tyche.mishap": lambda dice, weapon: {"mishap": tyche.roll_mishap(dice, weapon_in("tyche", weapon)) or None},
    "tyche.remounts": remounts,
}
