"""Food and water. A fleet shares them."""

from campaign.forms.fields import Number
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.registry import Days
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, listed
from voyages.actions.afloat import fleet_of
from voyages.forms import OURS, a_ship
from voyages.models import Ship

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
    for store in STORES:
        setattr(ship, store, fleet.stores(ship, store) + days[store] * fleet.mouths)
    ship.save()
    taken = listed(f"{counted(days[store], 'day')} of {store}" for store in STORES if days[store])
    play.tell(EVERYONE, "ship", f"{ship} took on {taken}.", about=[ship], topic="stores")


def feed_the_company(play: Play, days: Days) -> None:
    """Going without is only ever told: what hunger does is for the referee to say."""
    fleet = fleet_of(play)
    if days.fed_ashore or not fleet.ships:
        return
    wanted = dict.fromkeys(STORES, fleet.mouths * days.count)
    for ship in fleet.ships:
        for store in STORES:
            eaten = min(wanted[store], had := fleet.stores(ship, store))
            wanted[store] -= eaten
            setattr(ship, store, had - eaten)
        ship.save()
    if short := [store for store in STORES if wanted[store]]:
        play.tell(
            EVERYONE,
            "ship",
            f"There was not enough {listed(short, 'or')} for the {fleet.mouths} aboard.",
            topic="stores",
        )
    else:
        left = listed(f"{counted(fleet.days_of(store), 'day')} of {store}" for store in STORES)
        play.tell(EVERYONE, "ship", f"{fleet.mouths} ate and drank, leaving {left}.", topic="stores", routine=True)
