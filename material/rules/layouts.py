"""Tables that a page lays out otherwise than row by row, put into rows before they are read."""

import re
from collections import Counter
from itertools import groupby, pairwise

from material.rules.drafts import dice_in
from material.rules.files import Source
from material.rules.spans import follows, read_span
from material.rules.titles import is_die_line, is_title

Text = tuple[int, str]  # a line's number, and its words

LINES_TO_A_PAGE = 8  # at the least; what comes oftener is part of the rows
_NUMBERED_HEADING = re.compile(r"#+ ([0-9]{1,3}(?:[-–][0-9]{1,3})?)[.):]? (.*)")
_NUMBERED = re.compile(r"\(?[0-9]")
_PAGE_NUMBER = re.compile(r"(?:page )?[0-9]{1,4}(?: of [0-9]+)?", re.I)


def rearranged(source: Source, lines: list[Text]) -> list[Text]:
    return _without_running_heads(source, _column_by_column(_by_headings(lines)))


def _by_headings(lines: list[Text]) -> list[Text]:
    """Under a die that they exactly cover, numbered headings are its rows, with whatever stands under each."""
    headings = {place: found for place, (_, line) in enumerate(lines) if (found := _NUMBERED_HEADING.fullmatch(line))}
    if len(headings) < 2:
        return lines
    places = list(headings)
    above = lines[: places[0]]
    last = read_span(headings[places[-1]][1])
    dice = next(filter(None, (dice_in(line) for _, line in reversed(above))), "")
    depth = lines[places[0]][1].count("#", 0, 6)
    later = range(places[-1] + 1, len(lines))
    stop = next((place for place in later if re.match(f"#{{1,{depth}}} ", lines[place][1])), len(lines))
    has_rows_of_its_own = any(re.match(r"[0-9]+[.):–-]", line) for _, line in lines[places[0] : stop])
    if has_rows_of_its_own or not (last and dice == f"1d{last.high}"):
        return lines
    rows = []
    for start, end in pairwise([*places, stop]):
        under = ", ".join(line.lstrip("-*•# ") for _, line in lines[start + 1 : end] if line)
        numbers, name = headings[start].groups()
        rows.append((lines[start][0], f"{numbers}. {name}: {under}" if under else f"{numbers}. {name}"))
    return [*above, *rows, *([(lines[stop][0], ""), *lines[stop:]] if lines[stop:] else [])]


def _column_by_column(lines: list[Text]) -> list[Text]:
    """Copying from a PDF may give all the numbers first, and then all the results."""
    filled = [line for line in lines if line[1]]
    runs = [list(run) for _, run in groupby(filled, lambda line: bool(read_span(line[1])))]
    moved: dict[int, str] = {}
    taken: set[int] = set()
    for numbers, results in pairwise(runs):
        spans = [span for _, line in numbers if (span := read_span(line))]
        if len(spans) > 2 and len(results) >= len(spans) and all(follows(b, a) for a, b in pairwise(spans)):
            if len(results) > len(spans) and results[len(spans)][0] == results[len(spans) - 1][0] + 1:
                continue  # some have wrapped, and nothing says which
            for (number, written), (other, result) in zip(numbers, results, strict=False):
                moved[number] = f"{written.rstrip('.')}. {result}"
                taken.add(other)
    return [(number, moved.get(number, line)) for number, line in lines if number not in taken]


def _without_running_heads(source: Source, lines: list[Text]) -> list[Text]:
    """A title between two rows, which is in capitals, has a page number by it, or comes again."""

    def wording(line: str) -> str:
        return re.sub("[0-9]+", "", line).strip(" |•·-–—").lower()

    filled = [line for line in lines if line[1]]
    repeats = Counter(wording(line) for _, line in filled)
    heads = set()
    for place in range(1, len(filled) - 1):
        (_, before), (number, line), (_, after) = filled[place - 1 : place + 2]
        if _NUMBERED.match(line) or line.startswith("#") or is_die_line(line) or not is_title(line):
            continue
        by_a_page_number = _PAGE_NUMBER.fullmatch(before) or _PAGE_NUMBER.fullmatch(after)
        comes_again = 1 < repeats[wording(line)] <= len(filled) // LINES_TO_A_PAGE
        stands_out = before.endswith((".", "!", "?")) and (line.isupper() or comes_again)  # and so has not wrapped
        is_a_head = stands_out or by_a_page_number or re.search(r" [|•·] [0-9]+$", line)
        if is_a_head and _is_inside_a_table(filled, place):
            source.warn(f"Line {number}: “{line}” was taken for a running head, and left out.")
            heads.add(number)
    return [line for line in lines if line[0] not in heads]


def _is_inside_a_table(filled: list[Text], place: int) -> bool:
    """Whether the nearest rows on either side count on from one to the other, and the first has its words."""

    def nearest(lines: list[Text]) -> re.Match[str] | None:
        rows = (re.match(r"\(?([0-9]+(?: ?[-–—] ?[0-9]+)?)[.):]? \S", line) for _, line in lines)
        return next(filter(None, rows), None)

    before, after = nearest(filled[max(place - 3, 0) : place][::-1]), nearest(filled[place + 1 : place + 4])
    last, following = (read_span(row[1]) if row else None for row in (before, after))
    return bool(last and following and follows(following, last))
