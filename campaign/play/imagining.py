"""Running an action only to look at what it would do."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle

from django.db import transaction

from campaign.forms.action import Data
from campaign.models import Member, Pause
from campaign.models.journal import recording
from campaign.play.attempts import begin, perform
from campaign.play.runner import locked
from campaign.rules.tape import Answer, Question


@contextmanager
def imagined(member: Member, action: str, data: Data) -> Iterator[None]:
    """Inside, the campaign is as the action would leave it on middling dice. Nothing of it is kept."""
    roundings = cycle((1, 0))

    def middling(question: Question) -> Answer:
        if question.options:
            return Answer(question, choice=question.options[0][0])
        return Answer(question, tuple((question.sides + 1 + next(roundings)) // 2 for _ in range(question.count)))

    with locked(member) as member, recording():
        perform(begin(Pause(member=member, action=action, data=data), middling))
        yield
        transaction.set_rollback(True)
