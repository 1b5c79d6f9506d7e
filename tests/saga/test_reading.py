import csv
import re
from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import GameSession
from campaign.rules import spreadsheet
from campaign.seen.seat import Seat
from characters.models import Boast
from saga.models import Recap, ShareLink
from saga.rules.spans import spans
from saga.seen import charts, replay, sifting, telling
from tests.promises.routes import SHARED


def seat(member):
    member = type(member).objects.get(pk=member.pk)
    return Seat(member, member)


def sail(cast, days):
    cast.do("staff-ship", ship=cast.expedition.ship, navigator=True)
    cast.do("steer-for", place="Thera")
    for _ in range(days):
        cast.do("sail-a-day", day=cast.game.day)


def get(cast, who, name, *args, **query):
    return cast.client(who).get(cast.url(name, *args), query)


def test_a_long_voyage_is_told_in_parts():
    assert spans([41, 99], 50) == [(1, 30, 1, 1), (31, 40, 1, 2), (41, 50, 41, 0)]


def test_a_voyage_not_yet_begun_reads_plainly(cast):
    assert "No travel, on day 1." in get(cast, cast.player, "history").text
    assert "None yet" in get(cast, cast.player, "charts").text


def test_a_boast_is_pinned_where_the_ship_lay_and_the_fog_lifts_by_the_day(cast, hero):
    sail(cast, 1)
    cast.do("make-boast", cast.player, hero=hero, words="I will row all night.")
    told = replay.replay(seat(cast.player), None)
    pin = next(pin for pin in told.pins if pin.line.kind == "boast")
    assert (pin.day, pin.at.replace(" ", ",")) == (2, told.days[0].wake.split()[-1])
    assert re.findall(r'data-until="(\d+)"', told.map.overlay) == ["1"]


def test_an_earlier_voyage_has_the_chart_of_its_own_time(cast):
    sail(cast, 1)
    cast.do("name-voyage", cast.player, day_one=2, name="Northward", summary="For the mainland")
    cast.do("chart-waters", place="Troy", radius=1, show="features")
    earlier, later = (get(cast, cast.player, "history", day=day).text for day in (1, 2))
    assert (">Troy<" in earlier, ">Troy<" in later, "For the mainland" in later) == (False, True, True)


def test_the_chronicle_is_sifted(cast, hero):
    other = cast.hero("Halia", cast.friend)
    cast.do("write-journal", cast.player, hero=hero, text="Salt.")
    cast.do("move-ship", place="Troy")
    cast.do("pass-a-day", day=1)
    cast.do("write-journal", cast.friend, hero=other, text="Wind.")
    cast.do("move-ship", place="Ithaca")
    for day in (2, 3):
        cast.do("pass-a-day", day=day)
    cast.do("write-journal", cast.friend, hero=other, text="Rain.")

    def found(**sieve):
        return re.findall(r"journal: (\w+)", get(cast, cast.player, "chronicle", **sieve).text)

    assert found(hero=hero.uid) == ["Salt"]
    assert found(kind="Boasts") == []
    assert found(since=2, until=2) == ["Wind"]
    assert found(place="Troy") == ["Wind", "Salt"]
    assert found(since="²", kind="", page="x") == ["Rain", "Wind", "Salt"]


def test_what_i_missed_begins_after_my_last_session(cast, hero):
    cast.do("start-session")
    cast.do("roll-save", cast.player, hero=hero, save="dodging")
    cast.do("write-note", text="She was there")
    cast.do("end-session")
    cast.do("start-session")
    cast.do("write-note", text="She was not")
    cast.do("write-note", text="Hush", secret=True)
    assert [line.text for line in sifting.missed(seat(cast.player))] == ["She was not"]
    assert sifting.missed(seat(cast.player), with_tonight=False) == []


def test_a_recap_is_drafted_and_is_secret_until_it_is_published(cast, hero):
    cast.do("start-session")
    cast.do("make-boast", cast.player, hero=hero, words="I am *the* best.")
    cast.do("write-note", text="Hush", secret=True)
    cast.do("end-session")
    session = cast.last(GameSession)
    draft = get(cast, cast.referee, "recap", session).context["recap"].text
    assert r"I am \*the\* best." in draft and "Hush" not in draft
    cast.do("save-recap", session=session, text="A fine evening", version=0)
    assert get(cast, cast.player, "recap", session).status_code == 404
    assert "fine evening" not in get(cast, cast.player, "search", q="fine").text
    assert "changed elsewhere" in cast.post(cast.referee, "save-recap", session=session, text="x", version=0).text
    cast.do("save-recap", session=session, text="A fine evening", version=1, publish=True)
    assert "<mark>fine</mark> evening" in get(cast, cast.player, "search", q="fine").text


def test_the_charts_follow_play(cast, hero):
    cast.do("move-wealth", holder=hero.holder, way="gain", gold="2")
    cast.do("make-boast", cast.player, hero=hero, words="I will.", reward="hd")
    for face in (20, 1, 1):
        cast.do("roll-save", cast.player, dice=[face], hero=hero, save="warding")
    sail(cast, 1)
    cast.do("judge-boast", boast=cast.last(Boast), verdict="failed")
    drawn = charts.charts(seat(cast.spectator), None)
    assert (drawn.wealth.top, drawn.hit_dice.top, drawn.hit_dice.traces[0].end) == (64, 2, 1)
    assert drawn.hexes.top == len(cast.expedition.legs.get().track) - 1
    assert [(each.name, each.rolls, each.made, round(each.expected, 2)) for each in drawn.luck] == [
        ("player", 3, 1, 0.6)
    ]


