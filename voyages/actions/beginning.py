from campaign.models import Campaign, Origin, RollTable
from campaign.play.context import EVERYONE, Play
from voyages.actions import weather
from voyages.actions.discovery import look_around
from voyages.actions.ships import build_ship
from voyages.models import Expedition, Map, Place, Vessel
from voyages.rules.chart import keyed_sites, shipped_chart
from voyages.rules.hexes import Hex
from voyages.rules.ships import FIRST_SHIP, shipped_vessels


def copy_map(campaign: Campaign) -> None:
    chart = shipped_chart(campaign.rules)
    copy = Map.objects.create(
        campaign=campaign,
        name=chart.name,
        left=chart.left,
        top=chart.top,
        terrain="\n".join(chart.rows),
        rivers=[(river.name, river.hexes) for river in chart.rivers],
        roads=chart.roads,
        credit=chart.credit,
        start_col=chart.start.col,
        start_row=chart.start.row,
    )
    Place.objects.bulk_create(
        Place(campaign=campaign, map=copy, name=s.name, kind=s.kind, col=s.hex.col, row=s.hex.row, rank=s.rank)
        for s in chart.sites
    )
    tables = {table.key: table for table in RollTable.objects.filter(campaign=campaign)}
    Place.objects.bulk_create(
        Place(campaign=campaign, map=copy, **{**site, "table": tables.get(site.get("table", "none"))})
        for site in keyed_sites(campaign.rules)
    )


def copy_vessels(campaign: Campaign) -> None:
    Vessel.objects.bulk_create(
        Vessel(campaign=campaign, origin=Origin.STAND_IN, **row) for row in shipped_vessels(campaign.rules)
    )


def launch(play: Play) -> None:
    vessel = Vessel.objects.get(campaign=play.campaign, name=FIRST_SHIP["vessel"])
    ship = build_ship(play, vessel, str(FIRST_SHIP["name"]), rowers=FIRST_SHIP["rowers"], food=None, water=None)
    expedition = Expedition(campaign=play.campaign, ship=ship, map=Map.objects.get(campaign=play.campaign))
    expedition.arrive(Hex(expedition.map.start_col, expedition.map.start_row))
    expedition.save()
    look_around(play, [expedition.position])
    play.tell(EVERYONE, "ship", f"{ship} has a hull of {ship.hp} HP.", routine=True)
    play.tell(
        EVERYONE, "voyage", f"The storm has blown itself out. {ship} lies in unknown waters.", at=expedition.position
    )
    weather.forecast(play)
