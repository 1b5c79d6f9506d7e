"""Who the company's rowers are. A ship only counts them, so the living are the first so many who have not gone."""

from itertools import count, islice

from django.db import models

from campaign.models import Campaign, PlayModel, PrepModel
from voyages.models.fleet import Fleet
from voyages.models.inventions import tables_of
from voyages.rules.stocking.rowers import Benches, Oarsman


class Rower(PrepModel):
    """A name and a line, stored so that an edit to the tables changes nobody. Without one, the seed gives them."""

    number = models.PositiveIntegerField()
    name = models.CharField(max_length=60)
    line = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("campaign", "number"), name="rowers_are_numbered"),)


class Parting(PlayModel):
    """A rower who has left the benches."""

    number = models.PositiveIntegerField()
    who = models.CharField(max_length=270)
    fate = models.CharField(max_length=120)
    day = models.PositiveIntegerField()


def rowers_in(fleet: Fleet) -> int:
    return sum(crew.rowers for crew in (*fleet.ships, fleet.party, fleet.wreck) if crew)


def has_named_rowers(campaign: Campaign) -> bool:
    """From when it is first stocked, though that is turned off later."""
    return campaign.is_stocked or (bool(campaign.stocking) and Rower.objects.filter(campaign=campaign).exists())


def living_rowers(campaign: Campaign, fleet: Fleet) -> list[Oarsman]:
    if not has_named_rowers(campaign):
        return []
    gone = set(Parting.objects.filter(campaign=campaign).values_list("number", flat=True))
    numbers = list(islice((number for number in count() if number not in gone), rowers_in(fleet)))
    rows = Rower.objects.filter(campaign=campaign).values_list("number", "name", "line")
    known = {row[0]: Oarsman(*row) for row in rows}
    if newcomers := [number for number in numbers if number not in known]:
        tables = tables_of(campaign, ["men", "women", "rowers"])
        benches = Benches(campaign.seed, *([row.result for row in table.rows] for table in tables.values()))
        known |= {number: benches.oarsman(number) for number in newcomers}
    return [known[number] for number in numbers]
