import pytest

from campaign.models import Entry, Line
from campaign.models.journal import JournalError, recording
from campaign.play import runner
from campaign.rules.refusal import RefusalError
from characters.models import Character
from tests.cast import fresh, told

HTMX = {"HX-Request": "true"}


@pytest.fixture
def typist(cast):
    cast.client(cast.player).post(cast.url("own-dice"), {"typed": "yes"})
    return cast.player


def test_a_form_sent_twice_applies_once(cast, hero):  # E99
    replies = [cast.post(cast.player, "change-hp", key="one", hero=hero, way="lose", amount=3) for _ in range(2)]
    assert fresh(hero).hp == 2
    assert all("lost 3 HP" in reply.text for reply in replies)


def test_a_form_changed_after_a_lost_reply_is_not_mistaken_for_a_repeat(cast):
    for text in ("First thoughts", "Second thoughts"):
        cast.post(cast.player, "write-note", key="one", text=text)
    assert cast.rows(Entry, action="write-note").count() == 2


@pytest.mark.parametrize("face", ["7", "0", "x", ""])
def test_a_face_that_the_die_has_not_is_refused_and_the_earlier_dice_are_kept(cast, typist, face):  # E102
    pause = cast.start("roll-dice", typist, notation="d20+2d6")
    runner.answer(typist, pause.uid, 0, ["11"])
    reply = cast.client(typist).post(cast.url("answer", pause), {"step": 1, "face": ["4", face]}, headers=HTMX)
    assert reply.status_code == 422
    assert (f"A d6 shows 1 to 6, not {face}." if face else "type the number that you rolled.") in reply.text
    assert not cast.rows(Entry, action="roll-dice").exists()
    assert told(runner.answer(typist, pause.uid, 1, ["4", "2"])) == "player rolled d20+2d6: 17."


def test_roll_the_rest_keeps_what_was_typed(cast, typist):
    pause = cast.start("roll-dice", typist, notation="3d6+d4")
    runner.answer(typist, pause.uid, 0, ["6", "", ""], roll="rest", face=lambda sides: 1)
    assert [(roll["faces"], roll["typed"]) for roll in cast.last(Line).rolls] == [([6, 1, 1], True), ([1], False)]


def test_a_double_tap_does_not_answer_the_next_question(cast, typist):
    pause = cast.start("roll-dice", typist, notation="d6+d6")
    for _ in range(2):
        runner.answer(typist, pause.uid, 0, ["6"])
    assert len(fresh(pause).tape) == 1
    assert runner.answer(typist, pause.uid, 1, ["1"]) == runner.answer(typist, pause.uid, 1, ["2"])


def test_setting_a_roll_aside_leaves_its_dice_for_the_referee_to_see(cast, typist):
    pause = cast.start("roll-dice", typist, notation="d20+d6")
    runner.answer(typist, pause.uid, 0, roll="this", face=lambda sides: 2)
    cast.do("set-aside", typist, pause=pause)
    assert cast.last(Line).rolls[0]["faces"] == [2]
    with pytest.raises(RefusalError, match="set aside"):
        runner.answer(typist, pause.uid, 1, ["1"])


def test_a_secret_roll_is_for_its_roller_and_the_referee(cast):
    cast.do("roll-dice", cast.player, notation="d20 to pocket the cup", secret=True)
    readers = cast.player, cast.referee, cast.friend
    assert ["pocket the cup" in cast.page(each, "chronicle") for each in readers] == [True, True, False]


def test_a_secret_can_be_revealed_with_its_dice_and_hidden_again(cast):
    cast.do("roll-dice", dice=[2], notation="2-in-6 the bridge holds", secret=True)
    reveal = cast.do("reveal-line", line=cast.last(Line))
    assert cast.last(Line).rolls[0]["faces"] == [2]
    assert "the bridge holds): yes" in cast.page(cast.player, "chronicle")
    cast.do("undo", entry=reveal)
    assert "bridge" not in cast.page(cast.player, "chronicle")


def test_an_evening_on_paper_is_entered_under_its_own_date_with_typed_dice(cast, hero):
    cast.do("start-session", title="At the inn", played_on="2026-03-31", on_paper=True)
    pause = cast.start("roll-save", hero=hero, save="warding")
    runner.answer(cast.referee, pause.uid, 0, ["17"])
    page = cast.page(cast.player, "chronicle")
    assert page.index("31 March 2026, on paper") < page.index("made a Warding save")


def test_without_script_a_refusal_comes_back_with_what_was_typed(cast, hero):
    data = {"key": "k", "hero": hero.uid, "words": "My long boast", "wager": "x" * 201}
    reply = cast.client(cast.player).post(cast.url("do", "make-boast"), data)
    assert reply.status_code == 422
    assert "My long boast" in reply.text
    assert "at most 200 characters" in reply.text


def test_the_chronicle_is_paged_without_losing_or_splitting_an_entry(cast, django_assert_max_num_queries):
    for number in range(100):
        cast.do("write-note", text=f"Note <{number}>")
    client = cast.client(cast.player)
    with django_assert_max_num_queries(23):  # with the names that its notes may link to, read once
        newest = client.get(cast.url("chronicle"))
    older = client.get(cast.url("chronicle"), {"before": newest.context["page"].older})
    logs = "".join(page.text.partition("<main")[2] for page in (newest, older))  # the bell has the last few too
    assert [logs.count(f"Note &lt;{number}&gt;") for number in range(100)] == [1] * 100


def test_the_journal_sees_queryset_and_bulk_writes(cast, hero):
    with recording() as journal:
        Character.objects.filter(pk=hero.pk).update(hp=1)
        hero.refresh_from_db()
        hero.name = "Iphis"
        Character.objects.bulk_update([hero], ["name"])
    before, after = {"name": "Arete", "hp": 5, "state": "alive"}, {"name": "Iphis", "hp": 1, "state": "alive"}
    assert [change[2:] for change in journal.changes()] == [(before, after)]  # the state is kept as the change's stage


def test_the_journal_refuses_a_write_through_a_stale_copy(cast, hero):
    first, second = fresh(hero), fresh(hero)
    first.hp = second.hp = 4
    with recording(), pytest.raises(JournalError, match="out of date"):
        first.save()
        second.save()
