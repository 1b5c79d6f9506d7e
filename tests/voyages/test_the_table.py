"""The referee's table follows the scene."""

import html
import re

from campaign.models import RollTable
from campaign.play.catalogue import ACTIONS
from campaign.seen.chronicle import SETTING_UP
from combat.models import Fighter, Foe
from voyages.models import Encounter, Ship


def scene(cast):
    page = cast.page(cast.referee, "table")
    assert all(f'id="{pane}"' in page for pane in ("company", "here", "latest"))
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids)), [each for each in ids if ids.count(each) > 1]
    return re.search(r'data-scene="(.*?)"', page)[1]


def test_it_passes_through_every_scene(cast, hero):
    assert scene(cast) == "At sea"
    cast.do("stage-encounter", words="Pirates, in a naus")
    cast.do("fight-encounter", encounter=cast.last(Encounter))
    assert scene(cast) == "A sea fight"
    cast.do("end-battle")
    cast.do("move-ship", place="6270")
    cast.do("go-ashore", heroes=[hero], place="6271")
    assert scene(cast) == "In Gull Strand"
    cast.do("move-party", place="5873")
    assert scene(cast) == "Ashore"
    cast.do("invent-site", place="5873", sort="tomb")
    cast.do("enter-cave")
    assert scene(cast) == "Below ground"
    cast.do("add-band", foe=cast.last(Foe, name="Wolf"), side="theirs")
    assert scene(cast) == "Before the fight"
    cast.do("begin-fight")
    assert scene(cast) == "A fight"
    cast.do("end-fight")
    assert scene(cast) == "The aftermath"
    cast.turn("rest")
    assert scene(cast) == "Below ground"


def test_a_plan_from_another_day_does_not_take_the_table_over(cast, hero):
    cast.do("add-band", foe=cast.last(Foe, name="Wolf"), side="theirs")
    cast.do("pass-a-day", day=1)
    assert scene(cast) == "At sea"
    assert "You have a fight planned" in cast.page(cast.referee, "table")


def test_an_action_leaves_the_referee_on_the_table_and_takes_them_to_the_fight_from_elsewhere(cast, hero):
    client = cast.client(cast.referee)
    for key, came_from, then in (("one", "table", None), ("two", "voyage", cast.url("fight"))):
        headers = {"HX-Request": "true", "Referer": f"http://testserver{cast.url(came_from)}?hex=6066"}
        reply = client.post(cast.url("do", "fight-foes"), {"key": key, "foes": "a wolf"}, headers=headers)
        assert reply.headers.get("HX-Redirect") == then


def test_the_party_has_its_boasts_languages_and_effects_and_the_log_no_prep(cast, hero):
    cast.do("make-boast", cast.player, hero=hero, words="I will row all night.")
    cast.do("grant-effect", bearers=[hero], name="A scar", modifiers="-1 Reaction")
    cast.do("paint-region", place="Troy", table=cast.last(RollTable, key="encounters-river"))
    cast.do("key-site", place="6271", name="The pit", kind="cave")
    page = cast.page(cast.referee, "table")
    party, log = page.partition('id="company"')[2].partition("</section>")[0], page.partition('id="latest"')[2]
    assert all(words in party for words in ("I will row all night.", "A scar", "Ithacan"))
    assert "A scar" in log and "around Troy" not in log and "The pit was added" not in log
    assert ACTIONS.keys() >= SETTING_UP


def test_a_called_roll_is_one_card_and_nobody_starts_ticked(cast, hero):
    cast.hero("Halia", cast.friend)
    assert "checked" not in cast.page(cast.referee, "table").partition('id="call"')[2].partition("</section>")[0]
    assert "Say who is to roll" in cast.post(cast.referee, "call-for-roll", roll="warding").text
    cast.do("call-for-roll", roll="warding", everyone=True)
    page = cast.page(cast.referee, "table")
    assert page.count('class="prompt') == 1 and "2 rolls wait for Arete and Halia" in page


def test_a_sea_fight_comes_before_the_aftermath_of_an_older_fight_and_after_that_of_a_newer(cast, hero):
    cast.do("fight-foes", foes="a wolf")
    cast.do("begin-fight")
    cast.do("end-fight")
    assert "<h1>Aftermath</h1>" in cast.page(cast.player, "fight")
    cast.do("stage-encounter", words="Pirates, in a naus")
    cast.do("fight-encounter", encounter=cast.last(Encounter))
    assert scene(cast) == "A sea fight"
    assert not re.search(r'<details id="aftermath-[^>]* open>', cast.page(cast.referee, "table"))
    assert "<h1>A sea fight is on</h1>" in cast.page(cast.player, "fight")

    for crew in ({}, {"crew_of": cast.last(Ship)}):
        cast.do("add-band", foe=cast.last(Foe, name="Pirate"), count=2, side="theirs", **crew)
        cast.do("begin-fight")
        cast.do("end-fight")
        assert scene(cast) == "The aftermath"
        assert re.search(r'<details id="aftermath-[^>]* open>', cast.page(cast.referee, "table"))
        assert "<h1>Aftermath</h1>" in cast.page(cast.player, "fight")

    turn = cast.do("next-turn", turn=1)
    assert scene(cast) == "A sea fight"
    assert "<h1>A sea fight is on</h1>" in cast.page(cast.player, "fight")
    assert "Take captive" in cast.page(cast.referee, "table")
    cast.do("undo", entry=turn)
    assert scene(cast) == "The aftermath"

    cast.do("end-battle")
    cast.do("stage-encounter", words="Pirates, in a naus")
    cast.do("fight-encounter", encounter=cast.last(Encounter))
    cast.do("capture-foe", fighter=cast.last(Fighter, band__ours=False))
    assert scene(cast) == "A sea fight"
    assert "<h1>A sea fight is on</h1>" in cast.page(cast.player, "fight")


def test_in_open_sea_the_key_offers_to_read_ahead(cast, hero):
    assert "Read ahead" not in cast.page(cast.referee, "table")
    cast.do("steer-for", place="Gull Strand")
    query = re.search(r'href="(\?hex=[^"#]*)#here">\s*Read ahead: Gull Strand', cast.page(cast.referee, "table"))[1]
    assert 'id="key-6271"' in cast.client(cast.referee).get(cast.url("table") + html.unescape(query)).text
