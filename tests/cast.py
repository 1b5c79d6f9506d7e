"""The same people in every test: a referee, a player, a friend who also plays, a spectator and an outsider."""

import random
from contextlib import contextmanager
from datetime import timedelta
from itertools import count

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.test import Client
from django.test.client import ClientHandler
from django.urls import reverse
from django.utils import timezone

from campaign.actions.beginning import found_campaign
from campaign.models import Audience, Campaign, Game, Line, Member, Pause, User
from campaign.play import runner
from characters.models import Character, Holder, Item, Price
from voyages.models import Expedition

PASSWORD = "wine-dark-sea"
_keys = count()
_HANDLER = ClientHandler(enforce_csrf_checks=False)


def account(name):
    return User.objects.filter(username=name).first() or User.objects.create_user(name, password=PASSWORD)


def signed_in(user):
    """A session's key, for one query. `force_login` makes a dozen, and the tests sign in thousands of times."""
    session = SessionStore(f"session-{next(_keys)}")
    held = {auth.SESSION_KEY: str(user.pk), auth.HASH_SESSION_KEY: user.get_session_auth_hash()}
    held[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    until = timezone.now() + timedelta(days=1)
    return Session.objects.create(pk=session.session_key, session_data=session.encode(held), expire_date=until).pk


def posted(fields):
    """As a form would send them."""
    lists = {name: value if isinstance(value, list) else [value] for name, value in fields.items()}
    return {name: [str(getattr(value, "uid", value)) for value in values] for name, values in lists.items()}


def fresh(row):
    return type(row).objects.get(pk=row.pk)


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def for_a_module(blocker):
    """A transaction for the module's tests to nest in. They lock autovacuum out, so it sweeps first."""
    with blocker.unblock():
        if connection.vendor == "postgresql" and not connection.in_atomic_block:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM " + ", ".join(connection.introspection.table_names(cursor)))
        with rolled_back():
            yield


def checked(shared):
    """For a module's fixture. Postgres would otherwise check its keys after every test, and plan for empty tables."""
    connection.check_constraints()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE " + ", ".join(connection.introspection.table_names(cursor)))
    return shared


class Cast:
    def __init__(self, name="Homeward", rules="aegean", map="", running=False, stocked=None):
        self.luck = random.Random(1)
        # Threes: a hull of 12, and a light breeze toward the south-east for three days.
        self.referee = found_campaign(account("referee"), name, rules, lambda sides: 3, map, running, stocked)
        self.campaign = self.referee.campaign
        self.player, self.friend = self.seat("player"), self.seat("friend")
        self.spectator = self.seat("spectator", "spectator")
        self.outsider = account("outsider")

    def seat(self, name, role="player"):
        return Member.objects.create(campaign=self.campaign, user=account(name), name=name, role=role)

    def stock(self):
        """Without the action, which copies two thousand rows."""
        Campaign.objects.filter(pk=self.campaign.pk).update(stocking="on")

    def face(self, sides):
        return self.luck.randint(1, sides)

    def start(self, action, by=None, dice=None, key=None, **fields):
        """Run an action until it ends or pauses. `dice` must then be used up exactly."""
        left = list(dice or ())
        face = self.face if dice is None else lambda sides: left.pop(0)
        outcome = runner.run(by or self.referee, action, posted(fields), key or f"key-{next(_keys)}", face)
        assert not left, f"never rolled {left}"
        return outcome

    def do(self, action, by=None, dice=None, choose=(), **fields):
        """Run an action to its end. Choices are taken from `choose`, and then the first on offer."""
        left, choices = list(dice or ()), list(choose)
        face = self.face if dice is None else lambda sides: left.pop(0)
        outcome = runner.run(by or self.referee, action, posted(fields), f"key-{next(_keys)}", face)
        while isinstance(outcome, Pause):
            options = outcome.question["options"]
            choice = (choices.pop(0) if choices else options[0][0]) if options else ""
            outcome = runner.answer(self.referee, outcome.uid, len(outcome.tape), (), choice, "rest", face)
        assert not left and not choices, f"never asked for {left or choices}"
        return outcome

    def draft(self, name="Arete", by=None, gender="woman"):
        entry = self.do("new-hero", by or self.player, name=name, gender=gender)
        return Character.objects.get(uid=entry.subject)

    def hero(self, name, by=None, hp=5, **stats):
        """A free woman of common blood, a weaver, with two language slots and no gear."""
        by, hero = by or self.player, self.draft(name, by)
        rows = "standing 3", "occupation-women 7", "war 1", "grandfather 2", "grandmother 2", "mother 2", "father 3"
        for row in rows:
            self.do("pick-past", by, hero=hero, row=row)
        numbers = {"strength": 10, "agility": 10, "constitution": 10, "hp": min(hp, 6), "languages": 2, **stats}
        for number, value in numbers.items():
            self.do("type-number", by, hero=hero, number=number, value=value)
        self.do("finish-hero", by, hero=hero)
        if hp > 6:
            self.correct(hero, max_hp=hp, hp=hp)
        return fresh(hero)

    def plain_hero(self, name, by=None, calling=None, **numbers):
        """In Coast or Tyche: every score 10, and no gear."""
        by, hero = by or self.player, self.draft(name, by)
        if calling:
            self.do("choose-class", by, hero=hero, calling=calling)
        usual = {"hp": 6, "languages": 2, "purse": 100, "age": 30, "prime": 4}
        for number in hero.rules.numbers(hero):
            self.do("type-number", by, hero=hero, number=number, value=numbers.get(number, usual.get(number, 10)))
        self.do("finish-hero", by, hero=hero)
        return fresh(hero)

    def correct(self, hero, **numbers):
        for number, value in numbers.items():
            self.do("correct-number", hero=hero, number=number, value=value)

    def give(self, hero, name, slot=None, quantity=1):
        self.do("gain-item", holder=hero.holder, name=name, quantity=quantity)
        item = Item.objects.get(holder=hero.holder, name=name, slot="")
        if slot:
            self.do("equip", item=item, slot=slot)
        return Item.objects.get(holder=hero.holder, name=name, slot=slot or "")

    def rows(self, model, **where):
        return model.objects.filter(campaign=self.campaign, **where)

    def last(self, model, **where):
        return self.rows(model, **where).latest("pk")

    def price(self, name):
        return self.rows(Price).get(name=name)

    @property
    def hoard(self):
        return self.last(Holder, kind="hoard")

    @property
    def game(self):
        return Game.objects.get(campaign=self.campaign)

    @property
    def minute(self):
        return self.game.time // 60

    def spend(self, deed, dice=None, **fields):
        return self.do("spend-time", dice=dice, minute=self.minute, deed=deed, **fields)

    def turn(self, deed="move", dice=(6,), **fields):
        """In a cave, by default meeting nothing."""
        return self.do("spend-turn", dice=dice, minute=self.minute, deed=deed, **fields)

    @property
    def expedition(self):
        return Expedition.of(self.campaign)

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.pk, *(getattr(arg, "uid", arg) for arg in args)])

    def client(self, who):
        client = Client()
        client.handler = _HANDLER  # loading the middleware afresh for each is slow
        if who:
            client.cookies[settings.SESSION_COOKIE_NAME] = signed_in(getattr(who, "user", who))
        return client

    def page(self, who, name, *args):
        response = self.client(who).get(self.url(name, *args))
        assert response.status_code == 200
        return response.text

    def post(self, who, action, /, key=None, client=None, **fields):
        """As the page's own script sends a form."""
        data = {"key": key or f"key-{next(_keys)}", **posted(fields)}
        return (client or self.client(who)).post(self.url("do", action), data, headers={"HX-Request": "true"})


def told(entry, audience=Audience.EVERYONE):
    return " ".join(Line.objects.filter(entry=entry, audience=audience).values_list("text", flat=True))
