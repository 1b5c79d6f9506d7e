"""A campaign with something of everything in it, and ways to compare one."""

import re
from datetime import date, timedelta
from unittest import mock

from django.apps import apps
from django.db import connection

from campaign import seating
from campaign.models import Entry, GameSession, Line, PlayModel, Reminder, RollTable
from campaign.models.journal import recording
from campaign.models.prepared import prepared
from campaign.rules.spots import spot_of
from campaign.rules.words import digest
from characters.models import (
    Acquaintance,
    Boast,
    Captive,
    Clue,
    Follower,
    Funeral,
    Hireling,
    Item,
    Means,
    Promise,
    ReadyRelic,
    Relic,
    Rumour,
    Spell,
    Ward,
)
from combat.models import Band, Fighter, Foe, SetPiece
from material.demo import bring_key
from material.models import Upload
from saga.actions.likenesses import hang_portrait
from saga.models import GameNight
from tests.cast import Cast
from tests.pictures import kept
from voyages.models import Encounter, Map, MapNote, Parting, Place

NEXT_WEEK = (date.today() + timedelta(days=7)).isoformat()
PLAY_MODELS = [model for model in apps.get_models() if issubclass(model, PlayModel)]


class World(Cast):
    def __init__(self, name="Homeward"):
        super().__init__(name)
        self.removed = self.seat("removed")
        seating.reseat(self.referee, self.removed, None)
        self.invitation = seating.invite(self.referee, "player", 7)
        self.do("start-session", title="The first night", played_on="2026-03-31")
        self.evening = self.last(GameSession)
        self.do("save-recap", session=self.evening, text="We sailed.", version=0, publish=True)
        self.do("name-voyage", day_one=1, name="Outward")

        self.arete, self.halia = self.hero("Arete", hp=6), self.hero("Halia", self.friend)
        self.plan_the_next_night()
        self.boaster = self.hero("Ianeira")
        self.unmade = self.draft("Doris")
        self.do("pick-past", self.player, hero=self.unmade, row="father 5")
        self.do("buy", self.player, hero=self.unmade, price=self.price("Net"))
        self.spear, self.aspis = self.give(self.arete, "Spear", "hand"), self.give(self.arete, "Aspis")
        self.arrows = self.give(self.arete, "Flint arrows", quantity=10)
        self.do("move-wealth", holder=self.arete.holder, way="gain", cattle=9, gold="9", silver="9")
        self.do("save-notes", self.player, hero=self.arete, text="Mine", version=0)

        self.do("make-boast", self.player, hero=self.boaster, words="I will take the gate.", raises=True)
        self.boast = self.last(Boast)
        self.do("raise-stakes", boast=self.boast, challenger="The king", complication="By night.")
        self.do("answer-raise", self.player, boast=self.boast, answer="accepted")
        self.do("grant-advance", hero=self.halia, kind="hd", source="a tomb")
        self.do("take-captive", name="Lykon", claims="a fisher", hd=2)
        self.captive = self.last(Captive)
        self.do("name-ransom", captive=self.captive, stage="agreed", amount="20")
        self.do("pay-ransom", captive=self.captive, holder=self.hoard, cattle=2)

        self.do("gain-item", holder=self.hoard, name="Torches", quantity=6)
        self.do("key-site", place="6271", name="The pit", kind="cave", secret="1. Mouth. On to 2.\n2. Den. 3 wolves.")
        self.site = self.last(Place, name="The pit")
        self.go_below()
        self.do("leave-cave")
        self.do("go-aboard")
        self.trade_at_gull_strand()
        self.do("move-ship", place="6066")
        self.do("file-clue", mystery="The theft", kind="alibi", text="I slept.", teller="Lykon")
        self.clue = self.last(Clue)
        self.do("steer-for", place="Ithaca")
        self.do("staff-ship", ship=self.expedition.ship, navigator=True)
        self.do("sail-a-day", day=1)
        self.do("paint-region", place="Troy", radius=1, table=self.rows(RollTable).get(key="encounters-river"))
        self.do("note-hex", place="6066", text="Here we woke.", version=0)
        self.do("stage-encounter", words="Pirates, in a naus")
        self.do("fight-encounter", encounter=self.last(Encounter))
        self.do("end-battle")
        self.do("stage-encounter", words="Raiders, in a naus")
        self.encounter, self.ship = self.last(Encounter), self.expedition.ship
        self.do("add-band", foe=self.last(Foe, name="Pirate"), count=3, side="theirs")
        self.do("add-band", dice=[6, 6, 6], foe=self.last(Foe, name="Pirate captain"), side="theirs", leads=True)
        self.do("begin-fight")
        self.fighter, self.pirates = self.last(Fighter, name="Arete"), self.last(Band, name="Pirates")
        self.captain = self.last(Fighter, name="Pirate captain")

        self.do("barter", holder=self.hoard, party="Naxos", get="2 ingots of bronze at 4 silver", terms="debt")
        self.do("hire", hireling=self.last(Hireling, name="Labourer"), count=2)
        self.follower = self.last(Follower)
        self.do("grant-effect", bearers=[self.boaster], name="A scar", modifiers="-1 Reaction")
        self.learn_magic()
        self.do("remind", text="The tribute", days=400)
        self.reminder = self.last(Reminder)
        self.noted = self.last(Acquaintance, name="Naxos")  # the debt entered it
        self.prepare_an_adventure()
        # Each name is a secret's in some campaigns, and in others nothing's.
        self.do("write-note", text="They speak of Lykon, [[Lykon]], The reef, hex 2030 and 2d6 pirates")
        self.do("settle-fate", hero=self.hero("Kleio"), fate="dead")
        self.funeral = self.last(Funeral)
        self.do("enter-games", funeral=self.funeral, name="A stranger")
        self.do("mourn", name="Elpenor")
        self.games = self.last(Funeral)
        self.do("enter-games", self.player, funeral=self.games, hero=self.arete)
        with mock.patch("characters.actions.games.pass_days"):  # the cases are written for day 2
            self.do("hold-games", day=2, funeral=self.games)
        self.do("contest-event", dice=[1, 1, 1, 1], funeral=self.games, event="strength")

        self.omens = self.rows(RollTable).get(key="reaction")
        self.upload = Upload.objects.create(campaign=self.campaign, kind="tables", content=b"1. Gulls\n2. Fog")
        bring_key(self.campaign, "## 61.72 The old fold\nThe goats have gone wild here.")
        self.isle = self.rows(Map).get(
            uid=self.do("start-map", name="The isle", start="blank", across=3, down=3).subject
        )
        self.do("change-hp", hero=self.arete, way="lose", amount=3)
        self.roll = self.do("roll-save", self.player, hero=self.arete, save="warding")
        self.do("write-note", text="The steward lies", secret=True)
        self.secret = self.last(Line)
        self.pause = self.start("settle-fate", self.player, hero=self.boaster, fate="dead")

    def prepare_an_adventure(self):
        self.do("write-up", noted=self.noted, text="Lykon trades here, and at The reef.", version=0)
        self.king = self.last(Acquaintance, uid=self.do("note-down", name="Minos", kind="person", unmet=True).subject)
        self.do("write-up", noted=self.king, secret=True, text="He judges.\n\nHe hates Naxos.", version=0)
        self.do("reveal-paragraph", page=self.king, paragraph=digest("He judges."))
        self.do("describe-person", noted=self.king, foe=self.last(Foe, name="Pirate captain"), language="Ithacan")
        self.do("prepare-piece", page=self.king, kind="fight", name="The guard", words="Minos and 1d2 pirates")
        self.do("prepare-piece", page=self.king, kind="hoard", name="The chest", words="3 silver")
        self.picture, self.plan = kept(self, self.noted, "The harbour"), kept(self, self.site, "The plan", "blue")
        self.do("show-picture", picture=self.picture)
        self.do("roll-on-rows", dice=[1], name="Rumours", notation="1d2", rows="1: Tin (T)\n2: Amber (F)", secret=True)
        self.unheard = self.last(Rumour)
        self.do("file-rumour", text="Lykon is rich", teller="Naxos")
        self.do("make-promise", text="To bring tin", to="Naxos", days=300)
        self.rumour, self.promise = self.last(Rumour), self.last(Promise)
        self.guard, self.chest = self.last(SetPiece, kind="fight"), self.last(SetPiece, kind="hoard")
        self.do("award-treasure", holder=self.hoard, lot="1 silver", spots=spot_of(self.king.uid, "", "1"))

    def trade_at_gull_strand(self):
        self.do("set-house-rule", rule="markets", option="local")
        self.do("buy", hero=self.halia, price=self.price("Rock"), into=self.hoard)
        self.do("set-house-rule", rule="markets", option="anywhere")
        self.do("remember-deed", site=self.last(Place, name="Gull Strand"), deed="gift")
        with recording():
            Parting.objects.create(campaign=self.campaign, number=0, who="Medon", fate="fell in a fight", day=1)

    def plan_the_next_night(self):
        self.do("set-game-night", date=NEXT_WEEK, time="19:30", zone="Europe/Athens")
        self.night = self.last(GameNight)
        self.do("answer-game-night", self.friend, night=self.night, on=NEXT_WEEK, answer="yes")
        self.do("pin-note", self.player, place="6062", text="Gulls")
        self.map_note = self.last(MapNote)
        hang_portrait(self.arete, b"A face")

    def learn_magic(self):
        self.do("teach-spell", spell=self.last(Spell, name="Sleep"), part="all")
        self.do("get-means", hero=self.halia, means=self.last(Means, name="Artemis's truce"))
        self.do("wear-ward", hero=self.halia, ward=self.last(Ward, name="Casting-away"))
        self.do("find-relic", ready=self.last(ReadyRelic, name="Dice of Palamedes"), holder=self.arete.holder)
        self.relic = self.last(Relic)

    def land(self):
        self.do("move-ship", place="6270")
        self.do("go-ashore", heroes=[self.arete], rowers=2, place="6271")

    def go_below(self):
        self.land()
        self.do("enter-cave", name="The pit")
        self.do("strike-light", hero=self.arete, kind="torch")


