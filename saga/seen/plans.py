"""Home between game nights: last time, what was sworn and heard, when we meet and where we might sail."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

from django.core.cache import cache
from django.utils import timezone

from campaign.models import Member, Role
from campaign.rules.refusal import RefusalError
from campaign.rules.words import digest
from campaign.seen.seat import Seat
from characters.models import Promise
from characters.seen import rumours
from saga.models import GameNight, Proposal, Reply
from saga.seen import recaps, stretch
from voyages.models import Expedition
from voyages.rules.discovery import hopeful
from voyages.rules.gazetteer import locate
from voyages.seen import planner

MOST_RUMOURS = 4


@dataclass(frozen=True)
class LastTime:
    recap: recaps.SeenRecap
    stretch: stretch.Stretch | None


@dataclass
class Course:
    place: str
    backers: list[Proposal] = field(default_factory=list)
    is_mine: bool = False
    way: planner.Way | None = None  # worked out only between game nights


@dataclass(frozen=True)
class Plans:
    night: GameNight | None
    replies: list[tuple[str, list[str]]]  # each answer, and who gave it
    my_answer: str
    promises: list[Promise]
    rumours: list[rumours.SeenRumour]
    courses: list[Course]


def last_time(seat: Seat, kept: Collection[str] = ()) -> LastTime | None:
    """With its map, unless a session is going."""
    if not (recap := recaps.last(seat)):
        return None
    return LastTime(recap, None if seat.game.session else stretch.of_session(seat, recap.session, kept))


def next_night(seat: Seat) -> GameNight | None:
    night = GameNight.objects.filter(campaign=seat.campaign).first()
    return night if night and not night.when.is_over(timezone.now()) else None


def see_plans(seat: Seat) -> Plans:
    night = next_night(seat)
    answers = dict(Reply.objects.filter(night=night).values_list("member", "answer")) if night else {}
    players = Member.objects.filter(campaign=seat.campaign, seated=True, role=Role.PLAYER) if night else ()
    replies = [
        (words, names)
        for answer, words in {**Reply.ANSWERS, "": "Yet to say"}.items()
        if (names := [each.name for each in players if answers.get(each.pk, "") == answer])
    ]
    return Plans(
        night=night,
        replies=replies,
        my_answer=answers.get(seat.member.pk, ""),
        promises=[each for each in rumours.promises(seat) if each.state == Promise.State.SWORN],
        rumours=rumours.rumours(seat.public)[:MOST_RUMOURS],
        courses=_courses(seat),
    )


def _courses(seat: Seat) -> list[Course]:
    """The best backed first."""
    standing = Proposal.objects.filter(campaign=seat.campaign, day=seat.game.day, member__seated=True)
    courses: dict[str, Course] = {}
    for proposal in standing.select_related("member").order_by("member"):
        if not _is_on_the_chart(seat, proposal.place):  # it was proposed in other waters
            continue
        course = courses.setdefault(proposal.place, Course(proposal.place))
        course.backers.append(proposal)
        course.is_mine |= proposal.member_id == seat.member.pk
    for course in () if seat.game.session else courses.values():
        course.way = _direct_way(seat, course.place)
    return sorted(courses.values(), key=lambda course: -len(course.backers))


def _is_on_the_chart(seat: Seat, place: str) -> bool:
    with suppress(RefusalError):
        return bool(locate(hopeful(Expedition.of(seat.campaign).known), place))
    return False


def _direct_way(seat: Seat, place: str) -> planner.Way | None:
    """It is sailed many times over, so every seat shares one reckoning."""

    def reckon() -> planner.Way | None:
        with suppress(RefusalError):
            return planner.ways(seat.public, place)[1][0]
        return None

    way: planner.Way | None = cache.get_or_set(
        f"way-{seat.campaign.pk}-{seat.campaign.edition}-{digest(place)}", reckon
    )
    return way
