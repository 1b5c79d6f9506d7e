"""The referee's prepared fights and hoards, and what is left of the foes that a text names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from campaign.models.named import called
from campaign.registry import Found
from campaign.rules.spans import Span
from campaign.rules.spots import Mark, page_of_spot
from campaign.rules.words import an, lowered, plural
from campaign.seen import pages
from campaign.seen.live_text import marks_on
from campaign.seen.seat import Seat
from combat.models import Foe, SetPiece
from combat.models.set_pieces import Toll, own_spot, tolls


@dataclass(frozen=True)
class SeenPiece:
    piece: SetPiece
    spot: str  # a hoard's
    fate: str  # what play has done to it
    engaged: bool


@dataclass(frozen=True)
class TappedBand:
    words: str  # as many as are left
    spot: str
    toll: Toll | None

    @property
    def can_be_met(self) -> bool:
        return not self.toll or bool(self.toll.left and not self.toll.engaged)


def marks(seat: Seat, page: str) -> dict[str, Mark]:
    return {spot: Mark(toll.words, not toll.left and not toll.engaged) for spot, toll in _tolls(seat, page).items()}


def kept_on(seat: Seat, page: str, room: str = "", rooms: Sequence[str] = ()) -> list[SeenPiece]:
    """Those of one room. With none named: those that are in none of these `rooms`."""
    if not seat.is_referee:
        return []
    key = f"pieces {page}"
    if key not in seat.loaded:
        seat.loaded[key] = list(SetPiece.objects.filter(campaign=seat.campaign, page=page))
    here = [piece for piece in seat.loaded[key] if (piece.room == room if room else piece.room not in set(rooms))]
    return [_see(seat, piece) for piece in here]


def _see(seat: Seat, piece: SetPiece) -> SeenPiece:
    if piece.kind == "hoard":
        mark = marks_on(seat, piece.page).get(piece.spot())
        return SeenPiece(piece, piece.spot(), mark.words if mark else "", False)
    own = [toll for spot, toll in _tolls(seat, piece.page).items() if spot.endswith(piece.uid)]
    fate = "; ".join(f"{lowered(toll.name)}: {toll.words}" for toll in own)
    return SeenPiece(piece, "", fate, any(toll.engaged for toll in own))


def fate_of(seat: Seat, person: str) -> Toll | None:
    return _tolls(seat, person).get(own_spot(person)) if seat.is_referee else None


def tapped_bands(seat: Seat, spotted: Sequence[tuple[Span, str]]) -> list[TappedBand]:
    bands = []
    for span, spot in spotted:
        toll = _tolls(seat, page_of_spot(spot)).get(spot) if spot else None
        name, words = lowered(span.facts["foe"]), span.facts["words"]
        if toll and toll.left:
            words = an(name) if toll.left == 1 else f"{toll.left} {plural(name)}"
        bands.append(TappedBand(words, spot, toll))
    return bands


def bestiary(seat: Seat, chosen: str) -> list[tuple[Foe, bool]]:
    """Each, with whether it is the one that has or once had this name."""
    foes = list(Foe.objects.filter(campaign=seat.campaign)) if seat.is_referee else []
    own = called(foes, chosen) if chosen else None
    return [(foe, foe == own) for foe in foes]


def prepared(seat: Seat) -> Iterator[Found]:
    pieces = SetPiece.objects.filter(campaign=seat.campaign) if seat.is_referee else SetPiece.objects.none()
    homes = pages.homes(seat, pieces)
    for piece in pieces:
        found = pages.kept_at(homes.get(piece.page), piece.kind, piece.name, piece.words, f"#piece-{piece.uid}")
        yield replace(found, where=f"{found.where}, room {piece.room}") if piece.room else found


def _tolls(seat: Seat, page: str) -> dict[str, Toll]:
    key = f"tolls {page}"
    if key not in seat.loaded:
        seat.loaded[key] = tolls(seat.campaign.pk, page)
    return dict(seat.loaded[key])
