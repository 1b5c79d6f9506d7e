"""Ships changing hands, sinking and sailing away, and what becomes of those aboard."""

from django.utils.text import capfirst

from campaign.forms.fields import Choice
from campaign.play import notices
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.deeds import Deed
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, listed
from characters.actions import stock
from characters.actions.ruleset import coinage_in
from characters.forms import OwnHolder, PileOrBlank, wealth_fields
from characters.models import Holder
from voyages.actions import rowers
from voyages.actions.afloat import fleet_of
from voyages.actions.passengers import Passengers
from voyages.forms import a_ship
from voyages.models import Ship

MOST_NAMED = 6  # of the things in a lost hold
FATES = {
    "ours": "joined the company's fleet",
    "theirs": "fell to the enemy",
    "sunk": "sank",
    "gone": "sailed out of the story",
}
SURVIVAL = {"live": "They stay with the company", "lost": "They are lost with her"}


@action("Settle a ship's fate", REFEREES, ship=a_ship(), fate=Choice("Fate", FATES.keys()))
def ship_fate(play: Play, ship: Ship, fate: str) -> None:
    if fate == ship.state:
        raise RefusalError(f"{ship} is already {fate}.")
    if fate == Ship.State.SUNK:
        play.confirm(f"Does {ship} sink?", "Sunk")
    settle_ship(play, fleet_of(play).own(ship), fate)


@action("Ransom a ship", REFEREES, ship=a_ship(), holder=OwnHolder(), **wealth_fields(PileOrBlank))
def ransom_ship(play: Play, ship: Ship, holder: Holder, **amounts: int | None) -> None:
    """A prize goes back to her owners for a price; or the company pays to get her from the enemy."""
    ship = fleet_of(play).own(ship)
    wealth = coinage_in(play).wealth(**{pile: amount or 0 for pile, amount in amounts.items()})
    selling = ship.state == Ship.State.OURS
    if all(amount is None for amount in amounts.values()):
        raise RefusalError(f"Say how much is paid for {ship}, or 0 for nothing.")
    if selling and holder.pk == ship.holder_id:
        raise RefusalError("Her hold goes with her. Have the ransom paid to someone else.")
    stock.add_wealth(play, holder, wealth if selling else -wealth, f"The ransom of {ship}")
    text = f"{ship} was ransomed for {wealth}, paid {'to' if selling else 'by'} {holder}."
    did = Deed("ship's fate", whom=ship.in_prose, what="ransomed", how=str(wealth))
    play.tell(EVERYONE, "ransom", text, about=[ship, holder], topic="ships", did=did)
    if selling:
        _unload(play, ship)
    settle_ship(play, ship, Ship.State.GONE if selling else Ship.State.OURS)


def settle_ship(play: Play, ship: Ship, fate: str) -> None:
    """Her hold goes with her. Our own crew cross to another ship of ours if there is one; a prize's crew leave her."""
    fleet, was_ours = fleet_of(play), ship.state == Ship.State.OURS
    ship.food, ship.water = fleet.stores(ship, "food"), fleet.stores(ship, "water")
    ship.state = fate
    clauses = [f"{ship} {FATES[fate]}."]
    passengers = Passengers.of(play, ship)
    lost = False
    if was_ours:
        said, lost = _abandon(play, ship, passengers)
        clauses += said
    elif ship.manned_by and fate == Ship.State.OURS:
        ship.rowers, ship.marines, ship.manned_by = 0, 0, ""
    if was_ours and (ship.food or ship.water):
        clauses.append(f"With her went {_stores_of(play, ship)}.")
    if was_ours and (cargo := _cargo_of(ship)):
        clauses.append(f"In her hold: {cargo}.")
    if fate in (Ship.State.SUNK, Ship.State.GONE):
        ship.fire, ship.sinks_in, ship.mended_in = 0, None, None
    ship.save()
    ship.holder.kind = Holder.Kind.HOLD if fate == Ship.State.OURS else Holder.Kind.LOST
    ship.holder.save()
    if fleet.party and not fleet.ships:
        fleet.party.portaging = False
        fleet.party.save()
    did = Deed("ship's fate", whom=ship.in_prose, what=str(fate), how="ours" if was_ours else "")
    play.tell(EVERYONE, "ship", " ".join(clauses), about=[ship], topic="ships", did=did)
    if lost:
        passengers.lose(play, sunk=fate == Ship.State.SUNK)
    raise_flag(play)


