"""Preparing an adventure leaves the table's log alone."""

import pytest

from campaign.seen import chronicle
from campaign.seen.seat import Seat
from characters.models import Acquaintance


@pytest.mark.parametrize("who", ["referee", "player"])
def test_prep_writes_nothing_to_the_log(cast, who):
    seat = Seat(getattr(cast, who), getattr(cast, who))
    before = list(chronicle.readable(seat)), chronicle.latest(seat, 10)
    cast.do("note-down", name="Lykon", kind="person")
    noted = cast.last(Acquaintance)
    cast.do("write-up", cast.player, noted=noted, text="A king", version=0)
    cast.do("file-under", noted=noted, name="Lykon", place="Knossos", met=True)
    cast.do("key-site", place="6066", name="The reef", kind="landmark")
    cast.do("note-hex", place="6066", text="Foam", version=0)
    cast.do("start-map", name="The isle", start="blank", across=3, down=3)
    assert (list(chronicle.readable(seat)), chronicle.latest(seat, 10)) == before


def test_whoever_saves_is_still_told_that_it_is_saved(cast):
    reply = cast.post(cast.referee, "note-hex", place="6066", secret=True, text="A reef", version=0)
    assert "wrote a note on hex 6066" in reply.text
