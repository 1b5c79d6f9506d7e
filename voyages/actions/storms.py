"""Riding a storm out, or waiting for it on the beach."""

from dataclasses import replace

from campaign.forms.fields import Flag
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.registry import Days
from campaign.rules.deeds import Deed
from campaign.rules.dice import SECRET
from campaign.rules.refusal import RefusalError
from campaign.rules.words import listed, some
from characters.actions import stock
from characters.rules.goods import Kind
from characters.rules.money import Wealth
from combat.actions import muster
from voyages.actions import fates, lost, naval
from voyages.actions.afloat import battle_left_open, fleet_of
from voyages.actions.weather import wind_on
from voyages.models import Ship
from voyages.rules import perils
from voyages.rules.chart import TOWNS
from voyages.rules.discovery import within

LOOSE = {"deck": "The livestock", "all": "Everything in her hold", "nothing": "Nothing"}


@action("Beach the ships", REFEREES, beached=Flag("Beached"))
def beach(play: Play, beached: bool) -> None:
    fleet = fleet_of(play)
    expedition = fleet.expedition
    if fleet.party_is_carrying:
        raise RefusalError(f"{fleet} is being carried overland.")
    if beached and not fleet.by_a_shore:
        raise RefusalError("There is no shore here.")
    heavy = [ship for ship in fleet.ships if not (fleet.rules.beaches_any or ship.has("light"))]
    near = (site for hex in within(expedition.position, 1) for site in expedition.chart.obvious_at(hex))
    if beached and heavy and not any(site.kind in TOWNS for site in near):
        play.warn(f"{heavy[0]} is no light vessel, and needs a port.")
    if beached and battle_left_open(play):
        play.warn("The sea fight is not over.")
    expedition.beached = beached
    expedition.save()
    play.tell(EVERYONE, "ship", f"{fleet} was {'dragged up the beach' if beached else 'launched'}.", routine=True)
    fight = muster.running_fight(play)
    if beached and fight and fight.afloat:
        fight.afloat = False
        fight.save()
        play.tell(EVERYONE, "blow", "The fight is off the moving deck.", about=[fight], routine=True)


def check_for_a_shore(play: Play, days: Days) -> None:
    """Many days pass at once only on a shore, where nothing need be rolled for each."""
    fleet = fleet_of(play)
    if days.is_a_stay and fleet.ships and (fleet.expedition.lost or not fleet.by_a_shore):
        raise RefusalError("In open sea, or lost, time passes one day at a time. Make for a shore, or move the ship.")


def stay_ashore(play: Play, days: Days) -> None:
    """The ships spend a long stay on the beach."""
    fleet = fleet_of(play)
    if days.is_a_stay and fleet.ships:
        fleet.expedition.beached = True
        fleet.expedition.save()


def ride_out(play: Play, days: Days) -> None:
    """For a day of storm, sailed or not. Ships on a beach or a river are sheltered."""
    fleet, wind = fleet_of(play), wind_on(play, play.game.day)
    expedition = fleet.expedition
    if not wind.storm or expedition.beached or expedition.chart.is_land(expedition.position):
        return
    if fleet.ships and not expedition.lost and not expedition.legs.filter(day=play.game.day, overland=False).exists():
        if lost.check_bearings(play, wind) and expedition.knows_it:
            play.tell(EVERYONE, "voyage", f"{fleet} is lost in the storm.", topic="lost")
        expedition.save()
    for ship in fleet.ships:
        damage = fleet.rules.storm_damage(play.dice, ship.name)
        ship.hp, stove_in = perils.batter(ship.hp, damage)
        if damage:
            ship.save()
            play.tell(EVERYONE, "storm", f"The storm battered {ship} for {damage}.", about=[ship], topic="storms")
        fate = fleet.rules.fate_in_storm(play.dice, ship.name, stove_in)
        if fate == "safe":
            did = Deed("storm", who=ship.name, how="battered" if damage else "rode")
            play.tell(EVERYONE, "storm", f"{ship} rode out the storm.", about=[ship], topic="storms", did=did)
        else:
            _capsize(play, ship, fate == "foundered")


def _capsize(play: Play, ship: Ship, foundered: bool) -> None:
    sinking = foundered and ship.rules.founders_slowly(play.game.ruled(perils.CAPSIZED))
    options = {"sunk": "Sunk", "righted": "Righted after all"}
    sunk = foundered and not sinking and play.dice.choose(f"{ship} capsizes, and goes down.", options, SECRET) == "sunk"
    washed = "" if sunk else _wash_overboard(play, ship)
    righted = "" if sunk or sinking else ", and was righted"
    text = f"{ship} capsized in the storm{righted}.{washed}"
    play.tell(EVERYONE, "storm", text, about=[ship], topic="storms", did=Deed("storm", who=ship.name, how="capsized"))
    if sunk:
        fates.settle_ship(play, ship, Ship.State.SUNK)
    elif sinking:
        naval.spring_leak(play, ship, holed=True)


def _wash_overboard(play: Play, ship: Ship) -> str:
    hold = ship.holder
    items = list(hold.items.all())
    if not (items or hold.wealth):
        return ""
    loose = play.dice.choose(f"{ship} capsizes. What was loose?", LOOSE, SECRET)
    wealth = {"all": hold.wealth, "deck": replace(hold.wealth, gold=0, silver=0)}.get(loose, Wealth())
    gone = [item for item in items if loose == "all" or (loose == "deck" and item.kind == Kind.LIVESTOCK)]
    words = [*wealth.parts(), *(some(item.name, item.quantity) for item in gone)]
    stock.add_wealth(play, hold, -wealth, "Lost overboard")
    for item in gone:
        stock.part_with(play, item, item.quantity, "Lost overboard")
    return f" Lost overboard: {listed(words)}." if words else ""
