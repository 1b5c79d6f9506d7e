"""A whole key: laid on a map, brought up to date, and taken back."""

import re

import pytest

from campaign.models import RollTable
from campaign.models.pictures import Picture
from campaign.rules.refusal import RefusalError
from characters.models import Acquaintance, Means, Price, Spell
from combat.models import Foe
from material.actions.ledger import fields_of
from material.books import steps
from material.models import Import, Stamp
from tests.cast import fresh
from tests.material.files import CRETE, dungeon, png, zipped
from tests.material.keying import Preview, bring_key, site, take_back
from tests.material.test_pages import bring, preview, rows
from voyages.models import HexNote, Map, Place
from voyages.rules.hexes import Direction, Hex

PREP = (Place, HexNote, Acquaintance, RollTable, Foe, Map, Picture, Price, Spell, Means)


def prep(cast):
    return {row.pk: fields_of(row) for kind in PREP for row in cast.rows(kind)}


def get(cast, who, name, **query):
    return cast.client(who).get(cast.url(name), query)


def test_a_key_is_laid_by_the_places_that_the_map_has_too(cast):
    before, looked = prep(cast), Preview(cast, CRETE)
    assert prep(cast) == before
    assert [looked.page.context["form"][name].value() for name in ("first", "first_at", "second_at")] == [
        "05.03",
        "Knossos",
        "Phaistos",
    ]
    assert "New: 1 site, 1 hex note, 2 notebook pages, 1 roll table and 1 foe. Added to: 2 sites." in looked.send().text
    cave = site(cast, "Ogre's Cave")
    assert (cave.hex, cave.kind, cave.hidden, cave.about, len(cave.rooms)) == (Hex(61, 73), "cave", True, "", 2)
    assert site(cast, "Knossos").secret == "The king sleeps badly, and fears the ogre of 06.04."
    note = cast.rows(HexNote).get()
    assert (note.hex, note.secret, note.text) == (Hex(60, 72), True, "**Hills**\n\nGoats, and a view of hex 06.04.")
    assert not any(page.is_known() for page in cast.rows(Acquaintance))
    assert cast.rows(Foe).get(name="Rock Crab").hd == 2


def test_the_books_numbers_work_in_links_mentions_and_search(cast):
    bring_key(cast, CRETE)
    assert '?place=6173">06.04</a>' in get(cast, cast.referee, "hex", place="05.03").text
    page = get(cast, cast.referee, "hex", place="6173").text
    assert "<dt>In the book</dt><dd>06.04</dd>" in page and "?place=6072" in page.partition("Mentioned in")[2]
    assert "Knossos" not in get(cast, cast.referee, "hex", place="0604").text.partition("<main")[2]
    for query in ("06.04", "0604", "6173"):
        found = get(cast, cast.referee, "search", q=query).context["found"].things
        assert "Ogre's Cave" in [each.title for each in found[:2]]


def test_players_see_nothing_of_it_even_where_they_have_been(cast):
    cast.do("chart-waters", place="Knossos", radius=9, show="features")
    asked = [
        ("hex", {"place": "6173"}),
        ("hex", {"place": "Knossos"}),
        ("search", {"q": "ogre"}),
        ("notebook", {}),
        ("voyage", {}),
    ]

    def seen():
        return [
            re.sub(r'value="[^"]*"|data-counter="\d+"', "", get(cast, cast.player, name, **query).text)
            for name, query in asked
        ]

    cast.do("key-site", place="6173", name="A cairn", kind="landmark")
    cast.do("chart-waters", place="6173", radius=0, show="features")
    before = seen()
    bring_key(cast, CRETE, found="obvious")
    assert seen() == before


def test_sites_can_be_left_for_whoever_comes_to_find(cast):
    bring_key(cast, CRETE, found="obvious")
    assert not site(cast, "Ogre's Cave").hidden and not site(cast, "Ogre's Cave").is_known()


