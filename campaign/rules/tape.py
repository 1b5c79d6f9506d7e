"""Dice that answer from a tape of earlier answers, so that a rule can stop for a person and be run again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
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
    """The rule asks something other than it asked last time, because play has moved on."""


class Tape:
    def __init__(self, answers: Sequence[Answer], fresh: Callable[[Question], Answer | None]) -> None:
        """`fresh` answers once the tape has run out, or returns None to wait for a person."""
        self.answers = list(answers)
        self._fresh = fresh
        self._played = 0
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

    def _ask(self, question: Question) -> Answer:
        if self._played == len(self.answers):
            answer = self._fresh(question)
            if answer is None:
                raise PausedError(question)
            self.answers.append(answer)
        answer = self.answers[self._played]
        if answer.question != question:
            raise StaleTapeError
        self._played += 1
        return answer


def read_face(typed: str, sides: int) -> int:
    """A face as it is printed on a real die, where a d10 shows 0 for 10 and percentile dice 00 for 100."""
    typed = typed.strip()
    if (sides, typed) in {(10, "0"), (100, "0"), (100, "00"), (100, "000")}:
        return sides
    if not (typed.isdecimal() and len(typed) < 6 and 1 <= int(typed) <= sides):
        raise RefusalError(f"A d{sides} shows 1 to {sides}, not {typed[:12] or 'nothing'}.")
    return int(typed)
