"""Only what is lost is lost: the ship or the party, and only for the days that it was."""

import pytest

from campaign.live.counters import announce
from campaign.models.journal import recording
from saga.seen import replay
from tests.promises.world import normalised
from tests.saga.test_reading import seat
from tests.voyages.test_land import NOTHING, WIND, land, land_in_a_forest, party
from voyages import drawing
from voyages.models import Expedition, Fleet, Leg
from voyages.rules.hexes import Hex
from voyages.seen import hexes, history

QUIET = [6, 3]  # no encounter, and no shift in the wind


def stray(cast, heading="N", true_heading=2):
    """For a day, out of sight of land."""
    cast.do("steer-by", heading=heading)
    return cast.do("sail-a-day", dice=[1, true_heading, *QUIET], day=cast.game.day)


def lose_the_ship_alone(cast, hero):
    land(cast, [hero])
    cast.do("move-party", place="Gortyn")
    cast.do("move-ship", place=str(cast.expedition.chart.start))
    cast.do("steer-by", heading="N")
    cast.do("sail-a-day", dice=[1, 2, 6, *NOTHING, *WIND], day=1)
    assert (cast.expedition.knows_it, party(cast).lost) == (True, False)


def test_a_party_keeps_its_map_and_charts_its_way_while_the_ship_is_lost(cast, hero):
    lose_the_ship_alone(cast, hero)
    page = cast.page(cast.player, "voyage")
    assert ('id="map"' in page, "The party is at Gortyn" in page, "To the ship" in page) == (True, True, False)
    assert "The Sea Wolf is lost" in cast.page(cast.player, "helm")
    assert "Gortyn" in cast.page(cast.player, "hex")
    assert "Lost: the ship" in cast.page(cast.referee, "voyage")
    assert history.legs(seat(cast.player), 1, 2) == []
    cast.do("move-party", place="Thebes")
    assert "The party is at Thebes" in cast.page(cast.player, "voyage")


def test_the_party_s_pages_are_the_same_wherever_the_lost_ship_is(cast, hero):
    lose_the_ship_alone(cast, hero)

    def pages():
        names = "voyage", "helm", "home", "history", "hex", "map-file"
        return [normalised(cast.page(cast.player, name)) for name in names]

    before = pages()
    with recording():
        cast.rows(Expedition).update(col=cast.expedition.col - 3)
    announce(cast.campaign.pk)
    assert [page.partition("<main")[2] or page for page in pages()] == [
        page.partition("<main")[2] or page for page in before
    ]


def test_a_lost_party_does_not_lose_the_ship(cast):
    land_in_a_forest(cast, "own")
    cast.spend("march", [2, 1, *NOTHING, *WIND])
    assert "The Sea Wolf lies beached" in cast.page(cast.player, "helm")


def test_a_ship_and_a_party_lost_apart_are_found_apart(cast):
    land_in_a_forest(cast, "own")
    cast.spend("march", [2, 1, *NOTHING, *WIND])
    cast.do("move-ship", place=str(cast.expedition.chart.start))
    cast.do("steer-by", heading="N")
    cast.do("sail-a-day", dice=[1, 2, 6, *NOTHING, *WIND], day=2)
    cast.do("declare-found", who="party")
    assert (cast.expedition.lost, party(cast).lost) == (True, False)


def test_the_days_before_being_lost_are_still_replayed(cast):
    cast.do("steer-by", heading="N")
    cast.do("correct-ship", ship=cast.expedition.ship, number="speed", value=1)
    cast.do("sail-a-day", dice=[6, *QUIET], day=1)
    cast.do("sail-a-day", dice=[1, 2, *QUIET, 3, 3, 3], day=2)
    page = cast.page(cast.player, "history")
    assert ("1 hex sailed (6 miles), and then lost" in page, 'id="leg-1"' in page, 'id="leg-2"' in page) == (
        True,
        True,
        False,
    )
    cast.do("name-voyage", day_one=2, name="Astray")
    earlier, later = (replay.replay(seat(cast.player), day) for day in (1, 2))
    assert (earlier.summary, bool(earlier.map)) == ("1 hex sailed (6 miles), on day 1.", True)
    assert (later.summary, later.map) == ("Lost, in days 2 to 3.", None)


def visits(cast, who, hex):
    fleet = Fleet.of(cast.campaign)
    return hexes.see_hex(seat(who), fleet, fleet.expedition.chart, Hex(*hex)).visits


def test_a_hex_is_not_visited_by_a_reckoning(cast):
    stray(cast)
    leg = cast.last(Leg)
    ends = leg.believed_track[-1], leg.track[-1]
    cast.do("declare-found")
    assert [visits(cast, cast.player, hex) for hex in ends] == [[], []]
    cast.do("reveal-true-course")
    assert [visits(cast, cast.player, hex) for hex in ends] == [[], [1]]


def test_being_lost_again_unawares_does_not_make_an_old_reckoning_look_true(cast):
    cast.do("set-house-rule", rule="told-when-lost", option="untold")
    stray(cast)
    cast.do("move-ship", place=str(cast.expedition.chart.start))
    cast.do("sail-a-day", dice=[1, 2, *QUIET, 3, 3, 3], day=2)
    assert [leg.guessed for leg in history.legs(seat(cast.player), 1, 2)] == [True, False]


@pytest.mark.parametrize("rule", ["told", "untold"])
def test_a_landing_made_while_lost_is_pinned_by_the_reckoning_until_the_reveal(cast, hero, rule):
    if rule == "untold":
        cast.do("set-house-rule", rule="told-when-lost", option=rule)
    stray(cast, true_heading=4)
    reckoned = cast.expedition.believed
    cast.do("go-ashore", heroes=[hero])
    shore = party(cast).position
    cast.do("declare-found")

    def pinned_at(hex, who=cast.player):
        pins = [pin.at for pin in replay.replay(seat(who), None).pins if pin.line.kind == "landfall"]
        return pins == ["{} {}".format(*drawing.centre(hex))]

    assert (pinned_at(reckoned), pinned_at(shore, cast.referee)) == (True, True)
    reveal = cast.do("reveal-true-course")
    assert pinned_at(shore)
    cast.do("undo", entry=reveal)
    assert pinned_at(reckoned)
