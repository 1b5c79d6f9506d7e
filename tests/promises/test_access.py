"""Every route against every role and method, and with another campaign's ids in the address and in the body."""

import pytest
from django.urls import reverse

from campaign.forms.fields import AnyPage, Row
from campaign.models import Pause
from campaign.play.catalogue import ACTIONS
from tests.admin_forms import as_shown
from tests.cast import account, rolled_back
from tests.promises.cases import ANY, CASES, OWNER
from tests.promises.routes import ADMIN_MODELS, ADMIN_VIEWS, CAMPAIGN_ROUTES, SITE_ROUTES, all_routes, nothing
from tests.promises.world import everything

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
# Two routes take a word, which is the same in every campaign.
WITH_IDS = [
    name for name, route in CAMPAIGN_ROUTES.items() if route[2] is not nothing and name not in ("do", "list-file")
]


def row_fields(name):
    return {key: field for key, field in ACTIONS[name].form.base_fields.items() if isinstance(field, Row)}


def page_fields(name):
    return [key for key, field in ACTIONS[name].form.base_fields.items() if isinstance(field, AnyPage)]


def admin_name(model, view):
    return f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}"


def admin_url(world, model, view):
    return reverse(admin_name(model, view), args=[] if view in ("changelist", "add") else [world.last(model).pk])


def status(client, method, url):
    with rolled_back():
        reply = client.generic(method, url)
    return "sign in" if reply.get("Location", "").startswith("/accounts/login/?") else reply.status_code


def test_every_route_is_accounted_for():
    admin = {admin_name(model, view) for model in ADMIN_MODELS for view in ADMIN_VIEWS}
    admin |= {"admin:index", "admin:jsi18n", "admin:app_list", "admin:None"}  # the last redirects to `change`
    assert set(all_routes()) == {*CAMPAIGN_ROUTES, *SITE_ROUTES, *admin}


@pytest.mark.parametrize("name", CAMPAIGN_ROUTES)
def test_a_campaign_s_route_opens_only_to_its_roles_and_methods(world, name):
    roles, methods, arguments = CAMPAIGN_ROUTES[name]
    url = world.url(name, *arguments(world))
    for who in ("nobody", "outsider", "removed", "spectator", "player", "referee"):
        client = world.client(getattr(world, who, None))
        for method in METHODS:
            shut = {"nobody": "sign in", "outsider": 404, "removed": 404}.get(who)
            shut = shut or (403 if who not in roles else 405 if method not in methods else None)
            assert status(client, method, url) in ([shut] if shut else [200, 302, 422]), (who, method)


@pytest.mark.parametrize("name", SITE_ROUTES)
def test_a_site_route_opens_only_to_those_it_is_for(world, name):
    audience, arguments = SITE_ROUTES[name]
    url = reverse(name, args=arguments(world))
    for method in METHODS:
        assert (status(world.client(None), method, url) == "sign in") == (audience != "anyone"), method
    assert (status(world.client(world.referee), "GET", url) == 403) == (audience == "owner")


@pytest.mark.parametrize("name", WITH_IDS)
def test_another_campaign_s_id_in_an_address_finds_nothing(world, elsewhere, name):
    _, methods, arguments = CAMPAIGN_ROUTES[name]
    own, foreign = (world.url(name, *arguments(each)) for each in (world, elsewhere))
    assert own != foreign
    before = everything(world, elsewhere)
    for method in methods:
        send = getattr(world.client(world.referee), method.lower())
        assert send(foreign, {"role": "spectator", "step": 0, "choice": "yes"}).status_code in (404, 422)
    assert everything(world, elsewhere) == before


def test_a_referee_cannot_view_as_a_member_of_another_campaign(world, elsewhere):
    assert world.client(world.referee).post(world.url("view-as"), {"member": elsewhere.player.uid}).status_code == 404


@pytest.mark.parametrize("name", CASES)
def test_an_action_is_refused_to_everyone_it_is_not_for(world, name):
    case = CASES[name](world)
    before = everything(world), world.rows(Pause).count()
    allowed = {ANY: {"player", "friend"}, OWNER: {"player"}}.get(case.who, set())
    for who, refusal in {"outsider": 404, "removed": 404, "spectator": 403, "friend": 403, "player": 403}.items():
        if who not in allowed:
            assert world.post(getattr(world, who), name, **case.fields).status_code == refusal, who
    assert (everything(world), world.rows(Pause).count()) == before
    for who in allowed | {"referee"}:
        with rolled_back():
            assert world.post(getattr(world, who), name, **case.fields).status_code in (200, 204), who


@pytest.mark.parametrize("name", [name for name in CASES if row_fields(name)])
def test_another_campaign_s_id_in_a_form_is_refused(world, elsewhere, name):
    case = CASES[name](world)
    before = everything(world, elsewhere)
    for field_name, field in row_fields(name).items():
        foreign = elsewhere.rows(field.model).filter(field.where).first() or elsewhere.last(field.model)
        reply = world.post(world.referee, name, **{**case.fields, field_name: foreign})
        assert (reply.status_code, "no longer there" in reply.text) == (422, True), field_name
    assert everything(world, elsewhere) == before


@pytest.mark.parametrize("name", [name for name in CASES if page_fields(name)])
def test_another_campaign_s_page_in_a_form_is_refused(world, elsewhere, name):
    for field_name in page_fields(name):
        reply = world.post(world.referee, name, **{**CASES[name](world).fields, field_name: elsewhere.king})
        assert (reply.status_code, "no longer there" in reply.text) == (422, True), field_name


@pytest.mark.parametrize("view", ADMIN_VIEWS)
@pytest.mark.parametrize("model", ADMIN_MODELS)
def test_the_admin_opens_only_to_referees(world, model, view):
    url = admin_url(world, model, view)
    staff = account("staff")
    staff.is_staff = staff.is_superuser = True
    staff.save()
    for who in (None, staff, world.outsider, world.removed, world.spectator, world.player):
        client = world.client(who)
        assert {status(client, method, url) for method in ("GET", "POST", "DELETE")} == {403 if who else "sign in"}
    assert status(world.client(world.referee), "GET", url) in ([200, 403] if view == "delete" else [200])


@pytest.mark.parametrize("url", ["/admin/", "/admin/jsi18n/", "/admin/campaign/"])
def test_the_admin_s_own_pages_open_only_to_referees(world, url):
    assert [status(world.client(who), "GET", url) for who in (None, world.player, world.referee)] == [
        "sign in",
        403,
        200,
    ]


@pytest.mark.parametrize("model", ADMIN_MODELS)
def test_a_referee_s_admin_neither_shows_nor_touches_a_campaign_where_they_only_play(world, elsewhere, model):
    world.rows(type(world.player), pk=world.player.pk).update(role="referee")
    client, before = world.client(world.player), list(elsewhere.rows(model).values())
    for url in [*(admin_url(world, model, view) for view in ("changelist", "add", "change")), "/admin/"]:
        page = client.get(
            url, {"campaign": elsewhere.campaign.pk} if url.endswith(f"{model._meta.model_name}/") else {}
        )
        assert page.status_code == 200
        assert "Elsewhere" not in page.text
    for view in ("change", "history", "delete"):
        assert {status(client, method, admin_url(elsewhere, model, view)) for method in ("GET", "POST")} == {404}
    copy = as_shown(client, admin_url(world, model, "change")) | {"campaign": elsewhere.campaign.pk, "name": "Mine"}
    assert "campaign" in client.post(admin_url(world, model, "add"), copy).context["adminform"].form.errors
    assert list(elsewhere.rows(model).values()) == before
