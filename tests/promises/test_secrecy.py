"""What a player receives depends on no secret."""

import gzip
import re
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.core.cache import cache
from django.urls import resolve

from campaign.live.counters import announce
from campaign.models import Entry, Member, RollTable, TableRow
from campaign.models.journal import recording
from campaign.models.pages import relink
from campaign.seen.seat import Seat
from characters.models import Acquaintance, Effect, Lore, Means, ReadyRelic, Relic, Spell
from combat.models import Band, Foe
from material.demo import bring_key
from saga.models import Dispatch, ShareLink, Webhook
from saga.seen import recaps
from tests.cast import Cast, fresh, rolled_back
from tests.pictures import kept
from tests.promises.cases import CASES, PRIVATE, SECRET, lose_the_way
from tests.promises.routes import SHARED, pages, shared_address
from tests.promises.world import World, normalised
from tests.voyages.test_land import land_in_a_forest
from voyages.models import Weather
from voyages.models.maps import Place


@pytest.fixture(autouse=True)
def _kept_pages(settings):
    """As on a real site, where a page drawn for one seat must never be sent to another."""
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    cache.clear()


def browser(world, who):
    """All have one CSRF token, as on a shared laptop, so that only the seat tells their pages apart."""
    client = world.client(who)
    client.cookies["csrftoken"] = "t" * 32
    return client


def read(client, url):
    reply = client.get(url, follow=True, headers={"Accept-Encoding": "gzip"})
    if reply.has_header("Content-Encoding"):
        reply.content = gzip.decompress(reply.content)
    return reply


def read_all(world, role):
    """The referee has just been to each page that is kept."""
    referee, client, replies = browser(world, world.referee), browser(world, getattr(world, role)), []
    for url in pages(world, role):
        if is_kept(url):
            read(referee, url)
        replies.append(read(client, url))
    return replies


def is_kept(url):
    return getattr(resolve(urlsplit(url).path).func, "kept", False)


def test_these_promises_are_tried_with_pages_kept(world, django_assert_num_queries):
    client, url = browser(world, world.player), world.url("hero", world.arete)
    first = read(client, url)
    with django_assert_num_queries(3):  # the session, the account and the seat
        assert normalised(read(client, url).text) == normalised(first.text)
    assert is_kept(url)


def comparable(world, replies):
    """With each id replaced by the order in which it was first met."""
    models = [model for model in apps.get_models() if hasattr(model, "uid")]
    uids = {uid for model in models for uid in model.objects.values_list("uid", flat=True)}
    met = {}

    def plain(text):
        text = re.sub(r'(<form id="[a-z-]+-)[0-9a-f]{1,8}(-\d+")', r"\1\2", normalised(text))  # a digest of ids
        return re.sub(
            r"\b[a-z2-9]{12}\b", lambda m: met.setdefault(m[0], f"#{len(met)}") if m[0] in uids else m[0], text
        )

    def headers(reply):
        by_chance = ("Content-Length", "Content-Encoding")  # gzip is padded at random, and dropped if that is longer
        return plain(repr(sorted((k, v) for k, v in reply.headers.items() if k not in by_chance)))

    return [(reply.status_code, headers(reply), plain(reply.text).splitlines()) for reply in replies]