def part_from_the_enemy(play: Play) -> None:
    """As a sea fight ends. No prize is let go, and no ship sunk, unasked."""
    fleet = fleet_of(play)
    prizes = fleet.prizes
    for ship in fleet.enemies:
        if not ship.manned_by:  # she was the company's, and can still be ransomed
            fate, answer = "theirs", "Leave her in their hands"
        elif ship.sinks_in is not None:
            fate, answer = "sunk", "She sinks"
        else:
            fate, answer = "gone", "Let her go"
        if ship in prizes:
            options = {"ours": "Take her as a prize", fate: answer}
            fate = play.dice.choose(f"{ship} is there for the taking.", options)
        elif fate == "sunk":
            fate = play.dice.choose(f"{ship} is sinking.", {fate: answer, "gone": "She gets away"})
        if fate != ship.state:
            settle_ship(play, ship, fate)


def raise_flag(play: Play) -> None:
    """The heroes go aboard another ship when theirs is lost, and so do the survivors of their last."""
    fleet = fleet_of(play)
    if not fleet.ships or fleet.flagship in fleet.ships:
        return
    wreck, ship = fleet.wreck, fleet.ships[0]
    fleet.expedition.ship = ship
    fleet.expedition.save()
    if wreck and wreck.crew:
        text = f"{counted(wreck.crew, 'hand')} from {wreck} went aboard {ship}."
        _cross(wreck, ship)
        play.tell(EVERYONE, "ship", text, about=[ship], topic="ships")


def _abandon(play: Play, ship: Ship, passengers: Passengers) -> tuple[list[str], bool]:
    """Settle what becomes of all aboard a ship that the company has lost. Gives what to say, and if they are lost."""
    crew = [f"her crew of {ship.crew}"] if ship.crew else []
    others, heroes = passengers.others, [str(hero) for hero in passengers.heroes]
    if refuge := next(iter(fleet_of(play).ships), None):
        if crew:
            _cross(ship, refuge)
        return [*_said(crew, f"crossed to {refuge}"), *_said([*heroes, *others], f"went aboard {refuge}")], False
    spared = _said([*heroes, *others], "got away")
    if ship.state == Ship.State.THEIRS:
        return [*_said(crew, "were taken with her"), *spared], False
    if not (crew or others):
        return spared, False
    question = f"{ship} has {ship.crew + passengers.heads} aboard, and there is no other ship"
    options = SURVIVAL | {"lost": "All but the heroes are lost with her"} if heroes else SURVIVAL
    if play.dice.choose(f"{question}: {listed([*crew, *others, *heroes])}.", options) == "live":
        return [*_said(crew, "stay with the company, and wait for another ship"), *spared], False
    drowned = rowers.part_with(play, ship.rowers, f"was lost with {ship}")
    ship.rowers = ship.marines = 0
    return [*_said(crew, "were lost with her"), *_said(heroes, "got away"), *rowers.mourned(drowned)], True


def _said(who: list[str], deed: str) -> list[str]:
    return [f"{capfirst(listed(who))} {deed}."] if who else []


def _cross(ship: Ship, refuge: Ship) -> None:
    refuge.rowers += ship.rowers
    refuge.marines += ship.marines
    refuge.navigator |= ship.navigator
    refuge.shipwright |= ship.shipwright
    ship.rowers = ship.marines = 0
    ship.navigator = ship.shipwright = False
    refuge.save()
    ship.save()


def _unload(play: Play, ship: Ship) -> None:
    """Her cargo is part of her ransom, and the company's food and water are not."""
    fleet = fleet_of(play)
    refuge = next((other for other in fleet.ships if other != ship), None)
    stores = _stores_of(play, ship)
    if not refuge:
        play.confirm(f"{ship} is the company's only ship, and would go with {stores}.")
    elif fleet.stores(ship, "food") or fleet.stores(ship, "water"):
        for store in ("food", "water"):
            setattr(refuge, store, fleet.stores(refuge, store) + fleet.stores(ship, store))
            setattr(ship, store, 0)
        refuge.save()
        play.tell(EVERYONE, "ship", f"{refuge} took on {stores} from {ship}.", about=[refuge], routine=True)


def _cargo_of(ship: Ship) -> str:
    things = ship.holder.contents
    return listed(things if len(things) <= MOST_NAMED else [*things[:MOST_NAMED], "more"])


def tell_of_a_lost_ship(play: Play) -> None:
    """As an entry is written."""
    for line, _ in play.lines:
        if any(deed["kind"] == "ship's fate" and deed.get("how") == "ours" for deed in line.deeds or ()):
            notices.send(play, notices.players(play), "ship", line.text, "ships")


def _stores_of(play: Play, ship: Ship) -> str:
    fleet = fleet_of(play)
    return f"{counted(fleet.stores(ship, 'food'), 'ration')} of food and {fleet.stores(ship, 'water')} of water"
