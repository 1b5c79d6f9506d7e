import gzip

import pytest

from tests.admin_forms import as_shown, change_url
from voyages.models import Place


@pytest.fixture
def read(cast, settings):
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    clients = {member: cast.client(member) for member in (cast.referee, cast.player, cast.friend)}
    for client in clients.values():
        client.get(cast.url("home"))

    def read(who, *page):
        reply = clients[who].get(cast.url(*page), headers={"Accept-Encoding": "gzip"})
        return gzip.decompress(reply.content).decode()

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


def test_viewing_as_a_player_and_an_edit_in_the_admin_are_not_hidden_by_it(cast, read):
    client, troy = read.clients[cast.referee], cast.rows(Place).get(name="Troy")
    assert "Troy" in read(cast.referee, "voyage")
    client.post(change_url(troy), as_shown(client, change_url(troy)) | {"name": "Wilusa"}, follow=True)
    assert "Wilusa" in read(cast.referee, "voyage")
    client.post(cast.url("view-as"), {"member": cast.player.uid})
    assert "Wilusa" not in read(cast.referee, "voyage")