def add_secrets(world):
    world.do("write-note", text="The king is a god in disguise", secret=True)
    world.do("write-note", text="You alone saw it", secret=True, reader=world.friend)
    world.do("roll-dice", world.friend, notation="d20 to pocket the cup", secret=True)
    world.do("save-notes", world.friend, hero=world.halia, text="I mean to mutiny", version=0)
    world.do("undo", entry=world.do("roll-reaction", who="the sphinx"))
    world.do("roll-morale", who="the rowers")
    world.do("reappraise", captive=world.captive, hd=9, gold_worn="30", royal=True, rank="monarch", secret="A king")
    world.do("pick-encounter", encounter=world.encounter, number=12)
    world.do("ignore-encounter", encounter=world.encounter)
    world.do("change-foe-hp", fighter=world.captain, way="lose", amount=5)
    world.do("note-hex", place="6066", secret=True, text="A reef", version=0)
    world.do("note-hex", place="2030", text="For when they get there", version=0)
    world.do("paint-region", place="6066", radius=9, table=world.last(RollTable, key="encounters-coast"))
    world.do("remind", text="The god's anger", days=2, secret=True)
    world.do("write-up", noted=world.noted, secret=True, text="They plan a raid", version=0)
    world.do("note-down", name="Lykon", kind="person", unmet=True)
    for name in ("Lykon trades", "Naxos"):  # one that would be the longer match, and a namesake
        shadow = world.do("note-down", name=name, kind="god", unmet=True, place="6066").subject
        world.do("write-up", noted=shadow, text="Of Naxos and Lykon, in hex 6066", version=0)
    world.do("file-under", noted=world.king, name="Rhadamanthys", place="6066", other_names="Lykon", tags="dead")
    world.rows(Acquaintance, pk=world.noted.pk).update(secret_names="The reef, Lykon", tags="false friends")
    world.do("note-hex", map=world.isle, place="0101", text="Naxos lies near", version=0)
    world.do("key-site", map=world.isle, place="0101", name="Lykon", kind="tomb", about="He came from Naxos")
    key = "## 01.01 Lykon\nHe came from Naxos.\n## 01.02 Sea\nIt is deep.\n## Naxos\nIt will sink.\n"
    key += "## Dooms (d2)\n1. Fire\n2. Flood"
    bring_key(world.campaign, key, first="Lykon", first_at="6066")
    world.do("prepare-piece", page=world.site, room="1", kind="hoard", name="Lykon's gold", words="9 gold")
    world.do("describe-person", noted=world.noted, foe=world.last(Foe, name="Pirate"), attitude=-4, wants="Blood")
    for page in (world.noted, world.king, world.site, None):
        kept(world, page, "The traitor", "green")
    world.do("pin-room", picture=world.plan, room="2", across=9, down=9)
    world.do("judge-rumour", rumour=world.rumour, truth="false")
    world.do("roll-on-rows", name="Rumours", notation="1d2", rows="1-2: Naxos is doomed (T)", secret=True)
    world.do("judge-clue", clue=world.clue, truth="lie")
    world.do("key-site", place="6066", name="The reef", kind="landmark", hidden=True, secret="Teeth")
    world.do("add-band", foe=world.last(Foe, name="Pirate"), count=2, side="hidden")
    world.do("grant-effect", bearers=[world.last(Band)], name="Fury", modifiers="+1 damage", lasts="3 rounds")
    harms = "-3 to hit, damage, armour, initiative, saves and Morale"
    for secrecy, lasts in (("number", "3 days"), ("outcome", "next roll")):
        bearers = ["company", world.arete, world.captain]
        world.do(
            "grant-effect", bearers=bearers, name=f"Doom by {secrecy}", modifiers=harms, lasts=lasts, secrecy=secrecy
        )
    world.do("grant-effect", bearers=["company"], name="Ill name", modifiers="-2 tests and Reaction", secrecy="number")
    world.do("grant-effect", bearers=[world.ship], name="Worm", modifiers="-1 HP a day", lasts="dawn", secrecy="number")
    world.do("make-relic", item=world.spear)
    for relic in world.rows(Relic):
        hidden = {"name": "Doom", "lore": "Hecate's", "secret": "It hates", "modifiers": "-2 to hit and saves"}
        hidden |= {"spell": "Fireball", "charges": 3, "cursed": "on"}
        world.do("change-relic", relic=relic, **{k: v for k, v in relic.particulars().items() if v} | hidden)
    taught = world.rows(Lore).values("spell")
    world.rows(Spell).exclude(pk__in=taught).update(description="Untaught", lasts="2 days")
    world.rows(Spell, pk__in=world.rows(Lore, does=False).values("spell")).update(description="Half taught")
    world.rows(Means).exclude(pk__in=[uid for lore in world.rows(Lore) for uid in lore.means]).update(recipe="Unknown")
    world.rows(Spell, name="Web").delete()
    world.rows(ReadyRelic).update(lore="Not found yet")
    world.rows(Place).update(secret="Here be treasure")
    TableRow.objects.filter(table__campaign=world.campaign, table__key__startswith="encounters").update(result="Scylla")
    Member.objects.filter(pk=world.referee.pk).update(types_dice=True)
    world.start("roll-reaction")
    with recording():
        world.rows(Weather, day__gt=world.game.day).update(strength="Gale", toward="N", astern=5)
        world.rows(Weather).update(days_left=6)
        world.rows(type(world.follower)).update(restless=True)
        world.rows(Effect).update(secret="It will spread", source="Hecate")
        band = world.captain.band
        profile = {**band.profile, "hd": 9, "traits": ["fast", "magical"], "thresholds": [8, 12, 17], "note": "A god"}
        profile |= {"magic": "Fireball", "kind": "monster"}
        world.rows(type(band), pk=band.pk).update(profile=profile, shaken_by=["a bad omen"], leads=False)
        world.rows(type(world.expedition)).update(col=world.expedition.col + 3)
    relink(world.campaign.pk)
    announce(world.campaign.pk, ())  # or a page kept from before would hide a leak


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_two_campaigns_that_differ_only_in_secrets_look_the_same(db, role):
    plain, secretive = World(), World()
    add_secrets(secretive)

    def received(world):
        who = getattr(world, role)
        replies = read_all(world, role)
        # Fragments: results and refusals.
        replies.append(world.post(who, "change-hp", hero=world.arete, way="lose"))
        replies.append(world.post(who, "steer-for", place="6060"))
        replies.append(world.post(who, "steer-for", place="Troy"))
        replies.append(world.post(who, "pay-ransom", captive=world.captive, holder=world.hoard, cattle=1))
        replies.append(world.post(who, "undo", entry=world.roll))
        # An event is nothing but this number.
        replies.append(world.client(who).get(world.url("counter")))
        return comparable(world, replies)

    for one, other in zip(received(plain), received(secretive), strict=True):
        assert one == other


