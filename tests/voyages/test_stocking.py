"""Places are given keys as the referee opens them, and the referee has the last word."""

import re
from html import unescape

import pytest

from campaign.models import Campaign, Line, RollTable, TableRow
from campaign.models.pages import Link
from campaign.rules.refusal import RefusalError
from characters.models import Price
from material.demo import bring_key
from tests.admin_forms import as_shown, change_url
from tests.cast import Cast, account, fresh, told
from voyages.models import Invention, Place
from voyages.models.inventions import subject_of, world_of
from voyages.rules.stocking import wilds
from voyages.rules.stocking.geography import is_unclaimed
from voyages.rules.stocking.parts import parts_in
from voyages.rules.stocking.towns import news_from


@pytest.fixture
def stocked(cast):
    cast.stock()
    return cast


def opened(cast, place, who=None):
    reply = cast.client(who or cast.referee).get(cast.url("hex"), {"place": place})
    assert reply.status_code == 200
    return reply.text


def site(cast, name):
    return cast.last(Place, name=name)


def parts(cast, name):
    return parts_in(site(cast, name).secret)


def tie_of(cast, name):
    label = next(label for label in parts(cast, name) if label.startswith("Tie with "))
    return label, label.removeprefix("Tie with ")


def rewrite(cast, name, old, new):
    place = site(cast, name)
    cast.do("write-up", noted=place, secret=True, text=place.secret.replace(old, new), version=place.secret_version)


def a_wild_hex(cast, filled):
    chart = cast.expedition.chart
    inland = (hex for hex in chart.hexes() if is_unclaimed(chart, hex) and not chart.sites_at(hex))
    remote = (hex for hex in inland if not any(map(chart.sites_at, hex.neighbours())))
    return next(hex for hex in remote if wilds.is_filled(cast.campaign.seed, hex) is filled)


def test_opening_a_hex_gives_its_town_a_key_and_a_hidden_lair_that_then_stay(stocked):
    page = opened(stocked, "Kimolos")
    town, lair = site(stocked, "Kimolos"), stocked.rows(Invention).exclude(lies_by="").get().place
    assert {"Ruler", "Trouble", "God", "Trade", "Lair", "Rumours"} <= parts_in(town.secret).keys()
    assert "Naus’s invention" in page and lair.name.replace("'", "&#x27;") in page
    assert (lair.hidden, lair.own, town.own, 5 <= len(lair.rooms) <= 15) == (True, False, False, True)
    assert stocked.rows(Link, source=town.pk).exists()

    TableRow.objects.filter(table__campaign=stocked.campaign, table__key="stock-troubles").update(result="Fleas.")
    sites = stocked.rows(Place).count()
    opened(stocked, "Kimolos")
    assert (fresh(town).secret, stocked.rows(Place).count()) == (town.secret, sites)
    opened(stocked, "Anaphe")
    assert parts(stocked, "Anaphe")["Trouble"] == "**Trouble.** Fleas."


def test_nothing_is_invented_for_a_player_in_an_archive_or_when_it_is_off(stocked):
    stocked.do("chart-waters", place="Kimolos", show="features")
    opened(stocked, "Kimolos", stocked.player)
    for state in ({"archived": True}, {"archived": False, "stocking": "off"}, {"stocking": ""}):
        Campaign.objects.update(**state)
        opened(stocked, "Kimolos")
    assert not stocked.rows(Invention).exists()


def test_arriving_or_tapping_is_enough(stocked):
    stocked.do("move-ship", place="Kimolos")
    assert "Ruler." in stocked.page(stocked.referee, "voyage")
    hex, at = a_wild_hex(stocked, filled=True), stocked.expedition.position
    page = stocked.client(stocked.referee).get(stocked.url("voyage"), {"hex": str(hex), "from": str(at)}).text
    found = stocked.rows(Place, col=hex.col, row=hex.row).get()
    assert found.hidden and f"site-{found.uid}" in page


def test_the_referee_s_words_are_never_written_over(stocked):
    stocked.do("write-up", noted=site(stocked, "Kimolos"), secret=True, text="Mine.", version=0)
    stocked.do("note-hex", place="Anaphe", secret=True, text="Mine too.", version=0)
    wild = a_wild_hex(stocked, filled=True)
    stocked.do("note-hex", place=str(wild), secret=True, text="And this.", version=0)
    before = list(stocked.rows(Place).values_list("uid", "secret"))
    for place in ("Kimolos", "Anaphe", "Gull Strand", str(wild)):
        opened(stocked, place)
    assert list(stocked.rows(Place).values_list("uid", "secret")) == before
    for neighbour in ("Melos", "Siphnos", "Pholegandros", "Thera"):
        opened(stocked, neighbour)
    assert not stocked.rows(Place, secret__contains="Kimolos").exists()
    assert site(stocked, "Kimolos").secret == "Mine."


