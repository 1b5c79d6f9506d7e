from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.db.models import QuerySet

from campaign.registry import Found
from campaign.rules.words import folded
from campaign.seen.seat import Seat
from characters.models import Acquaintance, Boast, Captive, Character, Clue, Debt, Notes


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


def pages(seat: Seat, at: Collection[str] | None = None) -> list[Page]:
    """All of them, or those filed `at` any of these names for one place."""
    names = {folded(name) for name in at or ()}
    return [_see(seat, noted) for noted in _readable(seat) if at is None or folded(noted.place or noted.name) in names]


def page(seat: Seat, uid: str) -> Page | None:
    return next((_see(seat, noted) for noted in _readable(seat).filter(uid=uid)), None)


def names(seat: Seat) -> list[tuple[str, str]]:
    """Each page's name and id."""
    return list(_readable(seat).values_list("name", "uid"))


def ties(seat: Seat, name: str) -> Ties:
    def named(*texts: str) -> bool:
        return any(folded(name) in folded(text) for text in texts)

    captives = Captive.objects.filter(campaign=seat.campaign).values_list("name", "state", "other_side", "claims")
    boasts = Boast.objects.filter(campaign=seat.campaign)
    return Ties(
        [debt for debt in Debt.objects.filter(campaign=seat.campaign).exclude(owed_to_us=0) if named(debt.party)],
        [(held, state) for held, state, *about in captives if named(held, *about)],
        [boast for boast in boasts if named(boast.speaker, boast.words, boast.witnesses, boast.wager)],
    )


def mysteries(seat: Seat) -> list[tuple[str, list[tuple[str, list[SeenClue]]]]]:
    """Each mystery, the latest first, with its clues under each heading."""
    filed: dict[str, dict[str, list[SeenClue]]] = {}
    for clue in Clue.objects.filter(campaign=seat.campaign):
        seen = SeenClue(clue.uid, clue.text, clue.teller, clue.day, clue.truth if seat.is_referee else "")
        filed.setdefault(clue.mystery, {kind: [] for kind in Clue.KINDS})[clue.kind].append(seen)
    return [(name, list(kinds.items())) for name, kinds in reversed(filed.items())]


def searchable(seat: Seat) -> Iterator[Found]:
    for each in pages(seat):
        yield Found(each.kind, each.name, f"{each.public}\n{each.secret}".strip(), "acquaintance", each.uid)
    for hero in Character.objects.filter(campaign=seat.campaign).exclude(state=Character.State.DRAFT):
        yield Found("hero", hero.name, hero.about, "hero", hero.uid)
    notes = Notes.objects.filter(campaign=seat.campaign).exclude(text="").select_related("character")
    for own in notes.order_by("character") if seat.plays else ():
        if seat.is_referee or own.character.player_id == seat.member.pk:
            yield Found("private notes", str(own.character), own.text, "hero", own.character.uid, "#notes")
    for clue in Clue.objects.filter(campaign=seat.campaign):
        told = f" ({clue.teller})" if clue.teller else ""
        yield Found(f"clue: {clue.kind}", clue.mystery, clue.text + told, "mysteries", query=f"#clue-{clue.uid}")


def _readable(seat: Seat) -> QuerySet[Acquaintance]:
    noted = Acquaintance.objects.filter(campaign=seat.campaign)
    return noted if seat.is_referee else noted.filter(met=True)


def _see(seat: Seat, noted: Acquaintance) -> Page:
    secret = (noted.secret, noted.secret_version) if seat.is_referee else ("", 0)
    return Page(noted.uid, noted.name, noted.kind, noted.met, noted.place, noted.public, noted.public_version, *secret)
