"""Tables that have no numbers: a result to a line, a bullet or a paragraph."""

import re
from itertools import groupby, pairwise

from campaign.rules.refusal import RefusalError
from material.rules.drafts import Draft, draft, weighted
from material.rules.files import Source
from material.rules.layouts import Text
from material.rules.spans import Span
from material.rules.titles import is_die_line, read_title

_BULLET = re.compile(r"[-*•·◦▪–] ")


def read_plain_lists(source: Source, lines: list[Text]) -> list[Draft]:
    starts = [place for place, (_, line) in enumerate(lines) if re.match(r"#+ |[dD][0-9]+ [A-Z.…“\"]", line)]
    parts = [lines[start:end] for start, end in pairwise([0, *starts, len(lines)])]
    sizes = [sum(bool(line) for _, line in part) for part in parts]
    whole = [part for part, size in zip(parts, sizes, strict=True) if size > 2]
    if len(whole) < 2 or any(0 < size <= 2 for size in sizes[1:]):
        whole = [lines]
    return [_plain_list(source, part) for part in whole]


def _plain_list(source: Source, lines: list[Text]) -> Draft:
    blocks = [list(block) for filled, block in groupby(lines, lambda line: bool(line[1])) if filled]
    filled = [line for block in blocks for line in block]
    words = [line for _, line in filled]
    bullets = [place for place, line in enumerate(words) if _BULLET.match(line)]
    die_line = next((n for n, line in enumerate(words[:2]) if _heads_a_list(line, len(words) - n - 1)), -1)
    set_off = len(blocks) > 1 and len(blocks[0]) == 1 < len(blocks[1])
    head = bullets[0] if bullets else die_line + 1 or int(set_off or any(re.search("^#|:$", w) for w in words[:1]))
    title, entries = read_title(words[:head]), filled[head:]
    paragraphs = [
        kept for block in blocks if entries and (kept := [each for each in block if each[0] >= entries[0][0]])
    ]
    if bullets:
        paragraphs = [filled[start:end] for start, end in pairwise([*bullets, len(filled)])]
    if bullets or title.dice == f"1d{len(paragraphs)}":
        entries = [
            (each[0][0], _BULLET.sub("", " ".join(line for _, line in each), int(bool(bullets)) or -1))
            for each in paragraphs
        ]
    if len(entries) == 1:
        number, line = entries[0]
        entries = [
            (number, part.strip()) for part in line.split(next((m for m in ";|" if m in line), ",")) if part.strip()
        ]
    if len(entries) < 2:
        raise RefusalError(
            "Line 1: there is no table here. Give numbered rows, or at least two results, one to a line."
        )
    rows = weighted((number, 1, line) for number, line in entries)
    many = re.fullmatch("([2-9])d[0-9]+", title.dice)
    faces = [t * 10 + u for t in range(1, 7) for u in range(1, 7)] if title.dice == "d66" and len(rows) == 36 else []
    for place, row in enumerate(rows if many or faces else ()):
        face = faces[place] if faces else place + int(title.dice[0])
        row.numbers = Span(face, face)
    return draft(source, title.name, title.dice, rows)


def _heads_a_list(line: str, after: int) -> bool:
    """`d6 Omens` does, but `2d6 pirates` is one of the results."""
    return is_die_line(line) and (not re.match(r"\S+ [a-z]", line) or bool(re.match(rf"1?d{after} |roll ", line, re.I)))
