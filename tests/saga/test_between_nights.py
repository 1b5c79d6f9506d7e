"""The next date, proposals, notes on the map, portraits, the calendar and the offline copy."""

import re
from datetime import date, timedelta
from io import BytesIO

import icalendar
import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.models import GameSession, Notice
from campaign.rules.refusal import RefusalError
from campaign.seen.seat import onlooker
from saga.models import GameNight, Reply
from saga.seen import sharing
from tests.cast import told
from voyages.models import Map, MapNote

SOON, LATER = (date(date.today().year + 1, 7, day).isoformat() for day in (9, 16))


def play_an_evening(cast, publish=True):
    cast.do("start-session")
    cast.do("end-session")
    cast.do("save-recap", session=cast.last(GameSession), text="We rowed far.", version=0, publish=publish)


def test_home_leads_with_the_recap_then_oaths_rumours_and_the_date(cast, hero):
    cast.do("make-boast", cast.player, hero=hero, words="I will swim.")
    cast.do("file-rumour", text="Gold on Melos")
    cast.do("set-game-night", date=SOON)
    play_an_evening(cast)
    page = cast.page(cast.player, "home").partition("<main")[2]
    places = [page.index(words) for words in ("We rowed far.", "I will swim.", "Gold on Melos", "9 July", "lies")]
    assert places == sorted(places)


def test_a_draft_is_on_the_referee_s_home_alone(cast):
    play_an_evening(cast, publish=False)
    assert ["We rowed far." in cast.page(who, "home") for who in (cast.referee, cast.player)] == [True, False]


def test_players_answer_for_a_date_and_again_if_it_moves(cast):
    cast.do("set-game-night", date=SOON, time="19:30")
    night = cast.last(GameNight)
    for answer in ("no", "yes"):
        cast.do("answer-game-night", cast.player, night=night, on=SOON, answer=answer)
    assert re.search(r"Coming</dt><dd>player</dd>.*Yet to say</dt><dd>friend", cast.page(cast.referee, "home"))
    cast.do("set-game-night", date=SOON, time="20:00")
    assert cast.rows(Reply).count() == 1
    cast.do("set-game-night", date=LATER)
    assert not cast.rows(Reply) and "16 July" in Notice.objects.get(member=cast.friend).words
    with pytest.raises(RefusalError, match="has been moved"):
        cast.do("answer-game-night", cast.friend, night=night, on=SOON, answer="yes")


def test_a_note_changed_in_another_time_zone_does_not_move_the_night(cast):
    cast.do("set-game-night", date=SOON, time="19:00", zone="Europe/London")
    cast.do("set-game-night", date=SOON, time="19:00", zone="Asia/Tokyo", note="Bring olives")
    assert cast.last(GameNight).zone == "Europe/London"
    cast.do("set-game-night", date=SOON, time="20:00", zone="Asia/Tokyo")
    assert cast.last(GameNight).zone == "Asia/Tokyo"


def test_a_date_gone_by_is_refused_and_no_longer_shown(cast):
    gone = (date.today() - timedelta(days=3)).isoformat()
    with pytest.raises(RefusalError, match="has gone by"):
        cast.do("set-game-night", date=gone)
    cast.do("set-game-night", date=SOON)
    cast.rows(GameNight).update(date=gone)
    assert "Add it to my calendar" not in cast.page(cast.player, "home")


@pytest.mark.parametrize(
    ("time", "zone", "start"),
    [("19:30", "Europe/Athens", " 16:30:00+00:00"), ("00:00", "Atlantis/Deep", " 00:00:00"), ("", "Europe/Athens", "")],
)
def test_the_calendar_file_has_the_true_moment_and_keeps_words_as_text(cast, time, zone, start):
    cast.do("set-game-night", date=SOON, time=time, zone=zone, note="Mine; bring olives, END:VEVENT")
    (event,) = icalendar.Calendar.from_ical(cast.page(cast.player, "game-night-file")).walk("VEVENT")
    assert (str(event.decoded("dtstart")), event["description"]) == (SOON + start, "Mine; bring olives, END:VEVENT")


