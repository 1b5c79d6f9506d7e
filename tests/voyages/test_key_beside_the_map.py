"""What a tap or an arrival opens beside the map, and the referee's marks on it."""

import re

from tests.voyages.test_pages_of_the_key import card, person, read


def test_a_tapped_hex_opens_beside_the_map_until_the_company_moves(cast):
    tap = {"hex": "6271", "from": str(cast.expedition.position)}
    key = card(read(cast, cast.referee, "voyage", **tap), "key-6271")
    assert "Nine huts" in key and "Pasion" in key and "Sail here" in key
    theirs = card(read(cast, cast.player, "voyage", **tap), "key-6271")
    assert "not yet seen" in theirs and "Sail here" in theirs and "Gull" not in theirs
    cast.do("move-ship", place="6067")
    assert 'id="key-6271"' not in read(cast, cast.referee, "voyage", **tap)


def test_arriving_opens_the_key_unasked(cast):
    person(cast, "Erita", place="Gull Strand")
    assert "Gull Strand</h2>" not in cast.page(cast.referee, "voyage")
    cast.do("move-ship", place="6270")
    assert all(words in card(cast.page(cast.referee, "voyage"), "key-6271") for words in ("Nine huts", "drowned"))
    theirs = card(cast.page(cast.player, "voyage"), "key-6271")
    assert "Nine huts" in theirs and "Erita" in theirs and "drowned" not in theirs


def marks(cast, who):
    overlay = cast.page(who, "voyage").partition('id="map-overlay"')[2].partition("</svg>")[0]
    return {state: path.count("M") for state, path in re.findall(r'class="keyed is-(\w+)" d="([^"]+)"', overlay)}


def test_the_referee_s_map_marks_what_is_keyed_and_visited(cast, hero):
    shipped = marks(cast, cast.referee)["keyed"]
    cast.do("note-hex", place="2030", secret=True, text="A reef", version=0)
    assert marks(cast, cast.referee) == {"keyed": shipped + 1}
    cast.do("move-ship", place="6270")
    cast.do("go-ashore", heroes=[hero], place="6271")
    assert marks(cast, cast.referee) == {"keyed": shipped, "visited": 1}
    assert marks(cast, cast.player) == {}
