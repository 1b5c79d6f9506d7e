"""The demo: a company sails from Crete through the islands. Every referee-only note starts with "Secret:"."""

from collections.abc import Callable
from datetime import timedelta
from itertools import cycle

from django.utils import timezone

from campaign.models import Member, User
from characters.models import Character
from voyages.demo import ashore, scenes
from voyages.demo.troupe import Troupe
from voyages.models import Encounter, Expedition
from voyages.rules.routes import anchorages

DAYS_A_SESSION = 9

# Each port, and what happens there the first time.
PORTS: list[tuple[str, Callable[[Troupe, list[Character]], None]]] = [
    ("Knossos", scenes.feast_at_knossos),
    ("Thera", scenes.pirates_at_thera),
    ("Naxos", scenes.market_at_naxos),
    ("Delos", scenes.oracle_at_delos),
    ("Sounion", scenes.ambush_at_sounion),
    ("Tiryns", scenes.court_at_tiryns),
    ("Kythera", scenes.quarrel_at_kythera),
    ("Pylos", scenes.a_night_ashore),
    ("Ithaca", scenes.a_night_ashore),
    ("Kydonia", scenes.a_night_ashore),
]


# Where the day in port is spent on land.
INLAND = {
    "Knossos": ashore.inland_from_knossos,
    "Naxos": ashore.a_mystery_at_naxos,
    "Tiryns": ashore.a_march_from_tiryns,
}


def play_demo(referee: User, player: User | None, days: int) -> Member:
    troupe = Troupe("The long way home (demo)", referee, player)
    _start_session(troupe, 0, days)
    heroes = scenes.muster(troupe)
    ports, visited = cycle(PORTS), set()
    port, scene = next(ports)
    troupe.do("steer-for", place=port)
    for day in range(1, days + 1):
        if not _in_port(troupe):
            troupe.do("sail-a-day", day=day)
            _find_bearings(troupe)
            _meet(troupe, last=day == days)
        else:
            (scenes.a_night_ashore if port in visited else scene)(troupe, heroes)
            inland = None if port in visited else INLAND.get(port)
            visited.add(port)
            _provision(troupe)
            port, scene = next(ports)
            troupe.do("steer-for", place=port)
            if inland:
                inland(troupe, heroes)
                _meet(troupe, last=False)
            else:
                troupe.do("beach", beached=True)
                troupe.do("pass-a-day", day=day, fed_ashore=True)
        if day % DAYS_A_SESSION == 0 and day < days:
            troupe.do("end-session")
            _start_session(troupe, day, days)
    if days:
        scenes.wolves_at_the_watering_place(troupe, heroes)
    if _in_port(troupe):
        troupe.do("steer-for", place=next(ports)[0])
    troupe.do("write-note", text="Secret: Poseidon has not forgotten them. The next storm is his.", secret=True)
    return troupe.referee


def _start_session(troupe: Troupe, day: int, days: int) -> None:
    weeks_ago = min((days - day - 1) // DAYS_A_SESSION, 5000) if days else 0
    titles = ["After the storm", "Cattle for a prince", "Round Cape Malea"]
    title = titles[day // DAYS_A_SESSION] if day // DAYS_A_SESSION < len(titles) else ""
    troupe.do("start-session", title=title, played_on=timezone.localdate() - timedelta(weeks=weeks_ago))


def _in_port(troupe: Troupe) -> bool:
    """A ship that was lost may have blundered into it."""
    expedition = Expedition.of(troupe.campaign)
    goal = expedition.orders.goal
    return not goal or expedition.position in anchorages(expedition.chart, goal)


def _find_bearings(troupe: Troupe) -> None:
    if Expedition.of(troupe.campaign).lost:
        troupe.do("declare-found")
        troupe.do("reveal-true-course")


def _provision(troupe: Troupe) -> None:
    ship = Expedition.of(troupe.campaign).ship
    if ship.food is None or ship.food < 90:
        troupe.do("take-on-stores", ship=ship, food=8, water=8)


def _meet(troupe: Troupe, last: bool) -> None:
    """Reveal what was met, but leave the last day's for whoever opens the demo."""
    for met in Encounter.objects.filter(campaign=troupe.campaign, state=Encounter.State.WAITING) if not last else ():
        troupe.do("reveal-encounter", encounter=met, name=met.result[0].lower() + met.result[1:])
        troupe.do("ignore-encounter", encounter=met)
