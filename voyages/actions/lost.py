"""Being lost: the true course and the believed one part, and only the referee hears of the first."""

from campaign.forms.fields import Choice, Row, Words
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.deeds import Deed
from campaign.rules.dice import Check, net
from campaign.rules.refusal import RefusalError
from campaign.rules.words import an, counted
from voyages.actions.afloat import fleet_of
from voyages.actions.discovery import imagine, look_around
from voyages.actions.first_evening import has_land_in_sight
from voyages.actions.landing import put_party_at
from voyages.actions.leaving import before_moving
from voyages.actions.logbook import log_passage
from voyages.models import Discovery, Expedition, Leg, Map
from voyages.models.maps import chart_of
from voyages.rules import discovery, perils, sailing
from voyages.rules.chart import Chart, Terrain
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Direction, Hex
from voyages.rules.routes import anchorages
from voyages.rules.wind import Wind, random_direction


def check_bearings(play: Play, wind: Wind) -> bool:
    """The day's one check, from where it begins. Says whether the ship is now lost."""
    fleet = fleet_of(play)
    expedition = fleet.expedition
    landmark = expedition.position in discovery.landmarked(expedition.chart) or has_land_in_sight(play)
    risk = fleet.rules.straying_at_sea(wind.storm, landmark, fleet.navigator, fleet.steers_itself)
    expedition.lost = perils.strays(play.dice, *risk)
    expedition.knows_it = expedition.lost and play.game.ruled(perils.TOLD_WHEN_LOST) == "told"
    if risk.chances:
        result = "The ship is lost" if expedition.lost else "The ship kept her bearings"
        play.tell(REFEREE, "voyage", f"{result}, on a chance of {risk}.", topic="lost", routine=not expedition.lost)
    return expedition.lost


def wander(play: Play, wind: Wind) -> None:
    """A day's sail while lost."""
    fleet = fleet_of(play)
    expedition, chart = fleet.expedition, fleet.expedition.chart
    thought = _reckoning(expedition, fleet.speed, wind, fleet.rig)
    true = sailing.drift(
        chart,
        expedition.position,
        random_direction(play.dice, "True heading"),
        fleet.speed,
        wind,
        expedition.oars,
        fleet.rig,
    )
    track, believed = [expedition.position, *true.track], [expedition.believed, *thought.track]
    leg = Leg(
        campaign=play.campaign, expedition=expedition, day=play.game.day, heading=thought.heading.value, astray=True
    )
    leg.track, leg.believed_track = ([list(hex) for hex in each] for each in (track, believed))
    leg.save()
    (expedition.col, expedition.row), (expedition.believed_col, expedition.believed_row) = track[-1], believed[-1]
    look_around(play, track, wind.storm)
    sighted = sighting(chart, track[-1], wind.storm)
    if expedition.knows_it:
        text = f"{fleet} is lost. She held what seemed {thought.heading.words} all day, in {an(wind.strength.lower())}."
        play.tell(EVERYONE, "voyage", f"{text} {sighted}".strip(), topic="lost", did=Deed("lost", who=str(fleet)))
    else:
        imagine(play, believed)
        log_passage(play, thought, wind, f"lies {expedition.known.describe(believed[-1])}")
    went = f"{counted(len(true.track), 'hex', 'hexes')} {true.heading.words}"
    text = f"In truth she went {went}, and lies {chart.describe(track[-1])}. {sighted}".strip()
    play.tell(REFEREE, "voyage", text, check=Check(net(true.speed), true.speed), topic="lost", at=track[-1])


def sighting(chart: Chart, at: Hex, storm: bool) -> str:
    seen = {hex: chart.terrain(hex) for hex in discovery.in_sight(chart, [at], storm)}
    land = [at.distance(hex) for hex, terrain in seen.items() if terrain not in (Terrain.SEA, Terrain.STRAIT)]
    return "" if not land else "Land is close at hand." if min(land) <= 1 else "Mountains stand far off."


@action("Declare the company found", REFEREES, who=Choice("Who", ["ship", "party"], required=False))
def declare_found(play: Play, who: str = "") -> None:
    """Both, unless `who` names one and they are apart."""
    fleet = fleet_of(play)
    expedition, party = fleet.expedition, fleet.party
    both = not who or fleet.party_is_near
    find_party = party and party.lost and (both or who == "party")
    find_ship = expedition.lost and (both or who == "ship")
    if not (find_party or find_ship):
        raise RefusalError(f"The {who or 'company'} is not lost.")
    if party and find_party:
        put_party_at(play, party, party.position, "The way was found again.", "land")
    if find_ship:
        _put_at(play, expedition.position, "The company knows where it is again.", "voyage")


