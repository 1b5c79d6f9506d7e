"""Answering a question that has been left open while others acted."""

from campaign.models import Line, Pause
from campaign.play import runner
from tests.cast import fresh


def finish(cast, pause, *choices, dice=()):
    """Give these answers, and no others. No die is rolled but `dice`, which must be used up."""
    outcome, choices, left = fresh(pause), list(choices), list(dice)
    while isinstance(outcome, Pause):
        choice = choices.pop(0) if outcome.question["options"] else ""
        step = len(outcome.tape)
        outcome = runner.answer(cast.referee, outcome.uid, step, (), choice, "rest", lambda sides: left.pop(0))
    assert not (choices or left)
    return outcome


def refusal_of(cast, pause, since):
    """What was said as the question withdrew itself, after the entry `since`."""
    assert not Pause.objects.filter(pk=pause.pk).exists()
    return " ".join(cast.rows(Line, entry__gt=since.pk).values_list("text", flat=True))
