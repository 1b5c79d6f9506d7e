"""Markets, what towns remember, the rowers' names, and long stays."""

from copy import deepcopy

import pytest
from django.core.exceptions import PermissionDenied

from campaign.models import Audience
from campaign.rules.refusal import RefusalError
from characters.models import Boast, Captive, Character, Funeral, Item
from characters.rules import renown
from characters.rules.money import SILVER
from combat.models import Fighter, Foe
from tests.cast import Cast, checked, for_a_module, fresh, told
from voyages.models import Encounter, Fleet, Parting, Place, Remembrance
from voyages.models.rowers import living_rowers


@pytest.fixture(scope="module")
def _traders(django_db_setup, django_db_blocker):
    """Off Naxos, which has marble in plenty and wants bronze. Delos wants marble."""
    with for_a_module(django_db_blocker):
        cast = Cast(stocked=True)
        cast.arete = cast.hero("Arete")
        cast.do("move-wealth", holder=cast.hoard, way="gain", silver="200")
        cast.do("move-wealth", holder=cast.arete.holder, way="gain", silver="20")
        cast.do("move-ship", place="Naxos")
        yield checked(cast)


@pytest.fixture
def traders(_traders, db):
    return deepcopy(_traders)


def buy(cast, name, by=None, **fields):
    return cast.do("buy", by or cast.player, hero=cast.arete, price=cast.price(name), **fields)


def sell(cast, name, by=None, **fields):
    return cast.do("sell", by or cast.player, hero=cast.arete, item=cast.last(Item, name=name), **fields)


def shop(cast, who=None, **query):
    return cast.client(who or cast.player).get(cast.url("shop", cast.arete), query).text


