"""Moving the party over the map, truly and by its own reckoning. Every procedure does it through a `Trek`."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from campaign.forms.fields import Choice, Words
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.deeds import Deed
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, folded
from voyages.actions import mounts
from voyages.actions.afloat import fleet_of, party_of
from voyages.actions.discovery import imagine, look_around
from voyages.actions.weather import wind_on
from voyages.models import Leg
from voyages.models.baggage import days_march
from voyages.models.land import Party
from voyages.registry import Errand
from voyages.rules import overland, perils
from voyages.rules.chart import Chart, Terrain
from voyages.rules.discovery import hopeful
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Direction, Hex
from voyages.rules.wind import random_direction

WENT = {"walk": "walked", "cart": "drove", "ride": "rode", "spur": "galloped"}


@action("Set the party's destination", PLAYERS, place=Words("Destination"))
def march_for(play: Play, place: str) -> None:
    """All that it says or refuses comes from the players' own chart."""
    expedition, party = fleet_of(play).expedition, party_of(play)
    if party.knows_it:
        raise RefusalError("A lost party can go only by a heading.")
    theirs = hopeful(expedition.known, Terrain.PLAIN)
    goal, name = locate(expedition.chart if play.member.is_referee else theirs, place)
    if name not in (site.name for site in theirs.sites_at(goal)) and not folded(name).startswith(folded(place)):
        name = _unnamed(goal)  # a hex's number must not give away what is in it
    if goal == expedition.believed and fleet_of(play).ships and not (party.portaging or expedition.knows_it):
        name = "the ship"
    way = overland.way_ahead(theirs, party.believed, goal, None)
    wasted = _give_orders(play, goal, name)
    far = f"{counted(len(way), 'hex', 'hexes')}, as far as is known"
    play.tell(EVERYONE, "land", f"The party means to make for {name}: {far}.{wasted}", routine=True)


@action("Set the party's heading", PLAYERS, heading=Choice("Heading", {each.value: each.words for each in Direction}))
def march_by(play: Play, heading: str) -> None:
    wasted = _give_orders(play, heading=heading)
    play.tell(EVERYONE, "land", f"The party means to go {Direction(heading).words}.{wasted}", routine=True)


def _give_orders(play: Play, goal: Hex | None = None, name: str = "", heading: str = "") -> str:
    """Hours spent on the way to one hex are no help toward another. Gives a sentence to add, if any are lost."""
    party = party_of(play)
    theirs = hopeful(fleet_of(play).expedition.known, Terrain.PLAIN)
    next_hex = _open_way(party, theirs, party.believed)[:1]
    party.order(goal, name, heading)
    wasted = ""
    if _open_way(party, theirs, party.believed)[:1] != next_hex:
        if party.believed_toil:
            wasted = " It turns aside, and loses the way made toward the next hex."
        party.toil = party.believed_toil = 0
    party.save()
    return wasted


def _open_way(party: Party, chart: Chart, start: Hex) -> list[Hex]:
    with suppress(RefusalError):
        return overland.way_ahead(chart, start, party.bound_for, party.holding)
    return []


def _unnamed(goal: Hex | None) -> str:
    return f"hex {goal}"


def require_a_way(play: Play, errand: Errand | None = None) -> None:
    """A lost party can always try, since it does not go where it means to."""
    party = party_of(play)
    if not (party.goal or party.heading):
        raise RefusalError("Say where the party goes: a destination or a heading.")
    if not party.lost:
        overland.way_ahead(fleet_of(play).expedition.chart, party.position, party.bound_for, party.holding)


def days_speed(play: Play) -> Fraction:
    speeds = play.table("land-speeds") if play.campaign.ruleset.offers("afoot") else None
    return days_march(fleet_of(play), party_of(play), speeds, play.game)


