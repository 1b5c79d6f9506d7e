"""The stretch of map that goes with one evening's recap."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from campaign.models import GameSession
from campaign.seen import chronicle
from campaign.seen.seat import Seat
from saga.seen import replay
from voyages.models import Expedition, Map
from voyages.models.knowledge import lifting
from voyages.seen import history, maps

TRAVEL = ("voyage", "landfall", "land")  # kinds of line


@dataclass(frozen=True)
class Stretch:
    first: int
    last: int
    pins: list[replay.Pin]
    map: maps.SeenMap


def of_session(seat: Seat, session: GameSession, kept: Collection[str] = ()) -> Stretch | None:
    """As the whole table knows it. None while it has no map, or if nothing happened."""
    public, expedition = seat.public, Expedition.of(seat.campaign)
    lines = list(chronicle.highlights(public).filter(entry__session=session.uid)[: replay.MOST_LINES])
    if expedition.mapless or not lines:
        return None
    days_on = Counter(expedition.map_on(day) for day in sorted({line.day for line in lines}, reverse=True))
    [(map_id, _)] = days_on.most_common(1)
    lines = [line for line in lines if expedition.map_on(line.day) == map_id]
    first, last = min(line.day for line in lines), max(line.day for line in lines)
    # The day on which an evening ends may be sailed in the next.
    travelled = {line.day for line in lines if line.kind in TRAVEL and line.topic in ("sailing", "overland", "lost")}
    legs = [leg for leg in history.legs(public, first, last) if leg.day in travelled]
    days = [replay.Day(day, [leg for leg in legs if leg.day == day]) for day in sorted(travelled)]
    start = legs[0].track[0] if legs else replay.last_placed(public, last + 1) or expedition.believed
    chart, _ = lifting(map_id, Map.objects.get(campaign=seat.campaign, pk=map_id).chart, first, last)
    pins = replay.pin_down(public, lines, legs, start, last)
    return Stretch(first, last, pins, replay.draw_days(chart, {}, days, start, kept))
