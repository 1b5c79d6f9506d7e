"""Going ashore and back aboard, and feeding those who go."""

from collections.abc import Iterable

from django.db.models import Q

from campaign.forms.fields import Flag, Number, Rows, Words
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.deeds import Deed
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, listed, sentence
from characters.forms import ALIVE
from characters.models import Character, Follower
from characters.models.company import at_large
from voyages.actions import caves, mounts
from voyages.actions.afloat import fleet_of, party_of
from voyages.actions.discovery import look_around
from voyages.actions.leaving import before_moving
from voyages.actions.mustering import allow_a_change, food_aboard, muster, pack, require_able, stow, take_food
from voyages.actions.stores import STORES
from voyages.models import Battle, Discovery, Leg
from voyages.models.land import Party
from voyages.registry import procedure_of
from voyages.rules import overland
from voyages.rules.chart import Terrain
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Hex

DAYS_CARRIED = 3


@action(
    "Go ashore",
    REFEREES,
    place=Words("Where", required=False),
    heroes=Rows(Character, "Heroes", ALIVE),
    followers=Rows(Follower, "Followers", Q(state=Follower.State.SERVING), required=False),
    rowers=Number("Rowers", 0, 5000, default=0),
    days=Number("Days of food", 0, 1000, required=False),
)
def go_ashore(
    play: Play, place: str, heroes: Iterable[Character], followers: Iterable[Follower], rowers: int, days: int | None
) -> None:
    """With a party ashore already, this says who is in it now."""
    fleet = fleet_of(play)
    require_able(play, heroes, rowers)
    for ship in fleet.ships:  # "four days for all aboard" is counted before anyone leaves
        ship.food, ship.water = (fleet.stores(ship, store) for store in STORES)
        ship.save()
    carried = DAYS_CARRIED if days is None else days
    names = [*map(str, heroes), *map(str, followers)]
    if rowers:
        names.append(counted(rowers, "rower"))
    if fleet.party:
        allow_a_change(play, place, [*heroes, *followers], rowers, days)
        muster(fleet, party_of(play), heroes, followers, rowers)
        play.tell(EVERYONE, "land", f"The party is now {listed(names)}.", about=heroes, routine=True)
        pack(play, carried)
        return
    earlier = Party.objects.filter(campaign=play.campaign, ended_on=play.game.day).last()
    party = _land(play, place)
    if earlier:
        earlier.rely_on()
        party.take_up_the_day(earlier)
    muster(fleet, party, heroes, followers, rowers)
    _tell_of_landing(play, listed(names), heroes)
    pack(play, carried)
    if not (earlier and fleet.expedition.sky):  # the day's weather is rolled once
        procedure_of(fleet.expedition).dawn(play)


@action("Go back aboard", REFEREES)
def go_aboard(play: Play) -> None:
    fleet, party = fleet_of(play), party_of(play)
    expedition = fleet.expedition
    is_anyone_left = bool(fleet.party_heads or party.portaging)
    if party.delve and is_anyone_left:
        raise RefusalError(f"The party is still in {party.delve}.")
    if party.delve:
        caves.come_up(play)
    if is_anyone_left and not fleet.party_is_near:
        raise RefusalError("The party is not with a ship. Take it back, or move one of them.")
    if party.portaging:
        _launch(play, party)
    else:
        before_moving(play)
    mounts.end_journey(play)
    muster(fleet, party, (), (), 0)
    if fleet.party_is_near:
        fleet.flagship.food = fleet.stores(fleet.flagship, "food") + party.food
        fleet.flagship.save()
    party.over, party.ended_on = True, play.game.day
    party.food = 0
    party.save()
    expedition.party = None
    expedition.save()
    at = None if expedition.knows_it else expedition.believed
    text = f"The party went back aboard {fleet.flagship}." if is_anyone_left else "Nobody came back from the shore."
    play.tell(EVERYONE, "land", text, topic="ashore", at=at)


@action("Carry the ships overland", REFEREES, portaging=Flag("Carrying them"))
def portage(play: Play, portaging: bool) -> None:
    """Everyone goes, and they eat from the ships' stores."""
    fleet, party = fleet_of(play), party_of(play)
    if portaging == party.portaging or not fleet.party_is_near:
        raise RefusalError("That is so already." if portaging == party.portaging else "The party is not with a ship.")
    if not portaging:
        _launch(play, party)
        return
    if party.delve:
        raise RefusalError(f"The party is still in {party.delve}.")
    before_moving(play)
    if heavy := [ship for ship in fleet.ships if not ship.has("light")]:
        play.warn(f"{listed(heavy)} cannot be carried overland, being too heavy.")
    serving = Follower.objects.filter(campaign=play.campaign, state=Follower.State.SERVING)
    muster(fleet, party, at_large(play.campaign.pk), serving, party.rowers + fleet.flagship.rowers)
    party.portaging = fleet.expedition.beached = True
    party.save()
    fleet.expedition.order()
    fleet.expedition.save()
    play.tell(EVERYONE, "land", f"{fleet} was put on rollers, to go overland at half speed.", topic="ashore")


