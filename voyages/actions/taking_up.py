"""Taking up a campaign that has been played on paper: the date, the ship and the waters known, as they stand."""

from typing import Any

from campaign.forms.fields import Choice, Flag, Number, OutOf, Row, Text, Words
from campaign.models import GameSession
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.calendar import DAY, SEASONS, day_in
from campaign.rules.dice import ACTOR
from campaign.rules.house_rules import SEASON_DAYS
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted
from characters.actions.veterans import ask_about, bring_along
from characters.models import Boast, Holder, Posting
from voyages.actions import weather
from voyages.actions.afloat import fleet_of
from voyages.actions.discovery import look_around
from voyages.actions.ships import hold_of
from voyages.models import Map, Ship, Vessel, Weather
from voyages.rules.taking_up import berth_at, waters_known

STORES = ("food", "water")


@action(
    "Say where things stand",
    REFEREES,
    recounts=True,
    on_day=Number("Day", 1, 36_000),
    season=Choice("Of", {"": "The year", **{each: each.capitalize() for each in SEASONS}}, required=False),
    year=Number("Year", 1, 99, default=1),
    sessions=Number("Sessions played", 0, 9999, default=0),
    name=Words("The ship's name", 60),
    vessel=Row(Vessel, "Her type"),
    hull=OutOf("Hull HP", least=1, required=False),
    rowers=Number("Rowers", 0, 500),
    marines=Number("Marines", 0, 500, default=0),
    navigator=Flag("A navigator"),
    shipwright=Flag("A shipwright"),
    food=Number("Days of food", 0, 999),
    water=Number("Days of water", 0, 999, required=False),
    hold=Text("In her hold", 2000, required=False),
    hoard=Text("In the common hoard", 2000, required=False),
    map=Row(Map, "Map", required=False),
    place=Words("She lies at"),
    known=Text("The waters known", 2000, required=False),
    radius=Number("Hexes around each", 0, 30, default=2),
)
def take_up(play: Play, map: Map | None, place: str, known: str, radius: int, hoard: str, **said: Any) -> None:
    """No time passes, so nobody eats, heals or is paid for the days before."""
    fleet = fleet_of(play)
    if not play.game.awaited:
        raise RefusalError("Play is under way in Naus, so correct each of these on its own page.")
    if fleet.party:
        raise RefusalError("Bring the party aboard first.")
    _set_the_date(play, said["on_day"], said["season"], said["year"], said["sessions"])
    ship = _refit(play, fleet.flagship, said)
    expedition = fleet.expedition
    expedition.map = map or expedition.map
    expedition.arrive(berth_at(expedition.chart, place))
    expedition.order()
    expedition.save()
    look_around(play, [expedition.position], learnt=waters_known(expedition.chart, known, radius))
    common = Holder.objects.get(campaign=play.campaign, kind=Holder.Kind.HOARD)
    ask_about(play, [*bring_along(play, ship.holder, said["hold"]), *bring_along(play, common, hoard)])
    after = f", after {counted(said['sessions'], 'session')}" if said["sessions"] else ""
    lies = f"{ship} lies {expedition.known.describe(expedition.position)}, with {counted(ship.rowers, 'rower')}."
    play.tell(EVERYONE, "voyage", f"The tale is taken up here{after}. {lies}", at=expedition.position)
    Weather.objects.filter(campaign=play.campaign).delete()
    weather.forecast(play)


def victual_a_veteran(play: Play) -> None:
    """The stores were given in days for the whole company, so one who is entered afterwards has their share there."""
    fleet = fleet_of(play)
    fleet.recount()
    if play.game.is_being_taken_up and not play.game.awaited and fleet.mouths > 1:
        for store in STORES:
            had = fleet.stores(fleet.flagship, store)
            setattr(fleet.flagship, store, had + had // (fleet.mouths - 1))
        fleet.flagship.save()


def _set_the_date(play: Play, day: int, season: str, year: int, sessions: int) -> None:
    game = play.game
    day = day_in(day, season, year, int(game.ruled(SEASON_DAYS)))
    if day < game.day:
        raise RefusalError(f"It is day {game.day} already.")
    game.time = game.taken_up = max((day - 1) * DAY, game.time)
    game.awaited = False
    game.sessions_before = sessions
    game.save()
    # Whatever was entered while the date was awaited belongs to it.
    for dated in (Boast, Posting):
        dated.objects.filter(campaign=play.campaign).update(day=day)
    for session in GameSession.objects.filter(campaign=play.campaign).order_by("-number"):
        session.number += sessions
        session.save()


def _refit(play: Play, ship: Ship, said: dict[str, Any]) -> Ship:
    vessel = said["vessel"]
    for name, value in vessel.build.items():
        setattr(ship, name, value)
    for name in ("name", "rowers", "marines", "navigator", "shipwright"):
        setattr(ship, name, said[name])
    ship.vessel = vessel.name
    ship.hp, ship.max_hp = said["hull"] or [vessel.rules.roll_hull(play.dice, vessel, f"{ship}: hull", ACTOR)] * 2
    mouths = max(fleet_of(play).mouths, 1)
    ship.food = said["food"] * mouths
    ship.water = (said["food"] if said["water"] is None else said["water"]) * mouths
    ship.save()
    ship.holder.name = hold_of(ship.name)
    ship.holder.save()
    return ship