def test_a_book_s_key_takes_the_place_of_an_invention_but_not_of_what_was_rewritten(stocked):
    opened(stocked, "Kimolos")
    rewrite(stocked, "Kimolos", "**God.** ", "**God.** My own. ")
    key = "## 01.01 Kimolos\nThe book's town.\n## 01.02 The deep\nIt is deep.\n"
    bring_key(stocked.campaign, key, first="Kimolos", first_at="Kimolos")
    secret = site(stocked, "Kimolos").secret
    assert parts_in(secret).keys() == {"God"}
    assert secret.endswith("The book's town.")


def test_both_sides_of_a_tie_are_one_story_whichever_is_opened_rolled_or_cleared(stocked):
    opened(stocked, "Kimolos")
    label, other = tie_of(stocked, "Kimolos")
    ties = TableRow.objects.filter(table__campaign=stocked.campaign, table__key="stock-ties")
    ties.update(result="We owe {other}. || {other} owes us.")
    opened(stocked, other)
    assert not parts(stocked, other)["Tie with Kimolos"].endswith(("We owe Kimolos.", "Kimolos owes us."))

    stocked.do("redo-invention", site=site(stocked, "Kimolos"), part=label, deed="roll")
    sides = parts(stocked, "Kimolos")[label], parts(stocked, other)["Tie with Kimolos"]
    assert sorted("We owe" in side for side in sides) == sorted("owes us" in side for side in sides) == [False, True]

    rewrite(stocked, other, "Tie with Kimolos.** ", "Tie with Kimolos.** Mine. ")
    with pytest.raises(RefusalError, match="Change both sides by hand"):
        stocked.do("redo-invention", site=site(stocked, "Kimolos"), part=label, deed="clear")
    rewrite(stocked, other, "** Mine. ", "** ")
    stocked.do("redo-invention", site=site(stocked, "Kimolos"), part=label, deed="clear")
    assert label not in parts(stocked, "Kimolos") and "Tie with Kimolos" not in parts(stocked, other)


def test_a_part_is_rolled_again_cleared_and_brought_back_alone(stocked):
    opened(stocked, "Kimolos")
    town, before = site(stocked, "Kimolos"), parts(stocked, "Kimolos")
    stocked.do("redo-invention", site=town, part="Trouble", deed="roll")
    assert {label for label, words in parts(stocked, "Kimolos").items() if words != before[label]} == {"Trouble"}
    stocked.do("redo-invention", site=town, part="God", deed="clear")
    assert before.keys() - parts(stocked, "Kimolos").keys() == {"God"}
    with pytest.raises(RefusalError, match="clear already"):
        stocked.do("redo-invention", site=town, part="God", deed="clear")
    stocked.do("redo-invention", site=town, part="God", deed="roll")
    assert list(parts(stocked, "Kimolos")) == list(before)
    with pytest.raises(RefusalError, match="nothing else to come"):
        stocked.do("redo-invention", site=town, part="Lair", deed="roll")


def test_what_was_rewritten_is_lost_only_when_asked_for_by_name_and_confirmed(stocked):
    opened(stocked, "Kimolos")
    rewrite(stocked, "Kimolos", "**God.** ", "Mine.\n\n**God.** My own. ")
    town, mine = site(stocked, "Kimolos"), parts(stocked, "Kimolos")["God"]
    assert (
        "your words would be lost"
        in stocked.start("redo-invention", site=town, part="God", deed="roll").question["label"]
    )
    stocked.do("redo-invention", site=town, deed="roll")
    assert parts(stocked, "Kimolos")["God"] == mine
    stocked.do("redo-invention", site=town, deed="clear")
    assert "Naus’s invention" not in opened(stocked, "Kimolos").split(f"secret-{town.uid}")[1].split("</section>")[0]
    assert fresh(town).secret == f"Mine.\n\n{mine}"


def test_a_room_is_rolled_again_or_emptied_and_keeps_its_ways_though_the_lair_was_renamed(cast):
    cast.do("invent-site", place="6271", sort="labyrinth", rooms=9)
    lair = cast.rows(Invention).get().place
    cast.do("change-site", site=lair, name="The knot", kind="cave", place="6272", hidden=True)
    cast.do("redo-invention", site=lair, part="3", deed="roll")
    cast.do("redo-invention", site=lair, part="4", deed="clear")
    before, after = lair.rooms, fresh(lair).rooms
    assert len(after) == 9
    assert [room.exits for room in after] == [room.exits for room in before]
    assert [one.number for one, other in zip(before, after, strict=True) if one != other] == ["3", "4"]
    assert after[3].text.startswith("Empty. Ways: ")