@action("Move the ship", REFEREES, place=Words("To"))
def move_ship(play: Play, place: str) -> None:
    """The referee's last word on where the ship is. No time passes."""
    hex, name = locate(fleet_of(play).expedition.chart, place)
    carry_the_ship(play, hex, name, "The referee moved the ship.", "ruling")


def carry_the_ship(play: Play, hex: Hex, name: str, how: str, kind: str) -> None:
    """To the nearest water, in no time."""
    chart = fleet_of(play).expedition.chart
    if fleet_of(play).party_is_carrying:
        raise RefusalError("The party is carrying her. Move the party instead.")
    waters = sorted(anchorages(chart, hex), key=lambda near: (hex.distance(near), near))
    if not waters:
        raise RefusalError(f"No sea reaches {name}.")
    before_moving(play)
    fleet_of(play).expedition.beached = False
    _put_at(play, waters[0], how, kind)


@action("Reveal the true course", REFEREES)
def reveal_true_course(play: Play) -> None:
    if fleet_of(play).expedition.adrift:
        raise RefusalError("Declare the company found first.")
    legs = Leg.objects.filter(campaign=play.campaign, astray=True)
    days = len({leg.day for leg in legs})
    legs.update(astray=False)
    if not days:
        raise RefusalError("There is no true course left to reveal.")
    Discovery.objects.filter(campaign=play.campaign, astray=True).update(astray=False)
    text = f"The true course of {counted(days, 'lost day')} is now drawn on the voyage's map."
    play.tell(EVERYONE, "voyage", text, topic="lost")


@action(
    "Cross to another map", REFEREES, then="voyage", map=Row(Map, "Map"), place=Words("Arriving at", required=False)
)
def change_map(play: Play, map: Map, place: str) -> None:
    """Between days, so that each day's track is on one map."""
    fleet = fleet_of(play)
    expedition, chart = fleet.expedition, chart_of(map.pk, map.version)
    if map.pk == expedition.map_id:
        raise RefusalError(f"The company is on {map} already.")
    if fleet.party or expedition.lost:
        raise RefusalError("Bring the party aboard first." if fleet.party else "Declare the company found first.")
    if expedition.legs.filter(day=play.game.day).exists():
        raise RefusalError("The company has travelled on this map today. Let the day pass first.")
    hex = locate(chart, place)[0] if place else chart.start
    before_moving(play)
    expedition.crossings = [*expedition.crossings, [play.game.day, expedition.map_id]]
    expedition.map, expedition.beached = map, False
    expedition.order()
    at = min(anchorages(chart, hex), key=lambda near: (hex.distance(near), near), default=hex)
    _put_at(play, at, "The company came to other waters.", "voyage")


def _put_at(play: Play, hex: Hex, how: str, kind: str) -> None:
    fleet = fleet_of(play)
    expedition = fleet.expedition
    expedition.lost = expedition.knows_it = False
    expedition.arrive(hex)
    expedition.save()
    reckoned = Leg.objects.filter(campaign=play.campaign, astray=True, guessed=False)
    if fleet.party:
        reckoned = reckoned.filter(overland=False)
    reckoned.update(guessed=True)
    Discovery.objects.filter(campaign=play.campaign, overland=False).exclude(imagined=[]).delete()
    look_around(play, [hex])
    where = expedition.known.describe(hex)
    did = Deed("found", who=str(fleet), where=where)
    play.tell(EVERYONE, kind, f"{how} {fleet} lies {where}.", topic="lost", at=hex, did=did)


def require_a_course(expedition: Expedition) -> None:
    if not (expedition.goal or expedition.heading):
        raise RefusalError("Set a course first: a destination or a heading.")


def _reckoning(expedition: Expedition, speed: int, wind: Wind, rig: sailing.Rig) -> sailing.Passage:
    """Where her orders would take her on the players' chart. It depends on nothing that they do not know."""
    theirs, orders = discovery.hopeful(expedition.known), expedition.orders
    require_a_course(expedition)
    try:
        return sailing.sail_a_day(theirs, expedition.believed, orders, speed, wind, rig=rig)
    except RefusalError:  # by her reckoning she is there already, or aground
        return sailing.Passage((), orders.heading or Direction.N, ())