def test_the_referee_matches_a_place_and_says_how_the_columns_stand(cast):
    key = "## 01.01 Bay\nSand lies here.\n## 02.01 Cape\nWind blows here."
    looked = Preview(cast, key)
    assert "No place is matched" in looked.page.text
    assert "Say where “Bay” is on the map too" in looked.look(first="Bay").page.text
    assert "There is no place called “Atlantis”" in looked.look(first_at="Atlantis").page.text
    looked.send(first_at="Knossos", layout="even")
    assert site(cast, "Cape").hex == Hex(60, 71).step(Direction.NE)


def test_two_books_that_number_alike_each_link_to_their_own(cast):
    bring_key(
        cast, "## 01.01 Bay\nSee the cape at 01.02.\n## 01.02 Cape\nThe wind blows.", first="Bay", first_at="6071"
    )
    bring_key(
        cast, "## 01.01 Fen\nSee the tor at 01.02.\n## 01.02 Tor\nThe rain falls.", first="Fen", first_at="Mycenae"
    )
    tor = site(cast, "Tor").hex
    assert site(cast, "Fen").secret == f"See the tor at [[{tor}|01.02]]."
    assert '?place=6072">01.02</a>' in get(cast, cast.referee, "hex", place="6071").text
    assert f'?place={tor}">01.02</a>' in get(cast, cast.referee, "hex", place="Fen").text


def test_a_key_with_no_terrain_given_as_a_map_gets_a_new_one(cast):
    looked = Preview(cast, "## A1: Bay\nThe sand is at B2.\n## B2: Hills\nThe goats graze.", kind="map")
    looked.send(map="new", map_name="The isles")
    chart = cast.rows(Map).get(name="The isles").chart
    assert (chart.terrain(Hex(2, 2)), chart.sailable(chart.start), chart.sites[0].hex) == ("hills", True, Hex(1, 1))
    page = get(cast, cast.referee, "hex", place="A1", map=site(cast, "Bay").map_id).text
    assert "?place=0202&amp;map=" in page and ">B2</a>" in page


def test_a_key_follows_the_numbers_of_a_map_whose_even_columns_stand_higher(cast):
    bring(cast, "map", "option swap-even-odd\n0101 plain\n0102 sea\n0201 hills\n0202 sea", name="The north")
    north = cast.rows(Map).get(name="The north")
    bring_key(cast, "## 02.01 Tor\nThe rain falls.", map=north.uid)
    assert fresh(north).chart.terrain(site(cast, "Tor").hex) == "hills"


def test_any_part_can_be_corrected_or_left_out(cast):
    fixes = {
        "Ogre's Cave": {"name": "The Lair", "hex": "Malia", "kind": "tomb", "text": "Empty."},
        "The Bee Priestess": {"out": "on"},
        "Rock Crab": {"hd": "5"},
        "Talk of the island": {"dice": "", "rows": "1. Yes\r\n2. No"},
    }
    bring_key(cast, CRETE, fixes)
    lair = site(cast, "The Lair")
    assert (lair.hex, lair.kind, lair.secret) == (Hex(63, 72), "tomb", "Empty.")
    assert not cast.rows(Acquaintance, name="The Bee Priestess") and cast.rows(Foe).get(name="Rock Crab").hd == 5
    assert [row[:3] for row in rows(cast.rows(RollTable).get(name="Talk of the island"))] == [
        (1, 1, "Yes"),
        (2, 2, "No"),
    ]
    before = prep(cast)
    bring_key(cast, CRETE)
    assert prep(cast) == before and cast.rows(Import).count() == 1


def test_a_correction_that_cannot_be_laid_is_shown_and_nothing_is_saved(cast):
    before, looked = prep(cast), Preview(cast, CRETE)
    page = looked.send({"Ogre's Cave": {"hex": "Atlantis", "text": "Typed with care."}})
    assert "There is no place called “Atlantis”" in page.text and "Typed with care." in page.text
    assert prep(cast) == before
    assert "Rock Crab, HD: Ensure this value" in looked.send({"Rock Crab": {"hd": "0"}}).text


