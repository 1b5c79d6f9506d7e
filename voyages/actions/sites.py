"""The referee's keyed sites, and finding the hidden ones."""

from django.db.models import Q

from campaign.forms.fields import Choice, Flag, Row, Text, Words
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from voyages.actions.afloat import fleet_of
from voyages.actions.discovery import record
from voyages.models import Discovery
from voyages.models.knowledge import site_found
from voyages.models.maps import Place, redraw
from voyages.rules.chart import KINDS
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Hex


@action(
    "Key a site",
    REFEREES,
    undoable=False,
    place=Words("Hex"),
    name=Words("Name"),
    kind=Choice("Kind", KINDS),
    hidden=Flag("Hidden"),
    secret=Text("For the referee alone", 4000, required=False),
)
def key_site(play: Play, place: str, name: str, hidden: bool, **facts: str) -> None:
    """In a hex whose features the players know, one that is not hidden appears on their map."""
    expedition = fleet_of(play).expedition
    hex = locate(expedition.chart, place)[0]
    if any(site.name == name for site in expedition.chart.sites_at(hex)):
        raise RefusalError(f"Hex {hex} already has a site called {name}.")
    shown = not hidden and expedition.known.obvious_at(hex)
    Place.objects.create(
        campaign=play.campaign, map_id=expedition.map_id, name=name, col=hex.col, row=hex.row, hidden=hidden, **facts
    )
    redraw(expedition.map_id)
    play.tell_of_prep(f"{name} was added to the map.", bool(shown))


@action("Reveal a hidden site", REFEREES, site=Row(Place, "Site", Q(hidden=True)))
def reveal_site(play: Play, site: Place) -> None:
    if site not in unfound(play, site.hex):
        raise RefusalError(f"{site} has been found already.")
    find(play, site)


def unfound(play: Play, hex: Hex) -> list[Place]:
    expedition = fleet_of(play).expedition
    finds = Discovery.objects.filter(map=expedition.map_id, astray=True).values_list("found", flat=True)
    known = {(hex, site.name) for site in expedition.known.sites_at(hex)}
    known.update(site_found(expedition.map_id, find) for each in finds for find in each)
    hidden = Place.objects.filter(map=expedition.map_id, col=hex.col, row=hex.row, hidden=True)
    return sorted((place for place in hidden if (hex, place.name) not in known), key=str)


def find(play: Play, site: Place) -> None:
    """Found by a company that is lost, it is charted along with their true course."""
    astray = fleet_of(play).expedition.traveller(overland=True).lost
    record(play, seen=[list(site.hex)], found=[[*site.hex, site.name, site.uid]], astray=astray)
    text = f"The company found {site}. {site.about}".strip()
    play.tell(EVERYONE, "discovery", text, topic="sites", at=None if astray else site.hex, retractable=True)
