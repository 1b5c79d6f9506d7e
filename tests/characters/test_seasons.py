"""Long spans of time: wages, food, and what falls due."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Audience
from campaign.rules.refusal import EditConflictError, RefusalError
from characters.models import Acquaintance, Follower, Hireling
from characters.rules.money import SILVER
from tests.cast import fresh, told
from tests.promises.world import play_rows


@pytest.fixture
def spearmen(cast):
    cast.do("move-ship", place="Knossos")
    cast.do("hire", hireling=cast.last(Hireling, name="Spearman"), count=6, wage="2")
    return cast.last(Follower)


def wait(cast, days, **how):
    return cast.do("pass-a-day", day=cast.game.day, days=days, **how or {"fed_ashore": True})


def test_two_unpaid_seasons_bring_a_morale_test(cast, spearmen):  # E70
    wait(cast, 90)
    assert (fresh(spearmen).owed, fresh(spearmen).restless) == (12 * SILVER, False)
    wait(cast, 90)
    assert (fresh(spearmen).owed, fresh(spearmen).restless) == (24 * SILVER, True)
    cast.do("try-loyalty", dice=[3, 4], choose=["left"], follower=spearmen, modifier=-1)
    assert (fresh(spearmen).state, fresh(spearmen).owed) == ("left", 24 * SILVER)


def test_part_payment_calms_them(cast, spearmen):
    wait(cast, 180)
    cast.do("move-wealth", holder=cast.hoard, way="gain", silver="13")
    cast.do("pay-wages", follower=spearmen, holder=cast.hoard, amount="12")
    assert (fresh(spearmen).owed, fresh(spearmen).restless, cast.hoard.silver) == (12 * SILVER, False, SILVER)


def test_those_dismissed_take_their_own_arrears_with_them(cast, spearmen):
    wait(cast, 180)
    entry = cast.do("dismiss", follower=spearmen, count=4, how="left")
    assert "Still owed for those who left: 16 silver" in told(entry)
    bands = [(each.count, each.state, each.owed, each.seasons_owed) for each in cast.rows(Follower)]
    assert bands == [(2, "serving", 8 * SILVER, 2), (4, "left", 16 * SILVER, 2)]
    cast.do("undo", entry=entry)
    assert [(each.count, each.owed) for each in cast.rows(Follower)] == [(6, 24 * SILVER)]


def test_the_referee_alone_is_warned_of_morale_and_told_when_it_falls_due(cast, spearmen):
    assert "A Morale test" not in cast.page(cast.referee, "calendar")
    assert "Morale" not in told(wait(cast, 90), Audience.REFEREE)
    assert "A Morale test for Spearmen, unless they are paid" in cast.page(cast.referee, "calendar")
    assert "A Morale test is due for Spearmen, unpaid for 2 seasons" in told(wait(cast, 90), Audience.REFEREE)
    assert "A Morale test for Spearmen, unpaid too long" in cast.page(cast.referee, "calendar")
    assert "A Morale test" not in cast.page(cast.player, "calendar") + cast.page(cast.player, "chronicle")


def test_a_cow_feeds_twelve_for_three_days_and_a_feast_eats_double(cast, hero):  # E71
    cast.do("move-ship", place="Knossos")
    cast.do("correct-ship", ship=cast.expedition.ship, number="rowers", value=11 - cast.expedition.ship.marines)
    wait(cast, 4, resting=True)
    cast.do("move-wealth", holder=cast.hoard, way="gain", cattle=9)
    assert "40 rations, making food for 3 days" in told(cast.do("slaughter", holder=cast.hoard, what="cow"))
    wait(cast, 3, resting=True)
    assert cast.expedition.ship.food == 4
    cast.do("slaughter", holder=cast.hoard, what="cattle", count=8)
    wait(cast, 12, feasting=True)
    assert (cast.expedition.ship.food, cast.hoard.cattle) == (4 + 320 - 288, 0)


def test_a_thousand_days_cost_about_what_ten_do_and_undo_in_one(cast, hero, spearmen):
    def queries(days):
        with CaptureQueriesContext(connection) as made:
            entry = wait(cast, days, resting=True)
        return len(made), entry

    few, _ = queries(10)
    before = play_rows(cast)
    many, entry = queries(1000)
    assert many <= 2 * few
    cast.do("undo", entry=entry)
    assert play_rows(cast) == before


def test_seasons_do_not_pass_in_open_sea(cast):
    cast.do("move-ship", place="6066")
    with pytest.raises(RefusalError, match="one day at a time"):
        wait(cast, 2)


def test_a_reminder_is_listed_until_it_falls_due(cast, spearmen):
    cast.do("remind", text="The tribute", days=5)
    assert "The tribute" in cast.page(cast.player, "calendar")
    assert "Due on day 6: The tribute" in told(wait(cast, 10))


def test_the_notebook_draws_markdown_keeps_its_secrets_and_loses_no_edit(cast):
    cast.do("note-down", cast.player, name="Ariadne", kind="person")
    noted = cast.last(Acquaintance)
    cast.do("write-up", cast.player, noted=noted, text="A **weaver** [x](javascript:alert(1))", version=0)
    cast.do("write-up", noted=noted, secret=True, text="A spy", version=0)
    page = cast.page(cast.player, "acquaintance", noted)
    assert ("<strong>weaver</strong>" in page, 'href="javascript' in page, "A spy" in page) == (True, False, False)
    assert "A spy" in cast.page(cast.referee, "acquaintance", noted)
    with pytest.raises(EditConflictError):
        cast.do("write-up", cast.friend, noted=noted, text="A queen", version=0)
