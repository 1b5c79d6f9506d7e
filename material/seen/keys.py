"""What a referee is shown of a key before any of it is saved."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.html import format_html
from django.utils.safestring import mark_safe

from campaign.rules import prose
from campaign.rules.words import counted
from material.books import steps
from material.books.plan import NOUNS, Plan
from material.books.steps import Step
from material.rules.own_notes import FOE, TABLE
from voyages import drawing
from voyages.drawing.geometry import COLUMN, ROW
from voyages.rules.chart import Terrain

TO_A_PAGE = 50
MOST_SENT_BACK = 250_000  # characters, which a request has room for however they are encoded
MOST_DRAWN = 15_000  # hexes
MOST_NAMED = 150  # hexes, for the book's numbers to be written on its sketch
VERDICTS = {
    steps.JOINS: "added to yours",
    steps.UPDATES: "updates yours",
    steps.SAME: "no change",
    steps.STUCK: "left out",
}


@dataclass(frozen=True)
class Sketch:
    """The part of the map that the key falls on."""

    drawing: str
    view_box: str
    zoom: int


def in_pages(plan: Plan) -> list[list[Step]]:
    """What needs a look comes first, and what changes nothing last."""
    pages: list[list[Step]] = [[]]
    room = MOST_SENT_BACK
    for step in sorted(plan.steps, key=_urgency):
        size = len(step.shown.get("text") or step.shown.get("rows") or "")
        if pages[-1] and (len(pages[-1]) == TO_A_PAGE or size > room):
            pages.append([])
            room = MOST_SENT_BACK
        pages[-1].append(step)
        room -= size
    return pages


def _urgency(step: Step) -> int:
    if step.verdict == steps.STUCK or step.clashes:
        return 0
    return {steps.UPDATES: 1, steps.SAME: 3}.get(step.verdict, 2)


def about(step: Step) -> Iterator[str]:
    """A few words on what it holds."""
    if step.sort == TABLE:
        yield f"roll table, {step.shown['dice']}"
    elif step.sort == FOE:
        yield f"foe, {step.shown['hd']} HD" if step.shown["hd"] else "foe"
    elif step.entry and step.is_laid:
        entry = replace(step.entry, lines=[step.shown["text"]])
        yield f"{NOUNS[step.sort]} in {step.hex}" if step.hex else NOUNS[step.sort]
        if step.hex and step.ground and step.ground.chart.terrain(step.hex) is Terrain.SEA:
            yield "at sea"
        counts = {
            "room": len(entry.rooms),
            "roll table": len(prose.tables_in(entry.text)),
            "picture": len(entry.pictures),
        }
        yield from (counted(count, noun) for noun, count in counts.items() if count)


def sketch_of(plan: Plan) -> Sketch | None:
    ground = plan.placing.ground
    laid = {step.hex: step for step in plan.steps if step.hex and step.is_laid and step.ground is ground}
    if plan.placing.problem or not laid or sum(map(len, ground.chart.rows)) > MOST_DRAWN:
        return None
    xs, ys = zip(*map(drawing.centre, laid), strict=True)
    across, down = max(xs) - min(xs) + 7 * COLUMN, max(ys) - min(ys) + 5 * ROW
    box = f"{min(xs) - 7 * COLUMN // 2} {min(ys) - 5 * ROW // 2} {across} {down}"
    numbers = (
        format_html('<text x="{}" y="{}">{}</text>', *drawing.centre(hex), step.entry and step.entry.number)
        for hex, step in laid.items()
        if len(laid) <= MOST_NAMED
    )
    drawn = (
        f'{drawing.draw_chart(ground.chart)}<g class="laid">{"".join(numbers)}</g>{drawing.draw_keyed(laid, "keyed")}'
    )
    return Sketch(mark_safe(drawn), box, 5 if across < 30 * COLUMN else 0)
