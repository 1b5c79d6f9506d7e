"""After any action, a page that was kept from before is what drawing it afresh would give."""

import zlib

import pytest
from django.core.cache import cache, caches

from tests.promises.cases import CASES
from tests.promises.world import normalised


@pytest.fixture(scope="module")
def as_each_world_began():
    """What was kept of its pages. Drawing them again for every action would take a third of the time."""
    return {}


@pytest.mark.parametrize("name", sorted(CASES))
def test_no_action_leaves_a_page_stale(world, settings, as_each_world_began, name):
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    players = [world.url("hero", world.arete), world.url("fight"), world.url("voyage")]
    watched = players[zlib.crc32(name.encode()) % len(players)]
    pages = [(world.client(world.referee), world.url("table")), (world.client(world.player), watched)]

    def read():
        return [normalised(client.get(url).text).splitlines() for client, url in pages]

    cache.clear()
    if watched not in as_each_world_began:
        read()
        as_each_world_began[watched] = cache.get_many(key.split(":", 2)[2] for key in [*caches["default"]._cache])
    assert as_each_world_began[watched]
    cache.set_many(as_each_world_began[watched])
    case = CASES[name](world)
    read()
    world.do(name, case.actor(world), **case.fields)
    kept = read()
    cache.clear()
    assert kept == read()
