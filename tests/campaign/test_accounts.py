import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaign import seating
from campaign.models import Campaign, Invitation, Member, User
from tests.cast import PASSWORD, account, fresh


def sign_up(client, path, name):
    return client.post(path, {"username": name, "password1": PASSWORD, "password2": PASSWORD})


def sign_in(name, password=PASSWORD):
    return Client().post("/accounts/login/", {"username": name, "password": password}).status_code


@pytest.fixture
def link(cast):
    cast.client(cast.referee).post(cast.url("invite"), {"role": "player", "days": 7})
    return re.search(r'value="http://testserver(/join/[^"]+)"', cast.page(cast.referee, "members"))[1]


def test_the_first_account_needs_the_latest_link_which_works_once(db, client):
    stale, path = seating.new_setup_path(), seating.new_setup_path()
    assert sign_up(Client(), stale, "Early").status_code == 404
    assert sign_up(client, path, "Owner").status_code == 302
    assert sign_up(Client(), path, "Late").status_code == 404
    assert list(User.objects.values_list("username", "is_superuser")) == [("Owner", True)]
    assert "Open a demo campaign" in client.get("/").text


def test_a_name_signs_in_however_a_phone_capitalises_it(db):
    account("Ἀρήτη of Scheria")
    assert sign_in(" ἀρήτη of  scheria ") == 302


def test_five_wrong_passwords_lock_that_name_but_not_the_table(cast):
    assert [sign_in(name, "wrong") for name in ["player", "Player"] * 3] == [200] * 4 + [429] * 2
    assert sign_in("player") == 429
    assert sign_in("friend") == 302


def test_an_invitation_seats_a_newcomer(cast, link, client):
    assert sign_up(client, link, "Newcomer").url == cast.url("home")
    assert cast.last(Member).role == "player"
    assert "That name is taken" in sign_up(Client(), link, "NEWCOMER").text


def test_opening_an_invitation_joins_nobody_until_they_say_so(cast, link):
    client = cast.client(cast.outsider)
    client.get(link)
    assert client.get(cast.url("home")).status_code == 404
    client.post(link)
    assert client.get(cast.url("home")).status_code == 200


def test_an_invitation_never_changes_a_member_s_role(cast, link):
    cast.client(cast.referee).post(link)
    assert fresh(cast.referee).is_referee


def test_an_invitation_expires(cast, link, client):
    Invitation.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert sign_up(client, link, "Late").status_code == 404


def test_an_invitation_can_be_revoked(cast, link, client):
    cast.client(cast.referee).post(cast.url("revoke", cast.last(Invitation)))
    assert sign_up(client, link, "Late").status_code == 404


def test_an_invitation_made_on_loopback_carries_the_address_that_phones_can_reach(cast, link, settings):
    settings.LAN_URL = "http://laptop.local:8000"
    page = cast.client(cast.referee).get(cast.url("members"), headers={"Host": "127.0.0.1:8000"})
    assert f"http://laptop.local:8000{link}" in page.text


def test_a_removed_member_is_out_and_cannot_walk_back_in_by_the_old_link(cast, link):
    client = cast.client(cast.player)
    cast.client(cast.referee).post(cast.url("reseat", cast.player), {"remove": ""})
    assert (client.get(cast.url("home")).status_code, client.post(link).status_code) == (404, 404)


def test_the_last_referee_cannot_step_down(cast):
    reply = cast.client(cast.referee).post(cast.url("reseat", cast.referee), {"role": "player"}, follow=True)
    assert "A campaign needs a referee" in reply.text
    assert fresh(cast.referee).is_referee


def test_only_the_owner_issues_a_password_link(cast, client):
    assert cast.client(cast.referee).post("/accounts/", {"user": cast.player.user.uid}).status_code == 403
    owner = cast.client(User.objects.create_superuser("owner"))
    path = re.search(
        r"testserver(/accounts/reset/[^\"]+)", owner.post("/accounts/", {"user": cast.player.user.uid}).text
    )
    client.post(client.get(path[1]).url, {"new_password1": "a new secret", "new_password2": "a new secret"})
    assert sign_in("player", "a new secret") == 302
    assert owner.get(cast.url("home")).status_code == 404


def test_one_account_referees_several_campaigns(cast):
    client = cast.client(cast.player)
    assert client.post("/", {"name": "My own", "rules": "aegean"}, follow=True).context["seat"].is_referee
    assert [each.campaign.name for each in client.get("/").context["seats"]] == ["My own", "Homeward"]
    assert Campaign.objects.count() == 2


def test_viewing_as_a_player_shows_what_they_see_and_changes_nothing(cast):
    cast.do("write-note", text="The steward lies", secret=True)
    client = cast.client(cast.referee)
    client.post(cast.url("view-as"), {"member": cast.player.uid})
    assert "steward" not in client.get(cast.url("chronicle")).text
    assert cast.post(None, "write-note", client=client, text="Forged").status_code == 403
    client.post(cast.url("view-as"))
    assert "steward" in client.get(cast.url("chronicle")).text


def test_pages_carry_a_strict_policy_and_are_never_stored(cast):
    reply = cast.client(cast.player).get(cast.url("home"))
    assert "default-src 'self'" in reply["Content-Security-Policy"]
    assert "unsafe" not in reply["Content-Security-Policy"]
    assert reply["Cache-Control"] == "no-store"


def test_a_script_that_is_signed_out_is_told_so_and_not_redirected(cast):
    assert cast.post(None, "write-note", text="Typed at length").status_code == 401