@dataclass
class Trek:
    """One action's travel."""

    play: Play
    party: Party
    chart: Chart
    theirs: Chart  # the players', with the unknown taken for open ground
    track: list[Hex]  # each begins with the start
    believed: list[Hex]
    heading: Direction = Direction.N  # as the party thinks

    @classmethod
    def begin(cls, play: Play) -> "Trek":
        party, expedition = party_of(play), fleet_of(play).expedition
        require_a_way(play)
        party.town, party.lookout = "", False
        mounts.spur(play)
        theirs = hopeful(expedition.known, Terrain.PLAIN)
        trek = cls(play, party, expedition.chart, theirs, [party.position], [party.believed])
        ahead = trek.reckoning()
        trek.heading = party.holding or party.believed.bearing(ahead[:2][-1] if ahead else party.believed)
        return trek

    @property
    def murk(self) -> bool:
        return wind_on(self.play, self.play.game.day).storm

    @property
    def halted(self) -> bool:
        """Whether it has come, as it believes, to its goal or to the water."""
        return not (self.reckoning() if self.party.lost else _open_way(self.party, self.chart, self.party.position))

    def way(self) -> list[Hex]:
        """Where it will really go."""
        party = self.party
        if not party.lost:
            return overland.way_ahead(self.chart, party.position, party.bound_for, party.holding)
        party.drift = party.drift or random_direction(self.play.dice, "True heading").value
        return overland.straight_on(self.chart, party.position, Direction(party.drift))

    def reckoning(self) -> list[Hex]:
        """Where its orders lead on the players' chart. It depends on nothing that they do not know."""
        return _open_way(self.party, self.theirs, self.party.believed)

    def check_bearings(self, safe: bool = False) -> None:
        """Once a day, the first time that there is nothing to steer by."""
        party, at = self.party, self.party.position
        landmark = safe or overland.landmark_in_sight(self.chart, at, self.murk)
        fleet, road = fleet_of(self.play), safe or at in self.chart.road_hexes
        risk = fleet.rules.straying_on_land(self.chart.terrain(at), landmark, road, fleet.company.navigator)
        if party.lost or party.bearings_checked or not risk.chances:
            return
        party.lost, party.bearings_checked = perils.strays(self.play.dice, *risk), True
        party.knows_it = party.lost and self.play.game.ruled(perils.TOLD_WHEN_LOST) == "told"
        text = f"The party {'is lost' if party.lost else 'kept its bearings'}, on a chance of {risk}."
        self.play.tell(REFEREE, "land", text, topic="overland", routine=not party.lost)

    def go(self, stride: overland.Stride) -> None:
        party = self.party
        went, party.toil = stride(self.chart, party.position, self.way(), party.toil)
        thought, toil = went, party.toil
        if party.lost:
            thought, toil = stride(self.theirs, party.believed, self.reckoning(), party.believed_toil)
        self.track += went
        self.believed += thought
        party.believed_toil = toil
        (party.col, party.row), (party.believed_col, party.believed_row) = self.track[-1], self.believed[-1]

    def end(self, during: str = "", neighbours: bool = False) -> None:
        """Store it and tell it. With `neighbours`, the features of the hexes all round are learnt too."""
        play, party, expedition = self.play, self.party, fleet_of(self.play).expedition
        arrived = bool(party.goal) and not party.lost and self.halted
        if len(self.believed) > 1:
            self.heading = self.believed[0].bearing(self.believed[-1])
        around = [near for hex in self.track for near in hex.neighbours() if neighbours and near in self.chart]
        look_around(play, self.track, self.murk, around, overland=True)
        self._log()
        if party.knows_it:
            held = f"It held what seemed {self.heading.words}{during}, and is in {self.chart.country(party.position)}"
            play.tell(EVERYONE, "land", f"The party is lost. {held}.", topic="overland", did=Deed("lost", how="afoot"))
        else:
            if party.lost:
                imagine(play, self.believed, overland=True)
            here = expedition.known.describe(party.believed, afoot=True)
            named = party.goal_name != _unnamed(party.bound_for)
            where = f"reached {party.goal_name}" if arrived and named else f"is {here}"
            text = f"The party {self._went()} {self.heading.words}{during}, and {where}."
            did = Deed("walked", whom=party.goal_name if arrived and named else "", what=self.heading.words, where=here)
            play.tell(EVERYONE, "land", text, topic="overland", at=party.believed, did=did)
        if party.lost:
            went = f"{counted(len(self.track) - 1, 'hex', 'hexes')} {Direction(party.drift).words}"
            text = f"In truth it went {went}, and is {self.chart.describe(party.position, afoot=True)}."
            play.tell(REFEREE, "land", text, topic="overland", at=party.position)
        if arrived:
            party.order()
            mounts.end_journey(play)
        party.save()

    def _went(self) -> str:
        verb, hexes = "hauled the ship" if self.party.portaging else WENT[self.party.pace], len(self.believed) - 1
        return f"{verb} {counted(hexes, 'hex', 'hexes')}" if hexes else verb

    def _log(self) -> None:
        if len(self.track) > 1 or len(self.believed) > 1:
            leg = Leg(campaign=self.play.campaign, expedition=fleet_of(self.play).expedition, day=self.play.game.day)
            leg.track, leg.believed_track = ([list(hex) for hex in each] for each in (self.track, self.believed))
            leg.heading, leg.overland, leg.astray = self.heading.value, True, self.party.lost
            leg.save()
