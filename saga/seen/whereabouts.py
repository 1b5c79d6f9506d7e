"""Where the lines of the story happened, for those that were told while the company was lost.

Such a line is followed by one for the referee, which has the true hex. Neither is ever rewritten, so undoing the
reveal hides the truth again.
"""

from bisect import bisect_left
from collections.abc import Sequence

from campaign.models import Audience, Entry, Line
from campaign.seen.seat import Seat
from voyages.rules.hexes import Hex
from voyages.seen.history import SeenLeg

STANDING_STILL = ("cave", "town")  # kinds of line that only repeat where the party believes it is


def hex_of(line: Line) -> Hex | None:
    return None if line.col is None or line.row is None else Hex(line.col, line.row)


def follow(seat: Seat, lines: Sequence[Line], legs: Sequence[SeenLeg], start: Hex | None) -> list[Hex | None]:
    """The hex of each of these public lines, as well as this seat knows it. None if it has no idea."""
    corrected = _corrections(seat, lines, legs)
    at, reckoned, hexes = start, None, []
    for line in lines:
        said = hex_of(line)
        if line.pk in corrected:
            at, reckoned = corrected[line.pk], said
        elif said and not (said == reckoned and line.kind in STANDING_STILL):
            at = said
        hexes.append(at)
    return hexes


def _corrections(seat: Seat, lines: Sequence[Line], legs: Sequence[SeenLeg]) -> dict[int, Hex | None]:
    """By the id of the public line: the true hex once it is revealed, and until then the company's reckoning."""
    if not lines:
        return {}
    standing = Line.objects.filter(campaign=seat.campaign, day__range=(lines[0].day, lines[-1].day))
    truths = list(standing.filter(audience=Audience.REFEREE, col__isnull=False, entry__undone_by=None))
    if not truths:
        return {}
    reveal = Entry.objects.filter(campaign=seat.campaign, action="reveal-true-course", undone_by=None).last()
    reckonings = {(leg.day, leg.overland): leg.track[-1] for leg in legs}
    in_order = sorted(lines, key=lambda line: line.pk)
    corrected = {}
    for truth in truths:
        told = in_order[bisect_left(in_order, truth.pk, key=lambda line: line.pk) - 1]
        if (told.entry_id, told.day) != (truth.entry_id, truth.day) or told.pk > truth.pk:
            continue
        if seat.is_referee or (reveal and reveal.pk > truth.entry_id):
            corrected[told.pk] = hex_of(truth)
        elif not hex_of(told) and told.kind != "landfall":  # a landing is wherever the ship was thought to be
            corrected[told.pk] = reckonings.get((truth.day, told.kind == "land"))
    return corrected
