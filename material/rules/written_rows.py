"""A table as the referee corrects it in a preview: a row to a line."""

import re
from collections.abc import Iterable
from dataclasses import replace

from campaign.rules.refusal import RefusalError
from campaign.rules.tables import span
from campaign.rules.words import printable
from material.rules.drafts import Draft, DraftRow, Entry, draft
from material.rules.files import Source
from material.rules.limits import at_line

_ROW = re.compile(r"\s*([-−]?[0-9]+(?: ?[-–—] ?[-−]?[0-9]+|[-+](?=[.:) ]))?)[.:)]?\s+(\S.*)")


def write_rows(rows: Iterable[DraftRow]) -> str:
    return "\n".join(f"{span(row.low, row.high)}. {row.result}" for row in rows)


def read_rows(name: str, dice: str, text: str) -> Draft:
    """With no dice, they are told from the rows."""
    entries = []
    for number, line in enumerate(text.split("\n"), 1):
        if found := _ROW.fullmatch(line):
            entries.append(Entry(number, found[1], " ".join(found[2].split())))
        elif line.strip():
            raise at_line(number, "a row is a number or a range, and then its result.")
    if not entries:
        raise RefusalError(f"“{name}” has no rows left. Leave it out instead.")
    return draft(Source(name), name, dice, entries)


def corrected(table: Draft, dice: str | None, text: str | None) -> Draft:
    """As it is, unless its dice or its rows have been sent back changed. A row keeps the traits of its numbers."""
    if text is None or (dice, text.split()) == (table.dice, write_rows(table.rows).split()):
        return table
    try:
        fixed = read_rows(table.name, printable(dice or "").strip(), printable(text))
    except RefusalError as refusal:
        raise RefusalError(f"“{table.name}”, as you corrected it. {refusal}") from None
    traits = {(row.low, row.high): row.traits for row in table.rows}
    return replace(fixed, rows=tuple(replace(row, traits=traits.get((row.low, row.high))) for row in fixed.rows))
