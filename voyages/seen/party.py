"""The landing party, as a seat may know it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from campaign.models import RollTable
from campaign.rules.calendar import span_of
from campaign.rules.refusal import RefusalError
from campaign.rules.tables import read_traits
from campaign.rules.words import listed, sentence
from campaign.seen.seat import Seat
from characters.models import Character
from characters.models.company import at_large
from characters.rules import durations
from characters.seen.effects import known_to
from voyages.models import Expedition, Fleet
from voyages.models.baggage import baggage, days_march
from voyages.models.glow import glow_on
from voyages.models.land import Delve
from voyages.registry import Procedure, procedure_of
from voyages.rules import grim, overland, timed
from voyages.rules.chart import TOWNS, Chart, Terrain
from voyages.rules.discovery import hopeful
from voyages.rules.hexes import MILES, Direction, Hex
from voyages.rules.rulesets import VoyageRules
from voyages.rules.underworld import TURN, TURNS_BETWEEN_RESTS, Breath, Underworld
from voyages.seen import sites
from voyages.seen.sites import SeenSite

ENDLESS = 999  # Turns shown for a light that has no end


@dataclass(frozen=True)
class SeenLight:
    uid: str
    name: str
    turns: int
    dropped: bool
    mine: bool


@dataclass(frozen=True)
class Cave:
    uid: str
    name: str
    turn: int
    feet: int
    breath: Breath
    rules: Underworld
    lights: list[SeenLight]
    supplies: dict[str, int]  # torches, lanterns and oil, unlit
    glow: str = ""  # magical light, in words
    glow_turns: int = 0
    darkness: str = ""  # and magical darkness
    site_id: str = ""  # if it is keyed
    room: str = ""  # the number of the party's; never shown to a player

    @property
    def light_left(self) -> int:
        return 0 if self.darkness else max([self.glow_turns, *(light.turns for light in self.lights)])

    @property
    def rest_in(self) -> int:
        return TURNS_BETWEEN_RESTS - self.breath.since_rest

    @property
    def elapsed(self) -> str:
        return span_of(self.turn * TURN)


@dataclass(frozen=True)
class SeenParty:
    uid: str
    procedure: Procedure
    heroes: list[Character]
    bearers: list[Character]  # those of them whom this seat plays
    rowers: int
    heads: int
    food: int
    at: Hex | None
    where: str
    pace: str
    speed: Fraction
    rules: VoyageRules
    portaging: bool
    goal: Hex | None
    goal_name: str
    heading: Direction | None
    way: list[Hex]
    toil: int  # that is left to the next hex
    hindrance: str
    sky: str
    sight: str
    lookout: bool
    daylight: int  # minutes of it left
    town: str
    deeds: int
    sites: list[sites.SeenSite]
    cave: Cave | None
    # The referee's.
    near_ship: bool
    lost: bool

    @property
    def site_below(self) -> SeenSite | None:
        """The keyed site that it has gone into, if this seat knows of it."""
        cave = self.cave
        is_it = (site for site in self.sites if cave and (site.uid == cave.site_id or site.name == cave.name))
        return next(is_it, None)

    @property
    def settlement(self) -> str:
        """The one that it stands in."""
        return next((site.name for site in self.sites if site.kind in TOWNS and not site.unfound), "")

    @property
    def is_no_more(self) -> bool:
        return not (self.heads or self.portaging)

    @property
    def who(self) -> str:
        others = self.heads - len(self.heroes)
        rest = f"{others} more" if self.heroes else f"{others}, with no hero"
        return listed([*self.heroes, *([rest] if others > 0 else [])]) or "nobody is left"

    @property
    def food_days(self) -> int:
        return self.food // max(self.heads, 1)

    @property
    def can_go(self) -> bool:
        return bool(self.way or (self.lost and (self.goal or self.heading)))

    @property
    def days_speed(self) -> float:
        return float(self.speed // 2 if self.portaging else self.speed)

    @property
    def days_miles(self) -> int:
        return round(MILES * self.days_speed)

    @property
    def next_hex_in(self) -> str:
        return span_of(-(-self.toil * (2 if self.portaging else 1) // self.speed)) if self.speed else ""

    @property
    def daylight_left(self) -> str:
        return span_of(self.daylight)

    @property
    def watches(self) -> list[tuple[str, int]]:
        """Each, and whether it is past (-1), now (0) or to come (1)."""
        return [
            (name.removeprefix("the "), (place > self.deeds) - (place < self.deeds))
            for place, name in enumerate(grim.WATCHES)
        ]


def see_party(seat: Seat, fleet: Fleet, chart: Chart | None) -> SeenParty | None:
    """`chart` is the seat's own."""
    if not (party := fleet.party):
        return None
    expedition, referee = fleet.expedition, seat.is_referee
    at = (party.position if referee else party.believed) if chart else None
    way, toil, hindrance = [], 0, ""
    if chart and at and not (referee and party.lost):
        try:
            ground = hopeful(chart, Terrain.PLAIN)
            way = overland.way_ahead(ground, at, party.bound_for, party.holding)
            toil = max(overland.toil(ground, at, way[0], fleet.rules.going) - party.believed_toil, 1)
        except RefusalError as refusal:
            hindrance = str(refusal)
    daylight = max(60 * timed.DAYLIGHT[seat.game.date.season] - seat.game.minute, 0)
    # Those who know that they are lost can still see what they stand in.
    terrain = chart.terrain(at) if chart and at else expedition.chart.terrain(party.position)
    heroes = list(at_large(seat.campaign.pk).filter(ashore=True).defer("hp"))
    speeds, speed = RollTable.objects.filter(campaign=seat.campaign, key="land-speeds").first(), Fraction(0)
    with suppress(RefusalError):  # the march itself says what the table lacks
        speed = days_march(fleet, party, speeds.as_table() if speeds else None, seat.game)
    return SeenParty(
        uid=party.uid,
        procedure=procedure_of(expedition),
        heroes=heroes,
        bearers=[hero for hero in heroes if seat.plays and hero.answers_to(seat.member)],
        rowers=party.rowers,
        heads=fleet.party_heads,
        food=party.food,
        at=at,
        where=f"in {party.delve}" if party.delve else _above_ground(expedition, chart, at),
        pace=party.pace,
        speed=speed,
        rules=fleet.rules,
        portaging=party.portaging,
        goal=party.bound_for,
        goal_name=party.goal_name,
        heading=party.holding,
        way=way,
        toil=toil,
        hindrance=hindrance,
        sky=expedition.sky,
        sight=timed.in_words(timed.sight_from(terrain, expedition.sky_traits, party.lookout, not daylight)),
        lookout=party.lookout,
        daylight=daylight,
        town=party.town,
        deeds=party.deeds,
        sites=sites.sites_in(seat, expedition, at) if at else [],
        cave=_cave(seat, party.delve, procedure_of(expedition).underworld) if party.delve else None,
        near_ship=referee and fleet.party_is_near,
        lost=referee and party.lost,
    )


