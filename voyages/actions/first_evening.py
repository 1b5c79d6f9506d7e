"""Laying a new campaign's first adventure on its map."""

from campaign.play.context import EVERYONE, Play
from voyages.actions.afloat import fleet_of
from voyages.actions.discovery import record
from voyages.actions.inventing import inventing
from voyages.models import Invention
from voyages.models.inventions import bare_world
from voyages.models.knowledge import stored
from voyages.rules.routes import anchorages
from voyages.rules.stocking.first_evening import DAYS, EVENING, first_evening


def sight_land(play: Play) -> None:
    if play.game.awaited or not play.campaign.is_stocked:
        return
    expedition = fleet_of(play).expedition
    world = bare_world(play.campaign, expedition.map, ["men", "women"])
    evening = first_evening(world, play.campaign.rules, expedition.position)
    if not evening:
        return
    with inventing(play.campaign, expedition.map) as inventor:
        site = inventor.add(evening.site, evening.key, evening.about, fills_the_hex=True)
    if expedition.position in anchorages(expedition.chart, site.hex):
        expedition.reached = list(site.hex)
        expedition.save()
    hexes = stored(each.subject.hex for each in evening.sightings)
    record(play, seen=hexes, features=hexes, found=[[*site.hex, site.name, site.uid]])
    for sighting in evening.sightings:
        play.tell(EVERYONE, "discovery", sighting.words, at=sighting.subject.hex)


def has_land_in_sight(play: Play) -> bool:
    """From where the campaign opened, which is farther out than land can usually be seen."""
    expedition = fleet_of(play).expedition
    is_at_the_start = expedition.position == expedition.chart.start and play.game.day <= DAYS
    return is_at_the_start and Invention.objects.filter(map=expedition.map_id, sort=EVENING).exists()
