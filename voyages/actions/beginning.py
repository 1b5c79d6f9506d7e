from campaign.models import Campaign, Origin, RollTable
from campaign.models.pages import relink
from campaign.play.context import EVERYONE, Play
from campaign.registry import Founding
from voyages.actions import weather
from voyages.actions.discovery import look_around
from voyages.actions.ships import build_ship
from voyages.models import Expedition, Map, Place, Ship, Vessel
from voyages.models.maps import store_chart
from voyages.rules import north
from voyages.rules.chart import keyed_sites, shipped_chart
from voyages.rules.hexes import Hex
from voyages.rules.rulesets import VOYAGE_RULES
from voyages.rules.ships import shipped_vessels


def copy_first_map(founding: Founding) -> None:
    copy_map(founding.campaign, founding.map or VOYAGE_RULES[founding.campaign.rules].map, founding.seed)


def copy_map(campaign: Campaign, key: str, seed: int) -> Map:
    copy = store_chart(campaign, north.generate(seed) if key == "north" else shipped_chart(key), own=False)
    tables = {table.key: table for table in RollTable.objects.filter(campaign=campaign)}
    Place.objects.bulk_create(
        Place(campaign=campaign, map=copy, own=False, **{**site, "table": tables.get(site.get("table", "none"))})
        for site in (keyed_sites(key) if key == campaign.rules else ())  # they are written for one game on its own map
    )
    relink(campaign.pk)
    return copy


def copy_vessels(founding: Founding) -> None:
    campaign = founding.campaign
    Vessel.objects.bulk_create(
        Vessel(campaign=campaign, names=[row["name"]], **{"origin": Origin.STAND_IN, **row})
        for row in shipped_vessels(campaign.rules)
    )


def launch(play: Play) -> None:
    rules = VOYAGE_RULES[play.campaign.rules]
    first = rules.first_ship
    vessel = Vessel.objects.get(campaign=play.campaign, name=first.vessel)
    crew = {"rowers": first.rowers, "marines": first.marines, "food": None, "water": None}
    # For a campaign that is already being played, she only stands in until the referee describes the real one.
    hull = max(vessel.hd, vessel.least_hull) if play.game.awaited else 0
    ship = build_ship(play, vessel, first.name, Ship.State.OURS, hull, **crew)
    expedition = Expedition(campaign=play.campaign, ship=ship, map=Map.objects.get(campaign=play.campaign))
    expedition.arrive(Hex(expedition.map.start_col, expedition.map.start_row))
    expedition.save()
    if play.game.awaited:
        weather.stand_in(play)
        return
    look_around(play, [expedition.position])
    play.tell(EVERYONE, "ship", f"{ship} has a hull of {ship.hp} HP.", routine=True)
    play.tell(EVERYONE, "voyage", rules.opening.format(ship=ship), at=expedition.position)
    weather.forecast(play)