def test_a_cargo_is_bought_from_the_hoard_and_sold_at_a_profit_elsewhere(traders):
    hold = traders.expedition.ship.holder
    bought = buy(traders, "Block of marble", quantity=10, payer=traders.hoard, into=hold)
    assert told(bought) == f"Arete bought 10 blocks of marble at Naxos for {hold} (10 silver, from the common hoard)."
    assert traders.hoard.silver == 190 * SILVER
    assert "for ½ silver" in told(sell(traders, "Block of marble"))
    traders.do("move-ship", place="Delos")
    assert "They pay well for" in shop(traders) and "3 silver each" in shop(traders)
    sold = sell(traders, "Block of marble", quantity=9)
    assert told(sold) == f"Arete sold 9 blocks of marble, from {hold}, at Delos for 27 silver."
    assert not hold.items.exists()
    traders.do("undo", entry=sold)
    assert (hold.items.get().quantity, fresh(hold).silver) == (9, SILVER // 2)


def test_a_market_has_what_its_size_allows_and_only_so_much_a_month(traders):
    assert "Chariot" not in shop(traders) and "Ingot of bronze" not in shop(traders)
    with pytest.raises(RefusalError, match="“Chariot” is not for sale at Naxos. Only the referee"):
        buy(traders, "Chariot", payer=traders.hoard)
    buy(traders, "Block of marble", quantity=22, payer=traders.hoard)
    assert "2 left" in shop(traders)
    with pytest.raises(RefusalError, match="Naxos has 2 more of “Block of marble” to sell this month"):
        buy(traders, "Block of marble", quantity=3, payer=traders.hoard)
    traders.do("pass-a-day", day=1, days=30, fed_ashore=True)
    buy(traders, "Block of marble", quantity=24, payer=traders.hoard)
    with pytest.raises(RefusalError, match="Naxos can pay for 24 more"):
        sell(traders, "Block of marble", quantity=25)
    traders.do("move-ship", place="Malia")
    assert "A city." in shop(traders) and "Chariot" in shop(traders)


def test_treasure_fetches_its_worth_and_gear_half(traders):
    traders.do("award-treasure", holder=traders.arete.holder, lot="an ivory comb at 5 silver, a sword")
    assert "for 5 silver" in told(sell(traders, traders.last(Item, name__icontains="comb").name))
    assert "for ½ silver" in told(sell(traders, "Sword"))


def test_nothing_is_sold_at_sea_below_ground_or_in_a_fight(traders):
    def refused(why):
        assert why in shop(traders) and "Spear" not in shop(traders)
        with pytest.raises(RefusalError, match=why):
            buy(traders, "Spear")

    traders.do("add-band", foe=traders.last(Foe, name="Pirate"), side="theirs")
    traders.do("begin-fight")
    refused("Nobody trades while a fight is on")
    traders.do("end-fight")
    traders.do("move-ship", place="6066")
    refused("Arete is at no settlement")
    traders.do("move-ship", place="Thera")
    traders.do("go-ashore", heroes=[traders.arete], place="6359")
    traders.do("enter-cave", name="a pit")
    refused("Arete is in a pit, where nothing is for sale")

    assert "Chariot" in shop(traders, traders.referee, all=1) and "Chariot" not in shop(traders, all=1)
    with pytest.raises(PermissionDenied):
        buy(traders, "Spear", anywhere=True)
    assert told(buy(traders, "Spear", traders.referee, anywhere=True)) == "Arete bought a spear (¼ silver)."


def test_an_island_s_market_and_key_are_at_hand_off_any_of_its_shores(traders):
    traders.do("move-ship", place="6453")
    assert "The market at Naxos" in shop(traders, at="Naxos")
    assert 'id="key-6451"' in traders.page(traders.referee, "voyage")


def test_the_hold_cannot_be_reached_from_inland(traders):
    hold = traders.expedition.ship.holder
    traders.do("move-ship", place="6270")
    traders.do("go-ashore", heroes=[traders.arete], place="6271")
    traders.do("move-party", place="Phaistos")
    assert "The market at Phaistos" in shop(traders) and hold.uid not in shop(traders)
    with pytest.raises(RefusalError, match="is not at Phaistos"):
        buy(traders, "Rope", into=hold)


def test_the_market_follows_the_key_s_trade_line_and_shows_no_more_of_it(traders):
    naxos = traders.last(Place, name="Naxos")
    traders.do("write-up", noted=naxos, secret=True, version=0, text="Trade: plenty: Chariots. Wanted: rope and spies.")
    page = shop(traders)
    assert "Cheap here: chariots." in page and "They pay well for ropes." in page and "spies" not in page


def test_the_shop_is_searched_and_only_the_referee_is_told_of_stand_ins(traders):
    page = shop(traders, q="SPEARS")
    assert "Buy </span>Spear" in page and "Rope" not in page
    assert "Nothing like “zither” is for sale here." in shop(traders, q="zither")
    assert "stand-in" in shop(traders, traders.referee) and "stand-in" not in shop(traders)


def test_of_several_the_first_is_worn_and_a_cow_is_money(traders):
    buy(traders, "Spear", quantity=3)
    buy(traders, "Cow", traders.referee, anywhere=True)
    holder = fresh(traders.arete.holder)
    assert sorted(holder.items.values_list("slot", "quantity")) == [("", 2), ("hand", 1)]
    assert (holder.cattle, holder.silver) == (1, 15 * SILVER + SILVER // 4)
    with pytest.raises(RefusalError, match="greater than or equal to 1"):
        buy(traders, "Spear", quantity=0)


def test_a_campaign_without_markets_shops_anywhere_as_before(traders):
    traders.do("set-house-rule", rule="markets", option="anywhere")
    traders.do("move-ship", place="6066")
    assert told(buy(traders, "Spear")) == "Arete bought a spear (¼ silver)."
    assert "Chariot" in shop(traders) and 'id="selling"' not in shop(traders)
    with pytest.raises(RefusalError, match="no markets to sell at"):
        sell(traders, "Spear")


@pytest.mark.parametrize(
    ("deeds", "reputation", "standing"),
    [
        ("gift", 1, "Guest-friends"),
        ("gift gift gift gift", 2, "Guest-friends"),
        ("gift raid", -2, "Ill thought of"),
        ("raid raid", -4, "Enemies"),
        ("raid mercy ransom", 0, "Known here"),
        ("boast mercy mercy gift", 4, "Guest-friends"),
    ],
)
def test_deeds_add_up_within_the_rulebook_s_four(deeds, reputation, standing):
    assert (renown.reputation(deeds.split()), renown.standing(deeds.split())) == (reputation, standing)


def test_a_town_remembers_and_offers_its_modifier_with_the_reason(traders):
    gift = traders.do("barter", traders.player, holder=traders.hoard, party="The queen", give="4 silver", terms="gift")
    assert told(gift).endswith("Naxos will remember a gift of 4 silver.")
    traders.do("make-boast", traders.player, hero=traders.arete, words="I will eat the goat.")
    traders.do("judge-boast", boast=traders.last(Boast), verdict="fulfilled")
    traders.do("take-captive", name="Lykon", other_side="his kin on Dia")
    traders.do("end-captivity", captive=traders.last(Captive), fate="released")
    remembered = [(Place.objects.get(uid=each.site).name, each.deed) for each in traders.rows(Remembrance)]
    assert remembered == [("Naxos", "gift"), ("Naxos", "boast"), ("Dia", "mercy")]
    for name in ("table", "voyage"):
        page = traders.page(traders.referee, name)
        assert page.count("Reaction at +2") == 1 and "a gift of 4 silver" in page and 'name="opinion" value="2"' in page
    page = traders.client(traders.player).get(traders.url("hex"), {"place": "Naxos"}).text
    assert "Guest-friends" in page and "Reaction at" not in page

    raid = traders.do("remember-deed", site=traders.last(Place, name="Naxos"), deed="raid")
    assert "Reaction at −1" in traders.page(traders.referee, "table")
    traders.do("undo", entry=raid)
    traders.do("forget-deed", remembrance=traders.last(Remembrance, deed="gift"))
    assert "Reaction at +1" in traders.page(traders.referee, "table")


def test_a_fair_trade_is_no_gift_and_a_town_that_is_not_known_remembers_nothing(traders):
    traders.do("barter", holder=traders.hoard, party="Naxos", give="1 silver", get="a sword", terms="gift")
    traders.do("move-ship", place="6066")
    traders.do("barter", holder=traders.hoard, party="Troy", give="9 silver", terms="gift")
    assert not traders.rows(Remembrance).exists()
    with pytest.raises(RefusalError, match="has not found Troy"):
        traders.do("remember-deed", site=traders.last(Place, name="Troy"), deed="raid")


def benches(cast):
    return living_rowers(cast.campaign, Fleet.of(cast.campaign))


def test_a_rower_who_falls_is_someone_until_it_is_undone(traders):
    traders.do("name-rower", traders.player, number=2, name="Elpenor", line="sleeps on roofs.")
    crew = benches(traders)
    assert len({each.name for each in crew}) == 8 and str(crew[2]) == "Elpenor, who sleeps on roofs"
    traders.do("fight-foes", foes="a pirate", crew=True)
    traders.do("begin-fight")
    traders.do("settle-fighter", fighter=traders.last(Fighter, name__startswith="Rower"), fate="dead")
    ended = traders.do("end-fight")
    [fallen] = set(crew) - set(benches(traders))
    assert f"has 7 left. Gone from the benches: {fallen}." in told(ended)
    assert "Fell in a fight, on day 1" in traders.page(traders.player, "ships")
    traders.do("undo", entry=ended)
    assert benches(traders) == crew


def test_a_rower_is_promoted_by_name_and_a_crew_goes_down_by_name(traders):
    crew = benches(traders)
    traders.do("settle-fate", hero=traders.arete, fate="dead")
    traders.do("promote-rower", funeral=traders.last(Funeral), name=crew[5].name.upper())
    assert benches(traders) == [*crew[:5], *crew[6:]]
    traders.do("settle-fate", hero=traders.last(Character), fate="dead")
    traders.do("promote-rower", funeral=traders.last(Funeral))
    assert traders.last(Parting).who.startswith(traders.last(Character).name)
    left = benches(traders)
    sunk = traders.do("ship-fate", ship=traders.expedition.ship, fate="sunk", choose=["yes", "lost"])
    assert len(left) == 6 and all(each.name in told(sunk) for each in left)
    assert benches(traders) == []


def test_a_long_stay_stops_at_its_first_encounter(traders):
    quiet = traders.do("pass-a-day", dice=None, day=1, days=3, fed_ashore=True)
    assert "ncounter" not in told(quiet, Audience.REFEREE)
    faces = iter([6, 6, 6, 1])
    traders.face = lambda sides: next(faces, 1)
    stay = traders.do("pass-a-day", day=4, days=20, fed_ashore=True, watching=True)
    assert told(stay).startswith("The company stayed where it was for 4 days of the 20 that it meant to, fed ashore.")
    assert (traders.game.day, traders.last(Encounter).day, traders.rows(Encounter).count()) == (8, 8, 1)
    with pytest.raises(RefusalError, match="at most 90 days"):
        traders.do("pass-a-day", day=8, days=91, watching=True)


@pytest.mark.parametrize("where", ["aboard", "town", "wilds", "cave"])
def test_a_stay_is_watched_wherever_the_company_is(traders, where):
    traders.do("move-ship", place="6270")
    if where != "aboard":
        traders.do("go-ashore", heroes=[traders.arete], place="6271")
    if where == "wilds":
        traders.do("move-party", place="5873")
    if where == "cave":
        traders.do("enter-cave")
    traders.face = lambda sides: 1
    traders.do("pass-a-day", day=1, days=9, fed_ashore=True, watching=True)
    tables = {"aboard": "encounters-coast", "town": "town", "wilds": "land-", "cave": "cave"}
    assert traders.game.day == 2
    assert traders.rows(Encounter).get().table.startswith(tables[where])


def test_the_nearest_market_comes_first_and_leads_to_the_others(traders):
    traders.do("move-ship", place="Dia")
    assert "The market at Dia" in shop(traders) and "To Amnisos" in shop(traders)
    assert "The market at Amnisos" in shop(traders, at="Amnisos")
    assert "at Amnisos" in told(buy(traders, "Rope", at="Amnisos"))
    assert "The market at Dia" in shop(traders, at="Naxos")
    with pytest.raises(RefusalError, match="Arete is not at Naxos"):
        buy(traders, "Rope", at="Naxos")


def test_only_a_city_can_afford_any_treasure(traders):
    traders.do("award-treasure", holder=traders.arete.holder, lot="a mask at 50 gold")
    mask = traders.last(Item).name
    assert "More than a town can afford." in shop(traders)
    with pytest.raises(RefusalError, match="more than a town can afford"):
        sell(traders, mask)
    traders.do("move-ship", place="Malia")
    assert "for 200 silver" in told(sell(traders, mask))


def test_a_ransom_on_trust_is_remembered_once_it_is_paid_and_a_victim_admires_no_boast(traders):
    traders.do("take-captive", name="Lykon")
    captive = traders.last(Captive)
    traders.do("name-ransom", captive=captive, stage="agreed", amount="6")
    traders.do("end-captivity", captive=captive, fate="released")
    traders.do("pay-ransom", captive=captive, holder=traders.hoard, cattle=2)
    assert not traders.rows(Remembrance).exists()
    assert "received 4 cattle" in told(traders.do("settle-ransom", captive=captive, holder=traders.hoard))
    traders.do("move-ship", place="6066")
    traders.do("make-boast", traders.player, hero=traders.arete, words="I will burn Naxos.")
    traders.do("judge-boast", boast=traders.last(Boast), verdict="fulfilled")
    assert [each.deed for each in traders.rows(Remembrance)] == ["ransom"]


def test_rowers_who_are_corrected_away_are_named_and_the_rest_keep_theirs_when_stocking_is_off(traders):
    crew = benches(traders)
    fewer = traders.do("correct-ship", ship=traders.expedition.ship, number="rowers", value=6)
    gone = set(crew) - set(benches(traders))
    assert len(gone) == 2 and all(each.name in told(fewer) for each in gone)
    traders.do("correct-ship", ship=traders.expedition.ship, number="rowers", value=8)
    assert not gone & set(benches(traders))
    traders.do("set-stocking", stocking="off")
    assert crew[0].name in traders.page(traders.player, "ships")
