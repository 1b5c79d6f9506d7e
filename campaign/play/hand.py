"""Who answers when an action's tape runs out: Naus's own dice, or a person."""

import random
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property

from campaign.models import Entry, Member, Pause
from campaign.rules.dice import ACTOR, LOTS, SECRET, Roll, count_and_sides
from campaign.rules.tape import Answer, Question

Face = Callable[[int], int]  # gives one face of a die with so many sides

_system = random.SystemRandom()


def system_face(sides: int) -> int:
    return _system.randint(1, sides)


class Hand:
    def __init__(self, pause: Pause, face: Face) -> None:
        self.pause, self.face = pause, face
        self.spare = _spare_rolls(pause)

    def __call__(self, question: Question) -> Answer | None:
        if question.options:
            return None
        if spare := _take(self.spare, question):
            return replace(spare, question=question)
        if question.who != LOTS and self._types(self.asked(question)):
            return None
        return Answer(question, tuple(self.face(question.sides) for _ in range(question.count)))

    def asked(self, question: Question) -> Member | None:
        """None is any referee."""
        actor = self.pause.member
        if question.who in (ACTOR, actor.uid) or (question.who == SECRET and actor.is_referee):
            return actor
        return self._members.get(question.who)

    def _types(self, member: Member | None) -> bool:
        if member is None:
            return any(each.is_referee and each.types_dice for each in self._members.values())
        return self.pause.typing if member == self.pause.member else member.types_dice

    @cached_property
    def _members(self) -> dict[str, Member]:
        return {member.uid: member for member in Member.objects.filter(campaign=self.pause.campaign_id, seated=True)}


class ScratchDice:
    """For "what if": nothing that they roll is play. They fall the same way each time, so a refresh changes nothing."""

    def __init__(self, seed: int = 0) -> None:
        self._random = random.Random(seed).random

    def roll(self, label: str, dice: str, who: str = ACTOR) -> Roll:
        count, sides = count_and_sides(dice)
        return Roll(label, sides, tuple([int(self._random() * sides) + 1 for _ in range(count)]))

    def choose(self, label: str, options: Mapping[str, str], who: str = ACTOR) -> str:
        return next(iter(options))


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