def test_a_proposal_has_the_planner_s_figures_and_lapses_with_the_day(cast):
    cast.do("chart-waters", place="Thera", radius=1, show="features")
    cast.do("propose-course", cast.player, place="thera", why="For the wine")
    cast.do("propose-course", cast.friend, place="Thera")
    planned = cast.client(cast.player).get(cast.url("plan"), {"place": "Thera"}).context["ways"][0].outlook
    page = cast.page(cast.referee, "home")
    assert f"{planned.hexes} hexes, about {planned.days} day" in page
    assert page.count('id="course-') == 1 and "For the wine" in page and "<b>friend</b> is for it" in page
    cast.do("pass-a-day", day=1)
    assert "For the wine" not in cast.page(cast.referee, "home")


@pytest.mark.parametrize("action", ["propose-course", "pin-note"])
def test_not_even_the_referee_can_give_away_where_a_place_is(cast, action):
    with pytest.raises(RefusalError):
        cast.do(action, place="Troy", text="Here")


def test_a_note_is_pinned_once_on_everyone_s_map_and_is_its_maker_s(cast):
    for _ in range(2):
        cast.do("pin-note", cast.player, place="6062", text="Gulls & <more>")
    assert cast.page(cast.friend, "voyage").count('class="pin map-note"') == cast.rows(MapNote).count() == 1
    assert "Gulls &amp; &lt;more&gt;</text>" in cast.page(cast.referee, "table")
    with pytest.raises(PermissionDenied):
        cast.do("unpin-note", cast.friend, note=cast.last(MapNote))


def test_a_portrait_is_its_player_s_to_hang_and_the_table_s_to_see(cast, hero):
    def send(who, content):
        return cast.client(who).post(cast.url("set-portrait", hero), {"file": SimpleUploadedFile("a.png", content)})

    Image.new("RGB", (900, 1600), "red").save(file := BytesIO(), "PNG")
    sent = [(cast.friend, file.getvalue()), (cast.player, b"words"), (cast.player, file.getvalue())]
    assert [send(*each).status_code for each in sent] == [403, 422, 302]
    served = cast.client(cast.spectator).get(cast.url("portrait", hero)).content
    assert Image.open(BytesIO(served)).size == (360, 360)
    assert all("portrait.webp" in cast.page(cast.friend, *page) for page in (["heroes"], ["hall"], ["hero", hero]))
    cast.do("drop-portrait", cast.player, hero=hero)
    assert cast.client(cast.player).get(cast.url("portrait", hero)).status_code == 404


def test_two_edits_of_a_story_do_not_overwrite_each_other(cast, hero):
    cast.do("tell-story", cast.player, hero=hero, story="Born at sea.", version=0)
    assert "changed elsewhere" in cast.post(cast.referee, "tell-story", hero=hero, story="No.", version=0).text
    assert "Born at sea." in cast.page(cast.friend, "hall")


def test_a_repeating_day_comes_round_and_is_on_the_calendar(cast):
    cast.do("move-ship", place="Thera")
    cast.do("remind", text="Market day", days=2, every=10)
    cast.do("remind", text="The ambush", days=4, secret=True)

    def days(who, words, **query):
        moon = cast.client(who).get(cast.url("calendar"), query).context["moon"]
        return [day.number for day in moon.days if any(each.text == words for each in day.due)]

    assert (days(cast.player, "Market day"), days(cast.player, "Market day", moon=2)) == ([3, 13, 23], [33, 43, 53])
    assert (days(cast.player, "The ambush"), days(cast.referee, "The ambush", moon="²")) == ([], [5])
    passed = cast.do("pass-a-day", day=1, days=22, fed_ashore=True)
    assert "Due on day 3, and 2 times since: Market day" in told(passed)
    assert days(cast.player, "Market day", moon=2) == [33, 43, 53] and days(cast.player, "Market day") == []
    cast.do("undo", entry=passed)
    assert days(cast.player, "Market day") == [3, 13, 23]


