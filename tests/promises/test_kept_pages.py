"""After any action, a page that was kept from before is what drawing it afresh would give."""

import zlib

import pytest
from django.core.cache import cache

from tests.promises.cases import CASES
from tests.promises.world import normalised


@pytest.mark.parametrize("name", sorted(CASES))
def test_no_action_leaves_a_page_stale(world, settings, name):
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    cache.clear()
    case = CASES[name](world)
    players = [world.url("hero", world.arete), world.url("fight"), world.url("voyage")]
    pages = [
        (world.client(world.referee), world.url("table")),
        (world.client(world.player), players[zlib.crc32(name.encode()) % len(players)]),
    ]

    def read():
        return [normalised(client.get(url).text).splitlines() for client, url in pages]

    read()
    world.do(name, case.actor(world), **case.fields)
    kept = read()
    cache.clear()
    assert kept == read()
