"""Spells, wards and relics."""

from characters.models import Effect, Item, Means, ReadyRelic, Relic, Spell, Undertaking, Ward
from tests.promises.cases.base import OWNER, REFEREE, after, case


def spell(w, name):
    return w.last(Spell, name=name)


def begun(w):
    w.do("get-means", hero=w.arete, means=w.last(Means, name="Lead tablet"))
    return w.last(Undertaking)


def on_sale(w):
    w.do("find-relic", ready=w.last(ReadyRelic, name="Lamp of Hero"), asking="2")
    return w.last(Relic)


def warded(w):
    w.do("wear-ward", hero=w.arete, ward=w.last(Ward, name="Casting-away"))
    return w.last(Effect)


def picked(w):
    w.do("search-for-plant", hero=w.arete, plant=w.last(Ward, name="Yarrow"), chances=6, hours=0)
    return w.last(Item)


def sleep(w):
    feather = w.last(Means, name="Siren's feather")
    w.do("get-means", hero=w.arete, means=feather)
    return case(OWNER, spell=feather.spell, caster=w.arete, means=feather, targets=[w.pirates])


SECRET = ["make-relic", "change-relic"]

CASES = {
    "teach-spell": lambda w: case(REFEREE, spell=spell(w, "Web"), part="all"),
    "get-means": lambda w: after(
        w.do("teach-spell", spell=spell(w, "Curse"), part="all"),
        case(OWNER, hero=w.arete, means=w.last(Means, name="Lead tablet")),
    ),
    "finish-means": lambda w: case(REFEREE, undertaking=begun(w)),
    "give-up-means": lambda w: case(OWNER, undertaking=begun(w)),
    "cast-spell": sleep,
    "turn-band": lambda w: case(REFEREE, band=w.pirates),
    "wear-ward": lambda w: case(OWNER, hero=w.arete, ward=w.last(Ward, name="First tattoo"), against="sirens"),
    "shed-ward": lambda w: case(OWNER, effect=warded(w)),
    "search-for-plant": lambda w: case(
        REFEREE, hero=w.arete, plant=w.last(Ward, name="Yarrow"), chances=6, hours=0, grows_well="on"
    ),
    "prepare-plant": lambda w: case(OWNER, item=picked(w)),
    "find-relic": lambda w: case(REFEREE, name="Thorn", like="Spear", holder=w.hoard),
    "make-relic": lambda w: case(REFEREE, item=w.spear),
    "change-relic": lambda w: case(
        REFEREE,
        relic=w.relic,
        **{name: value for name, value in w.relic.particulars().items() if value} | {"lore": "Old"},
    ),
    "identify-relic": lambda w: case(REFEREE, relic=w.relic, facet="all"),
    "wear-relic": lambda w: case(OWNER, item=w.last(Item, relic=w.relic.uid), on="on"),
    "buy-relic": lambda w: case(OWNER, hero=w.arete, relic=on_sale(w)),
    "withdraw-relic": lambda w: case(REFEREE, relic=on_sale(w)),
    "describe-item": lambda w: case(OWNER, item=w.aspis, name="Old Faithful", note="My father's"),
}
