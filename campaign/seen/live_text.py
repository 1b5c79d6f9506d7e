"""What live text may find for a seat. A player's finders are given only names that the player knows."""

from campaign import registry
from campaign.rules.finders import find_chances, find_dice
from campaign.rules.spans import Finder, Span, spans_in
from campaign.rules.spots import Mark
from campaign.seen.seat import Seat


def can_tap(seat: Seat) -> bool:
    return seat.is_referee and not seat.campaign.archived


def finders_for(seat: Seat) -> list[Finder]:
    if "taps" not in seat.loaded:
        seat.loaded["taps"] = _tap_finders(seat) if can_tap(seat) else []
    return [*seat.loaded["taps"], *link_finders_for(seat)]


def link_finders_for(seat: Seat) -> list[Finder]:
    """A share link has none, since it opens no page that a name could lead to."""
    if seat.token:
        return []
    if "links" not in seat.loaded:
        seat.loaded["links"] = [finder for offer in registry.link_finders for finder in offer(seat)]
    return list(seat.loaded["links"])


def tapped(seat: Seat, card: str, words: str) -> list[Span]:
    """The spans for this card in the words that were tapped, found afresh."""
    if card == "unwritten":
        return [Span(0, len(words), card, words)] if words else []
    return [span for span in spans_in(words, _tap_finders(seat)) if span.card == card]


def marks_on(seat: Seat, page: str) -> dict[str, Mark]:
    """For a referee: what has become of each spot in a page's texts."""
    key = f"marks {page}"
    if key not in seat.loaded:
        seat.loaded[key] = {spot: mark for read in registry.spot_marks for spot, mark in read(seat, page).items()}
    marks: dict[str, Mark] = seat.loaded[key]
    return marks


def _tap_finders(seat: Seat) -> list[Finder]:
    return [find_dice, find_chances, *(finder for offer in registry.tap_finders for finder in offer(seat))]