@action("Provision the party", REFEREES, days=Number("Days of food", 1, 1000), bought=Flag("Bought or given"))
def provision_party(play: Play, days: int, bought: bool) -> None:
    fleet = fleet_of(play)
    wanted = days * fleet.party_heads
    if not wanted:
        raise RefusalError("Nobody is ashore.")
    if not (bought or (fleet.party_is_near and food_aboard(fleet))):
        raise RefusalError("There is no ship's food at hand.")
    stow(play, wanted if bought else take_food(play, wanted), from_ship=not bought, enough=wanted)


@action("Move the party", REFEREES, place=Words("To"))
def move_party(play: Play, place: str) -> None:
    """The referee's last word on where it is. No time passes."""
    expedition, party = fleet_of(play).expedition, party_of(play)
    hex, name = locate(expedition.chart, place)
    if hex not in overland.shores(expedition.chart, hex):
        raise RefusalError(sentence(f"{name} is water."))
    before_moving(play)
    put_party_at(play, party, hex, "The referee moved the party.", "ruling")


def put_party_at(play: Play, party: Party, hex: Hex, how: str, kind: str) -> None:
    party.lost = party.knows_it = party.lookout = False
    party.toil, party.believed_toil, party.drift, party.town = 0, 0, "", ""
    party.arrive(hex)
    party.save()
    Leg.objects.filter(campaign=play.campaign, overland=True, astray=True, guessed=False).update(guessed=True)
    Discovery.objects.filter(campaign=play.campaign, overland=True).exclude(imagined=[]).delete()
    look_around(play, [hex], overland=True)
    where = fleet_of(play).expedition.known.describe(hex, afoot=True)
    play.tell(EVERYONE, kind, f"{how} The party is {where}.", topic="overland", at=hex)


def _land(play: Play, place: str) -> Party:
    expedition = fleet_of(play).expedition
    shores = overland.shores(expedition.chart, expedition.position)
    if Battle.objects.filter(campaign=play.campaign, over=False).exists():
        raise RefusalError("End the sea fight first.")
    hex = locate(expedition.chart, place)[0] if place else next(iter(shores), None)
    if not hex or hex not in shores:
        raise RefusalError("The ship is not off that shore." if shores else "There is no shore here.")
    before_moving(play)
    # Whoever lands from a lost ship can see that this is not where they thought.
    expedition.knows_it = expedition.lost
    party = Party(campaign=play.campaign, lost=expedition.lost, knows_it=expedition.lost)
    party.arrive(hex)
    if party.lost:
        party.believed_col, party.believed_row = expedition.believed
    party.save()
    expedition.party, expedition.beached = party, True
    expedition.save()
    return party


def _tell_of_landing(play: Play, who: str, heroes: Iterable[Character]) -> None:
    fleet, party = fleet_of(play), party_of(play)
    look_around(play, [party.position], overland=True)
    where = "on an unknown shore" if party.lost else fleet.expedition.known.describe(party.position, afoot=True)
    stayed = f" {fleet.mouths} stayed with the ship." if fleet.mouths and fleet.ships else ""
    at = None if party.lost else party.position
    text = f"{who} went ashore {where}.{stayed}"
    play.tell(EVERYONE, "landfall", text, about=heroes, topic="ashore", at=at, did=Deed("landed", where=where))
    if party.lost:
        truth = fleet.expedition.chart.describe(party.position, afoot=True)
        play.tell(REFEREE, "land", f"In truth they landed {truth}.", topic="ashore", at=party.position)


def _launch(play: Play, party: Party) -> None:
    """Carried ships are put down in the water that the party has reached."""
    fleet, at = fleet_of(play), party.position
    expedition, chart = fleet.expedition, fleet.expedition.chart
    here = [at] if at in chart.river_hexes or chart.terrain(at) is Terrain.ISLAND else []
    waters = {str(hex): hex for hex in (*filter(chart.sailable, at.neighbours()), *here)}
    if not waters or party.lost:
        raise RefusalError("Declare the party found first." if waters else "There is no water here to launch her in.")
    before_moving(play)
    options = {key: "Here" if hex == at else f"To the {at.bearing(hex).words}" for key, hex in waters.items()}
    expedition.arrive(waters[play.dice.choose("Where is she launched?", options) if len(waters) > 1 else min(waters)])
    expedition.save()
    party.portaging = False
    party.save()
    look_around(play, [expedition.position])
    text = f"{fleet} was carried down to the water, and lies {expedition.known.describe(expedition.position)}."
    play.tell(EVERYONE, "land", text, topic="ashore", at=expedition.position)