def test_corrections_are_kept_from_page_to_page(cast):
    looked = Preview(cast, "".join(f"## 50{n:02} Fold {n}\nThe goats graze.\n" for n in range(1, 61)))
    looked.look({"Fold 1": {"name": "The first"}}, look="2").send({"Fold 60": {"out": "on"}})
    assert site(cast, "The first") and cast.rows(Place, name__startswith="Fold ", own=True).count() == 58


def test_a_newer_file_updates_it_and_keeps_what_play_and_the_referee_have_changed(cast):
    bring_key(cast, CRETE)
    cave = site(cast, "Ogre's Cave")
    cast.do("reveal-site", site=cave)
    cast.do("write-up", noted=cave, secret="on", text=cave.secret.replace("Bones", "Skulls"), version=0)
    cast.do("delete-page", page=cast.rows(Acquaintance).get(name="The Bee Priestess"))
    newer = CRETE.replace("take 1d6", "take 2d6").replace("Ogre's Cave\n", "Ogre's Den\n").replace("2 HD", "3 HD")
    bring_key(cast, newer.replace("is mad", "is sane") + "\n## 06.05 Well\nIt is dry.", name="crete-v2 (1).md")
    cave = fresh(cave)
    assert (cave.name, cave.is_known(), cave.secret_version) == (
        "Ogre's Cave",
        True,
        2,
    ) and cave.secret_names == "Ogre's Den"
    assert "Skulls" in cave.secret and "take 2d6" in cave.secret
    assert site(cast, "Well").hex == Hex(61, 74) and cast.rows(Foe).get(name="Rock Crab").hd == 3
    assert rows(cast.rows(RollTable).get(name="Talk of the island"))[0][2] == "The king is sane"
    assert not cast.rows(Acquaintance, name="The Bee Priestess")


def test_where_both_have_changed_a_paragraph_the_referee_chooses_and_the_rest_stays(cast):
    cast.do("write-up", noted=site(cast, "Phaistos"), secret="on", text="My own prep.", version=0)
    bring_key(cast, CRETE)
    joined = site(cast, "Phaistos").secret
    cast.do("write-up", noted=site(cast, "Phaistos"), secret="on", text=joined.replace("rival", "friendly"), version=2)
    newer = CRETE.replace("A rival court.", "A ruined court.\n\nOwls nest there.")
    assert "yours stays" in Preview(cast, newer).page.text
    bring_key(cast, newer)
    assert site(cast, "Phaistos").secret == joined.replace("rival", "friendly") + "\n\nOwls nest there."
    bring_key(cast, newer, {"Phaistos": {"theirs": "on"}})
    assert site(cast, "Phaistos").secret == joined.replace("rival", "ruined") + "\n\nOwls nest there."


def test_another_book_is_no_new_edition(cast):
    for name, hex in (("Crete", "60.72"), ("Rhodes", "89.62")):
        bring_key(cast, f"## Introduction\nOf {name}.\n## {hex} Fold of {name}\nThe goats graze.", name=f"{name}.md")
    assert "Of Crete." in cast.rows(Acquaintance).get().secret and site(cast, "Fold of Crete")


def test_moving_a_key_leaves_the_maps_own_places_where_they_are(cast):
    bring_key(cast, CRETE)
    bring_key(cast, CRETE, first="Ogre's Cave", first_at="Malia")
    assert (site(cast, "Ogre's Cave").hex, site(cast, "Knossos").hex) == (Hex(63, 72), Hex(60, 71))


def test_a_key_that_was_laid_in_the_wrong_place_is_moved_by_bringing_it_again(cast):
    key = "## 01.01 Bay\nSee the cape at 01.02.\n## 01.02 Cape\nThe wind blows."
    bring_key(cast, key)
    bring_key(cast, key, first="Bay", first_at="Knossos")
    assert (site(cast, "Cape").hex, len(cast.expedition.chart.numberings)) == (Hex(60, 72), 1)