def test_nothing_that_leaves_the_table_depends_on_a_secret(db):
    """The share link, its feed, Discord, a recap's draft, and the files that even a referee downloads."""
    seen = []
    for secretive in (False, True):
        with rolled_back():
            world = World()
            ShareLink.objects.create(campaign=world.campaign, token="the-link")
            Webhook.objects.create(campaign=world.campaign, path="/webhooks/1/x", kinds=list(Webhook.KINDS))
            if secretive:
                add_secrets(world)
                world.do("save-recap", session=world.evening, text="The king is a god", version=1)
                world.do("undo", entry=world.last(Entry))
            world.do("settle-fate", hero=world.halia, fate="dead")
            replies = [world.client(None).get(shared_address("the-link", name, world)) for name in SHARED]
            replies += [
                world.client(world.referee).get(world.url(name)) for name in ("book", "map-file", "ransoms-file")
            ]
            assert {reply.status_code for reply in replies} == {200}
            draft = recaps.draft(Seat(world.referee, world.referee), world.evening)
            seen.append((comparable(world, replies), draft, list(Dispatch.objects.values_list("text", flat=True))))
    assert seen[0] == seen[1]
    assert seen[0][2] == ["Halia died."]


@pytest.mark.parametrize("rule", ["told", "untold"])
def test_a_lost_ship_looks_the_same_whichever_way_she_really_went(db, rule):  # E77
    worlds = World(), World()
    for world, heading in zip(worlds, (1, 2), strict=True):
        world.do("move-ship", place="6066")
        world.do("correct-ship", ship=world.ship, number="speed", value=1)
        world.do("steer-by", heading="N")
        if rule == "untold":
            world.do("set-house-rule", rule="told-when-lost", option=rule)
        lose_the_way(world, heading)
    assert worlds[0].expedition.position != worlds[1].expedition.position
    assert comparable(worlds[0], read_all(worlds[0], "player")) == comparable(worlds[1], read_all(worlds[1], "player"))


@pytest.mark.parametrize("procedure", ["own", "timed"])
def test_a_party_lost_unawares_looks_the_same_whichever_way_it_really_went(db, procedure):
    seen = []
    for heading in (1, 4):
        with rolled_back():
            cast = Cast()
            land_in_a_forest(cast, procedure)
            cast.do("set-house-rule", rule="told-when-lost", option="untold")
            cast.spend(
                *{"own": ("march", [1, heading, 99, 99, 3]), "timed": ("travel", [1, heading, 6, 6, 6])}[procedure]
            )
            replies = [
                read(browser(cast, cast.player), cast.url(name)) for name in ("voyage", "home", "history", "larder")
            ]
            seen.append((cast.expedition.party.position, comparable(cast, replies)))
    assert seen[0][0] != seen[1][0]
    assert seen[0][1] == seen[1][1]


def test_a_party_below_ground_sees_nothing_of_the_rooms_that_it_has_not_entered(db):
    seen = []
    for key, room in (("1. Mouth. Dry.\n2. Den. Empty.", "2"), ("4. Mouth. A pit.\n7. Den. 9 gold.\n8. Vault", "7")):
        with rolled_back():
            cast = Cast()
            cast.do("key-site", place="6271", name="The pit", kind="cave", secret=key)
            cast.do("move-ship", place="6270")
            cast.do("go-ashore", heroes=[cast.hero("Arete")], place="6271")
            plan = kept(cast, cast.last(Place, name="The pit"))
            for place, pinned in enumerate(cast.last(Place, name="The pit").rooms):
                cast.do("pin-room", picture=plan, room=pinned.number, across=place, down=place)
            cast.do("show-picture", picture=plan)
            cast.do("enter-cave", name="The pit")
            cast.do("enter-room", dice=[6], minute=cast.minute, room=room)
            urls = [cast.url(name) for name in ("voyage", "chronicle", "hex")] + [f"{cast.url('search')}?q=den"]
            urls += [f"{cast.url('hex')}?place=6271"]
            seen.append(comparable(cast, [read(browser(cast, cast.player), url) for url in urls]))
    assert seen[0] == seen[1]
    assert "<title>Den</title>" in str(seen[0][0])