def landings(seat: Seat, chart: Chart | None, at: Hex | None) -> list[tuple[str, str]]:
    """For the referee: each shore that the ship is off, by number and in words. The likeliest comes first."""
    if not (seat.is_referee and chart and at):
        return []

    expedition = Expedition.of(seat.campaign)
    known = expedition.known

    def claim(hex: Hex) -> tuple[int, bool, bool, bool]:
        """A hidden site that is on their chart is one that they have come looking for."""
        sites = chart.found_at(hex, known)
        return -expedition.way_off(hex), any(site.hidden for site in sites), bool(sites), hex == at

    def words(hex: Hex) -> str:
        names = listed(site.name for site in chart.found_at(hex, known)[:2]) or sentence(chart.country(hex))
        return names if hex == at else f"{names}, to the {at.bearing(hex).words}"

    return [(str(hex), words(hex)) for hex in sorted(overland.shores(chart, at), key=claim, reverse=True)]


def _cave(seat: Seat, delve: Delve, rules: Underworld) -> Cave:
    lights = [
        SeenLight(each.uid, str(each), each.turns, each.dropped, seat.plays and each.bearer.answers_to(seat.member))
        for each in delve.lights.select_related("bearer")
    ]
    things = baggage(seat.campaign.pk, *(kinds := ("torch", "lantern", "oil")))
    supplies = {kind: sum(each.quantity for each in things if kind in read_traits(each.traits)) for kind in kinds}
    cave = Cave(delve.uid, delve.name, delve.turn, delve.feet, delve.breath, rules, lights, supplies)
    cave = replace(cave, site_id=delve.site, room=delve.room)
    glow, now = glow_on(seat.campaign.pk, known_to(seat)), seat.game.time
    if light := glow.light:
        turns = -((now - light.ends_at) // durations.TURN) if light.ends_at else ENDLESS
        cave = replace(cave, glow=f"{light}, on {light.bearer_name} {durations.left(light.end, now)}", glow_turns=turns)
    if dark := glow.darkness:
        cave = replace(cave, darkness=f"{dark}, on {dark.bearer_name} {durations.left(dark.end, now)}")
    return cave


def _above_ground(expedition: Expedition, chart: Chart | None, at: Hex | None) -> str:
    return chart.describe(at, True, expedition.known) if chart and at else "lost"
