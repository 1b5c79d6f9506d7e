"""The box says what it will do with some words, and then does it by an ordinary action."""

from copy import deepcopy

import pytest

from campaign.models import RollTable
from campaign.rules import menu
from campaign.seen.box import proposals
from campaign.seen.seat import seat_of
from combat.models import Fight, Foe
from tests.cast import Cast, checked, for_a_module, fresh, told


@pytest.fixture(scope="module")
def _table(django_db_setup, django_db_blocker):
    with for_a_module(django_db_blocker):
        cast = Cast()
        cast.melantho, cast.theano = cast.hero("Melantho"), cast.hero("Theano", cast.friend)
        cast.hero("Old Medon", cast.friend)
        rumours = "Rumours (d2)\n1. Tin is cheap (T)\n2. Amber is free (F)"
        cast.do("key-site", place="6066", name="Ram Isle", kind="settlement", secret=rumours)
        yield checked(cast)


@pytest.fixture
def table(_table, db):
    return deepcopy(_table)


def offered(cast, words, who=None):
    return proposals(seat_of((who or cast.referee).user, cast.campaign.pk), words)


def do_first(cast, words, who=None):
    first = offered(cast, words, who)[0]
    return cast.do(first.action, who, **first.fields)


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("2d6", "Roll 2d6"),
        ("2-in-6", "Roll 2-in-6"),
        ("mel -3", "Melantho (5 of 5) loses 3 HP"),
        ("MEL−3 from the fall", "Melantho (5 of 5) loses 3 HP"),
        ("old med +1d4", "Old Medon (5 of 5) regains 1d4 HP"),
        ("theano dodge", "Call for a Dodging save from Theano"),
        ("dodge theano", "Call for a Dodging save from Theano"),
        ("thea ward -2 vs the gaze", "Call for a Warding save at −2 (the gaze) from Theano"),
        ("theano str 4", "Call for a test of Strength on 4d6 from Theano"),
        ("all physique", "Call for a Physique save from everyone there"),
        ("12 pirates", "Begin a fight with 12 pirates"),
        ("2d6 wolves and a bear", "Begin a fight with 2d6 wolves and a bear"),
        ("30 gold and a tripod", "Award 30 gold and a bronze tripod to the common hoard"),
        ("2d6 silver", "Award 2d6 silver to the common hoard"),
        ("2 spears to mel", "Award 2 spears to Melantho"),
        ("3 gold and a zither", "Award 3 gold and a zither to the common hoard. No price is listed for “zither”"),
        ("rumours", "Roll on “Rumours” at Ram Isle, openly"),
        ("rumors", "Roll on “Rumours” at Ram Isle, openly"),
        ("reaction", "Roll Reaction"),
        ("wind str", "Roll on “Wind: strength” in secret"),
        ("Naxos", "Open Naxos"),
        ("naxo", "Open Naxos"),
        ("sail to naxos", "Set a course for Naxos"),
        ("ships", "Go to Ships"),
        ("12 zithers", "Search for “12 zithers”"),
    ],
)
def test_the_referee_s_words_are_read_and_what_is_offered_first_can_be_done(table, words, first):
    proposal = offered(table, words)[0]
    assert proposal.words == first
    if proposal.action and "regains" not in first:
        assert table.do(proposal.action, **proposal.fields).action == proposal.action


def test_it_does_what_it_said(table):
    do_first(table, "mel -3 from the fall")
    assert fresh(table.melantho).hp == 2
    assert told(do_first(table, "30 gold and a tripod")) == "The common hoard gained 30 gold and a bronze tripod."
    assert told(do_first(table, "rumours")).startswith("A rumour, from Ram Isle")
    assert [pause.asked for pause in do_first(table, "theano dodge").calls.all()] == [table.friend]


def test_a_fight_begun_at_once_leaves_a_plan_to_wait_and_the_next_foes_join_it(table):
    table.do("add-band", foe=table.last(Foe, name="Bear"), side="theirs")
    do_first(table, "12 pirates")
    assert sorted(table.rows(Fight).values_list("state", flat=True)) == ["fighting", "planned"]
    assert offered(table, "a wolf")[0].words == "Bring a wolf into the fight"
    assert told(do_first(table, "a wolf")) == "A wolf joined the fight, against the company."


def test_a_name_that_fits_two_heroes_offers_both(table):
    table.hero("Melite")
    assert [each.words[:7] for each in offered(table, "mel -1")[:2]] == ["Melanth", "Melite "]


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("-2", "Melantho (5 of 5) loses 2 HP"),
        ("dodge", "Roll a Dodging save for Melantho"),
        ("theano -2", "Search for “theano -2”"),
        ("30 gold", "Search for “30 gold”"),
        ("12 pirates", "Search for “12 pirates”"),
        ("Naxos", "Search for “Naxos”"),
        ("rumours", "Go to Rumours and promises"),
    ],
)
def test_a_player_is_offered_only_what_they_may_do_and_know(table, words, first):
    found = offered(table, words, table.player)
    assert (found[0].words, found[-1].words) == (first, "Whisper it to the referee")
    assert not [each for each in offered(table, words, table.spectator) if each.action]


def test_with_no_words_it_has_the_tables_last_used_as_they_were_used(table):
    for key, secret in (("reaction", True), ("wants", False), ("reaction", True)):
        table.do("roll-on-table", table=table.last(RollTable, key=key), secret=secret)
    assert [each.words.rpartition("” ")[2] for each in offered(table, "")] == ["in secret", "openly"]
    assert offered(table, "", table.player) == []


def test_it_works_with_no_script(table):
    page = table.client(table.referee).get(table.url("box"), {"q": "2d6"}).text
    assert "<button>Roll 2d6</button>" in page and 'name="notation" value="2d6"' in page


@pytest.mark.parametrize("role", menu.EVERYONE)
def test_the_menu_is_short_and_no_two_pages_share_a_name(role):
    sections, pages = menu.sections_for(role, lambda part: True), menu.pages_for(role, lambda part: True)
    assert len(sections) == {"referee": 8, "player": 10, "spectator": 9}[role]
    assert len({page.name for page in pages}) == len({page.route for page in pages}) == len(pages)
