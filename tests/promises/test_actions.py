"""What holds for every action."""

import random

import pytest
from django.conf import settings

from campaign.models import Entry, Line, Member, Pause
from campaign.play import runner
from campaign.play.catalogue import ACTIONS
from campaign.rules.dice import LOTS
from campaign.rules.refusal import RefusalError
from characters.models import Boast, Character
from combat.models import Fighter
from tests.cast import posted, rolled_back
from tests.promises.cases import CASES, ONLY_AT_THE_START
from tests.promises.world import everything, play_rows, portable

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


def test_every_action_is_on_a_page():
    pages = "".join(path.read_text(encoding="utf-8") for path in settings.TEMPLATES[0]["DIRS"][0].rglob("*.html"))
    assert [name for name in CASES if f'{{% form "{name}"' not in pages] == []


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


def test_undoing_any_old_entry_leaves_a_campaign_that_still_opens(world):
    world.do("seal-boast", boast=world.boast, hit_dice=2)
    world.do("band-attacks", band=world.pirates)
    client = world.client(world.referee)
    oldest_of_each = {entry.action: entry for entry in world.rows(Entry, undoable=True).order_by("-pk")}
    for entry in oldest_of_each.values():
        with rolled_back():
            world.do("undo", entry=entry)
            living = world.rows(Character).exclude(state="draft")
            assert all(hero.name and hero.max_hp and len(hero.stats) == 3 for hero in living), entry.action
            assert all(boast.hit_dice <= boast.rewards for boast in world.rows(Boast)), entry.action
            assert not world.rows(Fighter, band__fight__state="planned", acted_in__isnull=False), entry.action
            assert {client.get(world.url(name)).status_code for name in ("table", "fight")} == {200}, entry.action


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

    lots = [face for answer in entry.tape if answer["question"]["who"] == LOTS for face in answer["faces"]]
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
    # Players may have been sent their own dice to roll, in entries of their own.
    faces = {answer["question"]["label"]: answer["faces"] for answer in entry.tape}
    sent = [pause for pause in outcome.calls.all() if pause.question["label"] in faces]
    for pause in sent:
        runner.answer(world.referee, pause.uid, 0, [str(face) for face in faces[pause.question["label"]]])
    assert result(outcome)[: 1 if sent else 2] == rolled[: 1 if sent else 2]
    assert all(roll["typed"] for line in Line.objects.filter(entry=outcome) for roll in line.rolls)
