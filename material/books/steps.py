"""What would be done with one part of a key."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from material.books.placing import Ground
from material.rules.keys import KeyEntry
from material.rules.merging import merged_fields
from voyages.rules.hexes import Hex

NEW, JOINS, UPDATES, SAME, LEFT_OUT, STUCK = "new", "joins", "updates", "same", "left out", "stuck"


@dataclass
class Step:
    name: str  # the prefix of its corrections, such as `entry-4`
    sort: str  # a site, a hex's note, a page, a table or a foe
    key: str
    title: str
    shown: dict[str, Any]  # what can be corrected, as it stands
    verdict: str = NEW
    row: Any = None  # the campaign's, if it has one
    fields: dict[str, Any] = field(default_factory=dict)  # all of a new row's, or those to change
    said: dict[str, Any] = field(default_factory=dict)  # the fields as the file has them
    is_news: bool = True  # the file says something other than it did
    is_from_naus: bool = False  # it is in a note that Naus wrote
    clashes: bool = False  # the referee and the file have both changed it
    remarks: list[str] = field(default_factory=list)
    # An entry's.
    entry: KeyEntry | None = None
    ground: Ground | None = None
    hex: Hex | None = None

    @property
    def is_laid(self) -> bool:
        return self.verdict not in (LEFT_OUT, STUCK)

    def stick(self, cause: object) -> None:
        self.verdict = STUCK
        self.remarks.append(str(cause))

    def reconcile(self, base: Mapping[str, Any], ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> None:
        """Change what the file has changed since `base`. Where the referee has too, theirs stays unless they say."""
        theirs_win = bool(self.shown.get("theirs"))
        self.fields, clashes = merged_fields(base, ours, theirs, theirs_win)
        self.clashes = bool(clashes)
        if clashes and not theirs_win:
            self.remarks.append("Where you have changed it and the file has it otherwise, yours stays.")
            self.said |= {name: base[name] for name in clashes if name in base}  # so that it is asked again
        self.verdict = UPDATES if self.fields else SAME


def corrections(chosen: Mapping[str, Any], name: str, fields: tuple[str, ...]) -> dict[str, Any]:
    return {each: chosen[f"{name}-{each}"] for each in (*fields, "out", "theirs") if f"{name}-{each}" in chosen}