def test_it_never_replaces_a_table_or_a_foe_that_the_campaign_has(cast):
    before = prep(cast)
    bring_key(cast, "## 60.71 Fold\nThe goats graze.\n\nPirate: HD 9, AC 2\n## Reaction (d2)\n1. Yes\n2. No")
    assert before.items() <= prep(cast).items() and cast.rows(RollTable, name="Reaction (Crete)").exists()


def test_a_dungeon_needs_a_place_and_brings_its_plan(cast):
    looked = Preview(cast, dungeon(), "tomb.json")
    assert "Say where it is" in looked.send().text
    Preview(cast, dungeon(), "tomb.json").send({"Hall of the Drowned King": {"hex": "Malia"}})
    hall = site(cast, "Hall of the Drowned King")
    assert (hall.hex, sorted(cast.rows(Picture).get(page=hall.uid).pins)) == (Hex(63, 72), ["1", "2", "3"])
    before = prep(cast)
    bring_key(cast, dungeon(), name="tomb.json")
    assert prep(cast) == before


def test_a_bad_picture_is_left_out_and_the_rest_comes_in(cast):
    page = bring_key(cast, zipped({"Lykon.md": "![[a.png]] ![[b.png]]", "a.png": png(), "b.png": "no"}), name="v.zip")
    assert "“b.png” was left out. That is not a JPEG" in page.text
    assert not cast.rows(Picture).get().is_shown()


@pytest.mark.parametrize("settings", [{}, {"map": "new"}])
def test_taking_back_leaves_the_campaign_as_it_was(cast, settings):
    before = prep(cast)
    bring_key(cast, zipped({"key.md": CRETE, "Lykon.md": "![[a.png]]", "a.png": png()}), name="v.zip", **settings)
    first = prep(cast)
    bring_key(cast, CRETE.replace("12 gold", "9 gold").replace("is mad", "is sane").replace("Cave\n", "Den\n"))
    with pytest.raises(RefusalError, match="Take that back first"):
        cast.do("take-back", which=cast.rows(Import).earliest("made"))
    take_back(cast)
    assert prep(cast) == first
    take_back(cast)
    assert prep(cast) == before and not cast.rows(Stamp)


def test_taking_back_keeps_what_has_been_found_or_changed(cast):
    bring_key(cast, CRETE)
    knossos, priestess = site(cast, "Knossos"), cast.rows(Acquaintance).get(name="The Bee Priestess")
    cast.do("reveal-site", site=site(cast, "Ogre's Cave"))
    cast.do("write-up", noted=knossos, secret="on", text=f"{knossos.secret}\n\nHe owes us.", version=1)
    cast.do("describe-person", noted=priestess, foe=cast.rows(Foe).get(name="Rock Crab"))
    reply = cast.post(cast.referee, "take-back", which=cast.rows(Import).get())
    assert reply["Naus-Paused"] and cast.rows(HexNote)
    take_back(cast)
    assert (fresh(knossos).secret, fresh(knossos).own) == ("He owes us.", True)
    assert site(cast, "Ogre's Cave") and fresh(priestess) and cast.rows(Foe, name="Rock Crab")
    assert not cast.rows(HexNote) and not cast.rows(RollTable, name="Talk of the island")


@pytest.mark.parametrize(
    ("kind", "file"),
    [
        ("tables", "Omens (d2)\n1. [Birds]\n2. Fog\n\nBirds (d2)\n1. Gull\n2. Tern"),
        ("prices", "name,price\nSpear,9\nFigs,1"),
        ("foes", "name,hd\nPirate,9\nNewt,1"),
        ("spells", "Bless\nOne use: A sprig.\nEffects: Much.\n\nNewtcall\n1/day: A horn.\nEffects: Newts."),
        ("map", '0101 sea\n0102 plain "Fold"'),
    ],
)
def test_any_import_can_be_taken_back(cast, kind, file):
    before = prep(cast)
    bring(cast, kind, file)
    assert prep(cast) != before
    take_back(cast)
    assert prep(cast) == before


