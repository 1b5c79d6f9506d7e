"""Rooms, what is remembered of them, prepared fights and hoards, and parleys."""

import html
import re
from urllib.parse import parse_qs, unquote

import pytest

from campaign.models import Audience, Entry, Line, Pause
from campaign.rules.refusal import RefusalError
from campaign.rules.words import digest
from characters.models import Acquaintance, Captive, Haul, Hireling
from combat.models import Band, Fight, Fighter, Foe, SetPiece
from tests.cast import fresh, told
from tests.voyages.test_key_beside_the_map import marks
from tests.voyages.test_pages_of_the_key import card, person, read
from voyages.models import Delve, Encounter, Place, RoomSeen

KEY = """The air is sweet.

1. Door. A slab. It opens on the Gallery, and a crack leads to 3.
2. Gallery. 5 wolves guard 12 gold and a spear.
3. The floor gives way under anyone who runs. 12 gold lies below.
4. Vault. Reached only from 3."""


@pytest.fixture
def tomb(cast, hero):
    cast.do("key-site", place="6271", name="The cist", kind="tomb", secret=KEY)
    cast.do("move-ship", place="6270")
    cast.do("go-ashore", heroes=[hero], rowers=2, place="6271")
    cast.give(hero, "Torches", quantity=3)
    cast.do("enter-cave", name="The cist")
    cast.do("strike-light", hero=hero, kind="torch")
    return cast.last(Place, name="The cist")


def go(cast, room):
    return cast.do("enter-room", dice=[6], minute=cast.minute, room=room)


def room(cast):
    return card(cast.page(cast.referee, "voyage"), "room")


def tap(cast, words):
    """The hidden fields and the text of the card that some words of the party's room open."""
    query = html.unescape(re.search(rf'<a class="tap[^>]*\?([^"]+)">{words}</a>', room(cast))[1])
    page = card(read(cast, cast.referee, "tapped", **parse_qs(query)), "tapped")
    return dict(re.findall(r'name="(spots|foes|words)" value="([^"]*)"', page)), page


def kill(cast, count):
    cast.do("begin-fight")
    for fighter in cast.rows(Fighter, band__ours=False, band__fight__state="fighting")[:count]:
        cast.do("change-foe-hp", fighter=fighter, way="lose", amount=99)
    return cast.do("end-fight")


def test_going_down_puts_the_party_in_the_first_room_with_its_exits_as_buttons(cast, tomb):
    page = room(cast)
    assert "1. Door" in page and "A slab" in page and "wolves" not in page
    assert re.findall(r'<button[^>]* name="room" value="(\w+)"', page) == ["2", "3"]


def test_moving_spends_the_turn_and_is_undone(cast, tomb):
    before = cast.minute
    entry = go(cast, "2")
    assert (cast.minute - before, cast.last(Delve).turn, cast.last(Delve).room) == (10, 1, "2")
    assert "The party came to: Gallery." in told(entry)
    cast.do("undo", entry=entry)
    assert (cast.minute, cast.last(Delve).room, cast.rows(RoomSeen).count()) == (before, "1", 1)
    assert "Gallery" not in cast.page(cast.player, "chronicle")


@pytest.mark.parametrize(("number", "cause"), [("1", "in that room already"), ("0", "has no room 0"), ("", "required")])
def test_a_room_that_cannot_be_gone_to(cast, tomb, number, cause):
    with pytest.raises(RefusalError, match=cause):
        go(cast, number)


def test_two_taps_on_one_exit_spend_one_turn(cast, tomb):
    minute = cast.minute
    go(cast, "2")
    with pytest.raises(RefusalError, match="Nothing was done twice"):
        cast.do("enter-room", minute=minute, room="3")


def test_players_keep_a_list_of_the_rooms_that_they_have_seen(cast, tomb):
    go(cast, "3")
    cast.do("note-room", cast.player, room=cast.last(RoomSeen), name="The pit", note="Walk softly")
    assert "came back to: Door" in told(go(cast, "1"))
    cast.do("leave-cave")
    page = read(cast, cast.player, "hex", place="6271")
    assert re.findall(r'id="seen-.*?<b>(.*?)</b>', page, re.S) == ["Door", "The pit"]
    assert "Walk softly" in page and not re.search("Gallery|Vault|gives way", page)
    assert "The cist" in card(read(cast, cast.player, "search", q="softly"), "things")


def test_a_room_with_no_name_does_not_give_its_words_away(cast, tomb):
    assert "came to: The 2nd room." in told(go(cast, "3"))