def test_luck_goes_by_a_stored_chance_however_it_was_printed(cast, hero):
    line = cast.do("roll-save", cast.player, dice=[20], hero=hero, save="warding").lines.get()
    line.check_made |= {"odds": "one in four", "chance": 0.25}
    line.save()
    assert [each.expected for each in charts.charts(seat(cast.spectator), None).luck] == [0.25]


def test_a_share_link_needs_no_account_leads_nowhere_else_and_can_be_revoked(cast, hero):
    cast.do("write-journal", cast.player, hero=hero, text="<b>Salt</b>\x08")
    referee, guest = cast.client(cast.referee), cast.client(None)
    referee.post(cast.url("set-share-link"))
    home = f"/s/{ShareLink.objects.get().token}/"
    waiting, seen = [home], {}
    while waiting:
        url = waiting.pop()
        seen[url] = reply = guest.get(url)
        assert reply.status_code == 200 and guest.post(url).status_code == 405
        assert "/c/" not in reply.text and "<form id" not in reply.text
        waiting += set(re.findall(rf'href="({home}[^"?#]*)', reply.text)) - {*seen, *waiting}
    assert len(seen) >= len(SHARED) - 2
    entry = ElementTree.fromstring(seen[f"{home}feed.xml"].content).find("{*}entry")
    assert entry.find("{*}summary").text == "<p>From Arete&#x27;s journal: &lt;b&gt;Salt&lt;/b&gt;</p>"
    referee.post(cast.url("set-share-link"), {"revoke": ""})
    assert {guest.get(url).status_code for url in seen} == {404}


def test_files_stand_alone(cast, hero):
    ElementTree.fromstring(get(cast, cast.player, "map-file").content)
    book = get(cast, cast.player, "book")
    assert book["Content-Disposition"] == 'attachment; filename="homeward-saga.html"'
    assert not re.findall(r'(?:href|src)="(?!#)|url\((?!#|data:)|<script', book.text)


def test_a_ledger_has_numbers_and_no_formulas(cast, hero):
    cast.do("move-wealth", holder=hero.holder, way="gain", silver="1 1/8", reason="=HYPERLINK(1), Ἰθάκη")
    cast.do("move-wealth", holder=hero.holder, way="spend", silver="1/4", reason="wine")
    content = get(cast, cast.player, "ledger-file", hero.holder).content
    rows = list(csv.DictReader(content.decode("utf-8-sig").splitlines()))
    assert content.startswith(b"\xef\xbb\xbf")
    assert [(row["For"], row["Silver"], row["Silver left"]) for row in rows] == [
        ("'=HYPERLINK(1), Ἰθάκη", "1.125", "1.125"),
        ("wine", "-0.25", "0.875"),
    ]


@pytest.mark.parametrize("text", ["=1", " +1", "-x", "@x", "\tx", "'=1", "'Tis", "plain"])
def test_guarded_text_reads_back(text):
    cell = next(csv.reader(spreadsheet.write([[text]]).decode("utf-8-sig").splitlines()))[0]
    assert spreadsheet.unguarded(cell) == text and cell.lstrip()[0] not in "=+-@"


def test_each_page_has_as_many_queries_at_1000_days_as_at_100(cast, hero):
    def play(until):
        while cast.game.day < until:
            cast.do("start-session")
            cast.do("move-ship", place="Knossos")
            sail(cast, 1)
            cast.do("make-boast", cast.player, hero=hero, words="Again.", reward="to-hit")
            cast.do("judge-boast", boast=cast.last(Boast), verdict="fulfilled")
            cast.do("take-captive", name="Lykon")
            if cast.game.day < 200:
                cast.do("settle-fate", hero=cast.hero("Doomed"), fate="dead")
            cast.do("end-session")
            cast.do("save-recap", session=cast.last(GameSession), text="So.", version=0, publish=True)
            cast.do("move-ship", place="Knossos")
            cast.do("pass-a-day", day=cast.game.day, days=24, fed_ashore=True)

    def read():
        client, counts = cast.client(cast.player), {}
        names = (
            "history",
            "chronicle",
            "missed",
            "recaps",
            "wall",
            "ransom-ledger",
            "hall",
            "charts",
            "book",
            "map-file",
        )
        for url in [*map(cast.url, names), cast.url("hero-saga", hero), cast.url("ransoms-file")]:
            client.get(url)
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            counts[url] = len(queries)
        return counts

    play(100)
    before = read()
    play(1000)
    assert read() == before
    assert len(get(cast, cast.player, "wall").context["boasts"].rows) == 30 < Recap.objects.count()


def test_epithets_that_are_remembered_follow_play_and_its_undoing(cast, hero, settings):
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}

    def names():
        return [each.name for each in telling.names_of_heroes(seat(cast.player), [hero.uid]).get(hero.uid, ())]

    assert names() == []
    verdicts = []
    for number in range(3):
        cast.do("make-boast", hero=hero, words=f"I will do deed {number}.")
        verdicts.append(cast.do("judge-boast", boast=cast.last(Boast), verdict="fulfilled"))
        assert names()[0] == names()[0] == ("the Oath-keeper" if number == 2 else "the True-spoken")
    cast.do("undo", entry=verdicts[-1])
    assert names() == ["the True-spoken"]
    cast.do("redo", entry=verdicts[-1])
    assert names()[0] == "the Oath-keeper"