class TycheWorld(Cast):
    """For the actions that the Aegean has not."""

    def __init__(self, name="Back pay"):
        super().__init__(name, "tyche")
        self.removed = self.seat("removed")
        seating.reseat(self.referee, self.removed, None)
        self.arete, self.unmade = self.plain_hero("Arete"), self.draft("Doris")
        self.do("roll-abilities", hero=self.unmade)
        self.do("gain-item", holder=self.arete.holder, name="Mail", quality="good-damage")
        self.mail = self.last(Item)
        self.do("add-band", foe=self.last(Foe, name="Pirate"), side="theirs")
        self.do("begin-fight")
        self.fighter = self.last(Fighter, name="Arete")

    def wounded(self, hp):
        self.do("change-hp", hero=self.arete, way="lose", amount=self.arete.hp - hp)
        return self.arete


def play_rows(world):
    return {model._meta.label: _rows(world.campaign.pk, model=model) for model in PLAY_MODELS}


@prepared
def _rows(campaign, *, model):
    return model.objects.filter(campaign=campaign).order_by("pk").values()


def everything(*worlds):
    """All that a refused request must leave alone."""
    with connection.cursor() as cursor:  # plain SQL, as this is asked thousands of times

        def ask(sql, world):
            cursor.execute(f"{sql} WHERE campaign_id = %s", [world.campaign.pk])
            return sorted(cursor.fetchall(), key=lambda row: row[0])

        queries = [f"SELECT * FROM {model._meta.db_table}" for model in PLAY_MODELS]
        queries += [f"SELECT COUNT(*) FROM {model._meta.db_table}" for model in (Entry, Line)]
        return [[ask(sql, world) for sql in queries] for world in worlds]


def portable(rows):
    """Play rows with their ids replaced by their places, to compare two runs of one action."""
    places = {label: {row["id"]: place for place, row in enumerate(table)} for label, table in rows.items()}
    uids = {row["uid"]: f"{label} {place}" for label, table in rows.items() for place, row in enumerate(table)}
    uids |= dict(Acquaintance.objects.filter(entered=True).values_list("uid", "name"))

    def value(model, name, held):
        target = model._meta.get_field(name).related_model
        if target and target._meta.label in places:
            return places[target._meta.label].get(held)
        return re.sub(r"\b[a-z2-9]{12}\b", lambda found: uids.get(found[0], found[0]), repr(held))

    return {
        label: [{name: value(apps.get_model(label), name, row[name]) for name in row if name != "id"} for row in table]
        for label, table in rows.items()
    }


def normalised(text):
    """Without the tokens and request keys that differ on every response."""
    text = re.sub(r"<updated>[^<]*|<time datetime=[^<]*", "", text)
    text = re.sub(
        r'data-parts="[^"]*', lambda parts: re.sub("=[0-9a-f]+", "", parts[0]), text
    )  # digests of what is shown
    return re.sub(r'(name="(?:csrfmiddlewaretoken|key)" value=")[^"]+', r"\1", text)
