"""The party's time: spending it by whichever procedure is in use, and what the days do to it."""

from campaign.actions.clock import before_time_passes, move_clock, pass_days
from campaign.forms.fields import Now, Number, Words
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.registry import Days
from campaign.rules.calendar import MINUTE
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted
from voyages import registry
from voyages.actions import mounts, sailing
from voyages.actions.afloat import fleet_of, party_of
from voyages.actions.stores import draw
from voyages.rules import underworld


@action(
    "Spend time ashore",
    REFEREES,
    minute=Now(),
    deed=Words("Deed", 20),
    what=Words("Doing what", 200, required=False),
    hours=Number("Hours", 1, 24, required=False),
    complications=Number("Complications", 0, 12, default=0),
)
def spend_time(play: Play, deed: str, what: str, hours: int | None, complications: int) -> None:
    party, procedure = party_of(play), registry.procedure_of(fleet_of(play).expedition)
    if party.delve:
        raise RefusalError(f"The party is in {party.delve}, where time goes in Turns.")
    if deed not in procedure.deeds:
        raise RefusalError("These exploration rules have no such deed. Look at the page again.")
    errand = registry.Errand(what, hours or 0, complications)
    if deed in procedure.checks:
        procedure.checks[deed](play, errand)
    before_time_passes(play)
    procedure.deeds[deed](play, errand)
    party.save()


@action("Choose the exploration rules", REFEREES, procedure=Words("Rules", 10))
def set_exploration(play: Play, procedure: str) -> None:
    expedition = fleet_of(play).expedition
    if procedure not in registry.procedures:
        raise RefusalError("Those are not among the exploration rules.")
    if registry.procedures[procedure] is registry.procedure_of(expedition):
        raise RefusalError("Those are the rules already.")
    if play.game.minute >= underworld.TURN:  # a fight at dawn is no part of the day's travel
        raise RefusalError("The exploration rules change between days. Finish this one first.")
    chosen = registry.adopt(expedition, procedure)
    expedition.sky, expedition.sky_traits = "", {}
    expedition.save()
    play.tell(EVERYONE, "ruling", f"The exploration rules, from today: {chosen.name}.", topic="ashore")
    if expedition.party:
        chosen.dawn(play)


def clock_on(play: Play, minutes: int, asleep: bool = False) -> None:
    """Move the clock, through a dawn if need be."""
    until = play.game.time + minutes * MINUTE
    move_clock(play, minutes=minutes)
    if until > play.game.time:  # nothing is left of the day
        if not asleep:
            registry.procedure_of(fleet_of(play).expedition).sleepless(play)
        end_day(play, night_told=not asleep)
        move_clock(play, seconds=until - play.game.time)


def end_day(play: Play, night_told: bool = False) -> None:
    """A ship that was launched and given a course sails her own day meanwhile."""
    fleet = fleet_of(play)
    orders = fleet.expedition.orders
    if fleet.ships and not fleet.expedition.beached and (orders.goal or orders.heading or orders.river):
        _sail_meanwhile(play)
    pass_days(play, Days(night_told=night_told))


def _sail_meanwhile(play: Play) -> None:
    """The party's dice are rolled by now, so a ship that cannot sail must not cost it the day."""
    try:
        sailing.plan_the_day(play)
    except RefusalError as hindrance:
        play.tell(REFEREE, "voyage", f"{fleet_of(play)} made no way. {hindrance}", topic="sailing")
    else:
        sailing.make_way(play)


def pass_the_night(play: Play, days: Days) -> None:
    """However the days come to pass."""
    fleet = fleet_of(play)
    if not (party := fleet.party):
        return
    if not (days.is_a_stay or party.delve):
        registry.procedure_of(fleet.expedition).nightfall(play)
    mounts.count_the_cost(play)
    if not (days.night_told or days.fed_ashore):
        feed(play, days.count * (2 if days.feasting else 1))


def wake(play: Play) -> None:
    fleet = fleet_of(play)
    if party := fleet.party:
        party.deeds, party.bearings_checked, party.town_checked, party.drift = 0, False, False, ""
        party.save()
        registry.procedure_of(fleet.expedition).dawn(play)


def feed(play: Play, days: int = 1) -> int:
    """From what it carries, and then from a ship at hand. Water is found ashore. Gives the rations eaten."""
    fleet, party = fleet_of(play), party_of(play)
    wanted = fleet.party_heads * days
    eaten = min(wanted, party.food)
    party.food -= eaten
    party.save()
    eaten += draw(fleet, "food", wanted - eaten) if fleet.party_is_near else 0
    short = f"There was not enough food for the {fleet.party_heads} ashore."
    text = short if eaten < wanted else f"The party ate, leaving {counted(party.food, 'ration')} in its packs."
    play.tell(EVERYONE, "land", text, topic="stores", routine=eaten == wanted)
    return eaten


def eat_on_the_move(play: Play) -> None:
    feed(play)


def roll_sky(play: Play) -> None:
    expedition = fleet_of(play).expedition
    row = play.table(f"weather-{play.game.date.season}").roll(play.dice)
    expedition.sky, expedition.sky_traits = row.result, dict(row.traits)
    expedition.save()
    play.tell(EVERYONE, "weather", f"The weather ashore: {row.result.rstrip('.').lower()}.", topic="ashore")
