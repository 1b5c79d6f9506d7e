"""What the box offers a seat for some words. Each app reads them for what it knows."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from urllib.parse import urlencode

from campaign import registry
from campaign.models import Entry, RollTable
from campaign.play.catalogue import ACTIONS
from campaign.rules import menu, notation
from campaign.rules.box import LAST_RESORT, LIKELY, MOST_PROPOSALS, POSSIBLE, SURE, Proposal, fit
from campaign.rules.refusal import RefusalError
from campaign.rules.spans import Target
from campaign.rules.words import quoted
from campaign.seen import pages, table
from campaign.seen.seat import Seat

A_SENTENCE = 4  # words
FEW = 4  # of one sort
RECENT_ENTRIES = 400


def proposals(seat: Seat, words: str) -> list[Proposal]:
    """With no words, the tables that were last used."""
    if words:
        readers = [_dice, *registry.box_readers, _tables, _named_pages, _menu]
        found = sorted((each for read in readers for each in read(seat, words)), key=lambda each: each.rank)
        likely = [each for each in found if each.rank < LAST_RESORT][: MOST_PROPOSALS - 3]
        found = [*likely, *_last_resorts(seat, words), *(each for each in found if each.rank == LAST_RESORT)]
    else:
        found = list(_last_tables(seat))
    return [each for each in found if each.target or _may_do(seat, each.action)]


def _may_do(seat: Seat, name: str) -> bool:
    action = ACTIONS[name]
    return (
        seat.member.role in action.roles and seat.campaign.ruleset.offers(action.needs) and not seat.campaign.archived
    )


def _dice(seat: Seat, words: str) -> Iterator[Proposal]:
    if not re.search(r"[0-9]d[0-9%]|\bd[0-9%]|[0-9][- ]in[- ][0-9]", words, re.I):
        return
    with suppress(RefusalError):
        parsed = notation.parse(words)
        rank = LIKELY if parsed.comment else SURE  # "2d6 pirates" are foes first
        what = f"{parsed.text} ({parsed.comment})" if parsed.comment else parsed.text
        yield Proposal(f"Roll {what}", rank, "roll-dice", {"notation": words})
        yield Proposal(f"Roll {what} in secret", rank, "roll-dice", {"notation": words, "secret": "on"})


def _tables(seat: Seat, words: str) -> Iterator[Proposal]:
    fitting = [(rank, each) for each in table.roll_tables(seat) if (rank := fit(each.name, words)) is not None]
    for rank, each in sorted(fitting, key=lambda pair: pair[0])[:FEW]:
        yield _roll_on(each, rank, secret=True)
        if len(fitting) == 1:
            yield _roll_on(each, rank, secret=False)


def _last_tables(seat: Seat) -> Iterator[Proposal]:
    if not seat.is_referee:
        return
    recent = Entry.objects.filter(campaign=seat.campaign).order_by("-pk").values("pk")[:RECENT_ENTRIES]
    rolled = Entry.objects.filter(pk__in=recent, action="roll-on-table").order_by("-pk").values_list("data", flat=True)
    ways: dict[str, bool] = {}
    for data in rolled:
        ways.setdefault(data["table"][-1], data.get("secret", [""])[-1] not in ("", "False"))
    tables = RollTable.objects.filter(campaign=seat.campaign).in_bulk(list(ways))
    yield from islice((_roll_on(tables[uid], SURE, secret) for uid, secret in ways.items() if uid in tables), FEW)


def _roll_on(rolled: RollTable, rank: int, secret: bool) -> Proposal:
    words = f"Roll on {quoted(rolled.name)} {'in secret' if secret else 'openly'}"
    return Proposal(words, rank, "roll-on-table", {"table": rolled.uid, "secret": "on" if secret else ""})


def _named_pages(seat: Seat, words: str) -> Iterator[Proposal]:
    exact = sorted(dict.fromkeys(pages.all_called(seat, words)), key=lambda target: target.page != "hex")
    for target in exact:
        where = " in the notebook" if exact[1:] and target.page == "acquaintance" else ""
        yield Proposal(f"Open {target.name}{where}", SURE, target=target)
    for name in pages.completions(seat, words)[:FEW] if len(words) > 1 else ():
        if (named := pages.called(seat, name)) and named not in exact:
            yield Proposal(f"Open {name}", LIKELY, target=named)


def _menu(seat: Seat, words: str) -> Iterator[Proposal]:
    for tab in menu.pages_for(seat.member.role, seat.campaign.ruleset.offers):
        if (rank := fit(tab.name, words)) is not None:
            yield Proposal(f"Go to {tab.name}", SURE if rank == SURE else POSSIBLE, target=Target(tab.name, tab.route))


def _last_resorts(seat: Seat, words: str) -> list[Proposal]:
    """Enter never tells everyone what a referee may only have meant to look for."""
    searching = Target(words, "search", query=f"?{urlencode({'q': words})}")
    search = Proposal(f"Search for {quoted(words)}", LAST_RESORT, target=searching)
    if seat.is_referee:
        say = Proposal("Say it to everyone", LAST_RESORT, "write-note", {"text": words})
        keep = Proposal("Keep it as a secret note", LAST_RESORT, "write-note", {"text": words, "secret": "on"})
        return [search, say, keep]
    whisper = Proposal("Whisper it to the referee", LAST_RESORT, "write-note", {"text": words, "secret": "on"})
    return [whisper, search] if len(words.split()) >= A_SENTENCE else [search, whisper]