def test_the_offline_copy_is_a_player_s_own_sheet_and_the_published_recap(cast, hero):
    cast.hero("Halia", cast.friend)
    play_an_evening(cast)
    page = cast.page(cast.player, "offline-copy")
    assert "Arete" in page and "We rowed far." in page and "Halia" not in page and "<form" not in page
    client = cast.client(cast.referee)
    client.post(cast.url("view-as"), {"member": cast.player.uid})
    assert client.get(cast.url("offline-copy")).status_code == 403
    assert "offline.js" not in client.get(cast.url("home")).text


def test_a_printed_sheet_lists_everything(cast, hero):
    cast.do("award-treasure", holder=hero.holder, lot=", ".join(f"a cup {letter}" for letter in "abcdefghijklmnopqrst"))
    cast.do("award-treasure", holder=hero.holder, lot=", ".join(f"a jug {letter}" for letter in "abcdefghijklmnopqrst"))
    assert len(re.findall(r"(?i)(?:cup|jug) [a-t]\b", cast.page(cast.player, "paper-sheet", hero))) == 40


def test_the_book_search_and_links_keep_a_map_that_was_left(cast):
    cast.do("move-ship", place="Thera")
    old = cast.expedition.map
    west = Map.objects.create(
        campaign=cast.campaign, name="West", left=1, top=1, terrain="~~~\n~~~", start_col=1, start_row=1
    )
    cast.do("change-map", map=west)
    cast.do("write-note", text="We miss Thera, and not Troy.")
    client = cast.client(cast.player)
    links = re.findall(r'href="([^"]+)"[^>]*>(Thera|Troy)</a>', client.get(cast.url("chronicle")).text)
    assert [name for _, name in links] == ["Thera"]
    assert "where the company is not" in client.get(links[0][0].replace("&amp;", "&")).text
    assert f"map={old.pk}" in client.get(cast.url("search"), {"q": "Thera"}).text
    assert "Nothing is known" in client.get(cast.url("hex"), {"place": "Troy", "map": old.pk}).text
    book = cast.page(cast.player, "book")
    assert book.count('class="map"') == 2 and ">Thera<" in book and ">Troy<" not in book


def test_voyages_and_charts_agree(cast, hero):
    cast.do("move-ship", place="6270")
    cast.do("go-ashore", heroes=[hero], place="6271")
    cast.do("march-for", place="6272")
    cast.spend("march")
    cast.do("move-party", place="6271")
    cast.do("go-aboard")
    cast.do("steer-by", heading="N")
    cast.do("sail-a-day", day=cast.game.day)
    for who in (cast.referee, cast.player):
        sailed = cast.client(who).get(cast.url("charts")).context["charts"].hexes.top
        assert f"{sailed} hexes sailed" in cast.page(who, "history")


def test_a_night_that_moves_is_the_same_event_and_the_one_after_is_not(cast):
    def event_on(day):
        cast.do("set-game-night", date=day)
        return re.search(r"UID:(\S+)", cast.client(cast.player).get(cast.url("game-night-file")).text)[1]

    first = event_on(SOON)
    assert event_on(LATER) == first
    cast.rows(GameNight).update(date="2020-01-01")
    assert event_on(SOON) != first


def test_a_revised_recap_has_a_later_date_in_the_feed(cast):
    play_an_evening(cast)
    [published] = sharing.news(onlooker(cast.campaign))
    cast.do("save-recap", session=cast.last(GameSession), text="We rowed farther.", version=1, publish=True)
    [revised] = sharing.news(onlooker(cast.campaign))
    assert revised.uid == published.uid and revised.when > published.when
