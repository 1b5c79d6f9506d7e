import json
from io import StringIO

import pytest
from django.contrib.auth import authenticate
from django.core.management import CommandError, call_command
from django.test import Client, RequestFactory

from campaign.models import Audience, Campaign, Game, Line, User
from characters.models import Boast, Captive
from tests.cast import Cast, account


def naus(*arguments):
    out = StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


def test_the_demo_is_played_for_its_days_and_its_secrets_are_marked(transactional_db):
    naus("demo", "--days", "30", "--password", "open sesame")
    assert Game.objects.get().day == 31
    assert {"fulfilled", "failed", "pending"} <= set(Boast.objects.values_list("state", flat=True))
    assert {"held", "released"} <= set(Captive.objects.values_list("state", flat=True))
    notes = Line.objects.filter(audience=Audience.REFEREE, kind="note")
    assert notes and all(line.text.startswith("Secret:") for line in notes)
    public = list(
        Line.objects.filter(audience=Audience.EVERYONE).order_by("pk").values_list("entry__action", flat=True)
    )
    assert public[-1] == "begin-fight" and public[public.index("save-recap") - 1] in ("end-session", "star-line")
    player = Client()
    player.post("/accounts/login/", {"username": "player", "password": "open sesame"})
    home = f"/c/{Campaign.objects.get().pk}/"
    pages = [
        player.get(home + name, follow=True) for name in ("", "sheet/", "ransoms/", "voyage/history/", "chronicle/")
    ]
    assert all(page.status_code == 200 and "Secret:" not in page.text for page in pages)


def test_the_demo_never_touches_an_existing_account(transactional_db):
    password = account("Referee").password
    printed = naus("demo", "--days", "0")
    assert User.objects.get(username="Referee").password == password
    name, secret = printed.splitlines()[1].split()[1::2]
    assert authenticate(RequestFactory().post("/"), username=name, password=secret).username == "referee2"


def test_the_first_page_s_demo_seats_whoever_asked_as_its_referee(db):
    cast = Cast()
    reply = cast.client(cast.outsider).post("/demo/", follow=True)
    assert reply.context["seat"].is_referee
    assert "Melantho" in reply.text and "See it in a minute" in reply.text
    assert "See it in a minute" not in cast.page(cast.referee, "home")


def test_preview_prints_the_shipped_map():
    hexes = json.loads(naus("preview", "map", "aegean"))["hexes"]
    ithaca = next(hex for hex in hexes if "Ithaca" in hex["labels"])
    assert ithaca.keys() == {"col", "row", "terrain", "sailable", "labels"}
    assert {hex["sailable"] for hex in hexes if hex["terrain"] == "sea"} == {True}
    with pytest.raises(CommandError, match="shipped map is called aegean"):
        naus("preview", "map", "atlantis")
