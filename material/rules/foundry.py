"""Foundry's RollTable exports, of every version."""

import re
from typing import Any

from campaign.rules.refusal import RefusalError
from material.rules.drafts import DICE, Draft, Entry, dice_in, draft, weighted
from material.rules.files import Source
from material.rules.limits import MOST_ROWS, MOST_TABLES, at_line, at_most
from material.rules.nesting import read_json, without_tags
from material.rules.spans import Span


def read_foundry(source: Source) -> list[Draft]:
    data = read_json(source.text)
    tables = data if isinstance(data, list) else [data]
    at_most(len(tables), MOST_TABLES, "tables")
    if not tables or not all(isinstance(table, dict) and isinstance(table.get("results"), list) for table in tables):
        raise RefusalError("Line 1: this JSON has no “results”, so it is not a Foundry RollTable.")
    lines = iter(number for number, line in enumerate(source.text.split("\n"), 1) for _ in range(line.count('"range"')))
    return [_table(source, table, [next(lines, 1) for _ in table["results"]]) for table in tables]


def _table(source: Source, table: dict[str, Any], lines: list[int]) -> Draft:
    results = table["results"]
    at_most(len(results), MOST_ROWS, "rows in one table")
    if not results or not all(isinstance(result, dict) for result in results):
        raise RefusalError("Line 1: that RollTable has no results.")
    pairs = list(zip(lines, results, strict=True))
    if any(result.get("range") for result in results):
        entries = [Entry(line, _span(line, result.get("range")), _words(result)) for line, result in pairs]
    else:
        entries = weighted((line, _span(line, [each.get("weight", 1)] * 2).low, _words(each)) for line, each in pairs)
    formula = _plain(table.get("formula"))
    return draft(source, _plain(table.get("name")), dice_in(formula) if DICE.fullmatch(formula) else formula, entries)


def _span(line: int, ends: Any) -> Span:
    if not (
        isinstance(ends, list) and len(ends) == 2 and all(re.fullmatch(r"-?[0-9]{1,7}(\.0)?", str(e)) for e in ends)
    ):
        raise at_line(line, "a result's range must be two whole numbers.")
    return Span(int(float(ends[0])), int(float(ends[1])))


def _words(result: dict[str, Any]) -> str:
    return ": ".join(dict.fromkeys(filter(None, (_plain(result.get(key)) for key in ("name", "text", "description")))))


def _plain(markup: Any) -> str:
    """Links become their labels, and inline rolls their dice."""
    text = without_tags(markup) if isinstance(markup, str) else ""
    text = re.sub(r"[@&]\w+\[([^\[\]]*)\](?:\{([^{}]*)\})?", lambda link: link[2] or link[1].rpartition(".")[2], text)
    return re.sub(r"\[\[(?:/\w+ )?([^\[\]]*)\]\](?:\{([^{}]*)\})?", lambda roll: roll[2] or roll[1].strip(), text)
