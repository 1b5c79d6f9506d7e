"""Lives and voyages, told a chapter at a time."""

from dataclasses import dataclass

from campaign.seen.seat import Seat
from characters.models import Character
from saga.rules.telling.story import Story
from saga.seen import replay, telling
from saga.seen.halls import Leaf

CHAPTERS = 4  # to a page
OF_A_HERO, OF_THE_BOOK = 450, 900  # words to a chapter


@dataclass(frozen=True)
class Chapter:
    heading: replay.Heading
    story: Story


def of_hero(seat: Seat, hero: Character, page: int) -> Leaf[Chapter]:
    """From the first voyage in which they are named, to the last."""
    days = telling.days_of(seat, hero)
    every = replay.voyages(seat)
    theirs = [
        each for each in every if days and each.span.last >= min(days[0], seat.game.day) and each.span.first <= days[1]
    ]
    shown = theirs[page * CHAPTERS : (page + 1) * CHAPTERS]
    told = [_chapter(seat, each, each == every[-1], OF_A_HERO, hero) for each in shown]
    return Leaf([each for each in told if each.story], len(theirs) > (page + 1) * CHAPTERS)


def of_the_book(seat: Seat) -> list[Chapter]:
    every = replay.voyages(seat)
    told = (_chapter(seat, each, each == every[-1], OF_THE_BOOK) for each in every)
    return [each for each in told if each.story]


def _chapter(
    seat: Seat, heading: replay.Heading, is_last: bool, longest: int, hero: Character | None = None
) -> Chapter:
    last = None if is_last else heading.span.last  # undoing a day can leave lines dated after today
    return Chapter(heading, telling.of_days(seat, heading.span.first, last, longest, hero))
