"""A referee of two campaigns stays in the one that they came from."""

import re

import pytest

from campaign.models import RollTable
from characters.models import Language
from tests.admin_forms import as_shown, change_url
from tests.cast import Cast
from voyages.models import Map

LIST = "/admin/characters/language/"


@pytest.fixture
def second(cast):
    """Last by name, so never the one that the admin would fall back on."""
    return Cast("Westward")


@pytest.fixture
def referee(second):
    return second.client(second.referee)


def listed(page):
    return {row.campaign_id for row in page.context["cl"].result_list}


def link(page, words):
    return re.search(rf'href="([^"]*)"[^>]*>\s*{words}', page.text)[1]


def test_a_list_is_of_one_campaign_and_keeps_it_when_its_filters_are_cleared(cast, second, referee):
    assert listed(referee.get(LIST)) == {cast.campaign.pk}
    assert listed(referee.get(LIST, {"campaign": second.campaign.pk})) == {second.campaign.pk}
    assert listed(referee.get(LIST)) == {second.campaign.pk}


@pytest.mark.parametrize("view", ["change", "history", "delete"])
def test_the_header_and_the_breadcrumbs_lead_back_to_a_row_s_own_campaign(second, referee, view):
    page = referee.get(change_url(second.last(Language)).replace("change", view))
    assert link(page, "Back to") == second.url("home")
    assert link(page, "Your material") == second.url("material")
    assert link(page, "Tables and lists") == f"/admin/?campaign={second.campaign.pk}"
    assert link(page, "Languages") == f"{LIST}?campaign={second.campaign.pk}"


def test_the_way_in_from_the_campaign_names_it(second, referee):
    index = referee.get(link(referee.get(second.url("material")), "Languages, sites"))
    assert link(index, "Languages") == f"{LIST}?campaign={second.campaign.pk}"


@pytest.mark.parametrize("button", ["_save", "_addanother", "_continue"])
def test_a_new_row_stays_in_its_campaign_though_another_tab_has_the_other(cast, second, referee, button):
    add = link(referee.get(LIST, {"campaign": second.campaign.pk}), "Add language")
    referee.get(LIST, {"campaign": cast.campaign.pk})
    reply = referee.post(add, as_shown(referee, add) | {"name": "Birdsong", button: "1"})
    assert Language.objects.get(name="Birdsong").campaign == second.campaign
    assert second.campaign.pk in reply.url


def test_saving_or_deleting_a_row_returns_to_its_campaign_s_list(second, referee):
    url = change_url(second.last(Language))
    theirs = f"{LIST}?campaign={second.campaign.pk}"
    assert referee.post(url, as_shown(referee, url)).url == theirs
    assert referee.post(url.replace("change", "delete"), {"post": "yes"}).url == theirs


def test_a_form_offers_only_its_own_campaign_s_rows(second, referee):
    page = referee.get("/admin/voyages/place/add/", {"campaign": second.campaign.pk})
    fields = page.context["adminform"].form.fields
    assert set(fields["map"].queryset) == set(second.rows(Map))
    assert set(fields["table"].queryset) == set(second.rows(RollTable))
