"""The game's own rules: a day at a time, with an encounter roll for each half of it."""

from campaign.play.context import EVERYONE, Play
from voyages.actions import encounters, wilds
from voyages.actions.afloat import fleet_of
from voyages.actions.marching import Trek, days_speed, require_a_way
from voyages.actions.sailing import LATE
from voyages.registry import Errand, Procedure
from voyages.rules import overland, underworld
from voyages.rules.encounters import BY_DAY, BY_NIGHT


def march(play: Play, errand: Errand) -> None:
    trek = Trek.begin(play)
    rules, speed = fleet_of(play).rules, days_speed(play)
    if play.game.minute > LATE:
        play.warn(f"It is {play.game.hour}, which leaves no time for a day's march.")
    effort = int((speed // 2 if trek.party.portaging else speed) * overland.HEX)
    trek.check_bearings()
    # Only the referee hears why, since it tells of the hex ahead.
    ahead = () if rules.carries_miles else trek.way()
    if ahead and (needed := overland.toil(trek.chart, trek.party.position, ahead[0], rules.going)) > effort:
        options = {"one": "Allow one hex", "none": "Gain no ground, as written"}
        if play.dice.choose("Halved and rounded down, the party's speed here is 0.", options) == "one":
            effort = needed
    trek.go(overland.stride(effort, rules.carries_miles, rules.going))
    trek.end()
    wilds.end_day(play)


def camp(play: Play, errand: Errand) -> None:
    play.tell(EVERYONE, "land", "The party stayed where it was until dawn.", topic="overland")
    wilds.end_day(play)


def meet_by_day_and_night(play: Play) -> None:
    for when in (BY_DAY, BY_NIGHT)[play.game.minute >= 12 * 60 :]:
        encounters.roll_on_the_chart(play, when)


PROCEDURE = Procedure(
    name="The game's own",
    summary="A day's march at a tap, with an encounter roll every twelve hours.",
    panel="voyages/procedures/_own.html",
    deeds={"march": march, "camp": camp},
    checks={"march": require_a_way},
    underworld=underworld.CAVES,
    nightfall=meet_by_day_and_night,
    sleepless=wilds.eat_on_the_move,
)
