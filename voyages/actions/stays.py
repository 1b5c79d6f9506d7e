"""Rolling for each day of a long stay. It goes by where the company is, whichever exploration rules are in use."""

from collections.abc import Callable
from functools import partial

from campaign.play.context import REFEREE, Play
from campaign.registry import Interruption
from campaign.rules.dice import SECRET
from campaign.rules.words import counted
from voyages.actions import caves, encounters
from voyages.actions.afloat import fleet_of
from voyages.rules.chart import TOWNS
from voyages.rules.encounters import BY_DAY, BY_NIGHT

Coming = Callable[[], None]


def keep_watch(play: Play, days: int) -> Interruption | None:
    for day in range(1, days + 1):
        if come := _what_comes(play):
            _tell(play, f"Something came on day {day} of the {days}.")
            return Interruption(day, come)
    _tell(play, f"No encounter in {counted(days, 'day')}.")
    return None


def _what_comes(play: Play) -> Coming | None:
    fleet = fleet_of(play)
    party = fleet.party
    if not party:
        return _checked(play, "encounter-check", partial(encounters.meet_afloat, play))
    if party.delve:
        table, lit = caves.table_of(play, party.delve), party.delve.lights.exists()
        return _checked(play, "cave-check", partial(encounters.meet_on_land, play, table, "", lit=lit))
    if party.town or any(site.kind in TOWNS for site in fleet.expedition.chart.obvious_at(party.position)):
        return _checked(play, "town-check", partial(encounters.meet_on_land, play, encounters.town_table(play), ""))
    table = encounters.local_table(play)
    for when in (BY_DAY, BY_NIGHT):
        row = play.table(table).roll(play.dice, SECRET)
        if "nothing" not in row.traits:
            return partial(encounters.meet_from_the_chart, play, table, row, when)
    return None


def _checked(play: Play, check: str, come: Coming) -> Coming | None:
    return come if encounters.something_comes(play, check) else None


def _tell(play: Play, text: str) -> None:
    play.tell(REFEREE, "encounter", text, topic="encounters", routine=True)
