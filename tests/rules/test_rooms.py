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
        ("### 1. Den: 5 wolves guard 12 gold", "1", "Den", "5 wolves guard 12 gold"),
        ("**1. Den (20 by 30).** Straw.", "1", "Den", "(20 by 30). Straw."),
        ("**1. Five wolves guard 12 gold** here.", "1", "", "Five wolves guard 12 gold here."),
        (f"## 1. {'Long ' * 20}end", "1", "", f"{'Long ' * 20}end"),
        ("1. St. Mary's chapel. Dust.", "1", "St. Mary's chapel", "Dust."),
        ("- A2. Hall. Dust.", "a2", "Hall", "Dust."),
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
        ("Skeletons (5) guard the stairs (4).", "4"),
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


@pytest.mark.parametrize(
    ("key", "rooms"),
    [
        ("1. Hall. Urns:\n   1. ashes\n   2. gold\n   3. a snake\n2. Crypt\n3. Den", "1. Hall, 2. Crypt, 3. Den"),
        ("1. Hall. Urns:\n1. ashes\n2. gold\n2. Crypt", "1. Hall, 2. Crypt"),
        ("1. Hall\n\n2. Crypt. Urns:\n1. ashes\n2. gold\n\n3. Den", "1. Hall, 2. Crypt, 3. Den"),
        ("Rumours:\n1. Ghosts\n2. Gold\n\n## Rooms\n1. Hall\n2. Crypt", "1. Hall, 2. Crypt"),
        ("## Hooks\n1. A debt\n\n2. A feud\n\n## The tomb\n1. Hall", "1. Hall"),
        ("Remember:\n1. Maira lied. She killed the king.", ""),
        ("Rooms:\n1. Hall\n2-3. Cells\n4. Den", "1. Hall, 2. Cells, 4. Den"),
        ("## Level 1\n1. Hall\n2. Stair\n## Level 2\n1. Pit\n2. Den", "1. Hall, 2. Stair, B1. Pit, B2. Den"),
    ],
)
def test_which_numbered_lines_are_rooms(key, rooms):
    assert ", ".join(map(str, rooms_in(key))) == rooms


def test_a_later_level_s_numbers_mean_its_own_rooms():
    key = "# Above\n1. Hall. On to 2.\n2. Stair. Down to B1.\n# Below\n1. Pit. On to 2.\n2. Den"
    assert [room.exits for room in rooms_in(key)] == [("2",), ("1", "b1"), ("2", "b2"), ("b1",)]
