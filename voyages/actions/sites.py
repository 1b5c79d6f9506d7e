"""The referee's keyed sites, and finding the hidden ones."""

from django.db.models import Q

from campaign.actions.pages import label, label_fields
from campaign.forms.fields import Choice, Flag, Row, Text, Words
from campaign.models import RollTable
from campaign.models.pages import LONGEST_TEXT
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.deeds import Deed
from campaign.rules.refusal import RefusalError
from characters.models import Acquaintance
from voyages.actions.afloat import fleet_of
from voyages.actions.discovery import record
from voyages.models import Discovery
from voyages.models.knowledge import site_found
from voyages.models.maps import Map, Place, redraw
from voyages.rules.chart import KINDS, TOWNS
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
    about=Text("What anyone sees", LONGEST_TEXT, required=False),
    secret=Text("For you alone", LONGEST_TEXT, required=False),
    map=Row(Map, "Map", required=False),
)
def key_site(play: Play, place: str, name: str, hidden: bool, map: Map | None = None, **facts: str) -> None:
    """In a hex whose features the players know, one that is not hidden appears on their map."""
    map = map or fleet_of(play).expedition.map
    hex = _free_hex(map, place, name)
    site = Place(campaign=play.campaign, map_id=map.pk, name=name, col=hex.col, row=hex.row, hidden=hidden, **facts)
    if site.kind in TOWNS:  # a hex is known by its town, and not by the tomb beside it
        site.rank = 2
    site.save()
    redraw(map.pk)
    play.tell_of_prep(f"{name} was added to the map.", site.is_known())


@action(
    "Change a site",
    REFEREES,
    undoable=False,
    site=Row(Place, "Site"),
    name=Words("Name"),
    kind=Choice("Kind", KINDS),
    place=Words("Hex"),
    hidden=Flag("Hidden"),
    table=Row(RollTable, "Its own encounters", required=False),
    **label_fields(),
)
def change_site(
    play: Play,
    site: Place,
    name: str,
    kind: str,
    place: str,
    hidden: bool,
    table: RollTable | None,
    **labels: str | None,
) -> None:
    was_known, old_name = site.is_known(), site.name
    site.col, site.row = _free_hex(site.map, place, name, but=site)
    site.name = name
    site.kind = kind
    site.hidden = hidden
    site.table = table
    label(site, **labels)
    site.save()
    redraw(site.map_id)
    site.map.refresh_from_db(fields=["version"])
    _refile(play, old_name, name)
    play.tell_of_prep(f"{site} is in hex {site.hex}.", was_known or site.is_known())


def _refile(play: Play, old_name: str, name: str) -> None:
    """Those who were at a site are at it under its new name, unless another site still has the old one."""
    if not Place.objects.filter(campaign=play.campaign, name=old_name).exists():
        for noted in Acquaintance.objects.filter(campaign=play.campaign, place=old_name):
            noted.place = name
            if noted.place_told == Acquaintance.WITH_THE_PAGE:  # the new name may be a secret
                noted.place_told = Acquaintance.WITH_THE_PLACE
            noted.save()


def _free_hex(map: Map, place: str, name: str, but: Place | None = None) -> Hex:
    hex = locate(map.chart, place)[0]
    is_its_own = but and (but.hex, but.name) == (hex, name)
    if not is_its_own and any(site.name == name for site in map.chart.sites_at(hex)):
        raise RefusalError(f"Hex {hex} already has a site called {name}.")
    return hex


@action("Reveal a hidden site", REFEREES, site=Row(Place, "Site", Q(hidden=True)))
def reveal_site(play: Play, site: Place) -> None:
    if site.map_id != fleet_of(play).expedition.map_id:
        raise RefusalError(f"{site} is on {site.map}, and the company is not.")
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
    did = Deed("discovered", whom=site.name, what=site.about)
    play.tell(EVERYONE, "discovery", text, topic="sites", at=None if astray else site.hex, retractable=True, did=did)
