"""Fills a site that has the demo, more quickly than playing could: `lines N`, `tables N` or `notebook N`.

`seasons N` plays so many seasons' worth of heroes, captives and the rest.
`sail N` only prints the id of the last sail that is at least N days old.
"""

import json
import os
import random
import sys
import tempfile
import zlib
from itertools import count as count_from
from itertools import islice, product
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.project.settings"
django.setup()

# ruff: noqa: E402
from django.db import connection, transaction
from django.test import Client

from campaign.keeping.exports import export_campaign
from campaign.keeping.imports import import_campaign
from campaign.models import Campaign, Entry, Line, Member, Mention, Role, User
from campaign.models.base import new_uid
from campaign.models.pages import relink
from campaign.rules.calendar import DAY
from characters.models import Acquaintance, Character, Hireling, Price
from combat.models import Fight
from voyages.demo.troupe import Troupe
from voyages.models import Expedition, Place, Vessel
from voyages.models.maps import redraw


def lines(wanted: int) -> None:
    """The demo's chronicle over and over, each time on later days. The rest of the campaign stays as it is."""
    referee = Member.objects.get(role=Role.REFEREE)
    days, troupe = referee.campaign.game.day - 1, _Later(referee, "lines")
    if Fight.objects.filter(state=Fight.State.FIGHTING).exists():
        troupe.do("end-fight")
    troupe.do("move-ship", place="Knossos")  # many days pass only by a shore
    first = list(Entry.objects.values()), list(Line.objects.values()), list(Mention.objects.values())
    for turn in range(1, wanted // len(first[1]) + 1):
        troupe.do("pass-a-day", day=turn * days + 1, days=days, fed_ashore=True)
        entries = {
            e["id"]: Entry(
                **e
                | {
                    "id": None,
                    "uid": new_uid(),
                    "key": new_uid(),
                    "undoable": False,
                    "session": "",  # or one evening would hold every copy
                    "time": e["time"] + turn * days * DAY,
                }
            )
            for e in first[0]
        }
        Entry.objects.bulk_create(entries.values())
        told = {
            x["id"]: Line(
                **x
                | {"id": None, "uid": new_uid(), "entry_id": entries[x["entry_id"]].pk, "day": x["day"] + turn * days}
            )
            for x in first[1]
        }
        Line.objects.bulk_create(told.values())
        Mention.objects.bulk_create(Mention(line=told[each["line_id"]], subject=each["subject"]) for each in first[2])
    print(Line.objects.count())


class _Later(Troupe):
    """Plays on in a campaign that is there already."""

    def __init__(self, referee: Member, name: str) -> None:
        self.referee, self.campaign, self.luck = referee, referee.campaign, random.Random(1)
        self._keys = count_from(zlib.crc32(name.encode()))  # so that no request looks like an earlier one


def seasons(count: int) -> None:
    """Through the actions themselves, but for the prices, which are a referee's to import."""
    referee = Member.objects.get(role=Role.REFEREE)
    troupe = _Later(referee, "seasons")
    for number in range(20 * count):
        troupe.do("new-hero", name=f"Hero {number}", gender="woman", everything=True)
        hero = troupe.last(Character)
        troupe.do("gain-item", holder=hero.holder, name="Spear")
        troupe.do("make-boast", hero=hero, words=f"I will do deed {number}.")
        troupe.do("settle-fate", hero=hero, fate="dead", how="at sea")
    for number in range(30 * count):
        troupe.do("take-captive", name=f"Captive {number}", claims="a king")
    for number in range(5 * count):
        troupe.do("file-rumour", text=f"Rumour {number}")
        troupe.do("make-promise", text=f"Promise {number}")
        troupe.do("note-down", name=f"Stranger {number}", kind="person")
        troupe.do("remind", text=f"Reminder {number}", days=9000)
    for number in range(2 * count):
        troupe.do("buy-ship", vessel=troupe.last(Vessel, name="Boat"), name=f"Boat {number}")
        troupe.do("hire", hireling=troupe.last(Hireling, name="Spearman"), count=1, name=f"Guard {number}")
    wares = (Price(campaign=referee.campaign, name=f"Pot {n}", kind="gear", price=8) for n in range(1000 * count))
    Price.objects.bulk_create(wares)


def tables(count: int) -> None:
    """Copies of the demo, each with a referee and five players. Prints each one's session and usual page."""
    with tempfile.TemporaryDirectory() as folder:
        with (file := Path(folder) / "demo").open("wb") as out:
            export_campaign(Campaign.objects.get(), out)
        campaigns = [import_campaign(file, lambda referee: None).campaign for _ in range(count)]
    print(json.dumps([_seat_six(campaign) for campaign in campaigns]))


def sail(days: int) -> None:
    then = Campaign.objects.get().game.time - days * DAY
    print(Entry.objects.filter(action__in=("sail-a-day", "sail-on"), time__lte=then, undone_by=None).latest("pk").uid)


def _seat_six(campaign: Campaign) -> dict[str, object]:
    Member.objects.bulk_create(
        Member(campaign=campaign, name="guest", role=Role.PLAYER) for _ in range(6 - campaign.members.count())
    )
    heroes = list(Character.objects.filter(campaign=campaign, state="alive").values_list("uid", flat=True))
    seats = []
    for place, member in enumerate(campaign.members.all()):
        member.user, client = User.objects.create_user(member.uid), Client()
        member.save()
        client.force_login(member.user, "django.contrib.auth.backends.ModelBackend")
        seats.append(
            (
                client.cookies["sessionid"].value,
                "table/" if member.is_referee else f"heroes/{heroes[place % len(heroes)]}/",
            )
        )
    return {"home": f"/c/{campaign.pk}/", "hero": heroes[0], "seats": seats}


def notebook(wanted: int) -> None:
    """So many more pages, a fifth of them sites. Each has a paragraph on either side that names three others."""
    campaign, luck = Campaign.objects.get(), random.Random(1)
    map = Expedition.of(campaign).map
    land = [hex for hex in map.chart.hexes() if map.chart.is_land(hex)]
    syllables = product(["ka", "me", "li", "do", "ra", "the", "phi", "no", "su"], repeat=4)
    names = ["".join(each).capitalize() for each in islice(syllables, wanted)]

    def prose() -> str:
        return "{} owes {} 12 gold, and fears the 2d6 wolves of {}. ".format(*luck.sample(names, 3)) * 3

    Place.objects.bulk_create(
        Place(campaign=campaign, map=map, name=name, kind="cave", col=col, row=row, about=prose(), secret=prose())
        for name, (col, row) in zip(names[::5], luck.choices(land, k=wanted), strict=False)
    )
    Acquaintance.objects.bulk_create(
        Acquaintance(campaign=campaign, name=name, kind="person", met=bool(place % 2), public=prose(), secret=prose())
        for place, name in enumerate(names)
        if place % 5
    )
    redraw(map.pk)
    relink(campaign.pk)
    print(Acquaintance.objects.get(name=names[1]).uid)


if __name__ == "__main__":
    with transaction.atomic():
        {fill.__name__: fill for fill in (lines, seasons, tables, sail, notebook)}[sys.argv[1]](int(sys.argv[2]))
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # as autovacuum would have, long before
