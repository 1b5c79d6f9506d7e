"""Playing from prose: what each seat's page links, and what each card does."""

import html
import re

import pytest

from campaign.models import Audience, Campaign, Entry
from campaign.rules.refusal import RefusalError
from characters.models import Acquaintance
from combat.models import Band, Fight, Fighter, Foe
from tests.cast import Cast, fresh, told
from tests.voyages.test_land import land
from voyages.models import Encounter

SCENE = "2d6 pirates guard 12 gold and a spear; save vs Dodging or take 1d6; they fear Lykon of 20.30"


def written(cast, text, **more):
    noted = Acquaintance.objects.get(uid=cast.do("note-down", name="The cove", kind="place").subject)
    cast.do("write-up", noted=noted, version=0, text=text, **more)
    return noted


def links(page):
    """The words and address of each link in the page's live text."""
    prose = "".join(re.findall(r'<div class="stack prose[^>]*>(.*?)</div>', page, re.S))
    return {words: html.unescape(url) for url, words in re.findall(r'<a [^>]*?href="([^"]*)">(.*?)</a>', prose)}


def card(cast, words, text=None):
    url = links(cast.page(cast.referee, "acquaintance", written(cast, text or words)))[words]
    return re.search(r'id="tapped">(.*?)</section>', cast.client(cast.referee).get(url).text, re.S)[1]


def ticked(page):
    return re.findall(r'name="heroes" value="(\w+)" checked', page)


def test_the_referee_taps_everything_and_a_player_follows_only_what_they_know(cast):
    lykon = Acquaintance.objects.get(uid=cast.do("note-down", name="Lykon", kind="person", unmet=True).subject)
    noted = written(cast, SCENE)
    referees = links(cast.page(cast.referee, "acquaintance", noted))
    assert list(referees) == ["2d6 pirates", "12 gold and a spear", "save vs Dodging", "1d6", "Lykon", "20.30"]
    assert referees["20.30"] == f"{cast.url('hex')}?place=2030"
    assert links(cast.page(cast.player, "acquaintance", noted)) == {}

    cast.do("file-under", noted=lykon, name="Lykon", met=True)
    cast.do("chart-waters", place="2030", show="terrain")
    assert links(cast.page(cast.player, "acquaintance", noted)) == {key: referees[key] for key in ("Lykon", "20.30")}


def test_a_page_does_not_link_to_itself(cast):
    assert list(links(cast.page(cast.referee, "acquaintance", written(cast, "The cove faces Troy")))) == ["Troy"]


def test_an_archived_campaign_has_nothing_to_tap(cast):
    noted = written(cast, SCENE)
    Campaign.objects.update(archived=True)
    assert list(links(cast.page(cast.referee, "acquaintance", noted))) == ["20.30"]


def test_sites_hex_notes_notes_and_table_rows_are_live(cast):
    cast.do("key-site", place="6066", name="The reef", kind="cave", secret="**3** sharks")
    cast.do("note-hex", place="6066", secret=True, version=0, text="2 gold")
    assert list(links(cast.client(cast.referee).get(cast.url("hex"), {"place": "6066"}).text)) == [
        *("3", " sharks", "2 gold")
    ]
    assert ">2 harpies</a>" in cast.post(cast.referee, "write-note", text="Then 2 harpies come").text
    assert (
        ">3 wolves</a>"
        in cast.post(cast.referee, "roll-on-rows", name="Omens", notation="d2", rows="1-2: 3 wolves").text
    )
    assert 'class="tap' not in cast.post(cast.referee, "roll-dice", notation="2d6").text


def test_the_referee_s_copy_of_the_book_has_no_link_that_tells_a_secret(cast):
    secret = cast.do("note-down", name="Lykon", kind="person", unmet=True).subject
    cast.do("write-note", text="They speak of Lykon and 2 wolves")
    assert secret in cast.page(cast.referee, "history")
    book = cast.page(cast.referee, "book")
    assert "They speak of Lykon and 2 wolves" in book
    assert secret not in book


def test_a_renamed_foe_is_found_by_both_its_names(cast):
    foe = cast.last(Foe, name="Pirate")
    foe.name = "Sea robber"
    foe.save()
    assert "Meet 2 sea robbers" in card(cast, "2 pirates")
    cast.do("fight-foes", foes="2 pirates and a sea robber")
    assert cast.rows(Fighter, name__startswith="Sea robber").count() == 3


def test_fighting_plans_in_secret_and_lands_on_the_muster(cast, hero):
    entry = cast.do("fight-foes", foes="1d4 wolves led by a lion")
    fight = cast.last(Fight)
    assert (fight.state, told(entry)) == ("planned", "")
    rolled = int(re.search(r"1d4 wolves: (\d)", told(entry, Audience.REFEREE))[1])
    assert [band.fighters.count() for band in fight.bands.order_by("pk")] == [1, rolled, 1]
    assert cast.post(cast.referee, "fight-foes", foes="a bear")["HX-Redirect"] == cast.url("fight")


def test_foes_join_the_fight_that_is_on(cast, hero):
    cast.do("fight-foes", foes="a wolf")
    cast.do("begin-fight")
    entry = cast.do("fight-foes", foes="two pirates")
    assert "2 pirates joined the fight" in told(entry)
    cast.do("undo", entry=entry)
    assert sorted(cast.rows(Band).values_list("name", flat=True)) == ["Arete", "Wolf"]


def test_dice_that_give_no_foes_plan_no_fight(cast, hero):
    entry = cast.do("fight-foes", dice=[1], foes="1d4-1 wolves")
    assert told(entry, Audience.REFEREE) == "1d4-1 wolves: none."
    assert not cast.rows(Fight).exists()


