"""The settlement that the company is at: its market, and what it remembers of them."""

from django.db import models

from campaign.models import Campaign, PlayModel
from campaign.models.base import UID_LENGTH
from campaign.rules.refusal import RefusalError
from characters.models import Character
from characters.rules.markets import Market, read_trade, sizes
from characters.rules.rulesets import HERO_RULES
from combat.models import Fight
from voyages.models.fleet import Fleet
from voyages.models.inventions import Invention, bare_world, subject_of
from voyages.models.maps import Place, in_any_of
from voyages.rules.chart import Site
from voyages.rules.discovery import within
from voyages.rules.stocking.geography import Geography
from voyages.rules.stocking.settlements import is_settled, islands_off, nearest_first, size_of
from voyages.rules.stocking.tables import ruled_in
from voyages.rules.stocking.towns import wares


class Remembrance(PlayModel):
    """Something that the company did, which a settlement holds for or against it."""

    site = models.CharField(max_length=UID_LENGTH)
    deed = models.CharField(max_length=10)  # one of `renown.DEEDS`
    words = models.CharField(max_length=200)
    day = models.PositiveIntegerField()


def geography_of(campaign: Campaign, fleet: Fleet) -> Geography:
    return Geography(fleet.expedition.chart, campaign.seed, ruled_in(campaign.rules))


def settlement_at_hand(campaign: Campaign, fleet: Fleet, ashore: bool) -> Site | None:
    return next(iter(settlements_at_hand(campaign, fleet, ashore)), None)


def settlements_at_hand(campaign: Campaign, fleet: Fleet, ashore: bool) -> list[Site]:
    """Those that the players know of: in the party's hex, or on a shore that the ship is off. The lost know of none."""
    expedition, party = fleet.expedition, fleet.party if ashore else None
    traveller = party or expedition
    if traveller.lost:
        return []
    known, geography = expedition.known, geography_of(campaign, fleet)
    at = traveller.position
    hexes = [at] if party else [*within(at, 1), *islands_off(expedition.chart, at)]
    return nearest_first([site for hex in hexes for site in known.sites_at(hex) if is_settled(geography, site)], at)


def place_of(fleet: Fleet, site: Site) -> Place:
    return Place.objects.filter(in_any_of([site.hex]), map=fleet.expedition.map_id, name=site.name).earliest("uid")


def market_at_hand(campaign: Campaign, hero: Character, name: str) -> Market:
    """The one of this name, or with none the nearest."""
    fleet = Fleet.of(campaign)
    party = fleet.party if hero.ashore else None
    if party and party.delve:
        raise RefusalError(f"{hero} is in {party.delve}, where nothing is for sale.")
    if Fight.objects.filter(campaign=campaign, state=Fight.State.FIGHTING).exists():
        raise RefusalError("Nobody trades while a fight is on.")
    sites = settlements_at_hand(campaign, fleet, hero.ashore)
    if not sites:
        raise RefusalError(f"{hero} is at no settlement, so there is nobody to trade with.")
    site = next((each for each in sites if name in ("", each.name)), None)
    if not site:
        raise RefusalError(f"{hero} is not at {name}.")
    place, size = place_of(fleet, site), size_of(site)
    limits = sizes(campaign.rules, HERO_RULES[campaign.rules].coinage)[size]
    plenty, want = read_trade(place.secret) or _trade_unwritten(campaign, fleet, place, site)
    has_the_ship, others = not party or fleet.party_is_near, [each.name for each in sites if each != site]
    return Market(site.name, place.uid, size, limits, plenty, want, has_the_ship, others)


def _trade_unwritten(campaign: Campaign, fleet: Fleet, place: Place, site: Site) -> tuple[list[str], list[str]]:
    """What its key will say, so that the players cannot tell whether the referee has opened it."""
    if not campaign.is_stocked or Invention.objects.filter(place=place, is_done=True).exists():
        return [], []
    world = bare_world(campaign, fleet.expedition.map, ["wares"])
    return wares(world, subject_of(place, world.geography.subject(site).sort))
