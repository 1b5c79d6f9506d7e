"""The ship's own numbers, and her stores."""

from campaign.forms.fields import Choice, Number, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.registry import Days
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, listed
from characters.models.company import headcount
from voyages.models import Expedition, Ship
from voyages.rules.sailing import days_of, rations_in

STORES = ("food", "water")
# What the referee can correct: its name, its least and its most.
CORRECTABLE = {
    "speed": ("speed", 1, 30),
    "rowers": ("rowers", 0, 500),
    "hp": ("hull HP", 0, 999),
    "max_hp": ("greatest hull HP", 1, 999),
    "hd": ("HD", 1, 99),
    "food": ("rations of food", 0, 1_000_000),
    "water": ("rations of water", 0, 1_000_000),
}


def hold_of(name: str) -> str:
    return f"the hold of the {name.removeprefix('The ').removeprefix('the ')}"


def mouths(play: Play, ship: Ship) -> int:
    company = headcount(play.campaign)
    return ship.rowers + company.heroes + company.captives


@action("Name the ship", PLAYERS, name=Words("Name", 60))
def name_ship(play: Play, name: str) -> None:
    ship = Expedition.of(play.campaign).ship
    play.tell(EVERYONE, "ship", f"{ship} is now called {name}.", about=[ship])
    ship.name, ship.holder.name = name, hold_of(name)
    ship.save()
    ship.holder.save()


@action(
    "Correct the ship",
    REFEREES,
    number=Choice("Number", {key: name for key, (name, _, _) in CORRECTABLE.items()}),
    value=Number("New value", 0, 1_000_000),
)
def correct_ship(play: Play, number: str, value: int) -> None:
    ship = Expedition.of(play.campaign).ship
    name, least, most = CORRECTABLE[number]
    if not least <= value <= (most := ship.max_hp if number == "hp" else most):
        raise RefusalError(f"The ship's {name} must be from {least} to {most:,}.")
    was = rations_in(getattr(ship, number), mouths(play, ship))
    setattr(ship, number, value)
    ship.hp = min(ship.hp, ship.max_hp)
    ship.save()
    play.tell(EVERYONE, "ruling", f"The referee corrected the ship's {name} from {was} to {value}.", about=[ship])


@action(
    "Take on stores",
    REFEREES,
    food=Number("Days of food", 0, 1000, default=0),
    water=Number("Days of water", 0, 1000, default=0),
)
def take_on_stores(play: Play, **days: int) -> None:
    """Days for everyone now aboard."""
    if not any(days.values()):
        raise RefusalError("Say how many days of food or of water.")
    ship = Expedition.of(play.campaign).ship
    aboard = mouths(play, ship)
    for store in STORES:
        setattr(ship, store, rations_in(getattr(ship, store), aboard) + days[store] * aboard)
    ship.save()
    taken = listed(f"{counted(days[store], 'day')} of {store}" for store in STORES if days[store])
    play.tell(EVERYONE, "ship", f"{ship} took on {taken}.", about=[ship], topic="stores")


def feed_the_company(play: Play, days: Days) -> None:
    """Going without is only ever told: what hunger does is for the referee to say."""
    if days.fed_ashore:
        return
    ship = Expedition.of(play.campaign).ship
    aboard = mouths(play, ship)
    had = {store: rations_in(getattr(ship, store), aboard) for store in STORES}
    for store in STORES:
        setattr(ship, store, max(had[store] - aboard * days.count, 0))
    ship.save()
    if short := [store for store in STORES if had[store] < aboard * days.count]:
        play.tell(
            EVERYONE, "ship", f"There was not enough {listed(short, 'or')} for the {aboard} aboard.", topic="stores"
        )
    else:
        left = listed(f"{counted(days_of(getattr(ship, store), aboard), 'day')} of {store}" for store in STORES)
        play.tell(EVERYONE, "ship", f"{aboard} ate and drank, leaving {left}.", topic="stores", routine=True)


def lose_rowers(play: Play, count: int) -> None:
    ship = Expedition.of(play.campaign).ship
    ship.rowers = max(ship.rowers - count, 0)
    ship.save()
    play.tell(EVERYONE, "ship", f"{ship} lost {counted(count, 'rower')}, and has {ship.rowers} left.", about=[ship])
