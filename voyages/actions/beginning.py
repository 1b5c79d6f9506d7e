import tomllib

from campaign.models import Campaign
from campaign.play.context import EVERYONE, Play
from campaign.rules.tables import read_data
from characters.models import Holder
from voyages.actions import weather
from voyages.actions.ship import hold_of
from voyages.models import Expedition, Map, Place, Ship
from voyages.rules.chart import shipped_chart
from voyages.rules.hexes import Hex


def copy_map(campaign: Campaign) -> None:
    chart = shipped_chart(campaign.rules)
    copy = Map.objects.create(
        campaign=campaign,
        name=chart.name,
        left=chart.left,
        top=chart.top,
        terrain="\n".join(chart.rows),
        rivers=[(river.name, river.hexes) for river in chart.rivers],
        credit=chart.credit,
        start_col=chart.start.col,
        start_row=chart.start.row,
    )
    Place.objects.bulk_create(
        Place(campaign=campaign, map=copy, name=s.name, kind=s.kind, col=s.hex.col, row=s.hex.row, rank=s.rank)
        for s in chart.sites
    )


def launch(play: Play) -> None:
    first = tomllib.loads(read_data("voyages", play.campaign.rules, "first-ship.toml"))
    hull = play.dice.roll("Hull", f"{first['hd']}d6").total
    hold = Holder.objects.create(campaign=play.campaign, name=hold_of(first["name"]), kind=Holder.Kind.HOLD)
    ship = Ship.objects.create(campaign=play.campaign, holder=hold, hp=hull, max_hp=hull, **first)
    expedition = Expedition(campaign=play.campaign, ship=ship, map=Map.objects.get(campaign=play.campaign))
    expedition.arrive(Hex(expedition.map.start_col, expedition.map.start_row))
    expedition.save()
    play.tell(EVERYONE, "ship", f"{ship} has a hull of {hull} HP.", routine=True)
    text = f"The storm has blown itself out. {ship} lies {expedition.chart.describe(expedition.position)}."
    play.tell(EVERYONE, "voyage", text, at=expedition.position)
    weather.forecast(play)