def test_the_shared_screen_is_the_same_whoever_opens_it_and_whatever_is_secret(db):
    plain, secretive = World(), World()
    add_secrets(secretive)
    seen = []
    for world, who in ((plain, plain.spectator), (secretive, secretive.referee), (secretive, secretive.friend)):
        reply = read(browser(world, who), world.url("screen"))
        reply.content = re.sub(r'data-counter="[0-9]+"', "", reply.text)
        seen.append(comparable(world, [reply]))
    assert seen[0] == seen[1] == seen[2]
    assert "Pirate captain" in str(seen[0]) and "<form" not in str(seen[0])


def test_notices_and_unread_marks_are_in_the_pages_that_these_promises_compare(world):
    assert "unread</span>" in read(browser(world, world.player), world.url("home")).text


def test_the_players_cannot_tell_which_places_have_been_stocked(db):
    seen = []
    for is_opened in (False, True):
        with rolled_back():
            cast = Cast(stocked=True)
            hero = cast.hero("Arete")
            cast.do("move-ship", place="Thera")
            cast.do("go-ashore", heroes=[hero], place="6359")
            cast.do("chart-waters", place="Knossos", radius=3, show="features")
            places = ["Thera", "Knossos", "5972", "6172", "5873", "Naxos"]
            urls = [f"{cast.url('hex')}?place={place}" for place in places]
            urls += [cast.url(name) for name in ("voyage", "helm", "home", "ships", "notebook", "counter", "history")]
            urls += [cast.url("shop", hero), f"{cast.url('search')}?q=the", f"{cast.url('names')}?q=the"]
            for url in urls if is_opened else ():
                read(browser(cast, cast.referee), url)
            assert (cast.rows(Place, hidden=True, own=False).count() > 6) is is_opened
            seen.append(comparable(cast, [read(browser(cast, cast.player), url) for url in urls]))
    assert seen[0] == seen[1]
    assert "Cheap here: wine and saffron" in str(seen[0])


def test_the_players_plan_shows_nothing_of_the_rooms_beyond(db):
    hall = "1. Hall. Ways: east, by a door, to {}"
    keys = (
        hall.format("2.\n2. Den. Ways: west to 1."),
        hall.format("3; south, by a secret door, to 2.\n2. Vault.\n3. Pit. Ways: north to 4.\n4. Well."),
    )
    seen = []
    for key in keys:
        with rolled_back():
            cast = Cast()
            cast.do("key-site", place="6271", name="The pit", kind="cave", secret=key)
            cast.do("move-ship", place="6270")
            cast.do("go-ashore", heroes=[cast.hero("Arete")], place="6271")
            cast.do("enter-cave", name="The pit")
            urls = [cast.url("voyage"), f"{cast.url('hex')}?place=6271"]
            seen.append(comparable(cast, [read(browser(cast, cast.player), url) for url in urls]))
    assert seen[0] == seen[1]
    assert all('class="door"' in str(page) for page in seen[0])


# Reading every page is slow, so all but one that needs another fight are done together.
@pytest.mark.parametrize("names", [SECRET[:-1], SECRET[-1:]], ids=["together", SECRET[-1]])
def test_a_secret_action_sends_a_player_nothing(world, names):
    cases = {name: CASES[name](world) for name in names}
    before = [normalised(reply.text) for reply in read_all(world, "player")]
    for name, case in cases.items():
        world.do(name, case.actor(world), **case.fields)
    assert [normalised(reply.text) for reply in read_all(world, "player")] == before


@pytest.mark.parametrize("name", CASES)
def test_an_action_wakes_exactly_those_who_may_know_of_it(world, name):
    case, members = CASES[name](world), (world.referee, world.player, world.friend, world.spectator)
    before = [fresh(member).counter for member in members]
    world.do(name, case.actor(world), **case.fields)
    woken = [fresh(member).counter > counter for member, counter in zip(members, before, strict=True)]
    assert woken == [True, name not in SECRET, *[name not in {*SECRET, *PRIVATE}] * 2]


def test_viewing_as_a_player_shows_the_referee_none_of_their_own_secrets(world):
    add_secrets(world)
    client, players_own = browser(world, world.referee), read_all(world, "player")
    client.post(world.url("view-as"), {"member": world.player.uid})

    def main(reply):
        return normalised(reply.text).partition("<main")[2]

    both = zip(pages(world, "player"), players_own, strict=True)
    for url, theirs in (each for each in both if each[0] != world.url("offline-copy")):  # which a referee is refused
        assert main(read(client, url)) == main(theirs), url