def test_a_deleted_lair_stays_deleted_and_is_no_longer_rumoured(stocked):
    opened(stocked, "Kimolos")
    lair = stocked.rows(Invention).exclude(lies_by="").get().place
    stocked.do("delete-page", page=lair)
    opened(stocked, "Kimolos")
    stocked.do("redo-invention", site=site(stocked, "Kimolos"), part="Rumours", deed="roll")
    assert not stocked.rows(Place, name=lair.name).exists()
    assert lair.name.removeprefix("The ") not in parts(stocked, "Kimolos")["Rumours"]


def test_an_empty_hex_stays_empty_until_the_referee_insists(stocked):
    hex = a_wild_hex(stocked, filled=False)
    here = stocked.rows(Place, col=hex.col, row=hex.row)
    assert "Invent something here" in opened(stocked, str(hex))
    assert not here.exists()
    for _ in range(3):
        stocked.do("invent-site", place=str(hex))
    assert len({place.name for place in here if place.secret and place.hidden}) == 3
    with pytest.raises(RefusalError, match="all water"):
        stocked.do("invent-site", place="6066")
    with pytest.raises(RefusalError, match="greater than or equal to 5"):
        stocked.do("invent-site", place=str(hex), sort="tomb", rooms=0)


def test_an_older_campaign_is_offered_it_and_keeps_its_shop(cast):
    Campaign.objects.update(seed=0)
    cast.rows(Price, name="Block of marble").delete()
    assert "Stock the map" in cast.page(cast.referee, "home")
    assert "Stock the map" not in cast.page(cast.player, "home")
    assert "block of marble" in told(cast.do("set-stocking", stocking="on"))
    assert fresh(cast.campaign).seed and cast.game.house_rules == {}
    assert "Stock the map" not in cast.page(cast.referee, "home")


def test_the_tables_are_edited_in_the_admin_and_kept_off_the_table(cast):
    assert not cast.rows(RollTable, key__startswith="stock-").exists()
    cast.do("set-stocking", stocking="on")
    table, client = cast.rows(RollTable).get(key="stock-boons"), cast.client(cast.referee)
    form = as_shown(client, change_url(table))
    assert client.post(change_url(table), form | {"rows-0-result": "{ruler} lends a mule."}).status_code == 302
    assert table.rows.first().result == "{ruler} lends a mule."
    assert "Stocking:" not in cast.page(cast.referee, "table")


@pytest.mark.parametrize(("game", "site_name"), [("aegean", "Widow's Beach"), ("coast", "Eel Wife's Landing")])
def test_a_new_campaign_opens_with_three_things_in_sight_and_an_adventure(db, game, site_name):
    client = Cast().client(account("newcomer"))
    assert 'name="stocked" id="id_stocked" checked' in client.get("/").text
    client.post("/", {"name": "New", "rules": game, "stocked": "on"})
    campaign = Campaign.objects.get(name="New")
    assert Line.objects.filter(campaign=campaign, kind="discovery", audience="everyone").count() == 3
    adventure = Place.objects.get(campaign=campaign, name=site_name)
    assert adventure.is_known()
    assert {"If you have never refereed", "The boast", "The fight", "The ransom"} <= parts_in(adventure.secret).keys()
    assert campaign.game.house_rules == {"markets": "local"}
    assert not RollTable.objects.filter(campaign=campaign, key__startswith="stock-").exists()


def test_the_first_evening_s_card_tells_only_the_referee_of_the_adventure_and_then_goes(db):
    cast = Cast(stocked=True)
    assert "play is ready" in cast.page(cast.referee, "home")
    page = cast.page(cast.player, "voyage")
    assert page.count("Make for it") == 3 and "play is ready" not in page
    cast.do("move-ship", place="Thera")
    assert 'id="first-evening"' not in cast.page(cast.player, "voyage")
    cast.do("pass-a-day", day=1, days=3, fed_ashore=True)
    assert 'id="first-evening"' not in cast.page(cast.referee, "home")


def test_a_campaign_that_is_already_being_played_has_no_first_evening(db):
    assert not Cast(running=True, stocked=True).rows(Invention).exists()


def test_a_town_that_is_written_after_its_neighbour_was_stocked_is_left_alone(stocked):
    opened(stocked, "Kimolos")
    label, other = tie_of(stocked, "Kimolos")
    stocked.do("write-up", noted=site(stocked, other), secret=True, text="Mine.", version=0)
    opened(stocked, other)
    with pytest.raises(RefusalError, match="nothing else to come"):
        stocked.do("redo-invention", site=site(stocked, "Kimolos"), part=label, deed="roll")
    assert site(stocked, other).secret == "Mine."


