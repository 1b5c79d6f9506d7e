"""A dungeon from Watabou's One Page Dungeon, as a site whose numbered rooms name their exits."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from campaign.rules.refusal import RefusalError
from campaign.rules.words import printable
from material.rules.files import Source
from material.rules.keys import LONGEST_NAME, KeyEntry, KeyPicture
from material.rules.limits import at_line, at_most
from material.rules.plans import OPEN, Door, Floor, Plan, Square

MOST_FLOORS = 1000
WIDEST = 300  # squares
WAY_OUT = 3
DOORS = (
    "an opening",
    "a door",
    "a narrow way",
    "stairs",
    "a portcullis",
    "a double door",
    "a secret door",
    "a barred door",
    "stairs down",
    "steps",
)
_SIDES = {(0, -1): "North", (1, 0): "East", (0, 1): "South", (-1, 0): "West"}


@dataclass(eq=False)
class _Room:
    floors: list[Floor]
    number: str = ""
    notes: list[str] = field(default_factory=list)
    ways: list[tuple[str, int, "_Room | None"]] = field(default_factory=list)  # each one's side, kind and far end

    @property
    def is_a_passage(self) -> bool:
        return min(self.floors[0].across, self.floors[0].down) == 1


def read_dungeon(source: Source) -> KeyEntry:
    data = _loaded(source.text)
    try:
        plan = _plan(data)
        rooms = _rooms(plan)
        loose = [_add_note(rooms, note) for note in data.get("notes") or ()]
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        raise RefusalError("That is not as One Page Dungeon writes it. Export it as JSON again.") from None
    ordered = _numbered(_from_the_way_in(rooms))
    paragraphs = [_words(data.get("story")), *loose, *(_described(room, plan) for room in ordered)]
    pins = {room.number: plan.in_hundredths(room.floors[0]) for room in ordered}
    name = _words(data.get("title"))[:LONGEST_NAME] or source.name or "A dungeon"
    entry = KeyEntry(None, name, ["\n\n".join(filter(None, paragraphs))], needs_a_hex=True)
    entry.pictures.append(KeyPicture("plan.png", partial(Plan.drawn, plan), "The plan", pins))
    return entry


def _loaded(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise at_line(error.lineno, f"the JSON is broken at column {error.colno}. {error.msg}.") from None
    except (RecursionError, ValueError):
        raise RefusalError("That JSON is nested too deep, or has too long a number.") from None
    if isinstance(data, dict) and data.get("rects"):
        return data
    if isinstance(data, dict) and "pages" in data:
        raise RefusalError("That is a Foundry journal. Copy its text, and paste that.")
    if isinstance(data, dict) and "results" in data:
        raise RefusalError("That is a Foundry roll table. Bring it in as roll tables.")
    raise RefusalError("That is JSON, but it has none of a One Page Dungeon's rooms.")


def _plan(data: dict[str, Any]) -> Plan:
    at_most(max(len(data.get(part) or ()) for part in ("rects", "doors", "notes")), MOST_FLOORS, "rooms or doors")
    floors = [Floor(*_square(r), int(r["w"]), int(r["h"]), bool(r.get("rotunda"))) for r in data["rects"]]
    doors = [Door(_square(each), _square(each["dir"]), int(each["type"])) for each in data.get("doors") or ()]
    if any(min(floor.across, floor.down) < 1 for floor in floors) or any(door.toward not in _SIDES for door in doors):
        raise ValueError
    columns, water = (frozenset(map(_square, data.get(part) or ())) for part in ("columns", "water"))
    plan = Plan(tuple(floors), tuple(doors), columns, water)
    at_most(max(plan.size), WIDEST, "squares from side to side")
    at_most(sum(floor.across * floor.down for floor in floors), WIDEST**2, "squares of floor")
    return plan


def _square(point: dict[str, Any]) -> Square:
    return int(point["x"] // 1), int(point["y"] // 1)


def _rooms(plan: Plan) -> dict[Square, _Room]:
    """By each square of their floors. Passages that open into each other are one."""
    doorways = {door.at for door in plan.doors}
    rooms: dict[Square, _Room] = {}
    for floor in plan.floors:
        if floor.squares() != [(floor.left, floor.top)] or (floor.left, floor.top) not in doorways:
            rooms |= dict.fromkeys(floor.squares(), _Room([floor]))
    for door in (each for each in plan.doors if each.kind == OPEN):
        one, other = map(rooms.get, door.sides)
        if one and other and one is not other and one.is_a_passage and other.is_a_passage:
            one.floors += other.floors
            rooms |= {square: one for floor in other.floors for square in floor.squares()}
    for door in plan.doors:
        behind, ahead = map(rooms.get, door.sides)
        back = -door.toward[0], -door.toward[1]
        for room, side, beyond in ((behind, door.toward, ahead), (ahead, back, behind)):
            if room and room is not beyond:
                room.ways.append((_SIDES[side], door.kind, beyond))
    if not rooms:
        raise ValueError
    return rooms


def _add_note(rooms: dict[Square, _Room], note: dict[str, Any]) -> str:
    """Gives its words back if it lies in no room."""
    room, number = rooms.get(_square(note["pos"])), str(note.get("ref", ""))
    if not room:
        return _words(note["text"])
    room.notes.append(_words(note["text"]))
    is_free = all(other.number != number for other in rooms.values())
    if not room.number and is_free and number.isascii() and number.isdecimal() and len(number) < 4:
        room.number = number
    return ""


def _from_the_way_in(squares: dict[Square, _Room]) -> list[_Room]:
    """The party is put in whichever room comes first."""
    rooms = list(dict.fromkeys(squares.values()))
    entrances = (room for room in rooms if any(kind == WAY_OUT and not beyond for _, kind, beyond in room.ways))
    ordered = [next(entrances, rooms[0])]
    for room in ordered:
        ordered += dict.fromkeys(beyond for _, _, beyond in room.ways if beyond and beyond not in ordered)
    return ordered + [room for room in rooms if room not in ordered]


def _numbered(rooms: list[_Room]) -> list[_Room]:
    """Those with notes keep the numbers that the generator's own picture gives them."""
    taken = {room.number for room in rooms}
    free = (str(number) for number in range(1, 2 * MOST_FLOORS) if str(number) not in taken)
    for room in rooms:
        room.number = room.number or next(free)
    return [rooms[0], *sorted(rooms[1:], key=lambda room: int(room.number))]


def _described(room: _Room, plan: Plan) -> str:
    floor = room.floors[0]
    name = "Passage" if room.is_a_passage else "Round chamber" if floor.is_round else "Chamber"
    facts = [] if room.is_a_passage else [f"It is {floor.across} squares by {floor.down}."]
    squares = {square for each in room.floors for square in each.squares()}
    if squares & plan.columns:
        facts.append("It has columns.")
    if squares & plan.water:
        facts.append("Water lies on the floor.")
    sides = defaultdict(list)
    for side, kind, beyond in room.ways:
        way = DOORS[kind] if 0 <= kind < len(DOORS) else "a doorway"
        if beyond:
            sides[side].append(f"{way} to {beyond.number}")
        else:
            sides[side].append("the way out" if kind == WAY_OUT else f"{way}, off the plan")
    ways = [f"{side}: {'; '.join(sides[side])}." for side in _SIDES.values() if side in sides]
    return "\n".join([" ".join([f"**{room.number}. {name}.**", *room.notes, *facts]), " ".join(ways)]).strip()


def _words(written: object) -> str:
    text = written.encode(errors="replace").decode() if isinstance(written, str) else ""
    return " ".join(printable(text).split())
