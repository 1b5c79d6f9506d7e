import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from django.db.models import QuerySet

from campaign.models import Disclosure
from campaign.registry import Found
from campaign.rules import links
from campaign.rules.finders import Names
from campaign.rules.spans import Target
from campaign.rules.words import folded
from campaign.seen.pages import called, in_full, linking_to
from campaign.seen.seat import Seat
from characters.models import Acquaintance, Boast, Captive, Character, Clue, Debt, Notes, Promise
from characters.rules.morale import ATTITUDES
from characters.seen.rumours import SeenRumour, promises, rumours


@dataclass(frozen=True)
class Nature:
    """How someone fights, talks and is ransomed."""

    fights_as: str
    hd: int | None
    language: str
    ransom: int | None
    attitude: int
    wants: str

    @property
    def attitude_words(self) -> str:
        return ATTITUDES.get(self.attitude, "")


@dataclass(frozen=True)
class Page:
    uid: str
    name: str
    kind: str
    met: bool
    place: str
    public: str
    public_version: int
    secret: str
    secret_version: int
    other_names: str = ""
    names: tuple[str, ...] = ()  # all that this seat knows it by
    # The referee's.
    secret_names: str = ""
    tags: tuple[str, ...] = ()
    filed_as_met: bool = True
    place_told: str = ""
    nature: Nature | None = None

    @property
    def talks(self) -> bool:
        return self.kind in ("person", "faction", "god")


@dataclass(frozen=True)
class SeenClue:
    uid: str
    text: str
    teller: str
    day: int
    truth: str  # the referee's


@dataclass(frozen=True)
class Ties:
    debts: list[Debt]
    captives: list[tuple[str, str]]  # name and state
    boasts: list[Boast]
    rumours: Sequence[SeenRumour] = ()
    promises: Sequence[Promise] = ()

    def __bool__(self) -> bool:
        return bool(self.debts or self.captives or self.boasts or self.rumours or self.promises)


def pages(seat: Seat, at: Collection[str] | None = None) -> list[Page]:
    """All of them, or those filed `at` any of these names for one place."""
    noted = _readable(seat)
    if at is not None:
        noted = noted.filter(uid__in=linking_to(seat, at, [links.WHERE]).values("source"))
        noted = noted if seat.is_referee else noted.exclude(place_told=Acquaintance.NEVER)
    return [_see(seat, each) for each in noted]


def contents(seat: Seat, kind: str = "") -> list[dict[str, object]]:
    """For a list of them, of one kind or of all. It has nothing that only the referee may read of a page."""
    noted = _readable(seat).filter(kind=kind) if kind in Acquaintance.KINDS else _readable(seat)
    rows = noted.values_list("uid", "name", "kind", "known", "place", "place_told")  # type: ignore[misc]
    return [
        {"uid": uid, "name": name, "kind": kind, "known": known, "place": _place(seat, place, told)}
        for uid, name, kind, known, place, told in rows
    ]


def _place(seat: Seat, place: str, told: str) -> str:
    """Blank if this seat may not know it."""
    if seat.is_referee or not place or told == Acquaintance.WITH_THE_PAGE:
        return place
    return place if told == Acquaintance.WITH_THE_PLACE and called(seat, place) else ""


def namesakes(seat: Seat, page: Page) -> list[Target]:
    """For the referee: the other pages that go by one of its names."""
    bearers = (target for name in page.names for target in finder(seat).bearing(name)) if seat.is_referee else ()
    return list({target.uid: target for target in bearers if target.uid != page.uid}.values())


def page(seat: Seat, uid: str) -> Page | None:
    return next((_see(seat, noted) for noted in _readable(seat).filter(uid=uid)), None)


def names(seat: Seat) -> list[tuple[str, str]]:
    """Each page's name and id."""
    return list(_readable(seat).values_list("name", "uid"))


def finder(seat: Seat) -> Names:
    """Of the names that this seat knows pages by."""
    everyone, met = _all_names(seat.campaign.pk, seat.campaign.names_version)
    if seat.is_referee or not everyone.bearers:
        return everyone
    shown = dict(Disclosure.objects.filter(campaign=seat.campaign).values_list("subject", "shown"))
    return everyone.only(lambda target: not target.secret and shown.get(target.uid, target.uid in met))


@lru_cache(maxsize=32)
def _all_names(campaign: str, version: int) -> tuple[Names, frozenset[str]]:
    """With the ids of the pages that were written as met. A page's own name comes before another's other name."""
    noted = list(Acquaintance.objects.filter(campaign=campaign).defer("public", "secret").order_by("entered", "uid"))
    targets = [_target(each, each.name) for each in noted]
    targets += [_target(each, name) for each in noted for name in links.split_names(each.other_names)]
    targets += [_target(each, name, True) for each in noted for name in links.split_names(each.secret_names)]
    return Names(targets), frozenset(each.uid for each in noted if each.met)


