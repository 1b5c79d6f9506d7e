"""Reading the rooms of a key, and the ways between them."""

import pytest

from voyages.rules.rooms import parts_of, rooms_in


@pytest.mark.parametrize(
    ("line", "number", "name", "text"),
    [
        ("1. Entrance. A slab lies askew.", "1", "Entrance", "A slab lies askew."),
        ("**3. Votive niche.** Clay bulls.", "3", "Votive niche", "Clay bulls."),
        ("3. **The hall of the nine kings**: thrones.", "3", "The hall of the nine kings", "thrones."),
        ("**3.** Votive niche. Clay bulls.", "3", "Votive niche", "Clay bulls."),
        ("Room 4: Cells\nSix doors.", "4", "Cells", "Six doors."),
        ("## 4a The well\n\nDeep.", "4a", "The well", "Deep."),
        ("2) Gallery – painted bees.", "2", "Gallery", "painted bees."),
        ("7\nA bare cell.", "7", "", "A bare cell."),
        ("2. 3 wolves. They sleep.", "2", "", "3 wolves. They sleep."),
        ("2. A trap waits.", "2", "", "A trap waits."),
        ("2. The floor gives way under anyone. Save.", "2", "", "The floor gives way under anyone. Save."),
    ],
)
def test_a_room_s_number_name_and_text(line, number, name, text):
    assert [(room.number, room.name, room.text) for room in rooms_in(line)] == [(number, name, text)]


@pytest.mark.parametrize(
    ("words", "exits"),
    [
        ("A door leads to 3.", "3"),
        ("Stairs go down to room 4, and a crawl to 5.", "45"),
        ("Exits: 3, 4 and 5", "345"),
        ("North to **3** or 5; a grille (4).", "345"),
        ("It opens into the Vault.", "5"),
        ("Those in area 4 hear it.", "4"),
        ("It leads to 3 and 4 wolves guard it.", "3"),
        ("Up to 4 men fit. It drops to 5 feet, takes 3 to 4 Turns, and deals 1d4 (3d6).", ""),
        ("A door leads to 9.", ""),
    ],
)
def test_the_ways_out_that_a_room_names(words, exits):
    key = f"1. Door. To 2.\n2. Hall. {words}\n3. Cell. To 1.\n4. Well. To 1.\n5. Vault. To 1."
    assert rooms_in(key)[1].exits == ("1", *exits)


def test_rooms_that_name_no_way_lie_in_a_row():
    assert [room.exits for room in rooms_in("1. A\n2. B\n3. C")] == [("2",), ("1", "3"), ("2",)]


def test_tables_and_lists_inside_a_room_are_not_rooms():
    key = """Cold air.

**1. Door.** Three jars:
1. Oil
2. Honey
3. Ash

**2. Hall.** Bare.

Sounds (d2)
1. Dripping
2. Bees

## Afterwards
The dead follow."""
    parts = parts_of(key)
    assert [(part.number, part.name) for part in parts] == [("", ""), ("1", "Door"), ("2", "Hall"), ("", "")]
    assert "3. Ash" in parts[1].text and "| 2 | Bees |" in parts[2].text
    assert (parts[0].text, parts[3].text) == ("Cold air.", "## Afterwards\nThe dead follow.")


def test_a_heading_inside_a_room_that_is_itself_a_heading_stays_in_it():
    assert "Opals" in rooms_in("## 1. Door\nShut.\n### Treasure\nOpals.\n## 2. Hall\nBare.")[0].text
