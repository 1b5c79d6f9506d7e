"""Food and water. A fleet shares them."""

from campaign.forms.fields import Flag, Number, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.registry import Days
from campaign.rules.deeds import Deed
from campaign.rules.refusal import RefusalError
from campaign.rules.tables import read_traits
from campaign.rules.words import counted, listed, sentence, some
from characters.actions import prices, stock
from characters.forms import OwnHolder
from characters.models import Holder
from characters.rules.goods import COW, Kind
from characters.rules.money import Wealth
from voyages.actions.afloat import fleet_of
from voyages.forms import OURS, a_ship
from voyages.models import Fleet, Ship

STORES = ("food", "water")


@action(
    "Take on stores",
    REFEREES,
    ship=a_ship(OURS),
    food=Number("Days of food", 0, 1000, default=0),
    water=Number("Days of water", 0, 1000, default=0),
)
def take_on_stores(play: Play, ship: Ship, **days: int) -> None:
    """Days for the whole company as it is now."""
    if not any(days.values()):
        raise RefusalError("Say how many days of food or of water.")
    fleet = fleet_of(play)
    ship = fleet.own(ship)
    if not fleet.mouths + fleet.party_heads:
        raise RefusalError("There is nobody to feed, so a day's stores come to nothing.")
    for store in STORES:
        setattr(ship, store, fleet.stores(ship, store) + days[store] * (fleet.mouths + fleet.party_heads))
    ship.save()
    taken = listed(f"{counted(days[store], 'day')} of {store}" for store in STORES if days[store])
    play.tell(EVERYONE, "ship", f"{ship} took on {taken}.", about=[ship], topic="stores")


@action(
    "Slaughter, or take in food",
    PLAYERS,
    holder=OwnHolder("From"),
    what=Words("What"),
    count=Number("How many", 1, 10_000, default=1),
    sacrifice=Flag("As a sacrifice"),
)
def slaughter(play: Play, holder: Holder, what: str, count: int, sacrifice: bool) -> None:
    """The meat joins the stores, smoked if need be. Only a living beast can be offered."""
    fleet = fleet_of(play)
    item = next(iter(prices.items_called(play, holder, what)), None)
    cattle = prices.means_cattle(play, what)
    good = prices.keyed_good(play, COW) if cattle else stock.valued_good(play, what)
    rations = read_traits((item.good if item else good).traits).get("feeds", 0) * count
    party = fleet.party if holder.kind == Holder.Kind.HERO and holder.character.ashore else None
    if not (rations and (party or fleet.ships)):
        raise RefusalError(f"“{what}” feeds nobody." if not rations else "There is no ship to keep stores in.")
    if sacrifice and (item or good).kind != Kind.LIVESTOCK:
        raise RefusalError("Only a living beast can be sacrificed.")
    why = "Sacrificed" if sacrifice else "For the stores"
    if item:
        stock.part_with(play, item, count, why)
    elif cattle:
        stock.add_wealth(play, holder, Wealth(-count), why)
    else:
        raise RefusalError(sentence(f"{holder} has none of “{what}”."))
    if party:
        party.food += rations
        party.save()
    else:
        fleet.flagship.food = fleet.stores(fleet.flagship, "food") + rations
        fleet.flagship.save()
    days = fleet.party_days if party else fleet.days_of("food")
    beasts = some((item or good).name, count)
    deed = f"The company sacrificed {beasts}, and the gods had their portion"
    if not sacrifice:
        deed = sentence(f"{beasts} went to the stores")
    left = f"{counted(rations, 'ration')}, making food for {counted(days, 'day')}"
    play.tell(
        EVERYONE,
        "ship",
        f"{deed}: {left}.",
        about=[holder],
        topic="stores",
        did=Deed("sacrificed", what=beasts) if sacrifice else None,
    )


def off_shore(play: Play) -> str:
    """Why the company cannot be fed ashore for days on end, as far as the players know. Blank if it can."""
    fleet = fleet_of(play)
    chart, here = fleet.expedition.chart, fleet.expedition.believed
    if fleet.ships and (fleet.expedition.knows_it or not (chart.is_coast(here) or chart.is_land(here))):
        return "The company is in open sea, or lost."
    return ""


def draw(fleet: Fleet, store: str, wanted: int) -> int:
    """Take as many of those rations as the ships have."""
    left = wanted
    for ship in fleet.ships:
        taken = min(left, had := fleet.stores(ship, store))
        left -= taken
        setattr(ship, store, had - taken)
        ship.save()
    return wanted - left


def feed_the_company(play: Play, days: Days) -> None:
    """Going without is only ever told: what hunger does is for the referee to say."""
    fleet = fleet_of(play)
    if days.fed_ashore or not fleet.ships or (fleet.party and not fleet.mouths):
        return
    wanted = dict.fromkeys(STORES, fleet.mouths * days.count)
    wanted["food"] *= 2 if days.feasting else 1
    if short := [store for store in STORES if draw(fleet, store, wanted[store]) < wanted[store]]:
        play.tell(
            EVERYONE,
            "ship",
            f"There was not enough {listed(short, 'or')} for the {fleet.mouths} aboard.",
            topic="stores",
            did=Deed("hungry", what=listed(short)),
        )
    else:
        left = listed(f"{counted(fleet.days_of(store), 'day')} of {store}" for store in STORES)
        play.tell(EVERYONE, "ship", f"{fleet.mouths} ate and drank, leaving {left}.", topic="stores", routine=True)
