"""Play moves on while a question waits. Its dice are kept, and it is never left unanswerable."""

import pytest

from campaign.models import Entry, Line, Pause
from campaign.play import runner
from campaign.play.catalogue import ACTIONS
from campaign.rules.refusal import RefusalError
from campaign.rules.tape import Answer, PausedError, Question, Tape
from tests.cast import fresh, told

HTMX = {"HX-Request": "true"}


@pytest.fixture
def typist(cast):
    cast.client(cast.player).post(cast.url("own-dice"), {"typed": "yes"})
    return cast.player


def faces_in(entry):
    return [roll["faces"] for line in Line.objects.filter(entry=entry) for roll in line.rolls]


def test_a_roll_that_has_grown_keeps_its_dice_and_asks_for_the_one_more(cast, hero, typist):
    pause = cast.start("make-boast", typist, hero=hero, words="I will.")
    cast.correct(hero, hd=2)
    more = runner.answer(typist, pause.uid, 0, ["6", "5"])
    assert (more.question["count"], len(more.tape)) == (1, 1)
    assert faces_in(runner.answer(typist, pause.uid, 1, ["4"])) == [[6, 5, 4]]


def test_a_roll_that_has_shrunk_uses_its_first_dice_and_logs_the_rest(cast, hero, typist):
    cast.correct(hero, hd=2)
    pause = cast.start("make-boast", typist, hero=hero, words="I will.")
    cast.correct(hero, hd=1)
    entry = runner.answer(typist, pause.uid, 0, ["6", "5", "4"])
    assert (faces_in(entry), fresh(hero).max_hp) == ([[6, 5], [4]], 11)


def test_dice_serve_a_roll_that_has_only_changed_its_name_and_a_choice_serves_nothing_else():
    cards = (("head", "Head"), ("chest", "Chest"))
    rolled = Answer(Question("At Pirate 1", count=2, sides=6), (3, 4))
    picked = Answer(Question("Where on Pirate 1?", options=cards), choice="head")
    tape = Tape([rolled, picked], lambda question: None)
    assert tape.roll("At Pirate 2", "2d6").faces == (3, 4)
    with pytest.raises(PausedError):
        tape.choose("Where on Pirate 2?", dict(cards))


def test_a_secret_die_never_serves_an_open_roll():
    tape = Tape([Answer(Question("Morale", "secret", 2, 6), (3, 4))], lambda question: None)
    with pytest.raises(PausedError):
        tape.roll("Morale", "2d6")
    assert [roll.secret for roll in tape.left_over()] == [True]


def test_a_question_that_another_entry_makes_pointless_withdraws_itself_and_says_why(cast, hero, typist):
    pause = cast.start("make-boast", typist, hero=hero, words="I will take the gate.")
    cast.do("make-boast", dice=[3, 3], hero=hero, words="I will swim.", by=cast.referee)
    assert not cast.rows(Pause).exists()
    said = told(cast.last(Entry), "private")
    assert said.startswith(f"“{ACTIONS['make-boast'].title}” was withdrawn. Arete ")
    assert said in cast.page(typist, "chronicle").replace("&#x27;", "'")
    assert "withdrawn" not in cast.page(cast.friend, "chronicle")
    late = cast.client(typist).post(cast.url("answer", pause), {"step": 0, "face": ["6", "6"]}, headers=HTMX)
    assert (late.status_code, late["Naus-Withdrawn"], "was withdrawn" in late.text) == (422, "true", True)


def test_a_withdrawn_question_leaves_its_dice_in_the_chronicle(cast):
    cast.client(cast.referee).post(cast.url("own-dice"), {"typed": "yes"})
    cast.do("steer-for", place="Ithaca")
    pause = cast.start("sail-a-day", day=1)
    waiting = runner.answer(cast.referee, pause.uid, 0, roll="this", face=lambda sides: sides)
    cast.do("sail-a-day", cast.seat("second referee", "referee"), day=1)
    withdrawn = cast.rows(Entry).get(uid=pause.uid)
    assert "That was for day 1, and it is now day 2." in told(withdrawn, "referee")
    assert faces_in(withdrawn) == [list(waiting.tape[0]["faces"])]


def test_a_roll_called_for_a_hero_who_is_then_unmade_is_withdrawn(cast):
    made = cast.do("new-hero", cast.player, everything=True)
    cast.do("call-for-roll", heroes=[made.subject], roll="warding")
    cast.do("undo", entry=made)
    assert not cast.rows(Pause).exists()
    assert "was withdrawn" in cast.page(cast.player, "chronicle")


def test_a_question_about_undoing_goes_once_the_entry_is_undone(cast, hero):
    first, second = (cast.do("change-hp", hero=hero, way="lose") for _ in range(2))
    assert isinstance(cast.start("undo", entry=first), Pause)
    for entry in (second, first):
        cast.do("undo", entry=entry)
    assert not cast.rows(Pause).exists()


@pytest.fixture
def riddle(monkeypatch):
    """In place of writing a note: a roll and then a choice, of which only those in `right` are allowed."""
    right = {"left"}

    def perform(play, **fields):
        play.dice.roll("Wits", "1d6")
        if play.dice.choose("Which door?", {"left": "Left", "right": "Right"}) not in right:
            raise RefusalError("That door is barred.")
        play.tell(play.member, "note", "Through.")

    action = ACTIONS["write-note"]
    monkeypatch.setitem(ACTIONS, "write-note", type(action)(**vars(action) | {"perform": perform}))
    return right


def test_a_refused_choice_leaves_the_question_open_while_another_would_do(cast, riddle):
    pause = cast.start("write-note", dice=[4], text="x")
    with pytest.raises(RefusalError, match="^That door is barred"):
        runner.answer(cast.referee, pause.uid, 1, choice="right")
    assert faces_in(runner.answer(cast.referee, pause.uid, 1, choice="left")) == [[4]]


def test_a_question_with_no_answer_left_is_withdrawn_by_the_first_that_is_tried(cast, riddle):
    pause = cast.start("write-note", dice=[4], text="x")
    riddle.clear()
    with pytest.raises(RefusalError, match="was withdrawn. That door is barred"):
        runner.answer(cast.referee, pause.uid, 1, choice="right")
    assert (cast.rows(Pause).count(), faces_in(cast.last(Entry))) == (0, [[4]])


def test_nobody_is_asked_to_allow_what_would_then_be_refused(cast, hero):
    cast.do("move-ship", place="Knossos")
    cast.do("go-ashore", heroes=[hero])
    with pytest.raises(RefusalError, match="^Set a course first"):
        cast.start("sail-a-day", day=1)
    cast.do("steer-by", heading="N")
    assert "The party stays ashore" in cast.start("sail-a-day", day=1).question["label"]


def test_a_second_tap_while_a_choice_waits_does_not_ask_it_twice(cast, hero):
    first, again = (cast.start("settle-fate", cast.player, hero=hero, fate="dead") for _ in range(2))
    other = cast.start("settle-fate", cast.player, hero=hero, fate="dead", how="at sea")
    assert isinstance(first, Pause) and first == again != other


def test_two_like_rolls_of_real_dice_are_two_rolls(cast, typist):
    assert len({cast.start("roll-dice", typist, notation="d6").uid for _ in range(2)}) == 2


def test_the_page_that_awaited_a_cancelled_question_is_told_nothing(cast, hero):
    pause = cast.start("settle-fate", cast.player, hero=hero, fate="dead")
    cast.do("set-aside", cast.player, pause=pause)
    assert cast.client(cast.player).get(cast.url("result", pause), {"awaited": ""}).status_code == 204
