"""The names that the example files use, mapped onto the real rules and shipped tables. No rule lives here."""

from campaign.rules.dice import net
from campaign.rules.tables import shipped_tables
from characters.rules import advancement, money, ransom, saves
from characters.rules.armour import COVERS, Harness
from characters.rules.goods import shipped_goods
from voyages.rules import sailing, wind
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


def sea_speed(dice, speed, heading, wind_toward, oars=False):
    strength = shipped_tables("voyages", "aegean")["wind-strength"].table.roll(dice)
    today = wind.wind_of(strength, Direction(wind_toward))
    return {"hexes": net(sailing.days_speed(speed, Direction(heading), today, oars))}


RULES = {
    "aegean.save": save,
    "aegean.test": stat_test,
    "aegean.hit_die": hit_die,
    "aegean.ransom": ransom_worth,
    "sea.speed": sea_speed,
}
