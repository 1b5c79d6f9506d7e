"""Finding a hex from what someone typed."""

import re
from difflib import get_close_matches

from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded, listed
from voyages.rules.chart import Chart
from voyages.rules.hexes import Hex
from voyages.rules.numbering import meant, read_number

_NUMBER = re.compile(r"(?:hex\s*)?(?:(-?[0-9]{2})(-?[0-9]{2})|(-?[0-9]{1,4})\s*[.,\s]\s*(-?[0-9]{1,4}))")


def locate(chart: Chart, text: str) -> tuple[Hex, str]:
    """The hex and the name of a place, or of a hex number such as `0412`, `100.042` or a book's `04.12`."""
    wanted = folded(text)
    if hex := _numbered(chart, wanted):
        if hex not in chart:
            raise RefusalError(f"Hex {hex} is off the map.")
        return hex, next((site.name for site in chart.obvious_at(hex)), f"hex {hex}")
    sites = {folded(site.name): site for site in sorted(chart.sites, key=lambda site: -site.rank)}
    begun = [name for name in sites if name.startswith(wanted)]
    if wanted in sites or len(begun) == 1:
        site = sites.get(wanted) or sites[begun[0]]
        return site.hex, site.name
    near = [sites[name].name for name in begun[:5] or get_close_matches(wanted, sites)]
    raise RefusalError(f"There is no place called “{text}” on the map." + f" Is it {listed(near, 'or')}?" * bool(near))


def read_hex(text: str) -> Hex | None:
    """A number as Naus writes it, whatever a book may mean by it."""
    found = _NUMBER.fullmatch(text)
    return Hex(*(int(part) for part in found.groups() if part)) if found else None


def _numbered(chart: Chart, wanted: str) -> Hex | None:
    if number := read_hex(wanted):
        is_the_books = re.search(r"(?<![0-9])[0-9]{1,2}\.[0-9]{1,2}$", wanted)
        return meant(chart.numberings, number, lettered=False) if is_the_books else number
    lettered = read_number(wanted)
    return lettered and meant(chart.numberings, lettered, lettered=True)
