"""A referee and two players who do anything, in any order: forms are filled at random from their declarations."""

import random
from collections import Counter
from contextlib import suppress

from django import forms
from django.core.exceptions import PermissionDenied

from campaign.forms.fields import AnyPage, Moment, Row, Rows
from campaign.models import Entry, Member, Pause
from campaign.play import runner
from campaign.play.catalogue import ACTIONS
from campaign.rules.refusal import RefusalError
from characters.actions.effects import Bearers
from characters.forms import Amount
from characters.models import Acquaintance
from characters.models.bearers import bearers_in
from combat.models import Foe
from tests.cast import Cast
from voyages.models import Place

# Maps are prep, and undoing has its own turn.
NEVER = {"begin", "undo", "redo", "start-map", "draw-map", "draw-regions", "delete-map", "change-map"}
# What an evening is mostly made of.
OFTEN = [
    *("change-hp", "move-wealth", "move-wealth", "gain-item", "give-item", "drop-item", "buy", "equip", "divide-loot"),
    *("attack", "attack", "band-attacks", "next-round", "add-band", "begin-fight", "call-for-roll", "make-boast"),
    *("sail-a-day", "pass-a-day", "go-ashore", "spend-time", "take-on-stores", "grant-effect"),
    *("cast-spell", "cast-spell", "get-means", "find-relic", "wear-ward"),
]
WORDS = {
    "place": ["Knossos", "Gortyn", "Athens", "Troy", "6066", "6270", "6271"],
    "name": ["Spear", "Torches", "Flint arrows", "Aspis", "Lykon", "Maira"],
    "notation": ["2d6", "d20+d4"],
    "rows": ["2-7: Fog\n8-12: 1d4 wolves"],
    "foes": ["1d4 wolves", "2 pirates and a raider"],
    "lot": ["1d6 silver and a spear"],
    "words": ["3 pirates", "Pirates, in a naus"],
    "deed": ["march", "travel", "move", "rest", "search", "forage"],
    "procedure": ["own", "timed", "grim"],
    "move": ["subdue", "harm"],
    "what": ["cow"],
    "give": ["1 gold"],
    "get": ["2 spears"],
    "modifiers": ["-1 HP a round", "+1 HP a day", "-2 to hit and saves", "+1 damage, armour and Morale"],
    "lasts": ["2 rounds", "1d6 Turns", "dawn", "the fight", "next roll"],
    "thing": ["Sword"],
    "named": ["Knossos", "pirates"],
    "like": ["Spear"],
    "part": ["all", "does"],
    "spell": ["Sleep"],
}
NEWEST = 6  # of each kind of row, since most of what is done is done to what has just come into play


class Monkey(Cast):
    def __init__(self, game, seed):
        super().__init__(rules=game, map="aegean")
        self.luck, self.done = random.Random(seed), Counter()
        self.people = [self.referee, self.player, self.friend]
        for who, name in ((self.player, "Arete"), (self.friend, "Halia"), (self.player, "Kleio")):
            self.do("new-hero", who, name=name, everything=True)
        self.do("move-wealth", holder=self.hoard, way="gain", silver="9")
        self.do("move-ship", place="Knossos")
        self.do("add-band", foe=self.last(Foe, name="Pirate"), count=4, side="theirs")
        self.do("begin-fight")
        Member.objects.filter(pk=self.player.pk).update(types_dice=True)
        self.offered = [
            name for name, each in ACTIONS.items() if name not in NEVER and self.campaign.ruleset.offers(each.needs)
        ]
        self.often = [name for name in OFTEN if name in self.offered]

    def move(self):
        """One request. Being refused is one of the things that happen."""
        deed = self.luck.choices([self.act, self.reply, self.undo, self.redo], [20, 5, 3, 1])[0]
        with suppress(RefusalError, PermissionDenied):
            if isinstance(outcome := deed(), Entry):
                self.done[outcome.action] += 1

    def act(self):
        name = self.luck.choice(self.luck.choice([self.often, self.offered]))
        who = self.luck.choice([each for each in (*self.people, self.referee) if each.role in ACTIONS[name].roles])
        form = ACTIONS[name].form(Member.objects.get(pk=who.pk), {})
        filled = {key: self.value_for(key, field) for key, field in form.fields.items()}
        return self.start(name, who, **{key: value for key, value in filled.items() if value is not None})

    def value_for(self, key, field):
        if isinstance(field, Moment):
            return field.now or 0
        if key == "caster":
            return self.luck.choice(bearers_in(self.campaign.pk)).uid
        if key == "means" and not isinstance(field, Row):
            return None
        if isinstance(field, Bearers):
            return [self.luck.choice(bearers_in(self.campaign.pk)).uid for _ in range(2)]
        if not field.required and self.luck.random() < 0.5:
            return None
        if isinstance(field, AnyPage):
            return self.luck.choice([*self.rows(Acquaintance), *self.rows(Place, name="Gull Strand"), None])
        if isinstance(field, Row):
            rows = self.rows_for(field)
            some = self.luck.sample(rows, min(len(rows), 2 if isinstance(field, Rows) else 1))
            return some or None
        if isinstance(field, forms.ChoiceField):
            return self.luck.choice(list(field.choices) or [[None]])[0]
        if isinstance(field, forms.BooleanField):
            return "on" if self.luck.random() < 0.5 else None
        if isinstance(field, forms.IntegerField):
            return min(field.max_value, max(field.min_value, 0) + self.luck.randrange(4))
        if isinstance(field, Amount):
            return None if field.widget.is_hidden else self.luck.randrange(6)
        return None if isinstance(field, forms.DateField) else self.luck.choice(WORDS.get(key, ["Something"]))

    def rows_for(self, field):
        """In an order that does not hang on prep's random ids."""
        if hasattr(field.model, "TALLIES"):
            return list(field.queryset.order_by("-pk")[:NEWEST])
        return sorted(field.queryset, key=str) if field.model._meta.pk.name == "uid" else list(field.queryset)

    def reply(self):
        """To any one of the open questions, however long it has waited."""
        if waiting := list(self.open_questions()):
            pause = self.luck.choice(waiting)
            choice = self.luck.choice(pause.question["options"] or [[""]])[0]
            return self.answer(pause, choice, roll="this")
        return None

    def answer(self, pause, choice, roll="rest"):
        return runner.answer(pause.asked or self.referee, pause.uid, len(pause.tape), (), choice, roll, self.face)

    def open_questions(self):
        return self.rows(Pause, called_by__undone_by=None)

    def undo(self):
        """Mostly of something recent, and sometimes of anything."""
        standing = list(self.rows(Entry, undoable=True, undone_by=None).reverse().only("uid"))[:-7]
        depth = self.luck.choice([3, 10, 10, None])
        return standing and self.start("undo", entry=self.luck.choice(standing[:depth]))

    def redo(self):
        undone = list(self.rows(Entry, undone_by__isnull=False).only("uid"))
        return undone and self.start("redo", entry=self.luck.choice(undone[-5:]))