def test_a_paragraph_of_a_room_is_revealed(cast, tomb):
    words = "A slab. It opens on the Gallery, and a crack leads to 3."
    assert digest(words) in room(cast)
    assert words in told(cast.do("reveal-paragraph", page=tomb, paragraph=digest(words)))


def test_search_finds_a_room_and_says_where_it_is(cast, tomb):
    found = card(read(cast, cast.referee, "search", q="slab"), "things")
    assert "1. Door" in found and "The cist, hex 6271" in found and f"#room-{tomb.uid}-1" in found


def test_what_is_taken_stays_taken_through_an_edit_and_only_where_it_lay(cast, tomb):
    go(cast, "2")
    fields, _ = tap(cast, "12 gold and a spear")
    entry = cast.do("award-treasure", holder=cast.hoard, lot="12 gold", spots=fields["spots"])
    edited = KEY.replace("5 wolves guard", "Bones. Behind them, 5 wolves guard").replace(
        "The air", "New words. The air"
    )
    cast.do("write-up", noted=tomb, secret=True, text=edited, version=0)
    assert "12 gold: taken on day 1" in room(cast)
    assert re.search(r"<textarea[^>]*>\s*1 Spear</textarea>", tap(cast, "12 gold and a spear")[1])
    go(cast, "3")
    assert "taken" not in room(cast)
    cast.do("undo", entry=entry)
    assert not cast.rows(Haul).exists()


@pytest.mark.parametrize(("lot", "taken"), [("a gold cup at 3 gold", "1 gold cup"), ("2d6 gold", "12 gold")])
def test_what_is_struck_from_the_box_stays_where_it_lay(cast, tomb, lot, taken):
    cast.do("write-up", noted=tomb, secret=True, text="1. Door. 12 gold and a gold cup worth 3 gold.", version=0)
    cast.do("award-treasure", holder=cast.hoard, lot=lot, spots=tap(cast, "12 gold and[^<]*")[0]["spots"])
    assert re.findall(r'class="became">(\d+ gold(?: cup)?)[^;<]*<', room(cast)) == [taken]


def test_a_hoard_after_the_rooms_stays_taken_when_the_key_gains_an_opening(cast, tomb):
    key = "1. Door. Shut.\n\n## Under the step\n12 gold"
    cast.do("write-up", noted=tomb, secret=True, text=key, version=0)
    spot = unquote(re.search(r'spots=([^"]+)"', cast.page(cast.referee, "voyage"))[1])
    cast.do("award-treasure", holder=cast.hoard, lot="12 gold", spots=spot)
    cast.do("write-up", noted=tomb, secret=True, text=f"Cold.\n\n{key}", version=1)
    assert "is-treasure spent" in cast.page(cast.referee, "voyage")


def test_a_hoard_is_not_awarded_twice_unasked(cast, tomb):
    go(cast, "2")
    award = {"holder": cast.hoard, "lot": "12 gold, 1 Spear", "spots": tap(cast, "12 gold and a spear")[0]["spots"]}
    cast.do("award-treasure", **award)
    assert 'class="tap is-treasure spent"' in room(cast)
    assert "taken on day 1" in cast.start("award-treasure", **award).question["label"]


def test_a_return_meets_only_those_who_were_left(cast, tomb):
    go(cast, "2")
    fight = {"foes": "5 wolves", "spots": tap(cast, "5 wolves")[0]["spots"], "crew": True}
    cast.do("fight-foes", **fight)
    assert cast.last(Band, ours=True).name == "Rowers"
    with pytest.raises(RefusalError, match="in the fight already"):
        cast.do("fight-foes", **fight)
    kill(cast, 3)
    assert "2 of 5 left" in room(cast)
    assert tap(cast, "5 wolves")[0]["words"] == "2 wolves"
    again = cast.do("fight-foes", **fight)
    assert cast.last(Band, ours=False).fighters.count() == 2
    kill(cast, 2)
    assert "all 5 dead" in room(cast)
    with pytest.raises(RefusalError, match="None of them is left"):
        cast.do("fight-foes", **fight)
    cast.do("undo", entry=again)
    assert "2 of 5 left" in room(cast)
    cast.do("leave-cave")
    assert marks(cast, cast.referee)["changed"] == 1


def test_foes_who_were_met_first_are_remembered_too(cast, tomb):
    go(cast, "2")
    cast.do("meet-foes", words="5 wolves", spots=tap(cast, "5 wolves")[0]["spots"])
    cast.do("fight-encounter", encounter=cast.last(Encounter), plan=True)
    kill(cast, 1)
    assert "4 of 5 left" in room(cast)


