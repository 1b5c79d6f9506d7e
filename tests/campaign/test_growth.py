"""However much has been played, a page holds and reads about the same."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Line
from campaign.models.words import containing
from campaign.project import asgi, environment
from characters.models import Character, Price
from voyages.models import Vessel


def read(cast, *page, **query):
    client = cast.client(cast.referee)
    with CaptureQueriesContext(connection) as queries:
        return client.get(cast.url(*page), query).text, len(queries)


def test_the_dead_are_paged_and_are_offered_nothing(cast, hero):
    cast.give(hero, "Spear")
    for shade in [cast.hero(f"Shade {number}") for number in range(8)][::-1]:
        cast.do("settle-fate", hero=shade, fate="dead")
    first, second = (read(cast, "holdings", page=page)[0] for page in (1, 2))
    assert [f"<h2>Shade {number}</h2>" in first for number in range(8)] == [True] * 6 + [False] * 2
    assert "<h2>Shade 7</h2>" in second and "<h2>Arete</h2>" not in second
    heroes = read(cast, "heroes")[0]
    assert heroes.index(">Shade 0<") < heroes.index(">Shade 7<")
    dead = cast.last(Character).holder.uid
    assert f'<option value="{dead}"' not in first + read(cast, "hero", hero)[0]


def test_captives_and_wares_are_paged(cast, hero):
    for number in range(13):
        cast.do("take-captive", name=f"Thoon {number}.")
    assert [f"Thoon {number}." in read(cast, "ransoms", page=2)[0].partition("<main")[2] for number in (0, 1)] == [1, 0]
    Price.objects.bulk_create(
        Price(campaign=cast.campaign, name=f"Pot {n:03}", kind="gear", price=8) for n in range(400)
    )
    pages = [read(cast, "shop", hero, all=1, page=page)[0] for page in (1, 2)]
    assert pages[0].count('name="price"') == 300 and "".join(pages).count(">Pot ") == 400


def test_more_ships_take_no_more_queries(cast):
    counts = []
    for number in range(4):
        cast.do("buy-ship", vessel=cast.last(Vessel, name="Boat"), name=f"Gull {number}")
        counts.append(read(cast, "ships")[1])
    assert counts[1] == counts[3]


@pytest.mark.parametrize("words", ["gangplank", "ngpl", "the gang", "ga", '"the', "plank*", "not"])
def test_the_index_finds_what_reading_every_line_would(cast, words):
    for text in ("Hold the gangplank", 'Say "the word"', "Gone"):
        cast.do("write-note", text=text)
    cast.rows(Line, text__contains="Gone").update(plain="walk the plank* or not")
    lines = cast.rows(Line)
    assert list(lines.filter(containing(words))) == list(lines.filter(plain__contains=words)) != []


def test_slow_and_shared_pages_leave_threads_for_play(monkeypatch):
    begun = []

    async def never_ending(scope, receive, send):
        begun.append(scope["path"])
        await asyncio.Event().wait()

    async def crowd():
        paths = ["/s/token/", "/c/aaaaaaaaaaaa/voyage/plan/"] * 20 + ["/c/aaaaaaaaaaaa/table/"]
        asked = [asgi.application({"type": "http", "path": path, "headers": []}, None, None) for path in paths]
        await asyncio.wait(map(asyncio.create_task, asked), timeout=0.1)

    monkeypatch.setattr(asgi, "_pages", never_ending)
    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread
        pool.submit(asyncio.run, crowd()).result()
    assert begun[-1].endswith("/table/") and len(begun) == 6 < environment.WORKERS


def test_a_draft_shows_only_the_start_of_a_long_shelf(cast):
    draft = cast.draft()
    assert "Search the whole price list" not in read(cast, "hero", draft)[0]
    Price.objects.bulk_create(Price(campaign=cast.campaign, name=f"Pot {n}", kind="gear", price=8) for n in range(400))
    page = read(cast, "hero", draft)[0]
    assert page.count(">Pot ") <= 100 and "Search the whole price list" in page
    assert "Pot 399" in read(cast, "shop", draft, q="pot 399")[0]


def test_the_dead_are_not_awarded_treasure(cast, hero):
    cast.do("settle-fate", hero=cast.hero("Shade"), fate="dead")
    card = read(cast, "tapped", card="treasure", words="3 gold")[0].partition("Award it to")[2]
    assert "Arete" in card and "Shade" not in card
