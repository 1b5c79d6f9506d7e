"""No value in any field gives a server error, half a write or live markup."""

import pytest
from django import forms
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.urls import reverse

from campaign import seating
from campaign.models import Pause
from campaign.play.catalogue import ACTIONS
from campaign.rules.refusal import RefusalError
from campaign.rules.spans import CARDS
from tests.admin_forms import as_shown, change_url
from tests.cast import PASSWORD, posted, rolled_back
from tests.promises.cases import CASES
from tests.promises.routes import ADMIN_MODELS, pages
from tests.promises.world import everything

MARKUP = '"><b x=1>{0}</b>'
BATCH = 20
IDS = {
    "move",
    "place",
    "crew_of",
    "deed",
    "procedure",
    "row",
    "kit",
    "rule",
    "option",
    "drawing",
    "strokes",
    "modifiers",
    "lasts",
    "caster",
    "means",
    "part",
    "like",
    "spell",
    "rows",
    "foes",
    "paragraph",
    "room",
    "sheet",
    "known",
    "wounds",
    "languages",
    "paid",
    "gear",
    "hold",
    "hoard",
    "at",
    "on",
}  # words that name something, rather than say it
JUNK = ["", "junk", "-1", "0", "999", "9" * 30, "x" * 30_000, "a\x00b", "²🐺\n1/0%s{", MARKUP]


def junk_for(field):
    """Each kind of field gets the junk that can trouble it. Ids, choices and flags are only ever matched."""
    if isinstance(field, forms.ChoiceField | forms.BooleanField):
        return [MARKUP] if isinstance(field, forms.BooleanField) else ["", "a\x00b", MARKUP]
    if isinstance(field, forms.IntegerField):
        return ["", "-1", "0", "999", "9" * 30, MARKUP]
    return ["", "-1", "x" * 30_000, "a\x00b", "²🐺\n1/0%s{", MARKUP] if isinstance(field, forms.CharField) else JUNK


def assert_harmless(reply, *about, statuses=(200, 204, 422)):
    """A redirect, a 403 or a 404 shows nothing, so it proves nothing unless the caller expects it."""
    assert reply.status_code in statuses, about
    assert "<b x=1>" not in reply.text or reply["Content-Type"].startswith(("text/csv", "text/plain")), about


@pytest.mark.parametrize("name", CASES)
def test_junk_in_an_action_s_field_is_refused_whole_or_taken_as_text(world, name):
    case, client = CASES[name](world), world.client(world.referee)
    before = everything(world)
    for field in ACTIONS[name].form.base_fields:
        for junk in junk_for(ACTIONS[name].form.base_fields[field]):
            with transaction.atomic():
                reply = world.post(None, name, client=client, **{**case.fields, field: junk})
                transaction.set_rollback(reply.status_code != 422)  # a refusal must have left nothing to roll back
            assert_harmless(reply, field, junk[:20])
    assert everything(world) == before


@pytest.mark.parametrize("name", CASES)
def test_a_refused_form_sent_without_script_comes_back_as_text(world, name):
    fields = dict.fromkeys(ACTIONS[name].form.base_fields, MARKUP)
    assert_harmless(world.client(world.referee).post(world.url("do", name), {"key": "k", **fields}, follow=True))


def words_of(name):
    declared = ACTIONS[name].form.base_fields
    return {key: MARKUP for key, field in declared.items() if isinstance(field, forms.CharField) and key not in IDS}


def with_markup(world, client, name, alone):
    """Says whether it has been tried. One that an earlier action is in the way of waits to go first."""
    try:
        with transaction.atomic():
            reply = world.post(None, name, client=client, **CASES[name](world).fields | words_of(name))
            tried = alone or reply.status_code != 422
            transaction.set_rollback(not tried)
    except (RefusalError, ObjectDoesNotExist, AssertionError, IndexError):
        if alone:
            raise
        return False
    assert_harmless(reply, name)
    return tried


def test_markup_stays_text_on_every_page(world):
    """Each action runs with markup in its words. After every few, each page that could show those words is read."""
    client, urls = world.client(world.referee), [url for url in pages(world, "referee") if "place=" not in url]
    waiting = [name for name in CASES if words_of(name) and world.campaign.ruleset.offers(ACTIONS[name].needs)]
    while waiting:
        with rolled_back():
            batch = []
            for name in list(waiting):
                if len(batch) < BATCH and with_markup(world, client, name, alone=not batch):
                    batch.append(name)
                    waiting.remove(name)
            for url in urls:
                assert_harmless(client.get(url, follow=True), batch, url, statuses=[200])