def test_meeting_rolls_an_encounter_where_the_company_is(cast, hero):
    cast.do("meet-foes", words="3 pirates")
    assert (cast.last(Encounter).waters, cast.last(Encounter).meeting["count"]) == ("sea", 3)
    land(cast, [hero], "own")
    cast.do("meet-foes", words="a lion")
    assert (cast.last(Encounter).waters, cast.last(Encounter).meeting["foe"]) == ("", "Lion")


def test_treasure_is_rolled_awarded_and_undone_as_one(cast):
    lot = re.search(r'name="lot"[^>]*>\n([^<]*)', card(cast, "2d6 gold, two spears and a cup worth 3 silver"))[1]
    before = cast.hoard.wealth
    entry = cast.do("award-treasure", dice=[3, 4], holder=cast.hoard, lot=lot)
    assert told(entry) == "The common hoard gained 7 gold, 2 spears and a cup."
    assert cast.hoard.gold - before.gold == 7 * 32
    assert cast.hoard.items.get(name="Spear").good == cast.price("Spear").good
    assert cast.hoard.items.get(name="cup").good.price == 3 * 8
    cast.do("undo", entry=entry)
    assert (cast.hoard.wealth, cast.hoard.items.count()) == (before, 0)


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("award-treasure", {"lot": "0 gold"}, "nothing to award"),
        ("award-treasure", {"lot": "1d6 gold, 0 spears"}, "Can't read “0 spears”"),
        ("award-treasure", {"lot": "0d6 gold"}, "from 1 to 100 dice"),
        ("roll-hp", {"notation": "2-in-6", "way": "lose"}, "is a chance"),
        ("fight-foes", {"foes": "2d6 tax collectors"}, "nobody in the bestiary"),
        ("fight-foes", {"foes": "1d6 wolves and 101 pirates"}, "At most 100"),
    ],
)
def test_what_cannot_be_played_is_refused_before_any_die(cast, hero, action, fields, cause):
    type(cast.referee).objects.update(types_dice=True)
    entries = cast.rows(Entry).count()
    reply = cast.post(cast.referee, action, holder=cast.hoard, heroes=[hero], **fields)
    assert (reply.status_code, cast.rows(Entry).count()) == (422, entries)
    assert cause in html.unescape(reply.text)


def test_a_trap_offers_its_harm_to_those_who_failed_once(cast, hero):
    halia = cast.hero("Halia", cast.friend)
    assert ticked(card(cast, "save vs Dodging")) == []
    assert ticked(card(cast, "1d6")) == []
    cast.do("call-for-roll", heroes=[hero, halia], roll="dodging")
    cast.do("roll-save", dice=[20], hero=hero, save="dodging")
    cast.do("roll-save", dice=[1], hero=halia, save="dodging")
    assert ticked(card(cast, "1d6")) == [halia.uid]
    entry = cast.do("roll-hp", dice=[2], heroes=[halia], way="lose", notation="1d6")
    assert fresh(halia).hp == 3
    assert ticked(card(cast, "1d6")) == []
    cast.do("undo", entry=entry)
    assert ticked(card(cast, "1d6")) == [halia.uid]


def test_each_hero_has_a_roll_and_an_unhurt_one_stops_nobody_s_healing(cast, hero):
    halia = cast.hero("Halia", cast.friend)
    entry = cast.do("roll-hp", dice=[1, 4], heroes=[hero, halia], way="lose", notation="1d4-1", reason="stones")
    assert told(entry) == "Arete had no HP to lose: 1d4-1 came to 0. Halia lost 3 HP (stones): 2 of 5."
    entry = cast.do("roll-hp", dice=[2, 2], heroes=[hero, halia], way="regain", notation="1d4")
    assert told(entry) == "Arete is already at 5 of 5 HP. Halia regained 2 HP: 4 of 5."


def test_a_table_rolls_in_secret_and_a_broken_one_says_why_not(cast):
    entry = cast.do("roll-on-rows", dice=[4], name="Omens", notation="d4", rows="1-3: Fog\n4: 1d6 crows", secret="on")
    assert (told(entry), told(entry, Audience.REFEREE)) == ("", "Omens: 1d6 crows.")
    noted = written(cast, "| d4 | Omens |\n|-|-|\n| 1 | Fog |\n| 2-3 | Rain |")
    assert "This table cannot be rolled. There is no row for 4." in cast.page(cast.referee, "acquaintance", noted)
    assert "cannot be rolled" not in cast.page(cast.player, "acquaintance", noted)
    with pytest.raises(RefusalError, match="no row for 4"):
        cast.do("roll-on-rows", name="Omens", notation="d4", rows="1-3: Fog")


def test_a_forced_link_to_nothing_offers_a_secret_page(cast):
    offered = card(cast, "the old man", "[[Nereus|the old man]]")
    assert 'name="name" value="Nereus"' in offered
    assert 'name="unmet" value="on"' in offered


@pytest.mark.parametrize(
    ("game", "text", "gained", "save"),
    [("coast", "1,200 sp", "1,200 sp", "Warding"), ("tyche", "2 minae and 3 staters", "3 staters and 200 dr", "Will")],
)
def test_the_other_games_play_with_their_own_money_and_saves(db, game, text, gained, save):
    cast = Cast(rules=game)
    cast.plain_hero("Ragna", calling="fighter" if game == "tyche" else None)
    lot = re.search(r'name="lot"[^>]*>\n([^<]*)', card(cast, text))[1]
    assert told(cast.do("award-treasure", holder=cast.hoard, lot=lot)).endswith(f"gained {gained}.")
    assert f'name="roll" value="{save.lower()}"' in card(cast, f"save vs {save}")
