"""Where a campaign from paper has got to on the map, from its referee's words."""

import re
from itertools import pairwise

from campaign.rules.refusal import RefusalError
from characters.rules.veterans import parts_of
from voyages.rules.chart import Chart
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Hex
from voyages.rules.routes import anchorages

MOST_PLACES = 60


def berth_at(chart: Chart, place: str) -> Hex:
    hex, name = locate(chart, re.sub("(?i)^(?:off|at|near) ", "", place))
    waters = anchorages(chart, hex)
    if not waters:
        raise RefusalError(f"No sea reaches {name}. Say where the ship lies, and then go ashore.")
    return min(waters, key=lambda near: (hex.distance(near), near))


def waters_known(chart: Chart, typed: str, radius: int) -> set[Hex]:
    """Around each place that is listed, and all the way between any two with "to" between them."""
    parts = parts_of(typed)
    if [part.lower() for part in parts] in (["all"], ["everywhere"]):
        return set(chart.hexes())
    ways = [re.split("(?i) (?:to|[-–—]) ", re.sub("(?i)^from ", "", part)) for part in parts]
    if sum(map(len, ways)) > MOST_PLACES:
        raise RefusalError(f"List at most {MOST_PLACES} places. More can be revealed from the map.")
    centres = set[Hex]()
    for way in ways:
        stops = [locate(chart, name)[0] for name in way]
        centres.update(stops, *(start.line_to(end) for start, end in pairwise(stops)))
    for _ in range(radius):
        centres |= {near for hex in centres for near in hex.neighbours() if near in chart}
    return centres & chart.area
