"""What this app adds to live text, and whom its cards offer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from campaign.models import Entry, Line, Mention
from campaign.rules.finders import Names
from campaign.rules.spans import Finder, Span, Target
from campaign.rules.spots import Mark, page_of_spot
from campaign.seen.live_text import marks_on
from campaign.seen.seat import Seat
from characters.models import Character, Haul, Price, company
from characters.rules.finders import finders, things_in
from characters.rules.rulesets import HERO_RULES
from characters.seen import notebook


@dataclass(frozen=True)
class AtHand:
    hero: Character
    here: bool  # with the party, if there is one
    failed: bool  # the roll that was last called for


@dataclass(frozen=True)
class Hoard:
    lot: str
    spots: str
    taken: list[str]


def tap_finders(seat: Seat) -> list[Finder]:
    prices = Price.objects.filter(campaign=seat.campaign).order_by("name").values_list("key", "name")
    return _finders(seat.campaign.rules, tuple(prices))


@lru_cache(maxsize=16)
def _finders(rules: str, prices: tuple[tuple[str, str], ...]) -> list[Finder]:
    goods = {key: name for key, name in prices if key} | {name: name for _, name in prices}
    return finders(HERO_RULES[rules], goods)


def link_finders(seat: Seat) -> list[Finder]:
    heroes = Character.objects.filter(campaign=seat.campaign).exclude(state=Character.State.DRAFT)
    return [
        notebook.finder(seat),
        Names(Target(name, "hero", uid) for name, uid in heroes.order_by("-pk").values_list("name", "uid")),
    ]


def hauls(seat: Seat, page: str) -> dict[str, Mark]:
    taken = Haul.objects.filter(campaign=seat.campaign, spot__startswith=page).values_list("spot", "day")
    return {spot: Mark(f"taken on day {day}", spent=True) for spot, day in taken}


def hoard(seat: Seat, spotted: Sequence[tuple[Span, str]]) -> Hoard:
    """What is left of the treasure that was tapped; or all of it again, if nothing is."""
    marks = {spot: marks_on(seat, page_of_spot(spot)).get(spot) for _, spot in spotted if spot}
    left = [(span, spot) for span, spot in spotted if not marks.get(spot)]
    offered = left or spotted
    return Hoard(
        lot=", ".join(span.facts["lot"] for span, _ in offered),
        spots=" ".join(f"{spot}={_thing_of(span)}" for span, spot in offered if spot),
        taken=[f"{span.facts['lot']}: {mark.words}" for span, spot in spotted if (mark := marks.get(spot))],
    )


def _thing_of(span: Span) -> str:
    return next(iter(things_in(span.facts["lot"])), "")


def at_hand(seat: Seat) -> list[AtHand]:
    """The heroes whom a trap or a blessing could reach."""
    here, failed = company.at_hand(seat.campaign.pk), _failed_the_call(seat)
    return [AtHand(hero, hero in here, hero.uid in failed) for hero in company.at_large(seat.campaign.pk)]


def _failed_the_call(seat: Seat) -> set[str]:
    """Of today's last call, unless its harm has been dealt already."""
    standing = Entry.objects.filter(campaign=seat.campaign, undone_by=None)
    last = standing.filter(action__in=("call-for-roll", "roll-hp")).order_by("pk").last()
    if not (last and last.action == "call-for-roll"):
        return set()
    answers = standing.filter(pk__gt=last.pk, action__in=("roll-save", "roll-test"))
    lines = Line.objects.filter(entry__in=answers, day=seat.game.day)
    failures = [line for line in lines if (line.check_made or {}).get("passed") is False]
    return set(Mention.objects.filter(line__in=failures).values_list("subject", flat=True))
