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
    first, last = telling.days_of(seat, hero) or (0, 0)
    first = min(first, seat.game.day)
    theirs = [each for each in replay.voyages(seat) if each.span.last >= first and each.span.first <= last]
    shown = theirs[page * CHAPTERS : (page + 1) * CHAPTERS]
    return Leaf(_chapters(seat, shown, OF_A_HERO, hero), len(theirs) > (page + 1) * CHAPTERS)


def of_the_book(seat: Seat) -> list[Chapter]:
    return _chapters(seat, replay.voyages(seat), OF_THE_BOOK)


def _chapters(seat: Seat, headings: list[replay.Heading], longest: int, hero: Character | None = None) -> list[Chapter]:
    spans = [range(each.span.first, each.span.last + 1) for each in headings]
    stories = telling.of_days(seat, spans, longest, hero) if spans else []
    return [Chapter(heading, story) for heading, story in zip(headings, stories, strict=True) if story]
