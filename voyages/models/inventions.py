"""What Naus has invented for a map. The words themselves stand in each site's secret, where they can be edited."""

from collections.abc import Collection
from functools import cache

from django.db import models
from django.db.models import Q

from campaign.models import Campaign, PrepModel, RollTable, TableRow
from campaign.models.base import UID_LENGTH
from campaign.rules.tables import ON_DEMAND, Row, Table, read_traits
from campaign.rules.words import folded
from characters.models import Means, Price
from voyages.models.knowledge import HexNote
from voyages.models.maps import Map, Place
from voyages.rules.hexes import Hex
from voyages.rules.stocking.first_evening import EVENING
from voyages.rules.stocking.geography import Subject
from voyages.rules.stocking.parts import TROUBLE, parts_in
from voyages.rules.stocking.tables import shipped_lore, stocking_tables
from voyages.rules.stocking.world import World

# Sites that Naus must leave alone, since their words or their very being are someone's own.
UNSTOCKED = Q(invention=None) | Q(invention__is_done=False)
WRITTEN = UNSTOCKED & (Q(own=True) | ~Q(secret="") | ~Q(about=""))


class Invention(PrepModel):
    """It outlasts its site, so that what the referee has deleted does not come back."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="+")
    place = models.OneToOneField(Place, models.SET_NULL, null=True, related_name="invention")
    # What it was drawn for. With no name, a hex that turned out to be empty.
    name = models.CharField(max_length=80, blank=True)
    col = models.IntegerField()
    row = models.IntegerField()
    sort = models.CharField(max_length=10, blank=True)
    fills_the_hex = models.BooleanField(default=False)  # it is what a hex with no named place turned out to hold
    lies_by = models.CharField(max_length=UID_LENGTH, blank=True)  # for a lair, the id of the site that tells of it
    rooms = models.PositiveSmallIntegerField(default=0)  # if the referee said how many
    is_done = models.BooleanField(default=False)  # until then it holds only its sides of other places' ties
    parts = models.JSONField(default=dict)  # each paragraph as it was invented, by its label. Blank if it was cleared
    draws = models.JSONField(default=dict)  # how often each has been rolled again
    ties = models.JSONField(default=dict)  # by label, the id of the site on the other side

    @property
    def hex(self) -> Hex:
        return Hex(self.col, self.row)

    @property
    def subject(self) -> Subject:
        """Its site as that is now called, and where it now is."""
        return subject_of(self.place, self.sort) if self.place else self.first_subject

    @property
    def first_subject(self) -> Subject:
        return Subject(self.name, self.hex, self.sort, self.place.kind if self.place else "")

    @property
    def is_the_referees(self) -> bool:
        """Whether its site has since been written, or cleared, so that nothing invented belongs there."""
        if not self.place:
            return True
        if not self.is_done:
            return bool(self.place.own or self.place.secret or self.place.about)
        return not parts_in(self.place.secret).keys() & self.parts.keys()

    def standing(self, label: str) -> str:
        """A paragraph, if it is still as it was invented."""
        words: str = self.parts.get(label, "")
        return words if self.place and words in self.place.secret else ""

    def tie_with(self, other: "Invention") -> str:
        """Its label, or blank if they have none."""
        return next((label for label, site in self.ties.items() if site == other.place_id), "")


def subject_of(place: Place, sort: str) -> Subject:
    return Subject(place.name, place.hex, sort, place.kind, place.rank)


def world_of(campaign: Campaign, map: Map) -> World:
    """All that stocking reads, as it stands."""
    world = bare_world(campaign, map, [key.removeprefix(ON_DEMAND) for key in stocking_tables(campaign.rules)])
    world.means = sorted(Means.objects.filter(campaign=campaign).values_list("name", "spell__name", "recipe"))
    notes = HexNote.objects.filter(map=map, secret=True).exclude(text="").values_list("col", "row")
    noted = {Hex(col, row) for col, row in notes}
    done = list(Invention.objects.filter(map=map, is_done=True).exclude(name="").select_related("place"))
    world.written = _written(map, noted) | {each.subject.key for each in done if each.is_the_referees}
    world.kept_clear = noted | {each.hex for each in done if each.sort == EVENING}
    world.troubles = {each.subject.key: each.standing(TROUBLE).partition("** ")[2] for each in done}
    tellers = {each.place_id: each.subject.key for each in done}
    world.dug = {
        tellers[each.lies_by]: each.subject if each.place else None for each in done if each.lies_by in tellers
    }

    @cache
    def find_table(name: str) -> Table | None:
        stored = (each for each in RollTable.objects.filter(campaign=campaign) if folded(each.name) == folded(name))
        return next((each.as_table() for each in stored), None)

    world.find_table = find_table
    return world


def bare_world(campaign: Campaign, map: Map, tables: Collection[str]) -> World:
    """With only these tables, for a question that needs no more."""
    prices = list(Price.objects.filter(campaign=campaign).values_list("key", "name"))
    goods = {key: name for key, name in prices if key} | {name: name for _, name in prices}
    return World(map.chart, campaign.seed, tables_of(campaign, tables), shipped_lore(campaign.rules), goods)


def tables_of(campaign: Campaign, keys: Collection[str]) -> dict[str, Table]:
    """The campaign's own copies; or until it has them, those that were shipped."""
    shipped = stocking_tables(campaign.rules)
    stored = TableRow.objects.filter(table__campaign=campaign, table__key__in=[ON_DEMAND + key for key in keys])
    rows: dict[str, list[Row]] = {}
    for key, low, high, result, traits in stored.values_list("table__key", "low", "high", "result", "traits"):
        rows.setdefault(key, []).append(Row(low, high, " ".join(result.split()), read_traits(traits)))
    return {
        key: Table(key, "", tuple(rows.get(ON_DEMAND + key) or shipped[ON_DEMAND + key].table.rows)) for key in keys
    }


def _written(map: Map, noted: set[Hex]) -> set[str]:
    """The keys of the sites that were the referee's before Naus came to them, and of those in a hex that is."""
    places = Place.objects.filter(map=map).only("name", "col", "row", "kind", "rank")
    beside_a_note = (place for place in places.filter(UNSTOCKED) if place.hex in noted) if noted else ()
    return {subject_of(place, "").key for place in (*places.filter(WRITTEN), *beside_a_note)}
