"""Getting, keeping and losing ships."""

from django.db.models import Q

from campaign.forms.fields import Choice, Flag, Number, Row, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.registry import Days
from campaign.rules.deeds import Deed
from campaign.rules.dice import ACTOR, SECRET
from campaign.rules.refusal import RefusalError
from campaign.rules.words import an, counted
from characters.actions import stock
from characters.actions.funerals import replace_hero
from characters.forms import OwnHolder
from characters.models import Character, Funeral, Holder
from voyages.actions import lost, rowers
from voyages.actions.afloat import engage, fleet_of
from voyages.actions.fates import FATES, raise_flag, ransom_ship, settle_ship, ship_fate  # noqa: F401  (offered here too)
from voyages.forms import OURS, a_ship
from voyages.models import Ship, Vessel
from voyages.models.land import Party
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Hex
from voyages.rules.routes import anchorages
from voyages.rules.rulesets import VOYAGE_RULES, VoyageRules

MOST_AFLOAT = 40
# What the referee can correct: its name, its least and its most.
CORRECTABLE = {
    "rowers": ("rowers", 0, 500),
    "marines": ("marines", 0, 500),
    "hp": ("hull HP", 0, 999),
    "max_hp": ("greatest hull HP", 1, 999),
    "hd": ("HD", 1, 99),
    "speed": ("speed", 1, 30),
    "sail_miles": ("miles under sail", 6, 180),
    "oar_miles": ("miles under oars", 6, 180),
    "engines": ("engines", 0, 9),
    "fire": ("dice of fire", 0, 30),
    "food": ("rations of food", 0, 1_000_000),
    "water": ("rations of water", 0, 1_000_000),
}


def correctable(rules: VoyageRules) -> dict[str, tuple[str, int, int]]:
    others = {number for each in VOYAGE_RULES.values() for number in each.vessel_numbers} - set(rules.vessel_numbers)
    return {number: about for number, about in CORRECTABLE.items() if number not in others}


def build_ship(
    play: Play, vessel: Vessel, name: str, state: str = Ship.State.OURS, hull: int = 0, **facts: object
) -> Ship:
    """Her hull is rolled, unless it is given."""
    hull = hull or vessel.rules.roll_hull(
        play.dice, vessel, f"{name}: hull", ACTOR if state == Ship.State.OURS else SECRET
    )
    kind = Holder.Kind.HOLD if state == Ship.State.OURS else Holder.Kind.LOST
    hold = Holder.objects.create(campaign=play.campaign, name=hold_of(name), kind=kind)
    built = {**vessel.build, "hp": hull, "max_hp": hull, "vessel": vessel.name, **facts}
    return Ship.objects.create(campaign=play.campaign, holder=hold, name=name, state=state, **built)


def check_for_room(play: Play, count: int) -> None:
    if len(fleet_of(play).afloat) + count > MOST_AFLOAT:
        raise RefusalError(f"There can be at most {MOST_AFLOAT} ships in play.")


def add_to_the_waters(play: Play, vessel: Vessel, name: str, state: str, **facts: object) -> Ship:
    check_for_room(play, 1)
    fleet_of(play).afloat.append(ship := build_ship(play, vessel, name, state, 0, **facts))
    return ship


@action(
    "Get a ship",
    REFEREES,
    vessel=Row(Vessel, "Type"),
    name=Words("Name", 60),
    payer=OwnHolder("Paid for by", required=False),
    place=Words("She lies at", required=False),
)
def buy_ship(play: Play, vessel: Vessel, name: str, payer: Holder | None, place: str = "") -> None:
    """With no payer she is a gift, or a find."""
    shipless = not fleet_of(play).ships
    if place and not shipless:
        raise RefusalError("She joins the fleet where it lies. Leave the place blank.")
    berth = _berth(play, place) if shipless else None
    paid = f", for {stock.pay(play, payer, vessel.price_new, name, cattle_too=True, dear=True)}" if payer else ""
    ship = add_to_the_waters(play, vessel, name, Ship.State.OURS)
    did = Deed("got a ship", whom=ship.name, what=an(vessel.name.lower()))
    play.tell(EVERYONE, "ship", f"The company got {did.what}, {ship}{paid}.", about=[ship], topic="ships", did=did)
    raise_flag(play)
    if shipless:
        _start_afresh(play, berth)


@action("Buy a stone-thrower", REFEREES, ship=a_ship(OURS), payer=OwnHolder("Paid for by"))
def buy_engine(play: Play, ship: Ship, payer: Holder) -> None:
    paid = stock.pay(play, payer, ship.rules.engine_price, "A stone-thrower", cattle_too=True, dear=True)
    ship.engines += 1
    ship.save()
    play.tell(EVERYONE, "ship", f"{ship} was fitted with a stone-thrower, for {paid}.", about=[ship], topic="ships")


@action("Name a ship", PLAYERS, ship=a_ship(OURS), name=Words("Name", 60))
def name_ship(play: Play, ship: Ship, name: str) -> None:
    play.tell(EVERYONE, "ship", f"{ship} is now called {name}.", about=[ship])
    ship.name, ship.holder.name = name, hold_of(name)
    ship.save()
    ship.holder.save()


@action(
    "Say who is aboard",
    REFEREES,
    ship=a_ship(OURS),
    navigator=Flag("A navigator"),
    shipwright=Flag("A shipwright"),
    flagship=Flag("The heroes"),
)
def staff_ship(play: Play, ship: Ship, navigator: bool, shipwright: bool, flagship: bool) -> None:
    fleet = fleet_of(play)
    ship = engage(play, ship)
    ship.navigator, ship.shipwright = navigator, shipwright
    ship.save()
    if flagship:
        fleet.expedition.ship = ship
        fleet.expedition.save()
    aboard = ["the heroes"] * (fleet.flagship == ship) + ["a navigator"] * navigator + ["a shipwright"] * shipwright
    play.tell(EVERYONE, "ship", f"Aboard {ship}: {', '.join(['her crew', *aboard])}.", about=[ship])


