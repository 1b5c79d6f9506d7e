"""Foundry's RollTable exports, of every version."""

import re
from functools import partial
from typing import Any

from campaign.rules.refusal import RefusalError
from material.rules.drafts import DICE, ONE_TO_66, Draft, Entry, dice_in, draft, weighted
from material.rules.files import Source
from material.rules.limits import MOST_ROWS, MOST_TABLES, at_line, at_most
from material.rules.nesting import read_json, without_tags
from material.rules.spans import Span


def read_foundry(source: Source) -> list[Draft]:
    pack = [line for line in source.text.split("\n") if line.strip()]
    is_a_pack = len(pack) > 1 and all(line.startswith("{") and line.endswith("}") for line in pack)
    data = read_json(",\n".join(pack).join("[]") if is_a_pack else source.text)  # a compendium has one to a line
    tables = data if isinstance(data, list) else [data]
    at_most(len(tables), MOST_TABLES, "tables")
    if not tables or not all(isinstance(table, dict) and isinstance(table.get("results"), list) for table in tables):
        raise RefusalError("Line 1: this JSON has no “results”, so it is not a Foundry RollTable.")
    lines = iter(number for number, line in enumerate(source.text.split("\n"), 1) for _ in range(line.count('"range"')))
    reads = [partial(_table, source, table, [next(lines, 1) for _ in table["results"]]) for table in tables]
    return [table for read in reads for table in source.attempt(read)]


def _table(source: Source, table: dict[str, Any], lines: list[int]) -> list[Draft]:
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
    dice = dice_in(formula) if DICE.fullmatch(formula) else formula
    if dice == "d66" and any(isinstance(each.numbers, Span) and each.numbers.low < 11 for each in entries):
        dice = ONE_TO_66  # Foundry's has sixty-six sides
    return [draft(source, _plain(table.get("name")), dice, entries)]


def _span(line: int, ends: Any) -> Span:
    if not (
        isinstance(ends, list) and len(ends) == 2 and all(re.fullmatch(r"-?[0-9]{1,7}(\.0)?", str(e)) for e in ends)
    ):
        raise at_line(line, "a result's range must be two whole numbers.")
    return Span(int(float(ends[0])), int(float(ends[1])))


def _words(result: dict[str, Any]) -> str:
    words = [_plain(result.get(key)) for key in ("name", "text", "description")]
    linked = " ".join(str(result.get(key)) for key in ("collection", "documentCollection", "documentUuid"))
    if "RollTable" in linked and (name := words[0] or words[1]):
        return f"[{name}]"
    return ": ".join(dict.fromkeys(filter(None, words)))


def _plain(markup: Any) -> str:
    """Links become their labels, and inline rolls their dice. A link to a table rolls it."""
    text = without_tags(markup) if isinstance(markup, str) else ""
    text = re.sub(r"\[\[(?:/\w+ )?((?:[^\[\]]|\[[^\[\]]*\])*)\]\](?:\{([^{}]*)\})?", _inline_roll, text)
    return re.sub(r"[@&](\w+)\[([^\[\]]*)\](?:\{([^{}]*)\})?", _link, text)


def _inline_roll(roll: re.Match[str]) -> str:
    """Without its flavour, as in `1d6[fire] # the trap`."""
    dice, label = re.sub(r"\[[^\[\]]*\]|#.*", "", roll[1]).strip(), roll[2] or ""
    return label if re.search("[0-9]", label) else f"{dice} {label}".strip()


def _link(link: re.Match[str]) -> str:
    label = link[3] or link[2].rpartition(".")[2]
    return f"[{label}]" if "RollTable" in link[1] + link[2] else label
