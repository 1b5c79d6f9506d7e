"""Getting, keeping and losing ships."""

from django.db.models import Q

from campaign.forms.fields import Choice, Flag, Number, Row, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.registry import Days
from campaign.rules.dice import ACTOR, SECRET
from campaign.rules.refusal import RefusalError
from campaign.rules.words import an, counted
from characters.actions import stock
from characters.actions.funerals import replace_hero
from characters.actions.ruleset import coinage_in
from characters.forms import OwnHolder, wealth_fields
from characters.models import Character, Funeral, Holder
from voyages.actions.afloat import fleet_of
from voyages.forms import OURS, a_ship
from voyages.models import Ship, Vessel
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
FATES = {
    "ours": "joined the company's fleet",
    "theirs": "fell to the enemy",
    "sunk": "sank",
    "gone": "sailed out of the story",
}


def correctable(rules: VoyageRules) -> dict[str, tuple[str, int, int]]:
    others = {number for each in VOYAGE_RULES.values() for number in each.vessel_numbers} - set(rules.vessel_numbers)
    return {number: about for number, about in CORRECTABLE.items() if number not in others}


def build_ship(play: Play, vessel: Vessel, name: str, state: str = Ship.State.OURS, **facts: object) -> Ship:
    hull = vessel.rules.roll_hull(play.dice, vessel, f"{name}: hull", ACTOR if state == Ship.State.OURS else SECRET)
    kind = Holder.Kind.HOLD if state == Ship.State.OURS else Holder.Kind.LOST
    hold = Holder.objects.create(campaign=play.campaign, name=_hold_of(name), kind=kind)
    built = {**vessel.build, "hp": hull, "max_hp": hull, "vessel": vessel.name, **facts}
    return Ship.objects.create(campaign=play.campaign, holder=hold, name=name, state=state, **built)


def add_to_the_waters(play: Play, vessel: Vessel, name: str, state: str, **facts: object) -> Ship:
    fleet = fleet_of(play)
    if len(fleet.afloat) >= MOST_AFLOAT:
        raise RefusalError(f"There can be at most {MOST_AFLOAT} ships in play.")
    fleet.afloat.append(ship := build_ship(play, vessel, name, state, **facts))
    _raise_flag(play)
    return ship


@action(
    "Get a ship",
    REFEREES,
    vessel=Row(Vessel, "Type"),
    name=Words("Name", 60),
    payer=OwnHolder("Paid for by", required=False),
)
def buy_ship(play: Play, vessel: Vessel, name: str, payer: Holder | None) -> None:
    """With no payer she is a gift, or a find."""
    paid = f", for {stock.pay(play, payer, vessel.price_new, name, cattle_too=True)}" if payer else ""
    ship = add_to_the_waters(play, vessel, name, Ship.State.OURS)
    play.tell(
        EVERYONE, "ship", f"The company got {an(vessel.name.lower())}, {ship}{paid}.", about=[ship], topic="ships"
    )


@action("Buy a stone-thrower", REFEREES, ship=a_ship(OURS), payer=OwnHolder("Paid for by"))
def buy_engine(play: Play, ship: Ship, payer: Holder) -> None:
    paid = stock.pay(play, payer, ship.rules.engine_price, "A stone-thrower", cattle_too=True)
    ship.engines += 1
    ship.save()
    play.tell(EVERYONE, "ship", f"{ship} was fitted with a stone-thrower, for {paid}.", about=[ship], topic="ships")


@action("Name a ship", PLAYERS, ship=a_ship(OURS), name=Words("Name", 60))
def name_ship(play: Play, ship: Ship, name: str) -> None:
    play.tell(EVERYONE, "ship", f"{ship} is now called {name}.", about=[ship])
    ship.name, ship.holder.name = name, _hold_of(name)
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
    ship = fleet.own(ship)
    ship.navigator, ship.shipwright = navigator, shipwright
    ship.save()
    if flagship:
        fleet.expedition.ship = ship
        fleet.expedition.save()
    aboard = ["the heroes"] * (fleet.flagship == ship) + ["a navigator"] * navigator + ["a shipwright"] * shipwright
    play.tell(EVERYONE, "ship", f"Aboard {ship}: {', '.join(['her crew', *aboard])}.", about=[ship])


@action("Move rowers", PLAYERS, ship=a_ship(OURS), to=a_ship(OURS, "To"), count=Number("How many", 1, 500))
def move_rowers(play: Play, ship: Ship, to: Ship, count: int) -> None:
    if ship == to or count > ship.rowers:
        raise RefusalError(f"{ship} has {counted(ship.rowers, 'rower')} to send to another ship.")
    ship.rowers, to.rowers = ship.rowers - count, to.rowers + count
    ship.save()
    to.save()
    play.tell(EVERYONE, "ship", f"{counted(count, 'rower')} went from {ship} to {to}.", about=[ship, to], routine=True)