@action("Move rowers", PLAYERS, ship=a_ship(OURS), to=a_ship(OURS, "To"), count=Number("How many", 1, 500))
def move_rowers(play: Play, ship: Ship, to: Ship, count: int) -> None:
    if ship == to:
        raise RefusalError("Choose another ship to send them to.")
    if count > ship.rowers:
        raise RefusalError(f"{ship} has {counted(ship.rowers, 'rower')} to send to another ship.")
    ship.rowers, to.rowers = ship.rowers - count, to.rowers + count
    ship.save()
    to.save()
    play.tell(EVERYONE, "ship", f"{counted(count, 'rower')} went from {ship} to {to}.", about=[ship, to], routine=True)


@action(
    "Correct a ship",
    REFEREES,
    recounts=True,
    ship=a_ship(),
    number=Choice("Number", {key: name for key, (name, _, _) in CORRECTABLE.items()}),
    value=Number("New value", 0, 1_000_000),
)
def correct_ship(play: Play, ship: Ship, number: str, value: int) -> None:
    name, least, most = CORRECTABLE[number]
    if not least <= value <= (most := ship.max_hp if number == "hp" else most):
        raise RefusalError(f"The ship's {name} must be from {least} to {most:,}.")
    was = fleet_of(play).stores(ship, number)
    is_fewer = number == "rowers" and ship.state == Ship.State.OURS and value < was
    gone = rowers.mourned(rowers.part_with(play, was - value, "left the benches")) if is_fewer else []
    setattr(ship, number, value)
    lowered = f" Her hull HP fell from {ship.hp} to match." if ship.hp > ship.max_hp else ""
    ship.hp = min(ship.hp, ship.max_hp)
    ship.rely_on()
    ship.save()
    hearers = (
        EVERYONE if ship.state == Ship.State.OURS or number in ("fire", "rowers", "marines", "engines") else REFEREE
    )
    text = f"The referee corrected {ship}'s {name} from {was} to {value}.{lowered}"
    play.tell(hearers, "ruling", " ".join([text, *gone]), about=[ship])


@action(
    "Promote a rower",
    PLAYERS,
    then="hero",
    funeral=Row(Funeral, "In place of", Q(heir=None, hero__isnull=False)),
    name=Words("Name", 60, required=False),
)
def promote_rower(play: Play, funeral: Funeral, name: str) -> Character:
    fleet = fleet_of(play)
    benches: list[Ship | Party | None] = [*fleet.ships, fleet.party, fleet.wreck]
    crew = next((each for each in benches if each and each.rowers), None)
    if not crew:
        raise RefusalError("There is no rower left to promote.")
    for rower in rowers.part_with(play, 1, "became a hero", called=name):
        name = name or rower.name
    heir = replace_hero(play, funeral, name, everything=True)
    crew.rowers -= 1
    crew.save()
    where = f"the benches of {crew}" if isinstance(crew, Ship) else "the ranks of the party"
    play.tell(EVERYONE, "ship", f"{heir} left {where}, which has {counted(crew.rowers, 'rower')}.", about=[crew, heir])
    return heir


def mend(play: Play, days: Days) -> None:
    """On a beach. A shipwright works for as many days as the ship's own hold can pay him."""
    fleet = fleet_of(play)
    rules = fleet.rules
    for ship in (each for each in fleet.ships if fleet.expedition.beached and each.hp < each.max_hp):
        if not (fleet.aboard(ship) or ship.shipwright or fleet.party_is_near):
            play.tell(EVERYONE, "ship", f"{ship} has nobody aboard to mend her.", about=[ship], routine=True)
            continue
        damage, purse = ship.max_hp - ship.hp, (ship.holder.silver + ship.holder.gold) // rules.shipwright_wage
        hired = min(days.count, purse, -(-damage // rules.mended_by_shipwright)) * ship.shipwright
        mended = min(damage, hired * rules.mended_by_shipwright + (days.count - hired) * rules.mended_by_crew)
        wage = stock.pay(play, ship.holder, hired * rules.shipwright_wage, "The shipwright")
        paid = f", and the shipwright was paid {wage}" if hired else ""
        ship.hp += mended
        ship.save()
        play.tell(EVERYONE, "ship", f"{ship} was mended by {mended} HP{paid}.", about=[ship], topic="ships")


def _berth(play: Play, place: str) -> Hex | None:
    """Where the ship of a company that has none is to lie: where the referee says, or else by the party."""
    fleet = fleet_of(play)
    chart = fleet.expedition.chart
    if place:
        hex, name = locate(chart, place)
        if not anchorages(chart, hex):
            raise RefusalError(f"No sea reaches {name}.")
        return hex
    if fleet.party and anchorages(chart, fleet.party.position):
        return fleet.party.position
    return None


def _start_afresh(play: Play, berth: Hex | None) -> None:
    """A new ship inherits neither the course of the one that was lost, nor her doubts about where she was."""
    expedition = fleet_of(play).expedition
    if berth:
        lost.move_ship(play, str(berth))
        expedition.beached = bool(expedition.party)
    if expedition.lost:
        lost.declare_found(play, "ship")
    expedition.order()
    expedition.save()


def hold_of(name: str) -> str:
    return f"the hold of the {name.removeprefix('The ').removeprefix('the ')}"