def test_the_names_of_a_campaign_and_its_members_stay_text(world):
    type(world.campaign).objects.update(name=MARKUP)
    world.rows(type(world.player)).update(name=MARKUP)
    for url in ["/", "/admin/", *pages(world, "referee")]:
        assert_harmless(world.client(world.referee).get(url, follow=True), url, statuses=[200])


def test_junk_in_an_answer_leaves_the_pause_as_it_was(world):
    world.rows(type(world.referee), pk=world.referee.pk).update(types_dice=True)
    pause, client = world.start("roll-dice", notation="2d6"), world.client(world.referee)
    for field in ("step", "face", "choice", "roll"):
        for junk in JUNK:
            sent = {"step": 0, "face": ["", "x"], field: [junk, "x"] if field == "face" else junk}
            assert_harmless(client.post(world.url("answer", pause), sent, headers={"HX-Request": "true"}), field, junk)
    assert Pause.objects.get(pk=pause.pk).tape == []


def other_forms(w):
    sign_up = {"username": "new", "password1": PASSWORD, "password2": PASSWORD}
    return [
        (None, reverse("login"), {"username": "player", "password": PASSWORD, "next": "/"}),
        (None, reverse("join", args=[w.invitation.token]), sign_up),
        (None, seating.new_setup_path(), sign_up),
        (w.referee, reverse("campaigns"), {"name": "", "rules": "aegean"}),
        (w.referee, reverse("change-password"), {"old_password": PASSWORD, "new_password1": "", "new_password2": ""}),
        (w.referee, w.url("invite"), {"role": "player", "days": 7}),
        (w.referee, w.url("reseat", w.friend), {"role": "player"}),
        (w.referee, w.url("view-as"), {"member": ""}),
        (w.referee, w.url("material"), {"kind": "tables", "text": f"1. {MARKUP}\n2. Fog"}),
        (w.referee, w.url("preview", w.upload), {"name-0": "Omens", "into-0": ""}),
        (w.referee, w.url("table-tool", w.omens), {"tool": "region", "place": "Troy", "radius": 2, "to": ""}),
        (w.referee, w.url("invite"), {"seat": ""}),
        (w.referee, w.url("delete-campaign"), {"name": ""}),
        (w.friend, reverse("close-account"), {"password": ""}),
        (w.referee, w.url("own-dice"), {"typed": "yes"}),
        (w.player, w.url("mark-read"), {"notice": ""}),
        (w.referee, w.url("again", w.roll), {"key": "k", **posted({"hero": w.arete, "save": "warding"})}),
    ]


def test_junk_in_every_other_form_is_harmless(world):
    for who, url, fields in other_forms(world):
        for field in fields:
            # Junk for an address or an id names nothing.
            statuses = [200, 422, 400, 404] if field in ("next", "member", "seat") else [200, 422]
            for junk in JUNK:
                with rolled_back():
                    reply = world.client(who).post(url, {**fields, field: junk}, follow=True)
                    assert_harmless(reply, url, field, junk[:20], statuses=statuses)


@pytest.mark.parametrize(
    ("name", "parameter"),
    [
        ("chronicle", "before"),
        ("history", "until"),
        ("counter", "since"),
        ("plan", "place"),
        ("hex", "place"),
        ("fight", "fighter"),
        ("search", "q"),
        ("magic", "spell"),
        ("names", "q"),
        ("notebook", "kind"),
        ("notebook", "page"),
        ("hex", "map"),
        ("voyage", "hex"),
        ("box", "q"),
    ],
)
def test_junk_in_an_address_is_harmless(world, name, parameter):
    client = world.client(world.player)
    for junk in JUNK:
        expected = [400] if "\x00" in junk else [200, 204, 422]
        assert_harmless(client.get(world.url(name), {parameter: junk, "from": "6066"}), junk[:20], statuses=expected)


@pytest.mark.parametrize("card", [*sorted(set(CARDS.values())), MARKUP])
def test_junk_in_a_tap_is_harmless(world, card):
    client = world.client(world.referee)
    for junk in JUNK:
        words = f"{junk} 1d6, 20%, save vs Warding, 2 wolves, a spear"
        reply = client.get(world.url("tapped"), {"card": card, "words": words})
        assert_harmless(reply, junk[:20], statuses=[400] if "\x00" in junk else [200])


@pytest.mark.parametrize("model", ADMIN_MODELS)
def test_junk_in_the_admin_is_harmless(world, model):
    client, url = world.client(world.referee), change_url(world.rows(model).first())
    shown = as_shown(client, url)
    for field in [name for name in shown if not name.startswith("rows-") or name.startswith(("rows-0", "rows-I"))]:
        for junk in ("", "-1", "9" * 30, "x" * 400, "a\x00b", MARKUP):
            with rolled_back():
                assert_harmless(client.post(url, {**shown, field: junk}, follow=True), field, junk[:20], statuses=[200])
