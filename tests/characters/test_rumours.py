"""What the company has heard, and what it has sworn."""

import pytest

from campaign.models import Audience, Line, RollTable, TableRow
from campaign.rules.written_tables import table_in, write_rows
from characters.models import Promise, Rumour
from characters.rules.rumours import read_rumour
from tests.cast import told

ROWS = "1: The king is a wolf (T)\n2: The tomb is empty (F: it is full of bees)"


@pytest.mark.parametrize(
    ("row", "words", "truth"),
    [
        ("The king is a wolf (T)", "The king is a wolf", "true"),
        ("The king is a wolf (F).", "The king is a wolf.", "false"),
        ("(T) The king is a wolf.", "The king is a wolf.", "true"),
        ("The king is a wolf. **[False]**", "The king is a wolf.", "false"),
        ("The king is a wolf (partly true, only at night)", "The king is a wolf", "partly"),
        ("The king is a wolf (T/F)", "The king is a wolf", "partly"),
        ("The king is a wolf. (F) It is his brother.", "The king is a wolf.", "false"),
        ("The king is a wolf (true but he is tame)", "The king is a wolf", "true"),
        ("F: The king is a wolf", "The king is a wolf", "false"),
        ("The king is a wolf; T", "The king is a wolf", "true"),
        ("The king is a wolf. False.", "The king is a wolf.", "false"),
        ("The king is a wolf; F; He hides in the cave", "The king is a wolf", "false"),
        ("F; The king is a wolf; He hides", "The king is a wolf", "false"),
        ("The king is a wolf; No", "The king is a wolf", "false"),
        ("F The king is a wolf", "The king is a wolf", "false"),
        ("**T** The king is a wolf", "The king is a wolf", "true"),
        ("True. The king is a wolf", "The king is a wolf", "true"),
        ("The king is a wolf (f)", "The king is a wolf", "false"),
        ("The king is a wolf (not true)", "The king is a wolf", "false"),
        ("The king is a wolf (True!)", "The king is a wolf", "true"),
        ("The king is a wolf (half-truth)", "The king is a wolf", "partly"),
        ("The king is a wolf. FALSE: he hides", "The king is a wolf.", "false"),
        ("The king is a wolf—false", "The king is a wolf", "false"),
        ("The king is a wolf - false, he hides", "The king is a wolf", "false"),
        ("The king is a wolf [Truth: He is a fox]", "The king is a wolf", ""),
        ("No ship comes back; no one knows why", "No ship comes back; no one knows why", ""),
        ("The king is a wolf (T?) Ask his nurse", "The king is a wolf", "true"),
        ("True love waits at Tiryns (the far side)", "True love waits at Tiryns (the far side)", ""),
        ("What the king says is false", "What the king says is false", ""),
    ],
)
def test_a_rumour_is_parted_from_its_mark(row, words, truth):
    assert read_rumour(row)[:2] == (words, truth)


def everything_a_player_reads(cast):
    return "".join(cast.page(cast.player, name) for name in ("rumours", "chronicle", "home"))


def test_rolling_a_rumour_files_it_and_keeps_its_truth_secret(cast):
    entry = cast.do("roll-on-rows", dice=[2], name="In the market", notation="1d2", rows=ROWS, teller="A fisher")
    rumour = cast.last(Rumour)
    assert (rumour.text, rumour.teller, rumour.truth) == ("The tomb is empty", "A fisher", "false")
    assert told(entry) == "A rumour, from A fisher: “The tomb is empty”"
    assert told(entry, Audience.REFEREE) == "The roll for a rumour. False. You wrote: (F: it is full of bees)"
    assert "The tomb is empty" in everything_a_player_reads(cast)
    assert "bees" not in everything_a_player_reads(cast)
    cast.do("undo", entry=entry)
    assert not cast.rows(Rumour).exists()


def test_a_stored_table_of_rumours_is_rolled_from_the_page_and_no_rumour_is_filed_twice(cast):
    table = RollTable.objects.create(campaign=cast.campaign, name="Rumors of Crete", dice="1d2")
    TableRow.objects.create(table=table, low=1, high=2, result="Minos is ill")
    assert table.uid in cast.page(cast.referee, "rumours")
    cast.do("roll-on-table", table=table)
    assert told(cast.do("roll-on-table", table=table)) == "Heard again: “Minos is ill”"
    assert cast.rows(Rumour).count() == 1


def test_the_columns_beside_a_rumour_stay_the_referee_s(cast):
    table = table_in(["d2", "Rumour", "True?", "Notes"], [[n, "The king is dead", "No", "He hides"] for n in "12"])
    entry = cast.do("roll-on-rows", name=table.name, notation=table.dice, rows=write_rows(table))
    assert told(entry) == "A rumour: “The king is dead”"
    assert told(entry, Audience.REFEREE) == "The roll for a rumour. False. You wrote: [True?: No] [Notes: He hides]"


def test_another_table_with_one_such_mark_is_left_alone(cast):
    entry = cast.do("roll-on-rows", dice=[1], name="Lairs", notation="1d2", rows="1: Treasure (F)\n2: Bones")
    assert (told(entry), cast.rows(Rumour).count()) == ("Lairs: Treasure (F).", 0)


def test_a_rumour_rolled_in_secret_waits_to_be_told_and_its_line_can_be_revealed_safely(cast):
    entry = cast.do("roll-on-rows", dice=[1], name="Rumours", notation="1d2", rows=ROWS, secret=True)
    assert "wolf" not in everything_a_player_reads(cast)
    assert "(T)" not in told(cast.do("reveal-line", line=Line.objects.filter(entry=entry).first()))
    cast.do("tell-rumour", rumour=cast.last(Rumour))
    assert "wolf" in cast.page(cast.player, "rumours")


def test_only_the_referee_says_whether_a_rumour_is_true(cast):
    assert cast.post(cast.player, "file-rumour", text="Tin", truth="true").status_code == 403
    cast.do("file-rumour", text="Amber is cheap (F)")
    assert (cast.last(Rumour).text, cast.last(Rumour).truth) == ("Amber is cheap", "false")


@pytest.mark.parametrize(("days", "due"), [("", None), (0, 1), (3, 4)])
def test_a_promise_s_term(cast, days, due):
    cast.do("make-promise", cast.player, text="To bring tin", to="Erita", days=days)
    assert cast.last(Promise).due == due
    assert ("To bring tin" in cast.page(cast.player, "calendar")) == bool(due)
    assert "Erita" in cast.page(cast.player, "notebook")


def test_a_promise_falls_due_and_waits_for_the_referee_s_verdict(cast):
    cast.do("make-promise", text="To bring tin.", to="Erita", days=1)
    assert "Day 2 is the last for the promise “To bring tin”, to Erita." in told(cast.do("pass-a-day", day=1))
    assert "promise" not in told(cast.do("pass-a-day", day=2))
    assert "overdue since day 2" in cast.page(cast.player, "rumours")
    assert "broke its promise" in told(cast.do("settle-promise", promise=cast.last(Promise), fate="broken"))
    assert "To bring tin" not in cast.page(cast.player, "calendar")
