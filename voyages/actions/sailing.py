from campaign.actions.clock import pass_days
from campaign.forms.fields import Choice, Flag, Today, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.registry import Days
from campaign.rules.dice import Check, net
from campaign.rules.refusal import RefusalError
from campaign.rules.words import an, counted
from voyages.actions.weather import wind_today
from voyages.models import Expedition, Leg
from voyages.rules import sailing
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Direction
from voyages.rules.routes import anchorages, plot
from voyages.rules.wind import Wind


@action("Set a destination", PLAYERS, place=Words("Destination"))
def steer_for(play: Play, place: str) -> None:
    expedition = Expedition.of(play.campaign)
    goal, name = locate(expedition.chart, place)
    route = plot(expedition.chart, expedition.believed, goal)
    if not route:
        raise RefusalError(f"No sea route leads to {name}." if route is None else f"The ship is at {name} already.")
    expedition.goal, expedition.goal_name, expedition.heading = list(goal), name, ""
    expedition.save()
    text = f"The course was set for {name}, {counted(len(route), 'hex', 'hexes')} away."
    play.tell(EVERYONE, "voyage", text, routine=True)


@action("Set a heading", PLAYERS, heading=Choice("Heading", {each.value: each.words for each in Direction}))
def steer_by(play: Play, heading: str) -> None:
    expedition = Expedition.of(play.campaign)
    expedition.goal, expedition.goal_name, expedition.heading = None, "", heading
    expedition.save()
    play.tell(EVERYONE, "voyage", f"The course was set {Direction(heading).words}.", routine=True)


@action("Row or sail", PLAYERS, oars=Flag("Under oars"))
def ship_oars(play: Play, oars: bool) -> None:
    expedition = Expedition.of(play.campaign)
    expedition.oars = oars
    expedition.save()
    play.tell(EVERYONE, "voyage", "The sail came down for the oars." if oars else "The sail went up.", routine=True)


@action("Sail a day", REFEREES, day=Today())
def sail_a_day(play: Play) -> None:
    expedition, wind = Expedition.of(play.campaign), wind_today(play)
    start = expedition.position
    passage = sailing.sail_a_day(expedition.chart, start, expedition.orders, expedition.ship.speed, wind)
    track = [list(hex) for hex in (start, *passage.track)]
    Leg.objects.create(
        campaign=play.campaign,
        expedition=expedition,
        day=play.game.day,
        heading=passage.heading.value,
        track=track,
        believed_track=track,
    )
    expedition.arrive(passage.track[-1])
    check = Check(net(passage.speed), passage.speed) if len(passage.speed) > 1 else None
    play.tell(EVERYONE, "voyage", _log(expedition, passage, wind), check=check, topic="sailing", at=expedition.position)
    if expedition.goal and not passage.ahead:
        expedition.goal, expedition.goal_name = None, ""
    expedition.save()
    pass_days(play, Days())


@action("Move the ship", REFEREES, place=Words("To"))
def move_ship(play: Play, place: str) -> None:
    """The referee's last word on where the ship is. No time passes."""
    expedition = Expedition.of(play.campaign)
    hex, name = locate(expedition.chart, place)
    waters = sorted(anchorages(expedition.chart, hex), key=lambda near: (hex.distance(near), near))
    if not waters:
        raise RefusalError(f"No sea reaches {name}.")
    expedition.arrive(waters[0])
    expedition.save()
    text = f"The referee moved the ship. {expedition.ship} lies {expedition.chart.describe(waters[0])}."
    play.tell(EVERYONE, "ruling", text, at=waters[0])


def _log(expedition: Expedition, passage: sailing.Passage, wind: Wind) -> str:
    went = f"{'rowed' if expedition.oars else 'sailed'} {counted(len(passage.track), 'hex', 'hexes')}"
    helped = not expedition.oars and wind.bonus(passage.heading)
    weather = f"{'before' if helped else 'in'} {an(wind.strength.lower())}"
    lies = f"lies {expedition.chart.describe(expedition.position)}"
    if expedition.goal and not passage.ahead and not expedition.goal_name.startswith("hex "):
        near = expedition.position.distance(expedition.orders.goal or expedition.position) <= 1
        lies = f"reached {expedition.goal_name}" if near else f"reached the shore for {expedition.goal_name}"
    elif not expedition.goal and passage.cut_short:
        lies = f"could go no farther. She {lies}"
    return f"{expedition.ship} {went} {passage.heading.words} {weather}, and {lies}."