def _target(noted: Acquaintance, name: str, secret: bool = False) -> Target:
    return Target(name, "acquaintance", noted.uid, subject=noted.uid, secret=secret)


def among(seat: Seat, uids: QuerySet) -> Iterator[Target]:
    """Those of these pages that the seat may read."""
    rows = _readable(seat).filter(uid__in=uids).values_list("name", "uid")
    return (Target(name, "acquaintance", uid, subject=uid) for name, uid in rows)


def ties(seat: Seat, name: str, others: Collection[str] = ()) -> Ties:
    """What play has to do with whoever goes by any of these names."""
    pattern = re.compile("|".join(rf"(?<!\w){re.escape(folded(each))}(?!\w)" for each in (name, *others)))

    def named(*texts: str) -> bool:
        return any(pattern.search(folded(text)) for text in texts)

    captives = Captive.objects.filter(campaign=seat.campaign).values_list("name", "state", "other_side", "claims")
    boasts = Boast.objects.filter(campaign=seat.campaign)
    return Ties(
        [debt for debt in Debt.objects.filter(campaign=seat.campaign).exclude(owed_to_us=0) if named(debt.party)],
        [(held, state) for held, state, *about in captives if named(held, *about)],
        [boast for boast in boasts if named(boast.speaker, boast.words, boast.witnesses, boast.wager)],
        [rumour for rumour in rumours(seat) if named(rumour.teller, rumour.text)],
        [promise for promise in promises(seat) if named(promise.to, promise.text)],
    )


def mysteries(seat: Seat) -> list[tuple[str, list[tuple[str, list[SeenClue]]]]]:
    """Each mystery, the latest first, with its clues under each heading."""
    filed: dict[str, dict[str, list[SeenClue]]] = {}
    for clue in Clue.objects.filter(campaign=seat.campaign):
        seen = SeenClue(clue.uid, clue.text, clue.teller, clue.day, clue.truth if seat.is_referee else "")
        filed.setdefault(clue.mystery, {kind: [] for kind in Clue.KINDS})[clue.kind].append(seen)
    return [(name, list(kinds.items())) for name, kinds in reversed(filed.items())]


def searchable(seat: Seat) -> Iterator[Found]:
    yield from map(_found, pages(seat))
    for hero in Character.objects.filter(campaign=seat.campaign).exclude(state=Character.State.DRAFT):
        yield Found("hero", hero.name, hero.about, "hero", hero.uid)
    notes = Notes.objects.filter(campaign=seat.campaign).exclude(text="").select_related("character")
    for own in notes.order_by("character") if seat.plays else ():
        if seat.is_referee or own.character.player_id == seat.member.pk:
            yield Found("private notes", str(own.character), own.text, "hero", own.character.uid, "#notes")
    for clue in Clue.objects.filter(campaign=seat.campaign):
        told = f" ({clue.teller})" if clue.teller else ""
        yield Found(f"clue: {clue.kind}", clue.mystery, clue.text + told, "mysteries", query=f"#clue-{clue.uid}")


def prepared(seat: Seat) -> Iterator[Found]:
    written = _readable(seat).exclude(entered=True)
    return (_found(_see(seat, noted)) for noted in written)


def _found(page: Page) -> Found:
    wants = f"Wants: {page.nature.wants}" if page.nature and page.nature.wants else ""
    text = in_full(page.other_names, page.secret_names, page.public, page.secret, wants)
    return Found(page.kind, page.name, text, "acquaintance", page.uid, where=page.place, tags=page.tags)


def _readable(seat: Seat) -> QuerySet[Acquaintance]:
    noted = Acquaintance.of(seat.campaign.pk)
    return noted if seat.is_referee else noted.filter(known=True)  # type: ignore[misc]


def _see(seat: Seat, noted: Acquaintance) -> Page:
    page = Page(
        uid=noted.uid,
        name=noted.name,
        kind=noted.kind,
        met=noted.known,  # type: ignore[attr-defined]
        place=_place(seat, noted.place, noted.place_told),
        public=noted.public,
        public_version=noted.public_version,
        secret="",
        secret_version=0,
        other_names=noted.other_names,
        names=tuple(noted.names(secret_too=seat.is_referee)),
    )
    if not seat.is_referee:
        return page
    return replace(
        page,
        secret=noted.secret,
        secret_version=noted.secret_version,
        secret_names=noted.secret_names,
        tags=tuple(links.split_names(noted.tags)),
        filed_as_met=noted.met,
        place_told=noted.place_told,
        nature=Nature(noted.fights_as, noted.hd, noted.language, noted.ransom, noted.attitude, noted.wants),
    )


def with_public_text(seat: Seat, listed: Iterable[dict[str, object]]) -> list[dict[str, object]]:
    """For the part of `contents` that is in view."""
    listed = list(listed)
    texts = dict(_readable(seat).filter(uid__in=[each["uid"] for each in listed]).values_list("uid", "public"))
    return [each | {"public": texts.get(str(each["uid"]), "")} for each in listed]