def test_a_replaced_table_comes_back(cast):
    sea = cast.rows(RollTable).get(key="encounters-sea")
    before = prep(cast)
    bring(cast, "tables", "1. Gulls\n2. Fog", **{"into-0": sea.uid})
    take_back(cast)
    assert prep(cast) == before


def test_the_rows_of_a_table_or_a_list_can_be_corrected_or_left_out(cast):
    bring(cast, "tables", "Omens (d3)\n1. Gulls\n2. Fgo\n3. Rain", **{"dice-0": "1d3", "rows-0": "1. Gulls\r\n2. Fog"})
    assert [row[2] for row in rows(cast.rows(RollTable).get(name="Omens"))] == ["Gulls", "Fog", "Nothing"]
    file = "name,price,kind\nFigs,1,\nDtaes,2,\nTusk crown,3,armour"
    assert "What does Tusk crown cover?" in preview(cast, "prices", file).text
    bring(
        cast, "prices", file, **{"row-0-out": "on", "row-1-name": "Dates", "row-1-price": "1/2", "row-2-covers": "head"}
    )
    assert not cast.rows(Price, name="Figs") and cast.price("Dates").price == 4
    assert (cast.price("Tusk crown").kind, cast.price("Tusk crown").covers) == ("armour", "head")


def test_progress_is_told_to_whoever_is_waiting(cast, settings):
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    looked = Preview(cast, zipped({"Lykon.md": "A king.", "Arete.md": "A queen."}), "v.zip")
    looked.client.get(looked.url, headers={"Naus-Watch": "7"})
    assert looked.client.get(cast.url("progress"), headers={"Naus-Watch": "7"}).json()["total"] == 2
    assert looked.client.get(cast.url("progress"), headers={"Naus-Watch": "8"}).json() == {}


BY_NAME = """# The Salt Road
## Naxos
A white town under a marble hill.
## Paros
Quarries, all abandoned. Tracks lead to the Marble Maze.
**The Bull of Paros** HD 5, AC as leather, gore 2d6, Morale 10.
## Delos
Nobody may be born here.
## The Marble Maze (Paros)
1. Gate. Two broken lions. Exits to 2.
2. The stall. The Bull of Paros.
"""


def test_a_key_with_names_for_headings_is_known_for_one_and_its_rooms_lie_where_it_says(cast):
    preview = Preview(cast, BY_NAME)
    assert "kept only as a note" in preview.steps["The Bull of Paros"].remarks[0]
    preview.send()
    maze = site(cast, "The Marble Maze")
    assert (maze.hex, maze.kind, maze.hidden) == (site(cast, "Paros").hex, "cave", True)
    assert cast.last(Foe, name="The Bull of Paros").natural == "Gore"
    page = cast.client(cast.referee).get(cast.url("hex"), {"place": "Paros"}).text
    assert re.findall(r"tap is-foes[^>]*>([^<]+)", page) == ["The Bull of Paros"] * 2
    assert {step.verdict for step in Preview(cast, BY_NAME).steps.values()} == {steps.SAME}


def test_starting_again_keeps_what_was_pasted(cast):
    client = cast.client(cast.referee)
    preview = client.post(cast.url("material"), {"kind": "tables", "text": "1. Gulls\n2. Fog"}, follow=True)
    again = re.search(r'href="([^"]+)">Start again', preview.text)[1].replace("&amp;", "&")
    assert ">1. Gulls\n2. Fog</textarea>" in client.get(again).text


def test_a_key_that_matches_no_place_says_whose_numbers_it_takes(cast):
    key = "## 02.05 Gannet Rock\nBirds nest here."
    assert re.search(r"taken to be\s+the map's", Preview(cast, key).page.text)
    bring_key(cast, "## 02.06 Phaistos\nA king lives here.")
    assert re.search(r"taken to be\s+those of a book", Preview(cast, key).page.text)
