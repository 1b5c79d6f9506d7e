"""What the box makes of a place's name, and of the name of a table in the key for here."""

from collections.abc import Iterator

from campaign.rules import prose, written_tables
from campaign.rules.box import LIKELY, SURE, Proposal, fit
from campaign.seen import pages
from campaign.seen.seat import Seat
from characters.rules.rumours import is_of_rumours
from voyages.models import Fleet
from voyages.seen.key import see_key


def courses(seat: Seat, words: str) -> Iterator[Proposal]:
    verb, _, rest = words.partition(" ")
    is_asked_for = verb.lower() in ("sail", "march", "go")
    name = rest.removeprefix("to ").removeprefix("for ") if is_asked_for else words
    on_this_map = (each for each in pages.all_called(seat, name) if each.page == "hex" and "map=" not in each.query)
    if not (target := next(on_this_map, None)):
        return
    is_ashore = bool(Fleet.of(seat.campaign).party) and verb.lower() != "sail"
    action, deed = ("march-for", "Make for") if is_ashore else ("steer-for", "Set a course for")
    place = target.query.removeprefix("?place=") if name.removeprefix("hex ")[:1].isdecimal() else target.name
    yield Proposal(f"{deed} {target.name}", SURE if is_asked_for else LIKELY, action, {"place": place})


def tables_here(seat: Seat, words: str) -> Iterator[Proposal]:
    """Rumours are for the table to hear, and anything else is rolled in secret."""
    if not seat.is_referee:
        return
    fleet = Fleet.of(seat.campaign)
    at = (fleet.party or fleet.expedition).position
    key = see_key(seat, fleet.expedition.chart, at, bool(fleet.party), "", "")
    for hex in key.hexes if key else ():
        texts = [(site.name, site.secret) for site in hex.sites if not site.unfound]
        texts += [("", hex.secret_note.text)] if hex.secret_note else []
        for name, table in ((name, table) for name, text in texts for table in prose.tables_in(text)):
            rank = fit(table.name, words.lower().replace("rumor", "rumour"))
            if rank is None or written_tables.faults_in(table.dice, table.rows):
                continue
            is_open = is_of_rumours(table.name, [row.result for row in table.rows])
            fields = {"name": table.name, "notation": table.dice, "rows": written_tables.write_rows(table)}
            fields |= {"teller": name} if is_open else {"secret": "on"}
            deed = f"Roll on “{table.name}” at {name or f'hex {hex.number}'}, {'openly' if is_open else 'in secret'}"
            yield Proposal(deed, rank, "roll-on-rows", fields)
