import re

import pytest
from django.urls import reverse

from campaign.admin.site import site
from campaign.models import Audience, RollTable, TableRow
from campaign.rules.refusal import RefusalError
from characters.models import Price
from tests.admin_forms import as_shown, change_url
from tests.cast import Cast, fresh, told
from tests.voyages.test_land import land
from voyages.models import Map, Place
from voyages.models.maps import chart_of


def save(cast, row, /, **changes):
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


def add_table(cast, name, result="Nothing much"):
    table = RollTable.objects.create(campaign=cast.campaign, name=name, dice="1d2")
    table.rows.create(low=1, high=2, result=result)
    return table


def delete(cast, row):
    return cast.client(cast.referee).post(change_url(row).replace("change", "delete"), {"post": "yes"})


def test_rows_follow_a_table_to_its_new_name(cast):
    other = Cast("Other")
    birds, omens = add_table(cast, "Birds", "Owl"), add_table(cast, "Omens", "[birds], not Birds or [Birds|Birds]")
    elsewhere = add_table(other, "Omens", "[Birds]")
    assert save(cast, birds, name="Fowl").status_code == 302
    assert told(cast.do("roll-on-table", table=omens)) == "Omens: Owl, not Birds or Birds."
    assert elsewhere.rows.get().result == "[Birds]"


def test_a_table_that_calls_itself_follows_too_and_shipped_rows_keep_their_origin(cast):
    echo = add_table(cast, "Echo", "[Echo]")
    save(cast, echo, name="Reply", rows__0__result="Again, [Echo]")
    assert echo.rows.get().result == "Again, [Reply]"
    row = TableRow.objects.get(table__campaign=cast.campaign, table__key="general-day", result="[Specific: beasts]")
    save(cast, cast.last(RollTable, name="Specific: beasts"), name="Beasts")
    assert (fresh(row).result, fresh(row).origin) == ("[Beasts]", row.origin)


@pytest.mark.parametrize(
    ("name", "fault"),
    [("Owls [rare]", "cannot be dice"), ("2d6", "cannot be dice"), ("omens", "tell the two"), ("B" * 80, "2,000")],
)
def test_a_name_that_rows_could_not_call_is_refused(cast, name, fault):
    birds = add_table(cast, "Birds")
    add_table(cast, "Omens", "[Birds]" + "." * 1950)
    assert fault in save(cast, birds, name=name).text
    assert fresh(birds).name == "Birds"


def test_a_table_is_deleted_only_once_nothing_calls_it(cast, hero):
    birds, omens = add_table(cast, "Birds", "[Birds]"), add_table(cast, "Omens", "[Birds]")
    cast.do("paint-region", place="6066", table=birds)
    cast.rows(Place, name="Knossos").update(table=birds)
    land(cast, [hero])
    cast.do("enter-cave", name="The Roost", table=birds)
    assert delete(cast, birds).context["protected"] == [
        "Row 1–2 of the table “Omens”",
        f"A region of 1 hex on {cast.expedition.map}, from hex 6066",
        "The site “Knossos”, in hex 6071",
        "The party's visit to The Roost",
    ]
    in_bulk = {"action": "delete_selected", "_selected_action": birds.pk, "post": "yes"}
    cast.client(cast.referee).post("/admin/campaign/rolltable/", in_bulk)
    assert "cannot be deleted while these call it" in delete(cast, birds).text
    delete(cast, omens)
    cast.do("paint-region", place="6066")
    cast.rows(Place).update(table=None)
    cast.do("leave-cave")
    assert delete(cast, birds).status_code == 302
    assert not cast.rows(RollTable, name="Birds").exists()


def test_a_site_moved_to_another_map_leaves_the_old_one(cast):
    cast.do("start-map", name="Elsewhere", start="blank")
    elsewhere, troy = cast.last(Map, name="Elsewhere"), cast.last(Place, name="Troy")
    assert "Troy" in [site.name for site in cast.expedition.chart.sites]
    assert save(cast, troy, map=elsewhere.pk, col=3, row=3).status_code == 302
    assert "Troy" not in [site.name for site in cast.expedition.chart.sites]
    assert [site.name for site in chart_of(elsewhere.pk, fresh(elsewhere).version).sites] == ["Troy"]


def test_a_site_that_was_found_stays_found_under_a_new_name(cast):
    quarry = cast.last(Place, name="The Old Quarry")
    cast.do("reveal-site", site=quarry)
    save(cast, quarry, name="The Labyrinth")
    assert "The Labyrinth" in [site.name for site in cast.expedition.known.sites]
    with pytest.raises(RefusalError, match="found already"):
        cast.do("reveal-site", site=quarry)


def test_no_list_or_form_shows_django_s_own_dashes_or_filter_titles(cast):
    client = cast.client(cast.referee)
    for model in site._registry:
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        for url in (listing, f"{listing}add/"):
            assert not re.search(r'<option value=""[^>]*>---|<summary>\s*By ', client.get(url).text), url
