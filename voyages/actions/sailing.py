"""A day at sea, or many."""

from campaign.actions.clock import before_time_passes, pass_days
from campaign.forms.fields import Today
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import Play
from campaign.registry import Days
from campaign.rules.refusal import RefusalError
from voyages.actions import lost
from voyages.actions.afloat import fleet_of
from voyages.actions.discovery import look_around
from voyages.actions.logbook import log_passage
from voyages.actions.weather import wind_on
from voyages.models import Battle, Encounter, Fleet, Leg
from voyages.rules import sailing
from voyages.rules.hexes import Hex
from voyages.rules.wind import Wind

LONGEST_RUN = 30
LATE = 6 * 60  # minutes after dawn, past which a whole day's travel is unusual


@action("Sail a day", REFEREES, day=Today())
def sail_a_day(play: Play) -> bool:
    """Says whether the ship is still on her way."""
    fleet = fleet_of(play)
    plan_the_day(play)  # whatever keeps her from sailing is said before anything is asked
    before_time_passes(play)
    if fleet.party:
        play.confirm("The party stays ashore, and the ship sails without it.", "Sail without them")
    elif play.game.minute > LATE:
        play.warn(f"It is {play.game.hour}, which leaves no time for a day's sail.")
    for ship in fleet.ships if fleet.expedition.beached else ():
        if (laden := ship.laden()) and laden[0] > ship.cargo:
            play.warn(f"{ship} has {laden[0]} {laden[1]} in her hold, and room for {ship.cargo}.")
    under_way = make_way(play)
    pass_days(play, Days())
    return under_way and not fleet.party


def plan_the_day(play: Play) -> sailing.Passage | None:
    """The day's passage if she keeps her bearings; None if she is lost. It rolls nothing, and changes nothing."""
    return _plan(play, wind_on(play, play.game.day))


def _plan(play: Play, wind: Wind) -> sailing.Passage | None:
    fleet = fleet_of(play)
    expedition = fleet.expedition
    if fleet.party_is_carrying or (fleet.party and not fleet.hands(fleet.flagship)):
        raise RefusalError("The ship's crew are all ashore. Beach her, or put some aboard.")
    if not fleet.ships:
        raise RefusalError("The company has no ship. Find one on Ships.")
    if Battle.objects.filter(campaign=play.campaign, over=False).exists():
        raise RefusalError("Time is being counted in naval Turns. End the sea fight first.")
    if expedition.lost:
        lost.require_a_course(expedition)
        return None
    return sailing.sail_a_day(
        expedition.chart, expedition.position, expedition.orders, fleet.speed, wind, fleet.river_speed, fleet.rig
    )


def make_way(play: Play) -> bool:
    fleet, wind = fleet_of(play), wind_on(play, play.game.day)
    expedition, planned = fleet.expedition, _plan(play, wind)
    fleet.flagship.rely_on()
    expedition.beached, expedition.reached = False, None
    if planned and (expedition.river or not lost.check_bearings(play, wind)):
        under_way = _make_passage(play, fleet, planned, wind)
    else:
        lost.wander(play, wind)
        under_way = False
    expedition.save()
    return under_way


@action("Sail until something happens", REFEREES, day=Today())
def sail_on(play: Play) -> None:
    fleet, met = fleet_of(play), Encounter.objects.filter(campaign=play.campaign)
    before = met.count()
    for _ in range(LONGEST_RUN):
        under_way = sail_a_day(play)
        stormy = any(wind_on(play, play.game.day + ahead).storm for ahead in (-1, 0, 1))
        hungry = not (fleet.days_of("food") and fleet.days_of("water"))
        if not under_way or stormy or hungry or met.count() > before:
            break


def _make_passage(play: Play, fleet: Fleet, passage: sailing.Passage, wind: Wind) -> bool:
    expedition = fleet.expedition
    track, goal = [expedition.position, *passage.track], expedition.orders.goal
    stored = [list(hex) for hex in track]
    Leg.objects.create(
        campaign=play.campaign,
        expedition=expedition,
        day=play.game.day,
        heading=passage.heading.value,
        track=stored,
        believed_track=stored,
    )
    landfall = not expedition.chart.is_coast(track[0]) and expedition.chart.is_coast(track[-1]) and not goal
    expedition.arrive(track[-1])
    arrived = bool(goal and not passage.ahead)
    expedition.reached = list(goal) if goal and arrived else None
    look_around(play, track, wind.storm, learnt=[goal] if goal and arrived else ())
    log_passage(play, passage, wind, _whereabouts(fleet, passage, goal if arrived else None), arrived)
    whole_day = not (passage.cut_short or arrived or expedition.river)
    expedition.miles_over = fleet.rig.left_over(passage.heading, wind, expedition.oars) * whole_day
    if arrived or (expedition.river and not passage.ahead):
        expedition.order()
        return False
    ahead = expedition.orders.heading and track[-1].step(expedition.orders.heading)
    return not (landfall or (ahead and not expedition.chart.sailable(ahead)))


def _whereabouts(fleet: Fleet, passage: sailing.Passage, reached: Hex | None) -> str:
    expedition = fleet.expedition
    known, at = expedition.known, expedition.position
    if reached and (sites := known.sites_at(reached)):
        name = expedition.goal_name if any(site.name == expedition.goal_name for site in sites) else sites[0].name
        return f"reached {name}" if at.distance(reached) <= 1 else f"reached the shore for {name}"
    stopped = "could go no farther. She " if expedition.heading and passage.cut_short else ""
    return f"{stopped}lies {known.describe(at)}"
