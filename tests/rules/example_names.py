"""The names that the example files use, mapped onto the real rules and shipped tables. No rule lives here."""

from dataclasses import replace
from fractions import Fraction

from campaign.rules.dice import net
from campaign.rules.tables import shipped_tables
from characters.rules import advancement, funerals, money, ransom, saves, shares
from characters.rules.armour import COVERS, Harness
from characters.rules.goods import shipped_goods
from combat.rules import attack, phalanx, stature
from combat.rules.weapons import FIST, weapon_of
from tests.rules import other_games
from voyages.rules import grim, naval, sailing, timed, wind
from voyages.rules.hexes import Direction

GOODS = {good.name.lower(): good for good in shipped_goods("aegean")}


def worn(armour):
    def piece(location, material):
        return next(g for g in GOODS.values() if g.material == material and location in COVERS.get(g.covers, ()))

    return {location: piece(location, material) for location, material in armour.items() if material}


def save(dice, save, agility=10, constitution=10, armour=None, prone=False):
    stats = {"agility": agility, "constitution": constitution}
    return vars(saves.roll_save(dice, save, saves.save_modifiers(save, stats, Harness(worn(armour or {})), prone)))


def stat_test(dice, stat, count):
    return vars(saves.roll_test(dice, stat, count, saves.EQUAL_TO_STAT.value_in({})))


def hit_die(dice, hd, max_hp):
    before = advancement.Vigour(hd, max_hp, max_hp)
    return vars(advancement.gain_hit_die(dice, before, advancement.LEAST_GAIN.value_in({}))[1])


def ransom_worth(dice, hd, gold_worn="0", royal=False, rank=None):
    return {"cattle": net(ransom.worth(hd, money.read_amount(str(gold_worn), money.GOLD), royal, rank or ""))}


def funeral(dice, hd):
    rites = funerals.rites(hd)
    return {
        "funeral_silver": rites.funeral / money.SILVER,
        "tomb_silver": rites.tomb / money.SILVER,
        "seasons": rites.seasons,
    }


def games(dice, stats):
    return {"winner": funerals.contest(dice, [funerals.Athlete("", score) for score in stats])}


def loot_shares(dice, silver, heroes, companions, hirelings):
    weights = [shares.HERO] * heroes + [shares.COMPANION] * companions + [shares.HIRELING] * hirelings
    parts, left = shares.divide(money.Wealth(silver=money.read_amount(str(silver), money.SILVER)), weights)
    names = {shares.HERO: "hero", shares.COMPANION: "companion", shares.HIRELING: "hireling"}
    found = {names[weight]: part for weight, part in zip(weights, parts, strict=True)} | {"left": left}
    return {name: str(Fraction(part.silver, money.SILVER)) for name, part in found.items()}


def guard_of(hd=1, armour=None, shield=False, labrys=False, parry=None):
    harness = Harness(worn(armour or {}) | ({"shield": GOODS["wicker shield"]} if shield else {}))
    return replace(attack.armoured(harness), thresholds=stature.hero_thresholds(hd), exposed=labrys, parry=parry)


def striker_of(weapon="sword", to_hit=1, hd=1, mounted=False):
    arms = [GOODS["bow"], GOODS[f"{weapon}s"]] if weapon.endswith("arrow") else [GOODS.get(weapon)]
    return attack.Striker(
        FIST if weapon == "fist" else weapon_of(*arms), to_hit, stature.damage_bonus(hd, to_hit), mounted
    )


def one_attack(dice, location_die=0, target=None, **attacker):
    made = attack.attack(dice, striker_of(**attacker), guard_of(**target or {}), lambda ways: location_die)
    outcome = "critical" if made.critical else "hit" if made.hit else "miss"
    blow = vars(made.blow) if made.blow else {"location": None, "damage": 0, "wound": None}
    return {"outcome": outcome, "weapon_broke": made.broke, **blow}


def foe(dice, hd):
    to_hit = stature.foe_to_hit(hd)
    return {"to_hit": to_hit, "attacks": stature.foe_attacks(hd), "damage_bonus": stature.damage_bonus(hd, to_hit)}


def phalanx_round(dice, hd):
    pushed = phalanx.push(dice, hd)
    return {"hd": list(pushed.hd), "broke": pushed.broke}


def sea_speed(dice, speed, heading, wind_toward, oars=False):
    strength = shipped_tables("voyages", "aegean")["wind-strength"].table.roll(dice)
    today = wind.wind_of(strength, Direction(wind_toward))
    return {"hexes": net(sailing.days_speed(speed, Direction(heading), today, oars))}


def sea_fire(dice, size):
    return dict(zip(("damage", "size"), naval.burn(dice, size), strict=True))


def sea_ram(dice, hd, hp, max_hp, ram=False):
    return naval.ram(dice, hd, hp, max_hp, ram)._asdict()


def grim_event(dice, action):
    return {"event": grim.roll_event(dice, shipped_tables("voyages", "aegean")["grim-events"].table, action)[1]}


def timed_sight(dice, weather, terrain):
    return {"metres": timed.sight(weather, terrain)}


RULES = {
    **other_games.RULES,
    "grim.event": grim_event,
    "timed.sight": timed_sight,
    "aegean.save": save,
    "aegean.test": stat_test,
    "aegean.hit_die": hit_die,
    "aegean.ransom": ransom_worth,
    "aegean.funeral": funeral,
    "aegean.games": games,
    "aegean.shares": loot_shares,
    "aegean.attack": one_attack,
    "aegean.foe": foe,
    "aegean.phalanx": phalanx_round,
    "sea.speed": sea_speed,
    "sea.fire": sea_fire,
    "sea.ram": sea_ram,
}
