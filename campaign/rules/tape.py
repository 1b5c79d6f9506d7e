"""Dice that answer from a tape of earlier answers, so that a rule can stop for a person and be run again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from campaign.rules.dice import ACTOR, LOTS, SECRET, Roll, count_and_sides
from campaign.rules.refusal import RefusalError


@dataclass(frozen=True)
class Question:
    """A roll of `count` dice, or a choice among `options`."""

    label: str
    who: str = ACTOR
    count: int = 0
    sides: int = 0
    options: tuple[tuple[str, str], ...] = ()

    @classmethod
    def load(cls, stored: dict[str, Any]) -> Self:
        return cls(**{**stored, "options": tuple(map(tuple, stored["options"]))})


@dataclass(frozen=True)
class Answer:
    question: Question
    faces: tuple[int, ...] = ()
    choice: str = ""
    typed: bool = False

    @classmethod
    def load(cls, stored: dict[str, Any]) -> Self:
        return cls(Question.load(stored["question"]), tuple(stored["faces"]), stored["choice"], stored["typed"])

    def as_roll(self) -> Roll:
        return Roll(self.question.label, self.question.sides, self.faces, self.typed, self.question.who == SECRET)


class PausedError(Exception):
    """A person must answer before the rule can go on."""

    def __init__(self, question: Question) -> None:
        self.question = question


class StaleTapeError(Exception):
    """For callers that catch it. A tape whose questions have changed carries on with the dice that it has."""


class Tape:
    """Play may move on while a rule waits, so that it asks other questions. Dice already rolled then still count."""

    def __init__(self, answers: Sequence[Answer], fresh: Callable[[Question], Answer | None]) -> None:
        """`fresh` answers what the tape cannot, or returns None to wait for a person."""
        self.answers = list(answers)  # all that was ever given; it only grows, so its length numbers the question
        self.played: list[Answer] = []  # as this run has used them
        self._fresh = fresh
        self._unused = dict(enumerate(self.answers))
        self._next = 0
        self._untold: list[Roll] = []

    def roll(self, label: str, dice: str, who: str = ACTOR) -> Roll:
        roll = self._ask(Question(label, who, *count_and_sides(dice))).as_roll()
        if who != LOTS:
            self._untold.append(roll)
        return roll

    def choose(self, label: str, options: Mapping[str, str], who: str = ACTOR) -> str:
        return self._ask(Question(label, who, options=tuple(options.items()))).choice

    def take_rolls(self, secret_too: bool = True) -> list[Roll]:
        """The rolls that have not been taken yet."""
        rolls = [roll for roll in self._untold if secret_too or not roll.secret]
        self._untold = [roll for roll in self._untold if roll.secret and not secret_too]
        return rolls

    def left_over(self) -> list[Roll]:
        """The dice that were rolled for questions which are no longer asked."""
        return [each.as_roll() for each in self._unused.values() if each.faces and each.question.who != LOTS]

    def _ask(self, question: Question) -> Answer:
        self.played.append(self._answer(question))
        return self.played[-1]

    def _answer(self, question: Question) -> Answer:
        place = self._place_for(question)
        if place is None:
            answer = self._fresh(question)
            if answer is None:
                raise PausedError(question)
            self.answers.append(answer)
            return answer
        kept = self._unused.pop(place)
        self._next = place + 1
        faces, spare = kept.faces[: question.count], kept.faces[question.count :]
        if spare:
            self._unused[place] = replace(kept, question=replace(kept.question, label="Spare"), faces=spare)
        if missing := question.count - len(faces):
            faces += self._answer(replace(question, count=missing)).faces
        return replace(kept, question=question, faces=faces)

    def _place_for(self, question: Question) -> int | None:
        """The very question; else the same roll with more or fewer dice; else the next dice, if they are alike."""
        for place, answer in self._unused.items():
            if answer.question == question:
                return place
        if question.options or question.who == LOTS:
            return None
        for place, answer in self._unused.items():
            if replace(answer.question, count=question.count) == question:
                return place
        following = self._unused.get(self._next)
        if following and replace(following.question, label=question.label) == question:
            return self._next
        return None


def read_face(typed: str, sides: int) -> int:
    """A face as it is printed on a real die, where a d10 shows 0 for 10 and percentile dice 00 for 100."""
    typed = typed.strip()
    if (sides, typed) in {(10, "0"), (100, "0"), (100, "00"), (100, "000")}:
        return sides
    if not (typed.isdecimal() and len(typed) < 6 and 1 <= int(typed) <= sides):
        why = f", not {typed[:12]}" if typed else ": type the number that you rolled"
        raise RefusalError(f"A d{sides} shows 1 to {sides}{why}.")
    return int(typed)
