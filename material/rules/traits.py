"""The traits of a table that replaces one which the rules read. Without them no storm or encounter would ever come."""

import re
from collections.abc import Collection, Sequence

from campaign.rules.tables import read_traits
from campaign.rules.words import folded
from material.rules.drafts import Draft, DraftRow

_EMPTY = re.compile(r"(?:nothing|none|no encounters?|all quiet|quiet|clear)\b|[-–—]$")


def proposed(draft: Draft, old: Draft, known: Collection[str]) -> list[str]:
    """For each row: those of the old row that is most like it, by its words or else by its place."""
    return [_for_row(row, place, draft, old, known) for place, row in enumerate(draft.rows)]


def _for_row(row: DraftRow, place: int, draft: Draft, old: Draft, known: Collection[str]) -> str:
    if row.traits is not None:
        return row.traits
    words = folded(row.result).rstrip(".")
    alike = [each for each in old.rows if re.search(rf"\b{re.escape(folded(each.result).rstrip('.'))}\b", words)]
    if alike:
        return max(alike, key=lambda each: len(each.result)).traits or ""
    if _EMPTY.match(words):
        return "nothing" if "nothing" in known else ""
    if "encounter" in known:
        return "encounter"
    named = [word for word in known if re.search(rf"\b{word}s?\b", words)]
    if named:
        with_it = next((each.traits for each in old.rows if named[0] in read_traits(each.traits or "")), "")
        return with_it if with_it and _is_a_scale(old) else ", ".join(named)
    return _by_place(place, draft, old) if _is_a_scale(old) else ""


def _is_a_scale(table: Draft) -> bool:
    """Whether its rows go by degrees, as the wind's do, so that a row's place says what it means."""
    return any(re.search("[0-9]", row.traits or "") for row in table.rows)


def _by_place(place: int, draft: Draft, old: Draft) -> str:
    share = place / max(len(draft.rows) - 1, 1)
    return old.rows[round(share * (len(old.rows) - 1))].traits or ""


def lost(old: Draft, traits: Sequence[str]) -> list[str]:
    """Those that the old table has and no new row does."""
    kept = {word for each in traits for word in re.findall("[a-z]+", each.lower())}
    return sorted({word for row in old.rows for word in read_traits(row.traits or "")} - kept)
