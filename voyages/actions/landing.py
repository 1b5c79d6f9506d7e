"""Going ashore and back aboard, and feeding those who go."""

from collections.abc import Iterable

from django.db.models import Q

from campaign.forms.fields import Flag, Number, Rows, Words
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, listed, sentence
from characters.forms import ALIVE
from characters.models import Character, Follower
from characters.models.company import at_large
from voyages.actions import mounts
from voyages.actions.afloat import fleet_of, party_of
from voyages.actions.discovery import look_around
from voyages.actions.stores import STORES, draw
from voyages.models import Battle, Discovery, Fleet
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
    days=Number("Days of food", 0, 1000, default=DAYS_CARRIED),
)
def go_ashore(
    play: Play, place: str, heroes: Iterable[Character], followers: Iterable[Follower], rowers: int, days: int
) -> None:
    """With a party ashore already, this says who is in it now."""
    fleet, landing, free = fleet_of(play), not fleet_of(play).party, list(at_large(play.campaign.pk))
    if held := [hero for hero in heroes if hero not in free]:
        raise RefusalError(f"{listed(held)} cannot go, being held captive.")
    if not landing and not fleet.party_is_near and rowers != party_of(play).rowers:
        play.warn("The party is away from the ship.")
    for ship in fleet.ships:  # "four days for all aboard" is counted before anyone leaves
        ship.food, ship.water = (fleet.stores(ship, store) for store in STORES)
        ship.save()
    party = _land(play, place) if landing else party_of(play)
    _muster(fleet, party, heroes, followers, rowers)
    party.food += draw(fleet, "food", max(days * fleet.party_heads - party.food, 0)) if fleet.party_is_near else 0
    party.save()
    who = listed([*heroes, *followers, *[counted(rowers, "rower")] * bool(rowers)])
    if not landing:
        play.tell(EVERYONE, "land", f"The party is now {who}.", about=heroes, routine=True)
        return
    look_around(play, [party.position], overland=True)
    where = "on an unknown shore" if party.lost else fleet.expedition.known.describe(party.position, afoot=True)
    stayed = f" {fleet.mouths} stayed with the ship." if fleet.mouths and fleet.ships else ""
    at = None if party.lost else party.position
    play.tell(EVERYONE, "landfall", f"{who} went ashore {where}.{stayed}", about=heroes, topic="ashore", at=at)
    procedure_of(fleet.expedition).dawn(play)


@action("Go back aboard", REFEREES)
def go_aboard(play: Play) -> None:
    fleet, party = fleet_of(play), party_of(play)
    expedition = fleet.expedition
    if party.delve:
        raise RefusalError(f"The party is still in {party.delve}.")
    if not fleet.party_is_near:
        raise RefusalError("The party is not with a ship. Take it back, or move one of them.")
    if party.portaging:
        _launch(play, party)
    mounts.end_journey(play)
    _muster(fleet, party, (), (), 0)
    fleet.flagship.food = fleet.stores(fleet.flagship, "food") + party.food
    fleet.flagship.save()
    party.over, party.food, expedition.party = True, 0, None
    party.save()
    expedition.save()
    at = None if expedition.knows_it else expedition.believed
    play.tell(EVERYONE, "land", f"The party went back aboard {fleet.flagship}.", topic="ashore", at=at)


@action("Carry the ships overland", REFEREES, portaging=Flag("Carrying them"))
def portage(play: Play, portaging: bool) -> None:
    """Everyone goes, and they eat from the ships' stores."""
    fleet, party = fleet_of(play), party_of(play)
    if portaging == party.portaging or not fleet.party_is_near:
        raise RefusalError("That is so already." if portaging == party.portaging else "The party is not with a ship.")
    if not portaging:
        _launch(play, party)
        return
    if heavy := [ship for ship in fleet.ships if not ship.has("light")]:
        play.warn(f"{listed(heavy)} cannot be carried overland, being too heavy.")
    serving = Follower.objects.filter(campaign=play.campaign, state=Follower.State.SERVING)
    _muster(fleet, party, at_large(play.campaign.pk), serving, party.rowers + fleet.flagship.rowers)
    party.portaging = fleet.expedition.beached = True
    party.save()
    fleet.expedition.order()
    fleet.expedition.save()
    play.tell(EVERYONE, "land", f"{fleet} was put on rollers, to go overland at half speed.", topic="ashore")


@action("Provision the party", REFEREES, days=Number("Days of food", 1, 1000), bought=Flag("Bought or given"))
def provision_party(play: Play, days: int, bought: bool) -> None:
    fleet, party = fleet_of(play), party_of(play)
    wanted = days * fleet.party_heads
    got = wanted if bought else draw(fleet, "food", wanted) if fleet.party_is_near else 0
    if not got:
        raise RefusalError("There is no ship's food at hand.")
    party.food += got
    party.save()
    text = f"The party took on {counted(got, 'ration')}{'' if bought else ' from the ship'}, and has {party.food}."
    play.tell(EVERYONE, "land", text, topic="stores", routine=True)


@action("Move the party", REFEREES, place=Words("To"))
def move_party(play: Play, place: str) -> None:
    """The referee's last word on where it is. No time passes."""
    expedition, party = fleet_of(play).expedition, party_of(play)
    hex, name = locate(expedition.chart, place)
    if hex not in overland.shores(expedition.chart, hex):
        raise RefusalError(sentence(f"{name} is water."))
    put_party_at(play, party, hex, "The referee moved the party.", "ruling")


def put_party_at(play: Play, party: Party, hex: Hex, how: str, kind: str) -> None:
    party.lost = party.knows_it = party.lookout = False
    party.toil, party.believed_toil, party.drift, party.town = 0, 0, "", ""
    party.arrive(hex)
    party.save()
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


def _muster(
    fleet: Fleet, party: Party, heroes: Iterable[Character], followers: Iterable[Follower], rowers: int
) -> None:
    ship, campaign = fleet.flagship, party.campaign_id
    if rowers > ship.rowers + party.rowers:
        raise RefusalError(f"There are only {counted(ship.rowers + party.rowers, 'rower')} to take.")
    ship.rowers, party.rowers = ship.rowers + party.rowers - rowers, rowers
    ship.save()
    for model, going in ((Character, heroes), (Follower, followers)):
        rows, pks = model.objects.filter(campaign=campaign), [each.pk for each in going]
        rows.filter(ashore=True).exclude(pk__in=pks).update(ashore=False)
        rows.filter(ashore=False, pk__in=pks).update(ashore=True)
    fleet.recount()


def _launch(play: Play, party: Party) -> None:
    """Carried ships are put down in the water that the party has reached."""
    fleet, at = fleet_of(play), party.position
    expedition, chart = fleet.expedition, fleet.expedition.chart
    here = [at] if at in chart.river_hexes or chart.terrain(at) is Terrain.ISLAND else []
    waters = {str(hex): hex for hex in (*filter(chart.sailable, at.neighbours()), *here)}
    if not waters or party.lost:
        raise RefusalError("Declare the party found first." if waters else "There is no water here to launch her in.")
    options = {key: "Here" if hex == at else f"To the {at.bearing(hex).words}" for key, hex in waters.items()}
    expedition.arrive(waters[play.dice.choose("Where is she launched?", options) if len(waters) > 1 else min(waters)])
    expedition.save()
    party.portaging = False
    party.save()
    look_around(play, [expedition.position])
    text = f"{fleet} was carried down to the water, and lies {expedition.known.describe(expedition.position)}."
    play.tell(EVERYONE, "land", text, topic="ashore", at=expedition.position)
