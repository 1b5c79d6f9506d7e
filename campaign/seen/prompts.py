"""The paused actions that concern a seat."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaign.models import Pause
from campaign.play.catalogue import ACTIONS
from campaign.rules.dice import LOTS, SECRET, Roll
from campaign.rules.tape import Answer, Question
from campaign.seen.seat import Seat

SHOWN_ROLLS = 3
MOST_ROLLS = 6  # past this it is a mob's, and the last few say nothing


@dataclass(frozen=True)
class Prompt:
    uid: str
    step: int
    title: str
    question: Question | None  # None when it is not this seat's to answer
    rolls: list[Roll]
    waiting_for: str  # empty when it waits for this seat
    called: bool
    holds_up: bool  # this seat's own action is waiting on someone else
    can_set_aside: bool
    call: str = ""  # the id of the entry that called for it, and for any others like it

    @property
    def boxes(self) -> range:
        return range(1, self.question.count + 1) if self.question else range(0)


def _waiting(campaign: str, member: int, *, referee: bool) -> QuerySet[Pause]:
    pauses = Pause.objects.filter(campaign=campaign, called_by__undone_by__isnull=True).select_related("asked")
    return pauses if referee else pauses.filter(Q(member=member) | Q(asked=member))


def prompts(seat: Seat) -> list[Prompt]:
    pauses = list(_waiting(seat.campaign.pk, seat.member.pk, referee=seat.is_referee))
    return sorted((_see(seat, pause) for pause in pauses), key=lambda prompt: bool(prompt.waiting_for))


@dataclass(frozen=True)
class Card:
    """One question; or for the referee, all that one call asked."""

    prompts: list[Prompt]

    @property
    def rollers(self) -> list[str]:
        """The heroes, where a question begins with its hero's name; else the people."""
        labels = [each.question.label if each.question else "" for each in self.prompts]
        return (
            [label.partition(": ")[0] for label in labels] if all(": " in each for each in labels) else self.waiting_for
        )

    @property
    def waiting_for(self) -> list[str]:
        return list(dict.fromkeys(each.waiting_for or "you" for each in self.prompts))


def in_cards(waiting: list[Prompt]) -> list[Card]:
    calls: dict[str, list[Prompt]] = {}
    for prompt in waiting:
        calls.setdefault(prompt.call or prompt.uid, []).append(prompt)
    return [Card(each) for each in calls.values()]


def _see(seat: Seat, pause: Pause) -> Prompt:
    mine = pause.asked == seat.member or (pause.asked is None and seat.is_referee)
    hidden = {LOTS} if seat.is_referee else {LOTS, SECRET}
    rolls = [
        answer.as_roll()
        for answer in map(Answer.load, pause.tape)
        if answer.faces and answer.question.who not in hidden
    ]
    may_answer = mine or seat.is_referee
    return Prompt(
        uid=pause.uid,
        step=len(pause.tape) if may_answer else 0,
        title=ACTIONS[pause.action].title,
        question=Question.load(pause.question) if may_answer else None,
        rolls=rolls[-SHOWN_ROLLS:] if len(rolls) <= MOST_ROLLS else [],
        waiting_for="" if mine else str(pause.asked or "the referee"),
        holds_up=pause.member_id == seat.member.pk,
        called=bool(pause.called_by_id),
        can_set_aside=seat.is_referee or (pause.member_id == seat.member.pk and not pause.called_by_id),
        call=pause.key.partition("-")[0] if pause.called_by_id and seat.is_referee else "",
    )