def prepare(cast, page, words, kind="fight", **more):
    cast.do("prepare-piece", page=page, kind=kind, name="The guard", words=words, **more)
    return cast.last(SetPiece, words=words)


def test_a_prepared_fight_begins_in_one_tap_with_the_crew_and_keeps_its_name_secret(cast, tomb):
    piece = prepare(cast, tomb, "1d6+1 wolves, led by a lion", room="1")
    assert f'id="piece-{piece.uid}"' in room(cast)
    reply = cast.post(cast.referee, "begin-piece", piece=piece)
    assert reply["HX-Redirect"] == cast.url("fight")
    assert cast.last(Fight).state == "fighting"
    assert [band.name for band in cast.rows(Band)] == ["Arete", "Wolves", "Lion", "Rowers"]
    assert "The guard" not in cast.page(cast.player, "fight") + cast.page(cast.player, "chronicle")
    assert "in the fight" in room(cast)


def test_a_prepared_fight_leaves_an_earlier_plan_alone_and_joins_one_that_is_on(cast, tomb):
    cast.do("add-band", foe=cast.last(Foe, name="Pirate"), side="theirs")
    cast.do("begin-piece", piece=prepare(cast, tomb, "2 wolves"))
    cast.do("begin-piece", piece=prepare(cast, tomb, "a lion"))
    assert [band.name for band in cast.rows(Band, fight__state="fighting", ours=False)] == ["Wolves", "Lion"]
    assert [band.name for band in cast.rows(Band, fight__state="planned", ours=False)] == ["Pirate"]


@pytest.mark.parametrize(
    ("kind", "words", "cause"),
    [
        ("fight", "2 wolves and 3 dragonkin", "“3 dragonkin” is nobody"),
        ("fight", "wolves", "“wolves” is nobody"),
        ("fight", "0 wolves", "“0 wolves” is nobody"),
        ("fight", "and", "names nobody"),
        ("fight", "2 wolves and 2 wolves", "same foes twice"),
        ("fight", "101 wolves", "At most 100"),
        ("hoard", "0 gold", "nothing to award"),
    ],
)
def test_what_could_not_be_played_is_refused_as_it_is_prepared(cast, kind, words, cause):
    with pytest.raises(RefusalError, match=cause):
        prepare(cast, cast.last(Place, name="Knossos"), words, kind)
    assert not cast.rows(SetPiece).exists()


def test_a_forecast_of_a_prepared_fight_leaves_nothing_behind(cast, tomb):
    piece, entries = prepare(cast, tomb, "2d6 wolves"), cast.rows(Entry).count()
    page = read(cast, cast.referee, "deadly", piece=piece.uid)
    assert "7 Wolves" in page and "2 Rowers" in page and "The company wins" in page
    assert (cast.rows(Fight).count(), cast.rows(Pause).count(), cast.rows(Entry).count()) == (0, 0, entries)


def test_a_prepared_hoard_is_remembered_and_goes_with_its_page(cast):
    king = person(cast, "Lykon")
    piece = prepare(cast, king, "2d6 gold and a spear", "hoard")
    cast.do("award-treasure", dice=[1, 2], holder=cast.hoard, lot=piece.words, spots=piece.spot())
    assert "taken on day 1" in cast.page(cast.referee, "acquaintance", king)
    assert "Lykon" in card(read(cast, cast.referee, "prepared", kind="hoard"), "prepared")
    cast.do("delete-page", page=king)
    assert not cast.rows(SetPiece).exists()


def king(cast, **numbers):
    noted = person(cast, "King Lykon", unmet=True)
    cast.do("describe-person", noted=noted, foe=cast.last(Foe, name="Pirate captain"), **numbers)
    return fresh(noted)


def test_a_person_is_the_same_in_a_fight_and_as_a_captive(cast, hero):
    lykon = king(cast, hd=5, ransom="20")
    cast.do("begin-piece", piece=prepare(cast, lykon, "King Lykon and 2 pirates"))
    fighter = cast.last(Fighter, name="King Lykon")
    assert (fighter.band.profile["hd"], fighter.band.leads) == (5, True)
    cast.do("end-fight")
    cast.do("capture-foe", fighter=fighter)
    assert (cast.last(Captive).hd, cast.last(Captive).secret) == (5, "The ransom that you prepared: 20 cattle.")
    assert cast.rows(Acquaintance).count() == 1
    assert lykon.uid in cast.page(cast.player, "ransoms")
    assert "was left taken" in cast.start("fight-person", noted=lykon).question["label"]


