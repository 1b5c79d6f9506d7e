"""Things are found as people type them, and as rules know them whatever they are renamed to."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection, models

from campaign.models import Change
from campaign.models.journal import recording
from campaign.rules.refusal import RefusalError
from characters.models import Captive, Character, Funeral, Item, Price
from characters.rules.goods import shipped_goods
from characters.rules.names import is_called
from characters.rules.rulesets import HERO_RULES
from tests.cast import Cast, fresh, told

UPGRADE = import_module("characters.migrations.0004_keys_lights_and_loose_ends")


def held(holder):
    return [(item.name, item.quantity) for item in holder.items.all()]


def rename(cast, **names):
    for was, name in names.items():
        assert cast.rows(Price, name=was.replace("_", " ")).update(name=name)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Torches", "Torch"),
        ("Amphora of wine", "amphorae of wine"),
        ("Amphora of wine", "Amphoras of Wine"),
        ("Flask of oil", "flasks of oil"),
        ("Large iron box", "large iron boxes"),
        ("Compass", "compasses"),
        ("Aspis", "aspides"),
        ("Ox", "oxen"),
        ("Pony", "ponies"),
        ("Quarterstaff", "quarterstaves"),
        ("Handaxe", "a hand axe"),
        ("Leather armour", "leather armor"),
        ("Week's rations", "week’s ration"),
        ("Cloak, round the arm", "cloaks, round the arm"),
    ],
)
def test_a_name_is_known_as_people_type_it(name, typed):
    assert is_called(name, typed)


@pytest.mark.parametrize("rules", HERO_RULES)
def test_no_shipped_thing_is_taken_for_another(rules):
    names = [good.name for good in shipped_goods(rules, HERO_RULES[rules].coinage)]
    assert [(one, other) for one in names for other in names if one != other and is_called(one, other)] == []


@pytest.mark.parametrize("rules", HERO_RULES)
def test_a_torch_and_a_lantern_can_be_lit_in_every_game(db, rules):
    cast = Cast("Below", rules, "aegean")
    hero = cast.hero("Arete") if rules == "aegean" else cast.plain_hero("Arete")
    for name in ("Torch", "Lantern", "oil"):
        cast.do("gain-item", holder=hero.holder, name=name)
    cast.do("move-ship", place="6270")
    cast.do("go-ashore", heroes=[hero], place="6271")
    cast.do("enter-cave", name="The pit")
    for kind in ("torch", "lantern"):
        assert f"lit a {kind}" in told(cast.do("strike-light", hero=hero, kind=kind))


def test_a_list_with_no_lamp_borrows_the_game_s(cast):
    cast.price("Clay lamp").delete()
    cast.do("gain-item", holder=cast.hoard, name="lantern")
    assert cast.last(Item).traits == "lantern"


def test_a_count_may_be_typed_with_the_name(cast):
    cast.do("gain-item", holder=cast.hoard, name="3 torches")
    cast.do("gain-item", holder=cast.hoard, name="Seven league boots")
    assert held(cast.hoard) == [("Torches", 3), ("Seven league boots", 1)]
    with pytest.raises(RefusalError, match="Is that 3 or 2"):
        cast.do("gain-item", holder=cast.hoard, name="3 torches", quantity=2)


def test_barter_and_ransoms_know_plurals(cast):
    cast.do("take-captive", name="Lykon")
    cast.do("pay-ransom", captive=cast.last(Captive), holder=cast.hoard, goods="amphorae of wine", quantity=3)
    cast.do("barter", holder=cast.hoard, party="Delos", give="two amphorae of wine", get="a lantern", terms="debt")
    assert held(cast.hoard) == [("Amphora of wine", 1), ("Clay lamp", 1)]
    cast.do("barter", holder=cast.hoard, party="Delos", give="a lantern", terms="debt")
    assert held(cast.hoard) == [("Amphora of wine", 1)]


def test_a_listed_name_with_and_in_it_is_one_thing(db):
    cast = Cast("North", "coast", "aegean")
    cast.do("barter", holder=cast.hoard, party="Dyflin", get="2 flint and steel and a sack", terms="debt")
    assert held(cast.hoard) == [("Flint and steel", 2), ("Sack", 1)]


def test_a_renamed_cow_is_still_cattle(cast, hero):
    rename(cast, Cow="Ox")
    cast.do("move-wealth", holder=hero.holder, way="gain", gold="1")
    cast.do("buy", hero=hero, price=cast.price("Ox"))
    cast.do("barter", holder=hero.holder, party="Delos", give="1 ox", get="4 oxen", terms="gift")
    assert (fresh(hero.holder).cattle, held(hero.holder)) == (4, [])
    for what in ("Cow", "cattle", "oxen"):
        assert "40 rations" in told(cast.do("slaughter", holder=hero.holder, what=what))
    assert fresh(hero.holder).cattle == 1


def test_cattle_feed_the_company_though_their_price_is_deleted(cast):
    cast.price("Cow").delete()
    cast.do("move-wealth", holder=cast.hoard, way="gain", cattle=1)
    assert "40 rations" in told(cast.do("slaughter", holder=cast.hoard, what="Cow"))


def test_a_kit_is_made_of_renamed_things(cast):
    rename(cast, Bow="Toxon")
    draft = cast.draft()
    assert "without" not in told(cast.do("take-kit", hero=draft, kit="Archer"))
    assert ("Toxon", 1) in held(draft.holder)


def test_the_smith_makes_renamed_things_from_ingots_of_either_name(cast):
    cast.do("gain-item", holder=cast.hoard, name="Ingot of bronze")
    rename(cast, Ingot_of_bronze="Oxhide ingot", Sword="Xiphos")
    cast.do("gain-item", holder=cast.hoard, name="Oxhide ingot")
    cast.do("smith", holder=cast.hoard, thing="Sword", count=12)
    assert (held(cast.hoard), cast.last(Item).traits) == ([("Xiphos", 12)], "parry")
    assert '<option value="Sword">Xiphos' in cast.page(cast.player, "trade")


def test_an_older_campaign_gets_its_keys_and_its_lights_and_still_undoes(cast):
    gained = cast.do("gain-item", holder=cast.hoard, name="Comb")
    models.QuerySet(Item).update(name="Torch")
    change = Change.objects.get(entry=gained, model="characters.item")
    change.after["name"] = "Torch"
    change.save()
    cast.rows(Price).update(key="")
    for step in (UPGRADE.key_prices, UPGRADE.mark_lights):
        with recording():
            step(apps, SimpleNamespace(connection=connection))
    assert (cast.price("Cow").key, cast.last(Item).traits) == ("Cow", "torch")
    cast.do("undo", entry=gained)
    assert held(cast.hoard) == []


def test_an_older_campaign_s_loose_ends_are_tied(cast, hero):
    kleio = cast.hero("Kleio")
    cast.do("mourn", name="Elpenor")
    for who, fate in ((kleio, "dead"), (kleio, "alive"), (hero, "retired")):
        cast.do("settle-fate", hero=who, fate=fate)
    models.QuerySet(Funeral).update(called_off=False)
    models.QuerySet(Character).filter(pk=kleio.pk).update(patron=hero)
    for step in (UPGRADE.call_off_funerals, UPGRADE.free_companions):
        with recording():
            step(apps, SimpleNamespace(connection=connection))
    assert ([each.called_off for each in cast.rows(Funeral)], fresh(kleio).patron) == ([False, True], None)
