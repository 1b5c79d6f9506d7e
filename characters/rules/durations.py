"""How long an effect lasts, as people write it and as the clock counts it."""

import re
from typing import NamedTuple

from campaign.rules import notation
from campaign.rules.calendar import DAY, MINUTE, MOON, ROUND, day_of
from campaign.rules.dice import Dice
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, folded

# What ends it. Rounds are time too, but they also run out when a fight does.
TIME, ROUNDS, FIGHT, ROLL, LIFTED = "time", "rounds", "fight", "roll", "lifted"
ATTACK = "attack"  # its bearer's first

TURN = 10 * MINUTE
LONGEST = 36_000 * DAY
UNITS = {"round": ROUND, "minute": MINUTE, "turn": TURN, "hour": 60 * MINUTE, "day": DAY, "week": 7 * DAY}
EXAMPLES = "3 rounds, 1d6 Turns, 2 days, dawn, the fight, the next roll, the new moon, or until something happens"

_NUMBERS = {word: str(number) for number, word in enumerate(["one", "two", "three", "four", "five", "six"], 1)}
_SPAN = re.compile(rf"(?:for )?(an?|{'|'.join(_NUMBERS)}|[0-9d+-]+) ?({'|'.join(UNITS)})s?")
_OFF_THE_CLOCK = {
    FIGHT: "until the fight ends",
    ROLL: "until the next roll",
    ATTACK: "until hostile",
    LIFTED: "until lifted",
}
_UNTIL = r"(?:(?:until|till|for|to) )?(?:the )?"


class End(NamedTuple):
    by: str
    at: int | None = None  # on the clock
    words: str = ""  # for what only the referee can tell has happened


class Duration(NamedTuple):
    """An end, before it is known when it begins."""

    by: str
    how_many: str = ""  # a number, or dice
    unit: int = 0  # in seconds
    day: int = 0  # one by its number; or -1 for the next new moon
    words: str = ""

    def starting(self, now: int, dice: Dice, who: str) -> End:
        """Days end at a dawn, since that is where the clock stops."""
        if self.day:
            day = self.day if self.day > 0 else (now // DAY // MOON + 1) * MOON + 1
            if day <= day_of(now):
                raise RefusalError(f"Day {day} has already dawned.")
            return End(TIME, (day - 1) * DAY)
        if not self.unit:
            return End(self.by, words=self.words)
        if self.how_many.isdecimal():
            count = int(self.how_many)
        else:
            count = notation.parse(self.how_many).roll(dice, "Lasts", who).total
        start = now // DAY * DAY if self.unit >= DAY else now
        return End(self.by, start + min(max(count, 1) * self.unit, LONGEST))


def read_duration(text: str) -> Duration:
    plain = folded(text).replace("’", "'").rstrip(".")
    if span := _SPAN.fullmatch(plain):
        count, unit = {"a": "1", "an": "1", **_NUMBERS}.get(span[1], span[1]), UNITS[span[2]]
        if not count.isdecimal():
            notation.parse(count)
        elif not 0 < int(count) * unit <= LONGEST:
            raise RefusalError(f"An effect lasts from 1 round to {LONGEST // DAY:,} days, not “{text}”.")
        return Duration(ROUNDS if unit == ROUND else TIME, count, unit)
    if day := re.fullmatch(rf"{_UNTIL}day ([1-9][0-9]{{0,5}})", plain):
        return Duration(TIME, day=int(day[1]))
    for pattern, duration in (
        (r"(?:next )?(?:dawn|morning|sunrise)|tomorrow", Duration(TIME, "1", DAY)),
        (r"(?:next )?new moon", Duration(TIME, day=-1)),
        (r"(?:end of (?:the|this) |this |next )?fight(?:'s end| ends| is over)?", Duration(FIGHT)),
        (r"(?:next|one) roll", Duration(ROLL)),
        (r"hostile|(?:next|first) attack", Duration(ATTACK)),
        (r"|lifted|good|ever|permanent(?:ly)?", Duration(LIFTED)),
    ):
        if re.fullmatch(f"{_UNTIL}(?:{pattern})", plain):
            return duration
    if plain.startswith(("until ", "while ")):
        return Duration(LIFTED, words=text[0].lower() + text[1:].rstrip("."))
    raise RefusalError(f"Can't read “{text}” as how long it lasts. Try {EXAMPLES}.")


def left(end: End, now: int) -> str:
    """As in "for 3 rounds" or "until dawn"."""
    if end.at is None:
        return end.words or _OFF_THE_CLOCK[end.by]
    seconds = end.at - now
    if end.by == ROUNDS or seconds < MINUTE:
        return f"for {counted(-(-seconds // ROUND), 'round')}"
    if end.at % DAY:
        return f"for {counted(-(-seconds // TURN), 'Turn')}"
    days = day_of(end.at) - day_of(now)
    return "until dawn" if days == 1 else f"for {days:,} days"


def rounds_within(end: End, now: int, until: int) -> int:
    """How many rounds it lasts through, as the clock goes from now until then."""
    return max(min(until, end.at or until) // ROUND - now // ROUND, 0)


def dawns_within(end: End, now: int, until: int) -> int:
    return max(min(until, end.at or until) // DAY - now // DAY, 0)


def outlasts(one: End, other: End) -> bool:
    """Ends that are not both on the clock go by their kind: a roll, then a fight, then the clock, then never."""
    if one.at is not None and other.at is not None:
        return one.at > other.at
    length = {ROLL: 0, ATTACK: 1, ROUNDS: 1, FIGHT: 2, TIME: 3, LIFTED: 4}
    return length[one.by] > length[other.by]
