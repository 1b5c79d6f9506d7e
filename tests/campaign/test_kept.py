import gzip
import re

import pytest

from campaign.models import Notice
from campaign.views import access
from campaign.views.kept import THE_PAGE
from tests.admin_forms import as_shown, change_url
from tests.cast import fresh
from tests.promises.world import normalised
from voyages.models import Place


@pytest.fixture
def read(cast, settings):
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    clients = {member: cast.client(member) for member in (cast.referee, cast.player, cast.friend)}
    for client in clients.values():
        client.get(cast.url("home"))

    def read(who, *page):
        reply = clients[who].get(cast.url(*page), headers={"Accept-Encoding": "gzip"})
        return normalised(gzip.decompress(reply.content).decode())

    read.clients = clients
    return read


def test_a_page_is_drawn_once_for_each_seat_until_something_changes(cast, hero, read, django_assert_num_queries):
    cast.do("save-notes", cast.player, hero=hero, text="I mean to mutiny", version=0)
    first = read(cast.player, "hero", hero)
    with django_assert_num_queries(3):  # the session, the account and the seat
        assert read(cast.player, "hero", hero) == first
    assert ("mutiny" in first, "mutiny" in read(cast.friend, "hero", hero)) == (True, False)
    cast.do("save-notes", cast.player, hero=hero, text="I repent", version=1)
    assert "I repent" in read(cast.player, "hero", hero)
    read.clients[cast.player].post(cast.url("own-dice"), {"typed": "yes"})
    assert "Real dice" in read(cast.player, "hero", hero)


def test_choosing_real_dice_wakes_that_player_s_other_screens(cast):
    players = (cast.player, cast.friend)
    before = [fresh(each).counter for each in players]
    cast.client(cast.player).post(cast.url("own-dice"), {"typed": "yes"})
    assert [fresh(each).counter for each in players] == [before[0] + 1, before[1]]


def test_viewing_as_a_player_and_an_edit_in_the_admin_are_not_hidden_by_it(cast, read):
    client, troy = read.clients[cast.referee], cast.rows(Place).get(name="Troy")
    assert "Troy" in read(cast.referee, "voyage")
    client.post(change_url(troy), as_shown(client, change_url(troy)) | {"name": "Wilusa"}, follow=True)
    assert "Wilusa" in read(cast.referee, "voyage")
    client.post(cast.url("view-as"), {"member": cast.player.uid})
    assert "Wilusa" not in read(cast.referee, "voyage")


def parts_of(html):
    return re.search(r'data-parts="([^"]*)', html)[1]


def test_a_reply_and_a_refresh_carry_only_the_parts_that_changed(cast, hero, read):
    other, address = cast.hero("Halia", cast.friend), cast.url("hero", hero)
    client = read.clients[cast.player]
    has = {"HX-Request": "true", "Naus-Has": parts_of(client.get(address).text)}
    cast.do("change-hp", hero=other, way="lose")
    assert 'id="vitals"' not in client.get(address, headers=has).text

    tap = {"key": "k", "hero": hero.uid, "way": "lose"}
    reply = client.post(cast.url("do", "change-hp"), tap, headers=has | {"Naus-Page": address}).text
    result, parts = reply.split(THE_PAGE)
    assert "lost 1 HP" in result and 'id="vitals"' in parts and 'id="nav"' not in parts
    assert parts_of(parts) == parts_of(client.get(address).text)


@pytest.mark.parametrize(
    "address", ["/accounts/", "/c/aaaaaaaaaaaa/table/", "HOMEtable/", "HOMEnowhere/", "HOMEdo/undo/"]
)
def test_a_reply_carries_no_page_that_its_sender_could_not_ask_for(cast, read, address):
    headers = {"HX-Request": "true", "Naus-Page": address.replace("HOME", cast.url("home"))}
    reply = read.clients[cast.player].post(cast.url("do", "write-note"), {"key": "k", "text": "Hi"}, headers=headers)
    assert reply.status_code == 200 and THE_PAGE not in reply.text


def test_an_entry_that_touches_nothing_on_a_page_does_not_ask_for_it_again(
    cast, hero, read, django_assert_max_num_queries
):
    read(cast.player, "hero", hero)
    cast.do("roll-in-six", chances=1)
    with django_assert_max_num_queries(8):
        read(cast.player, "hero", hero)


def test_the_bell_on_a_kept_page_follows_the_news(cast, hero, read):
    def read_it_all():
        uids = Notice.objects.filter(member=cast.player).values_list("uid", flat=True)
        read.clients[cast.player].post(cast.url("mark-read"), {"notice": list(uids)})

    def rings():
        return "> unread<" in read(cast.player, "hero", hero)

    read_it_all()
    heard = [rings()]
    cast.do("write-note", text="You alone", secret=True, reader=cast.player)
    heard.append(rings())
    read_it_all()
    assert [*heard, rings()] == [False, True, False]


def test_a_page_that_an_undo_overtakes_is_drawn_again(cast, monkeypatch):
    passed, seat_of = [cast.do("pass-a-day", day=cast.game.day)], access.seat_of

    def then_undo(*who):
        seat = seat_of(*who)
        while passed:
            cast.do("undo", entry=passed.pop())
        return seat

    client = cast.client(cast.referee)
    monkeypatch.setattr(access, "seat_of", then_undo)
    assert "Day 1," in client.get(cast.url("table")).text


def test_a_wound_draws_again_only_the_panes_of_the_table_that_show_it(cast, hero, read):
    client = cast.client(cast.referee)
    cast.do("make-boast", hero=hero, words="I will.")
    client.get(cast.url("table"))
    cast.do("change-hp", hero=hero, way="lose", amount=1)
    drawn = {template.name for template in client.get(cast.url("table")).templates}
    assert {"characters/_table_rows.html", "campaign/_log.html"} <= drawn
    assert not {name for name in drawn if name.startswith("campaign/table")}


def test_a_note_in_the_log_links_to_a_page_that_is_made_later_for_those_who_know_it(cast, read):
    cast.do("write-note", text="They speak of Lykon.")
    assert ">Lykon</a>" not in read(cast.referee, "table") + read(cast.player, "voyage")
    cast.do("note-down", name="Lykon", kind="person", unmet=True)
    assert ">Lykon</a>" in read(cast.referee, "table") and ">Lykon</a>" not in read(cast.player, "voyage")
