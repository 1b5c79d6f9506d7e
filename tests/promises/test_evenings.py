"""Whatever three people do, with answers delayed and undos at any depth, the books balance.

`--evenings N` plays more seeds than the usual few.
"""

from collections import Counter

from django.apps import apps

from campaign.models import Change, Pause
from campaign.play.withdrawing import WithdrawnError
from campaign.rules.refusal import RefusalError
from campaign.rules.rulesets import RULESETS
from characters.models import Holder, Posting
from tests.cast import rolled_back
from tests.promises.monkey import Monkey
from tests.promises.world import play_rows

MOVES = 400
CHECKED_EVERY = 20
PILES = ("cattle", "gold", "silver")


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(metafunc.config.getoption("evenings")))
    metafunc.parametrize("game", RULESETS)


def assert_ledgers_add_up(table):
    balances = Counter()
    for posting in table.rows(Posting):
        for pile in PILES:
            balances[posting.holder_id, pile] += getattr(posting, pile)
            assert balances[posting.holder_id, pile] >= 0, posting.why
    held = {(holder.pk, pile): getattr(holder, pile) for holder in table.rows(Holder) for pile in PILES}
    assert +balances == +Counter(held)


def replayed(table):
    """Every play row, built from nothing by the entries that still stand. Each must find what it found before."""
    rows = {("campaign.Game", table.game.pk): {"campaign_id": table.campaign.pk}}  # the one row that no entry made
    for change in Change.objects.filter(entry__campaign=table.campaign, entry__undone_by=None).select_related("entry"):
        model, about = apps.get_model(change.model), (change.entry.action, change.model)
        before, after = change.before or {}, change.after or {}
        row = rows.setdefault((model._meta.label, change.row), {})
        assert row or not before or model.IS_STACK, about
        for name in {*before, *after}:
            if name in model.TALLIES and (model.IS_STACK or None not in (before.get(name), after.get(name))):
                row[name] = row.get(name, 0) + after.get(name, 0) - before.get(name, 0)
                assert row[name] >= 0, about
            else:
                assert name not in before or row.get(name, before[name]) == before[name], (*about, name)
                row[name] = after.get(name, before.get(name))
        if change.after is None and not model.IS_STACK:
            row.clear()
    return {key: row for key, row in rows.items() if row and not (apps.get_model(key[0]).IS_STACK and is_empty(row))}


def is_empty(stack):
    return not stack["quantity"]


def assert_rows_agree_with_the_standing_entries(table):
    stored = {(label, row.pop("id")): row for label, rows in play_rows(table).items() for row in rows}
    expected = replayed(table)
    assert expected.keys() == stored.keys()
    for key, row in expected.items():
        assert row == {name: stored[key][name] for name in row}, key


def assert_can_be_answered(table, pause):
    """Some answer to it is taken, and to whatever that leads to."""
    refusals = []
    for choice, _ in pause.question["options"] or [("", "")]:
        with rolled_back():
            try:
                outcome = table.answer(pause, choice)
            except RefusalError as refusal:
                refusals.append(refusal)
                continue
            if isinstance(outcome, Pause):
                assert_can_be_answered(table, outcome)
            return
    # What stands in an undo's way is not looked at again until it is answered.
    assert pause.action == "undo" and isinstance(refusals[-1], WithdrawnError), (pause.action, pause.question, refusals)


def test_an_evening_of_anything(db, game, seed):
    table = Monkey(game, seed)
    for move in range(1, MOVES + 1):
        table.move()
        if move % CHECKED_EVERY == 0:
            assert_ledgers_add_up(table)
            assert_rows_agree_with_the_standing_entries(table)
            for pause in table.open_questions():
                assert_can_be_answered(table, pause)
    for who in table.people:
        for page in ("home", "fight", "voyage", "chronicle"):
            table.page(who, page)
    assert len(table.done) > 25 and table.done["undo"] > 10, table.done