def test_neighbours_tell_a_town_s_trouble_as_it_now_stands_or_not_at_all(stocked):
    opened(stocked, "Kimolos")
    kimolos = site(stocked, "Kimolos")

    def news():
        world = world_of(stocked.campaign, stocked.expedition.map)
        return news_from(world, [subject_of(kimolos, "town")]), subject_of(kimolos, "").key in world.written

    stocked.do("redo-invention", site=kimolos, part="Trouble", deed="roll")
    assert news()[0].removeprefix("News from Kimolos: ")[:40] in parts(stocked, "Kimolos")["Trouble"] and news()[0]
    rewrite(stocked, "Kimolos", "**Trouble.** ", "**Trouble.** The king is a goat. ")
    assert news() == ("", False)
    stocked.do("write-up", noted=kimolos, secret=True, text="A ghost town.", version=fresh(kimolos).secret_version)
    assert news() == ("", True)


def test_no_lair_is_dug_in_a_hex_with_a_secret_note(stocked):
    phaistos = site(stocked, "Phaistos").hex
    for hex in phaistos.neighbours():
        stocked.do("note-hex", place=str(hex), secret=True, text="Mine.", version=0)
    opened(stocked, "Phaistos")
    assert {each.hex for each in stocked.rows(Invention).exclude(lies_by="")} == {phaistos}


def test_a_ruler_from_myth_keeps_their_name_and_a_row_with_no_stop_gives_no_trap_away(stocked):
    opened(stocked, "Ithaca")
    stocked.do("redo-invention", site=site(stocked, "Ithaca"), part="Ruler", deed="roll")
    assert parts(stocked, "Ithaca")["Ruler"].startswith("**Ruler.** Penelope, ")
    TableRow.objects.filter(table__campaign=stocked.campaign, table__key="stock-rooms").update(result="Bare cell")
    stocked.do("invent-site", place="6271", sort="tomb", rooms=9)
    assert {room.name for room in stocked.rows(Invention, rooms=9).get().place.rooms[1:-1]} == {"Bare cell"}


def test_the_first_evening_is_reached_and_landed_at_as_its_own_words_say(db):
    cast = Cast(stocked=True)
    hero, beach = cast.hero("Arete"), site(cast, "Widow's Beach")
    cast.do("steer-for", place=str(beach.hex))
    cast.face = lambda sides: 1  # which would lose her, were no land in sight
    for day in (1, 2):
        if cast.expedition.orders.goal:
            cast.do("sail-a-day", day=day)
    assert not cast.expedition.lost
    assert f'<select name="place"><option value="{beach.hex}">Widow&#x27;s Beach' in cast.page(cast.referee, "table")
    cast.do("go-ashore", heroes=[hero], place=str(beach.hex))
    cast.do("invent-site", place=str(beach.hex), sort="cave")
    assert "The party is at Widow&#x27;s Beach" in cast.page(cast.referee, "table")
    with pytest.raises(RefusalError, match="comes from no table"):
        cast.do("redo-invention", site=beach, part="The boast", deed="roll")
    cast.do("redo-invention", site=beach, part="If you have never refereed", deed="clear")
    assert fresh(beach).secret.startswith("**Getting here.**")


@pytest.mark.parametrize("game", ["aegean", "coast"])
def test_the_first_adventure_is_named_opens_first_and_is_offered_until_they_land(db, game):
    cast = Cast(rules=game, stocked=True)
    hero = cast.hero("Arete") if game == "aegean" else cast.plain_hero("Arete")
    site = cast.last(Invention, sort="evening").place
    sighted = list(cast.rows(Line, kind="discovery").values_list("text", flat=True))
    assert len({words[:20] for words in sighted}) == 3
    cast.do("staff-ship", ship=cast.expedition.ship, navigator=True)
    is_far = f'name="place" value="{site.hex}"' in cast.page(cast.player, "home")
    assert is_far == (cast.expedition.position.distance(site.hex) > 1)
    if is_far:
        assert f"set for {site.name}:" in told(cast.do("steer-for", cast.player, place=str(site.hex)))
    while cast.expedition.orders.goal:
        cast.do("set-weather", start="today", strength=1, toward="N", days=2)
        cast.do("sail-a-day", day=cast.game.day)
    table = cast.page(cast.referee, "table")
    assert re.findall(r'id="key-(\d+)"', table)[0] == str(site.hex) and "play is ready" in table
    assert f"lies off {site.name}." in unescape(table)
    cast.do("go-ashore", heroes=[hero], place=str(site.hex))
    cast.do("go-aboard")
    assert "play is ready" not in cast.page(cast.referee, "table")


def test_the_referee_s_own_site_comes_before_what_naus_invented_in_its_hex(stocked):
    assert "Naus’s invention" in opened(stocked, "6072")
    stocked.do("key-site", place="6072", name="The cist", kind="tomb", secret="Old bones.", hidden="on")
    page = opened(stocked, "6072")
    assert page.index("Old bones.") < page.index("Naus’s invention")
