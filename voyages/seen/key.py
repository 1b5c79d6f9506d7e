"""The key beside the map: what is in the hex that was tapped, or else wherever the company has come to."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from campaign.models import Excerpt
from campaign.rules.finders import name_key
from campaign.rules.refusal import RefusalError
from campaign.seen.pages import excerpts
from campaign.seen.seat import Seat
from characters.seen import notebook
from voyages.models import Expedition, HexNote
from voyages.models.maps import in_any_of
from voyages.rules import discovery
from voyages.rules.chart import TOWNS, Chart
from voyages.rules.finders import spellings
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Hex
from voyages.rules.numbering import numbers_of
from voyages.rules.stocking.geography import is_ground
from voyages.rules.stocking.settlements import islands_off
from voyages.seen.sites import SeenSite, sites_among
from voyages.seen.voyage import voyage

LONGEST_NAME = 80


@dataclass(frozen=True)
class KeyedHex:
    number: str
    terrain: str  # blank if this seat has not seen it
    sites: list[SeenSite]
    note: HexNote
    secret_note: HexNote | None
    excerpts: Sequence[Excerpt]
    people: list[notebook.Page]
    ashore: bool  # whether it is the party that would go there
    underfoot: bool  # the party is in it
    map: str = ""
    in_the_book: Sequence[str] = ()  # its numbers, for the referee
    is_ground: bool = False
    is_stocked: bool = False  # for the referee, to whom even an empty hex then offers something

    @property
    def is_worth_opening(self) -> bool:
        sites = any(site.is_of_note for site in self.sites)
        notes = self.note.text or (self.secret_note and self.secret_note.text) or self.excerpts
        return bool(sites or notes or self.people or (self.underfoot and (self.sites or self.is_stocked)))


@dataclass(frozen=True)
class Key:
    hexes: list[KeyedHex]
    tapped: bool
    standing: str  # where the company is. A tap holds only until it moves, so that arriving opens the new place


def for_here(seat: Seat, tapped: str, since: str) -> Key | None:
    """Where the party is, while there is one, and else where the ship is."""
    now = voyage(seat)
    return see_key(seat, now.chart, now.party.at if now.party else now.at, bool(now.party), tapped, since)


def see_key(seat: Seat, chart: Chart | None, at: Hex | None, ashore: bool, tapped: str, since: str) -> Key | None:
    """`chart` and `at` are the seat's own. `since` is where the company stood when the hex was `tapped`."""
    if not (chart and at):
        return None
    if hex := hex_tapped(chart, at, tapped, since):
        return Key(_keyed(seat, chart, [hex], at, ashore), True, str(at))
    near = sorted(hexes_at_hand(chart, at, ashore), key=Expedition.of(seat.campaign).way_off)
    hexes = _keyed(seat, chart, near, at, ashore)
    return Key([each for each in hexes if each.is_worth_opening], False, str(at))


def hex_tapped(chart: Chart, at: Hex, tapped: str, since: str) -> Hex | None:
    if tapped and since == str(at):
        with suppress(RefusalError):
            return locate(discovery.hopeful(chart), tapped[:LONGEST_NAME])[0]
    return None


def hexes_at_hand(chart: Chart, at: Hex, ashore: bool) -> list[Hex]:
    near = {at} if ashore else discovery.visited(chart, [at], at) | islands_off(chart, at)

    def order(hex: Hex) -> tuple[object, ...]:
        sites = chart.obvious_at(hex)
        return hex != at, not any(site.kind in TOWNS for site in sites), not sites, hex

    return sorted(near, key=order)


def _keyed(seat: Seat, chart: Chart, hexes: list[Hex], at: Hex, ashore: bool) -> list[KeyedHex]:
    """In the same few queries however many they are."""
    expedition = Expedition.of(seat.campaign)
    charted = [hex for hex in hexes if hex in chart]
    sites = sites_among(seat, expedition.map, [hex for hex in charted if chart.sites_at(hex)])
    written = HexNote.objects.filter(in_any_of(charted), map=expedition.map_id) if charted else ()
    notes = {(note.hex, note.secret): note for note in written}
    names = {hex: spellings(hex, chart.numberings) for hex in charted}
    for hex, there in sites.items():
        names[hex] += [name for site in there for name in site.names]
    people = notebook.pages(seat, [name for each in names.values() for name in each])

    def keyed(hex: Hex) -> KeyedHex:
        secret, keys = notes.get((hex, True)), set(map(name_key, names.get(hex, ())))
        return KeyedHex(
            number=str(hex),
            terrain=chart.terrain(hex) or "",
            sites=sites.get(hex, []),
            note=notes.get((hex, False)) or HexNote(uid=""),
            secret_note=(secret or HexNote(uid="")) if seat.is_referee else None,
            excerpts=excerpts(seat, secret.uid) if secret else (),
            people=[each for each in people if name_key(each.place or each.name) in keys],
            ashore=ashore,
            underfoot=ashore and hex == at,
            in_the_book=numbers_of(chart.numberings, hex) if seat.is_referee else (),
            is_ground=is_ground(chart, hex),
            is_stocked=seat.is_referee and seat.campaign.is_stocked,
        )

    return [keyed(hex) for hex in hexes]
