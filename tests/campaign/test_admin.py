import pytest

from campaign.models import Audience, RollTable
from characters.models import Price
from tests.admin_forms import as_shown, change_url
from tests.cast import Cast, fresh, told


def save(cast, row, **changes):
    client = cast.client(cast.referee)
    changed = {name.replace("__", "-"): value for name, value in changes.items()}
    return client.post(change_url(row), as_shown(client, change_url(row)) | changed)


@pytest.fixture
def reaction(cast):
    return cast.rows(RollTable).get(key="reaction")


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"rows__2__high": 6, "rows__3__low": 8}, "There is no row for 7."),
        ({"rows__2__high": 7, "rows__3__low": 7}, "There is more than one row for 7."),
        ({"dice": "d12"}, "There is no row for 1."),
        ({"rows__1__DELETE": "on"}, "There is no row for 3–5."),
        ({"rows__1__traits": "ship"}, "This table takes no traits."),
        ({"dice": "2q6"}, "“q6” after “2”"),
    ],
)
def test_a_faulty_table_is_told_which_number_and_keeps_what_was_typed(cast, reaction, changes, fault):  # E101
    reply = save(cast, reaction, rows__0__result="Murderous", **changes)
    assert fault in reply.text
    assert 'value="Murderous"' in reply.text
    assert reaction.rows.first().result == "Hostile"


def test_an_edited_row_becomes_the_house_s_and_is_met_on_the_next_roll(cast):
    table = cast.rows(RollTable).get(key="encounters-sea")
    assert save(cast, table, rows__0__result="Sirens").status_code == 302
    assert list(table.rows.values_list("origin", flat=True)[:2]) == ["house", "parent game"]
    assert "Encounter: Sirens" in told(cast.do("pass-a-day", dice=[1, 1, 4, 4, 3], day=1), Audience.REFEREE)


def test_an_edited_price_is_in_this_campaign_s_shop_and_no_other(cast, hero):
    other = Cast("Other")
    assert save(cast, cast.price("Sword"), price="1 ⅛").status_code == 302
    assert "1⅛ silver" in cast.page(cast.player, "shop", hero)
    assert (cast.price("Sword").origin, other.price("Sword").price) == ("house", 8)


def test_saving_a_price_untouched_keeps_its_origin(cast):
    save(cast, cast.price("Spear"))
    assert cast.price("Spear").origin == "rulebook"


def test_a_price_cannot_take_another_s_name_or_move_campaign(cast):
    other, sword = Cast("Other"), cast.price("Sword")
    assert "already has a price with that name" in save(cast, sword, name="Spear").text
    save(cast, sword, campaign=other.campaign.pk, name="Long sword")
    assert fresh(sword).campaign == cast.campaign


def test_a_referee_adds_a_table_of_their_own_and_rolls_on_it(cast):
    client, url = cast.client(cast.referee), "/admin/campaign/rolltable/add/"
    rows = {"rows-TOTAL_FORMS": 2, "rows-0-low": 1, "rows-0-result": "Eagle", "rows-1-low": 2, "rows-1-high": 4}
    table = {"campaign": cast.campaign.pk, "name": "Omens", "dice": "d4", "rows-1-result": "Owl"}
    assert client.post(url, as_shown(client, url) | rows | table).status_code == 302
    assert told(cast.do("roll-on-table", dice=[3], table=cast.rows(RollTable).get(name="Omens"))) == "Omens: Owl."


def test_a_table_that_the_rules_need_cannot_be_deleted(cast, reaction):
    url = change_url(reaction).replace("change", "delete")
    assert cast.client(cast.referee).post(url, {"post": "yes"}).status_code == 403


def test_a_price_can_be_deleted_without_touching_what_is_owned(cast, hero):
    sword = cast.give(hero, "Sword")
    cast.client(cast.referee).post(change_url(cast.price("Sword")).replace("change", "delete"), {"post": "yes"})
    assert not cast.rows(Price, name="Sword").exists()
    assert fresh(sword).price == 8
