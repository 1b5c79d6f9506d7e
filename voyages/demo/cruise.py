"""What every demo does: sail from port to port, in weekly sessions, playing a scene at each."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from itertools import cycle
from typing import NamedTuple

from django.utils import timezone

from campaign import registry
from campaign.models import Notice
from campaign.play import notices
from characters.models import Character
from voyages.demo.troupe import Troupe
from voyages.models import Encounter, Expedition, Fleet
from voyages.rules.routes import anchorages

DAYS_A_SESSION = 9
Scene = Callable[[Troupe, list[Character]], None]


class Port(NamedTuple):
    name: str
    scene: Scene  # the first time
    inland: Scene | None = None  # in place of a day on the beach


def cruise(
    troupe: Troupe,
    muster: Callable[[Troupe], list[Character]],
    calls: Sequence[Port],
    days: int,
    titles: Sequence[str],
    again: Scene,
    last: Scene,
) -> None:
    troupe.do("set-stocking", stocking="on")
    _start_session(troupe, 0, days, titles)
    heroes, ports, visited = muster(troupe), cycle(calls), set()
    port = next(ports)
    troupe.do("steer-for", place=port.name)
    for day in range(1, days + 1):
        if not _in_port(troupe):
            troupe.do("sail-a-day", day=day)
            _find_bearings(troupe)
            _meet(troupe, last=day == days)
        else:
            (again if port in visited else port.scene)(troupe, heroes)
            inland = None if port in visited else port.inland
            visited.add(port)
            _provision(troupe)
            port = next(ports)
            troupe.do("steer-for", place=port.name)
            if inland:
                inland(troupe, heroes)
                _meet(troupe, last=False)
            else:
                troupe.do("beach", beached=True)
                troupe.do("pass-a-day", day=day, fed_ashore=True)
        if day % DAYS_A_SESSION == 0 and day < days:
            troupe.do("end-session")
            for interlude in registry.between_demo_sessions:
                interlude(troupe, day // DAYS_A_SESSION)
            _start_session(troupe, day, days, titles)
    if _in_port(troupe):
        troupe.do("steer-for", place=next(ports).name)
    if days:
        _catch_up(troupe)
    for finish in registry.after_demo:
        finish(troupe)
    if days:
        last(troupe, heroes)


def _catch_up(troupe: Troupe) -> None:
    """The players have read all but the last scene's news, and one of them has a word for the referee."""
    for player in troupe.players:
        notices.mark_read(player, list(Notice.objects.filter(member=player).values_list("uid", flat=True)))
    troupe.do(
        "write-note", troupe.players[1], text="I pocketed a cup at the last port. Has anyone noticed?", secret=True
    )


def _start_session(troupe: Troupe, day: int, days: int, titles: Sequence[str]) -> None:
    weeks_ago = min((days - day - 1) // DAYS_A_SESSION, 5000) if days else 0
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
    fleet = Fleet.of(troupe.campaign)
    if fleet.days_of("food") < 8:
        troupe.do("take-on-stores", ship=fleet.flagship, food=8, water=8)


def _meet(troupe: Troupe, last: bool) -> None:
    """Reveal what was met, but leave the last day's for whoever opens the demo."""
    for met in Encounter.objects.filter(campaign=troupe.campaign, state=Encounter.State.WAITING) if not last else ():
        troupe.do("reveal-encounter", encounter=met, name=met.result[0].lower() + met.result[1:])
        troupe.do("ignore-encounter", encounter=met)
