"""Narrowing the chronicle."""

from dataclasses import dataclass

from django.db.models import F, Q, QuerySet

from campaign.models import Entry, GameSession, Line, Mention
from campaign.models.words import containing
from campaign.rules import search
from campaign.seen import chronicle
from campaign.seen.seat import Seat
from characters.models import Character
from voyages.models import Expedition

KINDS = {
    "Fights": ("fight", "blow"),
    "Boasts": ("boast",),
    "Ransoms": ("ransom",),
    "Wounds and deaths": ("wound", "death", "funeral", "hazard"),
    "At sea": ("voyage", "storm", "weather", "ship", "landfall", "discovery"),
    "Ashore": ("land", "landfall", "cave", "turn", "town", "clue"),
    "Rumours and promises": ("rumour", "promise"),
    "Pictures": ("picture",),
    "Encounters": ("encounter",),
    "Wealth and gear": ("wealth", "gear", "followers"),
    "Heroes": ("hero", "advance", "effect"),
    "Magic": ("magic",),
    "Notes and journals": ("note", "journal", "recap", "notebook"),
    "Rolls": ("roll",),
    "Rulings": ("ruling", "undo"),
}
STARRED = "Starred lines"
MOST_MISSED = 200


@dataclass(frozen=True)
class Sieve:
    hero: str = ""
    kind: str = ""
    place: str = ""
    session: str = ""
    since: int | None = None
    until: int | None = None

    def __bool__(self) -> bool:
        return any(vars(self).values())


def heroes(seat: Seat) -> list[Character]:
    return list(Character.objects.filter(campaign=seat.campaign).exclude(state=Character.State.DRAFT))


def kinds(seat: Seat) -> list[str]:
    """Those that this game has."""
    return [STARRED, *(name for name, lines in KINDS.items() if "boast" not in lines or "boasts" in seat.has)]


def sessions(seat: Seat) -> list[GameSession]:
    return list(GameSession.objects.filter(campaign=seat.campaign).order_by("-number"))


def places(seat: Seat) -> list[str]:
    """Those that the whole table knows."""
    return sorted({site.name for site in Expedition.of(seat.campaign).known.sites})


def about(lines: QuerySet[Line], hero: str) -> QuerySet[Line]:
    purse = Character.objects.filter(uid=hero).values("holder__uid")
    return lines.filter(pk__in=Mention.objects.filter(Q(subject=hero) | Q(subject__in=purse)).values("line"))


def sift(seat: Seat, sieve: Sieve) -> QuerySet[Line]:
    lines = about(chronicle.readable(seat), sieve.hero) if sieve.hero else chronicle.readable(seat)
    exact = {"entry__session": sieve.session, "day__gte": sieve.since, "day__lte": sieve.until}
    lines = lines.filter(**{test: value for test, value in exact.items() if value})
    if sieve.kind:
        lines = (
            lines.filter(starred=True) if sieve.kind == STARRED else lines.filter(kind__in=KINDS.get(sieve.kind, ()))
        )
    return lines.filter(_at(seat, sieve.place)) if sieve.place else lines


def missed(seat: Seat, with_tonight: bool = True) -> list[chronicle.SeenLine]:
    """All since the end of the last session in which this member did anything."""
    played = Entry.objects.filter(member=seat.member, undoable=True)
    own = played.exclude(action__in=("write-journal", "name-voyage")).last()
    if not own:
        return []
    lines = chronicle.highlights(seat).filter(pk__gt=own.lines.values_list("pk", flat=True).last() or 0)
    lines = lines.exclude(entry__session=own.session) if own.session else lines
    if seat.game.session and not with_tonight:
        lines = lines.exclude(entry__session=seat.game.session.uid)
    return [chronicle.see_line(seat, line) for line in lines.order_by("-pk")[:MOST_MISSED]][::-1]


def _at(seat: Seat, place: str) -> Q:
    """Lines that name it, and all those of a day that began or ended there."""
    named = search.plain(place)
    sites = [site.hex for site in Expedition.of(seat.campaign).known.sites if search.plain(site.name) == named]
    there = Q(pk__in=[])
    for hex in (near for site in sites[:5] for near in (site, *site.neighbours())):
        there |= Q(col=hex.col, row=hex.row)
    arrivals = chronicle.story(seat.public).filter(there).annotate(morrow=F("day") + 1)
    days = {day for pair in arrivals.order_by().values_list("day", "morrow").distinct() for day in pair}
    # Asked apart, each has an index to use.
    lines = Line.objects.filter(campaign=seat.campaign).order_by().values("pk")
    return Q(pk__in=lines.filter(containing(named)).union(lines.filter(day__in=days), all=True))
