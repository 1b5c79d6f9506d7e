"""What holds for every action."""

import random

import pytest
from django.conf import settings

from campaign.models import Entry, Line, Member, Pause
from campaign.play import runner
from campaign.play.catalogue import ACTIONS
from campaign.rules.dice import LOTS
from campaign.rules.refusal import RefusalError
from tests.cast import posted
from tests.promises.cases import CASES, ONLY_AT_THE_START
from tests.promises.world import everything, play_rows, portable, rolled_back

each_action = pytest.mark.parametrize("name", CASES)


def finish(world, outcome, face=None):
    while isinstance(outcome, Pause):
        choice = outcome.question["options"][0][0] if outcome.question["options"] else ""
        outcome = runner.answer(world.referee, outcome.uid, len(outcome.tape), (), choice, "rest", face)
    return outcome


def run(world, name, case, face=None):
    return runner.run(case.actor(world), name, posted(case.fields), "the-key", face or world.face)


def test_every_action_has_a_case():
    assert set(ACTIONS) == set(CASES) | ONLY_AT_THE_START


@each_action
def test_every_action_is_on_a_page(name):
    templates = settings.TEMPLATES[0]["DIRS"][0].rglob("*.html")
    assert any(f'{{% form "{name}"' in path.read_text(encoding="utf-8") for path in templates)


def test_a_campaign_begins_only_once(world):
    with pytest.raises(RefusalError, match="already begun"):
        world.do("begin")


@each_action
def test_undo_restores_every_play_row_and_redo_restores_the_result(world, name):
    case = CASES[name](world)
    before = play_rows(world)
    entry = finish(world, run(world, name, case), world.face)
    result = play_rows(world)
    if not ACTIONS[name].undoable:
        with pytest.raises(RefusalError, match="cannot be undone"):
            world.do("undo", entry=entry)
        assert name in ("undo", "redo") or result == before
        return
    assert isinstance(world.start("undo", dice=[], entry=entry), Entry)
    assert play_rows(world) == before
    world.do("redo", dice=[], entry=entry)
    assert play_rows(world) == result


@each_action
def test_a_repeated_key_changes_nothing(world, name):
    case = CASES[name](world)
    entry = finish(world, run(world, name, case))
    after = everything(world)
    assert run(world, name, case) == entry
    assert everything(world) == after


@each_action
def test_typed_dice_give_what_rolled_dice_give_and_a_refresh_never_rerolls(world, name):
    case = CASES[name](world)

    def result(entry):
        lines = Line.objects.filter(entry=entry)
        return portable(play_rows(world)), [(line.text, [roll["faces"] for roll in line.rolls]) for line in lines]

    with rolled_back():
        luck = random.Random(3)
        entry = finish(world, run(world, name, case, lambda sides: luck.randint(1, sides)), world.face)
        rolled = result(entry)

    lots = [answer["faces"][0] for answer in entry.tape if answer["question"]["who"] == LOTS]
    Member.objects.update(types_dice=True)
    outcome = run(world, name, case, lambda sides: lots.pop(0))
    while isinstance(outcome, Pause):
        again = run(world, name, case, lambda sides: pytest.fail("A refresh rolled a die."))
        assert (again.uid, len(again.tape), again.question["label"]) == (
            outcome.uid,
            len(outcome.tape),
            outcome.question["label"],
        )
        answer = entry.tape[len(outcome.tape)]
        faces, step = [str(face) for face in answer["faces"]], len(outcome.tape)
        outcome = runner.answer(
            world.referee, outcome.uid, step, faces, answer["choice"], face=lambda sides: lots.pop(0)
        )
    assert result(outcome) == rolled
    assert all(roll["typed"] for line in Line.objects.filter(entry=outcome) for roll in line.rolls)
