"""Who answers when an action's tape runs out: Naus's own dice, or a person."""

import random
from collections.abc import Callable
from dataclasses import replace

from campaign.models import Entry, Member, Pause
from campaign.rules.dice import ACTOR, LOTS, SECRET
from campaign.rules.tape import Answer, Question

Face = Callable[[int], int]  # gives one face of a die with so many sides

_system = random.SystemRandom()


def system_face(sides: int) -> int:
    return _system.randint(1, sides)


def asked_of(pause: Pause, question: Question) -> Member | None:
    """None is any referee."""
    if question.who == ACTOR:
        return pause.member
    if question.who == SECRET:
        return pause.member if pause.member.is_referee else None
    return Member.objects.filter(campaign=pause.campaign_id, uid=question.who, seated=True).first()


class Hand:
    def __init__(self, pause: Pause, face: Face) -> None:
        self.pause, self.face = pause, face
        self.spare = _spare_rolls(pause)

    def __call__(self, question: Question) -> Answer | None:
        if question.options:
            return None
        if spare := _take(self.spare, question):
            return replace(spare, question=question)
        if question.who != LOTS and self._types(asked_of(self.pause, question)):
            return None
        return Answer(question, tuple(self.face(question.sides) for _ in range(question.count)))

    def _types(self, member: Member | None) -> bool:
        return self.pause.typing if member == self.pause.member else bool(member and member.types_dice)


def _take(rolls: list[Answer], question: Question) -> Answer | None:
    for place, roll in enumerate(rolls):
        if (roll.question.count, roll.question.sides) == (question.count, question.sides):
            return rolls.pop(place)
    return None


def _spare_rolls(pause: Pause) -> list[Answer]:
    """The unused dice of the entry that this one does again."""
    if "again" not in pause.data:
        return []
    earlier = Entry.objects.get(campaign=pause.campaign_id, uid=pause.data["again"][0])
    spare = [answer for answer in map(Answer.load, earlier.tape) if answer.faces]
    for used in map(Answer.load, pause.tape):
        _take(spare, used.question)
    return spare