@action(
    "Correct a ship",
    REFEREES,
    ship=a_ship(),
    number=Choice("Number", {key: name for key, (name, _, _) in CORRECTABLE.items()}),
    value=Number("New value", 0, 1_000_000),
)
def correct_ship(play: Play, ship: Ship, number: str, value: int) -> None:
    name, least, most = CORRECTABLE[number]
    if not least <= value <= (most := ship.max_hp if number == "hp" else most):
        raise RefusalError(f"The ship's {name} must be from {least} to {most:,}.")
    was = fleet_of(play).stores(ship, number)
    setattr(ship, number, value)
    ship.hp = min(ship.hp, ship.max_hp)
    ship.save()
    hearers = (
        EVERYONE if ship.state == Ship.State.OURS or number in ("fire", "rowers", "marines", "engines") else REFEREE
    )
    play.tell(hearers, "ruling", f"The referee corrected {ship}'s {name} from {was} to {value}.", about=[ship])


@action("Settle a ship's fate", REFEREES, ship=a_ship(), fate=Choice("Fate", FATES.keys()))
def ship_fate(play: Play, ship: Ship, fate: str) -> None:
    if fate == ship.state:
        raise RefusalError(f"{ship} is already {fate}.")
    if fate == Ship.State.SUNK:
        play.confirm(f"Does {ship} sink?", "Sunk")
    settle_ship(play, fleet_of(play).own(ship), fate)


@action("Ransom a ship", REFEREES, ship=a_ship(), holder=OwnHolder(), **wealth_fields())
def ransom_ship(play: Play, ship: Ship, holder: Holder, **amounts: int) -> None:
    """A prize goes back to her owners for a price; or the company pays to get her from the enemy."""
    wealth, selling = coinage_in(play).wealth(**amounts), ship.state == Ship.State.OURS
    if selling and holder.pk == ship.holder_id:
        raise RefusalError("Her hold goes with her. Have the ransom paid to someone else.")
    stock.add_wealth(play, holder, wealth if selling else -wealth, f"The ransom of {ship}")
    text = f"{ship} was ransomed for {wealth}, paid {'to' if selling else 'by'} {holder}."
    play.tell(EVERYONE, "ransom", text, about=[ship, holder], topic="ships")
    settle_ship(play, fleet_of(play).own(ship), Ship.State.GONE if selling else Ship.State.OURS)


@action(
    "Promote a rower",
    PLAYERS,
    then="hero",
    funeral=Row(Funeral, "In place of", Q(heir=None, hero__isnull=False)),
    name=Words("Name", 60, required=False),
)
def promote_rower(play: Play, funeral: Funeral, name: str) -> Character:
    heir = replace_hero(play, funeral, name, everything=True)
    ship = next((each for each in fleet_of(play).ships if each.rowers), None)
    if not ship:
        raise RefusalError("There is no rower left to promote.")
    ship.rowers -= 1
    ship.save()
    play.tell(
        EVERYONE,
        "ship",
        f"{heir} left the benches of {ship}, which has {counted(ship.rowers, 'rower')}.",
        about=[ship, heir],
    )
    return heir


def settle_ship(play: Play, ship: Ship, fate: str) -> None:
    """Her hold goes with her. Our own crew cross to another ship of ours if there is one; a prize's crew leave her."""
    fleet, was_ours = fleet_of(play), ship.state == Ship.State.OURS
    ship.food, ship.water = fleet.stores(ship, "food"), fleet.stores(ship, "water")
    ship.state, refuge = fate, next((other for other in fleet.ships if other != ship), None)
    crossed = f" Her crew of {ship.crew} crossed to {refuge}." if was_ours and refuge and ship.crew else ""
    if was_ours and refuge:
        refuge.rowers, refuge.marines = refuge.rowers + ship.rowers, refuge.marines + ship.marines
        refuge.save()
    if crossed or (not was_ours and ship.manned_by and fate == Ship.State.OURS):
        ship.rowers, ship.marines, ship.manned_by = 0, 0, ""
    if fate in (Ship.State.SUNK, Ship.State.GONE):
        ship.fire, ship.sinks_in, ship.mended_in = 0, None, None
    ship.save()
    ship.holder.kind = Holder.Kind.HOLD if fate == Ship.State.OURS else Holder.Kind.LOST
    ship.holder.save()
    _raise_flag(play)
    play.tell(EVERYONE, "ship", f"{ship} {FATES[fate]}.{crossed}", about=[ship], topic="ships")


def mend(play: Play, days: Days) -> None:
    """On a beach. A shipwright works for as many days as the ship's own hold can pay him."""
    fleet = fleet_of(play)
    rules = fleet.rules
    for ship in (each for each in fleet.ships if fleet.expedition.beached and each.hp < each.max_hp):
        damage, purse = ship.max_hp - ship.hp, (ship.holder.silver + ship.holder.gold) // rules.shipwright_wage
        hired = min(days.count, purse, -(-damage // rules.mended_by_shipwright)) * ship.shipwright
        mended = min(damage, hired * rules.mended_by_shipwright + (days.count - hired) * rules.mended_by_crew)
        wage = stock.pay(play, ship.holder, hired * rules.shipwright_wage, "The shipwright")
        paid = f", and the shipwright was paid {wage}" if hired else ""
        ship.hp += mended
        ship.save()
        play.tell(EVERYONE, "ship", f"{ship} was mended by {mended} HP{paid}.", about=[ship], topic="ships")


def _raise_flag(play: Play) -> None:
    fleet = fleet_of(play)
    if fleet.ships and fleet.flagship not in fleet.ships:
        fleet.expedition.ship = fleet.ships[0]
        fleet.expedition.save()


def _hold_of(name: str) -> str:
    return f"the hold of the {name.removeprefix('The ').removeprefix('the ')}"