def test_a_parley_with_the_dead_is_asked_about(cast, hero):
    lykon = king(cast)
    cast.do("fight-person", noted=lykon)
    kill(cast, 1)
    assert "was left dead" in cast.start("parley", noted=lykon).question["label"]


def test_the_numbers_form_sends_back_what_it_shows(cast):
    lykon = king(cast, ransom="3 gold")
    shown = re.search(r'name="ransom" value="([^"]+)"', cast.page(cast.referee, "acquaintance", lykon))[1]
    cast.do("describe-person", noted=lykon, ransom=shown)
    assert fresh(lykon).ransom == lykon.ransom


def test_someone_with_no_numbers_cannot_be_fought(cast):
    with pytest.raises(RefusalError, match="has no numbers yet"):
        cast.do("fight-person", noted=person(cast, "Maira"))


def test_a_parley_gives_reaction_language_and_wants(cast, hero):
    lykon = king(cast, language="Ithacan", attitude=-2, wants="His daughter back")
    entry = cast.do("parley", dice=[3, 4], noted=lykon, speaker=hero)
    assert told(entry) == (
        "Arete parleyed with King Lykon. The talk was in Ithacan, which Arete (half known) could follow."
    )
    assert told(entry, Audience.REFEREE) == "Reaction of King Lykon: Negative. King Lykon wants: His daughter back."
    assert fresh(lykon).is_known()
    cast.do("undo", entry=entry)
    assert not fresh(lykon).is_known()


def test_an_encounter_s_parley_keeps_its_reaction_and_rolls_its_wants_once(cast, hero):
    cast.do("stage-encounter", words="3 Minoan pirates")
    met = cast.last(Encounter)
    assert re.search(r'value="Minoan" selected', cast.page(cast.referee, "voyage"))
    entry = cast.do("parley-encounter", dice=[5], encounter=met, language="Minoan")
    assert told(entry) == "The company parleyed. Nobody there had the language."
    assert (fresh(met).reaction, fresh(met).wants) == (met.reaction, "To trade")
    cast.do("parley-encounter", dice=[6, 6], encounter=met, speaker=hero)
    assert (fresh(met).reaction, fresh(met).wants) == ("Friendly", "To trade")
    assert not cast.rows(Line, audience="everyone", text__contains="pirates").exists()


def test_an_encounter_s_fight_lands_on_the_muster_with_the_crew_in_it(cast, hero):
    cast.do("move-wealth", holder=cast.hoard, way="gain", gold="9")
    cast.do("hire", hireling=cast.last(Hireling, name="Archer"), count=2)
    cast.do("stage-encounter", words="3 harpies")
    reply = cast.post(cast.referee, "fight-encounter", encounter=cast.last(Encounter), plan=True)
    assert (reply["HX-Redirect"], cast.last(Fight).state) == (cast.url("fight"), "planned")
    ours = [band.fighters.count() for band in cast.rows(Band, ours=True)]
    assert ours == [1, cast.expedition.ship.rowers, 2]


def test_an_encounter_with_ships_lands_on_the_sea_fight(cast, hero):
    cast.do("stage-encounter", words="Pirates, in a naus")
    reply = cast.post(cast.referee, "fight-encounter", encounter=cast.last(Encounter), plan=True)
    assert reply["HX-Redirect"] == cast.url("sea-fight")


@pytest.mark.parametrize(
    ("kind", "hidden", "entered"), [("tomb", "", "The cist"), ("tomb", "on", "a cave"), ("palace", "", "a cave")]
)
def test_going_below_with_no_name_enters_the_keyed_site_if_it_has_been_found(cast, hero, kind, hidden, entered):
    cast.do("key-site", place="6271", name="The cist", kind=kind, secret=KEY, hidden=hidden)
    cast.do("move-ship", place="6270")
    cast.do("go-ashore", heroes=[hero], place="6271")
    cast.do("enter-cave")
    assert (cast.last(Delve).name, cast.rows(RoomSeen).exists()) == (entered, entered == "The cist")


def test_going_below_with_no_name_does_not_tell_the_players_of_a_site_that_is_not_on_their_chart(cast, hero):
    cast.do("move-ship", place="6270")
    cast.do("go-ashore", heroes=[hero], place="6271")
    Place.objects.create(
        campaign=cast.campaign, map=cast.last(Place).map, name="The cist", kind="tomb", col=62, row=71, secret=KEY
    )
    assert not cast.last(Place, name="The cist").is_known()
    cast.do("enter-cave")
    assert cast.last(Delve).name == "a cave"
