"""Storing what the generator invents. It is prep, so it needs the campaign's lock but no entry."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property

from campaign.actions.beginning import copy_tables
from campaign.live.counters import announce
from campaign.models import Campaign, Member
from campaign.models.pages import relink_some
from campaign.play.runner import locked
from voyages.models import HexNote, Invention, Map, Place
from voyages.models.inventions import WRITTEN, subject_of, world_of
from voyages.models.maps import in_any_of, redraw
from voyages.rules.hexes import Hex
from voyages.rules.stocking import towns, wilds
from voyages.rules.stocking.geography import Subject, is_unclaimed
from voyages.rules.stocking.keys import key_for, partners_of
from voyages.rules.stocking.lairs import every_lair, lair_of
from voyages.rules.stocking.parts import Parts, in_order, with_part
from voyages.rules.stocking.tables import stocking_tables
from voyages.rules.stocking.world import World


def stock_on_sight(member: Member, map: Map, named: Collection[Hex], wild: Collection[Hex]) -> bool:
    """For hexes that a referee is about to be shown: the `named` places of some, and whatever the `wild` ones hold.

    Says whether anything was invented. It nearly always has been before, so that is found out without the lock.
    """
    campaign = member.campaign
    if not (campaign.is_stocked and member.is_referee) or campaign.archived or not any(_due(map, named, wild)):
        return False
    with locked(member) as member, inventing(member.campaign, map) as inventor:
        places, hexes = _due(map, named, wild)
        for place in places:
            inventor.key(place)
        for hex in hexes:
            inventor.look_into(hex)
        announce(campaign.pk, ())
    return True


def _due(map: Map, named: Collection[Hex], wild: Collection[Hex]) -> tuple[list[Place], list[Hex]]:
    chart = map.chart
    named = [hex for hex in named if chart.obvious_at(hex)]
    wild = [hex for hex in wild if is_unclaimed(chart, hex)]
    if not (named or wild):
        return [], []
    done = Invention.objects.filter(in_any_of(wild), map=map, fills_the_hex=True) if wild else ()
    wild = sorted(set(wild) - {each.hex for each in done})
    bare = Place.objects.filter(in_any_of(named), map=map).exclude(WRITTEN) if named else Place.objects.none()
    places = list(bare.exclude(invention__is_done=True).order_by("col", "row", "name"))
    if not (places or wild):
        return [], []
    there = in_any_of([*named, *wild])
    noted = {note.hex for note in HexNote.objects.filter(there, map=map, secret=True).exclude(text="")}
    keyed = {place.hex for place in Place.objects.filter(there, map=map, invention=None)}
    return [place for place in places if place.hex not in noted], [hex for hex in wild if hex not in noted | keyed]


@contextmanager
def inventing(campaign: Campaign, map: Map) -> Iterator["Inventor"]:
    map.refresh_from_db(fields=["version"])
    inventor = Inventor(campaign, map)
    yield inventor
    inventor.finish()


class Inventor:
    """Writes sites without making them the referee's own, and keeps both sides of every tie alike."""

    def __init__(self, campaign: Campaign, map: Map) -> None:
        self.campaign, self.map = campaign, map
        self.changed: dict[str, Place] = {}
        self.added: list[Place] = []

    @cached_property
    def world(self) -> World:
        copy_tables(self.campaign, stocking_tables(self.campaign.rules))
        return world_of(self.campaign, self.map)

    def key(self, place: Place) -> None:
        """Give a site that is on the map its key, under whatever it has."""
        invention = self.invention_of(place)
        if not invention.is_done:
            self._fill(invention, subject_of(place, invention.sort))

    def look_into(self, hex: Hex) -> None:
        """Settle what a hex with no name holds. A neighbour's lair may lie in it too."""
        for teller, lair in every_lair(self.world).items():
            if lair.hex == hex and teller.key not in self.world.written:
                self.key(self.site_of(teller))
        if wilds.is_filled(self.campaign.seed, hex):
            self.add(wilds.found_in(self.world, hex), fills_the_hex=True)
        else:
            self._note(Subject("", hex, "", ""), fills_the_hex=True, is_done=True)

    def add(self, subject: Subject, parts: Parts | None = None, about: str = "", **facts: object) -> Place:
        """A new site. It is hidden, or its coming would show the players where the referee has been looking."""
        place = Place(campaign=self.campaign, map=self.map, name=subject.name, kind=subject.kind, rank=subject.rank)
        place.col, place.row = subject.hex
        place.about, place.hidden, place.own = about, True, False
        Place.objects.bulk_create([place])
        self.added.append(place)
        invention = self._note(subject, place=place, **facts)
        if parts is None:
            self._fill(invention, subject)
        else:
            invention.is_done = True
            self.write(invention, parts, list(parts))
        return place

    def invention_of(self, place: Place) -> Invention:
        known = Invention.objects.filter(place=place).select_related("place").first()
        if known:
            return known
        site = next(site for site in self.map.chart.sites_at(place.hex) if site.name == place.name)
        return self._note(self.world.geography.subject(site), place=place)

    def site_of(self, subject: Subject) -> Place:
        there = Place.objects.filter(in_any_of([subject.hex]), map=self.map, name=subject.name)
        return there.earliest("uid")

    def write(self, invention: Invention, parts: Parts, order: list[str] | None = None) -> None:
        """Put each paragraph in place of the one with its label. Any other words stay as they are."""
        invention.parts |= parts
        invention.save()
        if not (invention.is_done and invention.place_id):
            return
        place = Place.objects.get(pk=invention.place_id)
        if order:
            place.secret = "\n\n".join(filter(None, [place.secret, *(parts[label] for label in order)]))
        else:
            for label in in_order(parts):
                place.secret = with_part(place.secret, label, parts[label])
        Place.objects.filter(pk=place.pk).update(secret=place.secret, secret_version=place.secret_version + 1)
        self.changed[place.pk] = place

    def tie(self, one: Invention, other: Invention, draw: int = 0) -> None:
        for ours, theirs in ((one, other), (other, one)):
            here, there = ours.subject, theirs.subject
            label = ours.tie_with(theirs) or towns.tie_label(there)
            ours.ties[label], ours.draws[label] = theirs.place_id, draw
            self.write(ours, towns.tie(self.world, here, there, draw, label))

    def finish(self) -> None:
        if self.changed:
            relink_some(self.campaign.pk, list(self.changed.values()), self.added)
        if self.added:
            redraw(self.map.pk)
            self.map.refresh_from_db(fields=["version"])

    def _fill(self, invention: Invention, subject: Subject) -> None:
        for partner in partners_of(self.world, subject, invention.fills_the_hex):
            other = self.invention_of(self.site_of(partner))
            if not invention.tie_with(other):
                self.tie(invention, other)
        parts = key_for(self.world, subject, {}, rooms=invention.rooms) | invention.parts
        invention.is_done = True
        self.write(invention, parts, in_order(parts))
        lair = lair_of(self.world, subject)
        if lair and subject.key not in self.world.dug:
            self.add(lair, lies_by=invention.place_id)

    def _note(self, subject: Subject, **facts: object) -> Invention:
        col, row = subject.hex
        drawn_for = {"name": subject.name, "col": col, "row": row, "sort": subject.sort}
        return Invention.objects.create(campaign=self.campaign, map=self.map, **drawn_for, **facts)
