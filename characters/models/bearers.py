"""Whom an effect can lie on. Higher apps add their foes, bands and ships."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from campaign.live.reads import once_a_drawing
from campaign.models import Entry, Line, Mention, PlayModel
from campaign.rules.dice import Modifier
from characters.models.effects import COMPANY
from characters.models.heroes import Character

FAILED = "failed:"  # with a call's id, in place of the ids of those who failed its roll


@dataclass(frozen=True)
class Bearer:
    uid: str
    name: str
    kind: str = ""
    row: PlayModel | None = None
    within: tuple[str, ...] = ()  # whose effects it bears as well: its band's, or the company's
    unseen: bool = False  # the players do not know that it is there
    feels: tuple[str, ...] | None = None  # the only modifiers that mean anything to it
    foe: bool = False
    fallen: bool = False  # it is out of the fight

    @property
    def under(self) -> tuple[str, ...]:
        return self.uid, *self.within


# Each is given a campaign's id.
BEARERS: list[Callable[[str], Iterable[Bearer]]] = []
# Each gives the ids of those whose HP for each round a fight is seeing to.
FIGHTING: list[Callable[[str], Iterable[str]]] = []
# For each kind of bearer that has HP: given a `Play`, the bearer and what each effect gives, apply it and tell it.
HP_CHANGERS: dict[str, Callable[[Any, Bearer, list[Modifier]], None]] = {}


@once_a_drawing
def bearers_in(campaign: str) -> list[Bearer]:
    living = Character.objects.filter(campaign=campaign, state=Character.State.ALIVE)
    living = living.defer("hp")  # so that a wound does not redraw every page that lists them
    heroes = [Bearer(hero.uid, hero.name, "hero", hero, (COMPANY,)) for hero in living]
    return [Bearer(COMPANY, "the company", COMPANY), *heroes, *(each for find in BEARERS for each in find(campaign))]


@dataclass(frozen=True)
class CalledRoll:
    uid: str
    failed: list[str]  # heroes' ids
    awaited: bool  # someone has yet to roll


def called_roll(campaign: str, uid: str = "", since: int = 0) -> CalledRoll | None:
    """How a call for a roll has gone: the one with this id, or else the last since that time."""
    calls = Entry.objects.filter(campaign=campaign, action="call-for-roll", undone_by=None, time__gte=since)
    call = (calls.filter(uid=uid) if uid else calls).only("uid").last()
    if not call:
        return None
    answers = Entry.objects.filter(campaign=campaign, pk__gt=call.pk, key__startswith=f"{call.uid}-", undone_by=None)
    judged = Line.objects.filter(entry__in=answers, check_made__isnull=False)
    # The last word counts, since a ward may have given a second chance.
    results = dict(Mention.objects.filter(line__in=judged).order_by("pk").values_list("subject", "line__check_made"))
    failed = [hero for hero, check in results.items() if check and check["passed"] is False]
    return CalledRoll(call.uid, failed, call.calls.exists())
