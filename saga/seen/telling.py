"""Stories of an evening, of a voyage and of a hero. Whoever asks, they are made from what the whole table knows."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Max, Min, Q, QuerySet

from campaign.models import Entry, GameSession, Line
from campaign.rules.deeds import Deed
from campaign.seen import chronicle
from campaign.seen.seat import Seat
from characters.models import Character
from saga.rules.telling import epithets, old_lines, story
from saga.rules.telling.epithets import Epithet
from saga.rules.telling.parts import Fact, Sentence
from saga.rules.telling.story import Story
from saga.rules.telling.voice import Voice
from saga.seen import sifting

MOST_LINES = 5000  # to a story
MOST_FOR_EPITHETS = 20_000
REWRITING = ("undo", "redo", "describe-hero")  # the last since old lines know a hero only by name
OWN_WORDS = {"write-note": "note", "write-journal": "journal", "reveal-line": "note", "reveal-paragraph": "key"}


def of_session(seat: Seat, session: GameSession) -> Story:
    facts = _facts(seat, _worth_telling(seat).filter(entry__session=session.uid)[:MOST_LINES])
    return story.tell(facts, closing=_names_earned(seat, facts))


def of_days(seat: Seat, spans: Sequence[range], longest: int, hero: Character | None = None) -> list[Story]:
    """A story for each span. Undoing a day can leave lines dated after today, which count as today's."""
    today, lines = seat.game.day, _worth_telling(seat).filter(day__gte=spans[0].start)
    facts = _facts(seat, lines if today in spans[-1] else lines.filter(day__lt=spans[-1].stop))
    if hero:
        present = set(sifting.about(lines.filter(kind="fight"), hero.uid).values_list("uid", flat=True))
        facts = [_as_theirs(fact, hero, present) for fact in facts]
    starts = [span.start for span in spans]
    chapters: list[list[Fact]] = [[] for _ in spans]
    for fact in facts:
        chapters[bisect_right(starts, min(fact.day, today)) - 1].append(fact)
    return [story.tell(each[:MOST_LINES], longest, hero.uid if hero else "") for each in chapters]


def days_of(seat: Seat, hero: Character) -> tuple[int, int] | None:
    """The first and the last on which anything was told of them."""
    days = sifting.about(chronicle.story(seat.public), hero.uid).aggregate(first=Min("day"), last=Max("day"))
    return (days["first"], days["last"]) if days["first"] else None


def names_of_heroes(seat: Seat, heroes: Collection[str]) -> dict[str, list[Epithet]]:
    """By each hero's id."""
    return {hero: epithets.earned(facts) for hero, facts in _lives(seat).items() if hero in heroes}


def _worth_telling(seat: Seat) -> QuerySet[Line]:
    is_old = Q(deeds__isnull=True, kind__in=old_lines.LINE_KINDS)
    has_deeds = Q(deeds__isnull=False) & ~Q(deeds=[])
    is_own = Q(kind__in=("note", "journal"), entry__action__in=OWN_WORDS)
    standing = chronicle.readable(seat.public).filter(entry__undone_by__isnull=True)
    return standing.filter(Q(starred=True) | Q(is_old | has_deeds | is_own, routine=False))


def _facts(seat: Seat, lines: QuerySet[Line]) -> list[Fact]:
    rows = list(lines.values("pk", "uid", "day", "kind", "text", "deeds", "starred", "entry__action"))
    heroes: dict[str, str] = {}
    if any(row["deeds"] is None for row in rows):
        heroes = dict(Character.objects.filter(campaign=seat.campaign).values_list("name", "uid"))
    return [Fact(deed, row["uid"], row["day"], row["pk"]) for row in rows for deed in _deeds(row, heroes)]


def _deeds(row: Mapping[str, Any], heroes: Mapping[str, str]) -> Iterator[Deed]:
    if row["deeds"] is None:
        deeds = old_lines.read(row["kind"], row["text"], heroes)
    else:
        deeds = [Deed(**stored) for stored in row["deeds"]]
    own = OWN_WORDS.get(row["entry__action"], "") if row["kind"] in ("note", "journal") else ""
    if own and not (own == "key" and row["starred"]):
        yield Deed("words", what=row["text"], how=own)
        return
    yield from deeds
    if row["starred"]:
        yield Deed("words", what=row["text"], how="starred", hero=next((deed.hero for deed in deeds), ""))


def _as_theirs(fact: Fact, hero: Character, present: set[str]) -> Fact:
    """Words that name a hero belong to their saga, and so does a fight at whose end they were `present`."""
    is_named = fact.deed.kind == "words" and hero.name in fact.deed.what
    has_fought = fact.deed.kind == "fight ended" and fact.line in present
    return replace(fact, deed=replace(fact.deed, hero=hero.uid)) if is_named or has_fought else fact


class _Lives(NamedTuple):
    """The deeds that earn names, by hero, as far as one entry."""

    last: int = 0
    last_uid: str = ""  # since a restored backup may give its number to another
    facts: Mapping[str, list[Fact]] = {}


def _lives(seat: Seat) -> Mapping[str, list[Fact]]:
    """Only what has been played since the last reading is read, unless something has been taken back."""
    key, entries = f"lives-{seat.campaign.pk}", Entry.objects.filter(campaign=seat.campaign)
    read: _Lives = cache.get(key, _Lives())
    since = list(entries.filter(pk__gte=read.last).values_list("pk", "uid", "action")) if read.last else []
    if not since or since[0][1] != read.last_uid or any(action in REWRITING for _, _, action in since[1:]):
        read, since = _Lives(), list(entries.order_by("-pk").values_list("pk", "uid", "action")[:1])
    if not since or since[-1][0] == read.last:
        return read.facts
    last, uid, _ = since[-1]
    lives = dict(read.facts)
    for fact in _naming_deeds(seat, read.last, last):
        lives.setdefault(fact.deed.hero, []).append(fact)
    cache.set(key, _Lives(last, uid, lives))
    return lives


def _naming_deeds(seat: Seat, after: int, last: int) -> list[Fact]:
    """Of the entries between these two."""
    kinds = ("blow", "boast", "magic", "funeral", "ransom", "hero", "death", "roll", "wound")
    last_read = Line.objects.filter(entry=after).aggregate(pk=Max("pk", default=0))["pk"]
    lines = (
        _worth_telling(seat)
        .filter(kind__in=kinds, pk__gt=last_read, entry__lte=last)
        .exclude(Q(deeds__isnull=True, kind="blow") & ~Q(text__contains=" falls"))
    )
    facts = _facts(seat, lines[:MOST_FOR_EPITHETS])
    return [fact for fact in facts if fact.deed.hero and fact.deed.kind in epithets.KINDS]


def _names_earned(seat: Seat, facts: list[Fact]) -> list[Sentence]:
    """For each hero who ends these deeds with another name than they began with."""
    if not facts:
        return []
    voice = Voice("")
    told: list[Sentence] = []
    for life in _lives(seat).values():
        before = epithets.earned([fact for fact in life if fact.order < facts[0].order])
        after = epithets.earned([fact for fact in life if fact.order <= facts[-1].order])
        if after and after[0].name not in [each.name for each in before]:
            new, deed = after[0], after[0].facts[-1].deed
            who = deed.whom if deed.kind in ("downed", "maimed") else deed.who or deed.whom
            told.append(
                voice.say(
                    "another epithet" if told else "epithet", new.facts, who=who, name=new.after(who), why=new.why
                )
            )
    return told
