"""Export, import, archiving, deleting and leaving."""

import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from campaign.keeping import exports
from campaign.models import Campaign, Entry, Invitation, Line, Member, User
from campaign.rules.refusal import RefusalError
from characters.models import Character
from saga.models import ShareLink, Webhook
from tests.cast import PASSWORD, Cast, checked, for_a_module, fresh
from tests.keeping.sites import FIXTURES, lines_of, packed, tables_in
from tests.promises.world import World, everything, play_rows, portable


@pytest.fixture(scope="module")
def _world(django_db_setup, django_db_blocker):
    with for_a_module(django_db_blocker):
        world = World()
        world.do("undo", entry=world.do("gain-item", holder=world.hoard, name="Net"))  # a row that only redo remembers
        yield checked(world)


@pytest.fixture
def world(_world, db):
    return _world


def export(cast):
    return cast.client(cast.referee).post(cast.url("export")).content


def bring(world, content):
    file = SimpleUploadedFile("mine.naus", content)
    return world.client(world.outsider).post(reverse("import-campaign"), {"file": file}, follow=True)


def imported(world, content):
    assert "The campaign is here" in bring(world, content).text
    copy = Cast.__new__(Cast)
    copy.referee, copy.luck = Member.objects.get(user=world.outsider), world.luck
    copy.campaign = copy.referee.campaign
    return copy


def story(cast):
    return list(cast.rows(Line).values_list("text", "audience", "reader__role", "day", "rolls", "entry__made"))


def test_a_campaign_comes_back_whole_with_its_undo_and_its_waiting_rolls(world):
    file, before = export(world), everything(world)
    copy = imported(world, file)
    sizes = [{label: len(rows) for label, rows in tables_in(each).items()} for each in (file, export(copy))]
    assert sizes[0] == sizes[1]
    assert story(copy) == story(world)
    assert everything(world) == before
    for each in (world, copy):
        each.do("redo", entry=each.last(Entry, action="gain-item"))
        each.do("undo", entry=each.last(Entry, action="add-band"))
        each.do("write-note", text="On")
    plain = [
        re.sub(r"\b[a-z2-9]{12}\b|'(player|lent_to)_id': '\d+'", "", repr(portable(play_rows(each))))
        for each in (world, copy)
    ]
    assert plain[0] == plain[1]
    assert world.pause.question["label"] in copy.page(copy.referee, "table").replace("&#x27;", "'")


def test_an_export_holds_no_password_or_token(world):
    link = ShareLink.objects.create(campaign=world.campaign)
    Webhook.objects.create(campaign=world.campaign, path="/webhooks/1/hush-hush")
    file = export(world)
    text = repr(lines_of(file))
    assert not [
        each for each in (link.token, "hush-hush", world.invitation.token, world.referee.user.password) if each in text
    ]
    assert {member["user_id"] for member in tables_in(file)["campaign.member"]} == {None}


def test_a_player_takes_back_their_seat_by_a_link_that_works_once(world):
    copy = imported(world, export(world))
    seat = copy.last(Member, name="player")
    copy.client(copy.referee).post(copy.url("invite"), {"seat": seat.uid})
    link = reverse("join", args=[copy.last(Invitation).token])
    assert "seat at this table already" in copy.client(copy.referee).post(link).text
    assert [world.client(who).post(link).status_code for who in (world.player, world.friend)] == [302, 404]
    assert "Mine" in copy.page(fresh(seat), "hero", copy.last(Character, name="Arete"))


@pytest.mark.parametrize(
    ("model", "field", "value", "cause"),
    [
        ("campaign.entry", "member_id", 10**9, "its member is not in the file"),
        ("campaign.entry", "action", "rm", "no such action"),
        ("campaign.member", "role", "owner", "its role is not one"),
        ("campaign.member", "name", "x" * 41, "its name is not one"),
        ("campaign.line", "campaign_id", "abcdefghijkm", "its campaign is not in the file"),
        ("campaign.change", "model", "campaign.user", "not as Naus writes it"),
        ("campaign.change", "after", {"is_superuser": True}, "not as Naus writes it"),
        ("campaign.game", "time", -1, "its time is not one"),
        ("campaign.game", "house_rules", {"a": "\x00"}, "null character"),
        ("voyages.leg", "track", ["<script>"], "do not make sense together"),
    ],
)
def test_a_forged_export_adds_nothing(world, model, field, value, cause):
    lines, before = lines_of(export(world)), Campaign.objects.count()
    at = next(n for n, line in enumerate(lines) if isinstance(line, dict) and line.get("model") == model)
    lines[at + 1][lines[at]["fields"].index(field)] = value
    assert cause in bring(world, packed(lines)).text
    assert Campaign.objects.count() == before


def test_an_export_cannot_bring_an_account_or_seat_one(world):
    lines = lines_of(export(world))
    users = [{"model": "campaign.user", "fields": ["id"]}, [1]]
    assert "does not belong" in bring(world, packed([lines[0], *users, {"rows": 1}])).text
    at = next(n for n, line in enumerate(lines) if isinstance(line, dict) and line.get("model") == "campaign.member")
    lines[at + 2][lines[at]["fields"].index("user_id")] = world.player.user_id
    assert not imported(world, packed(lines)).rows(Member, user=world.player.user).exists()


def test_an_old_export_opens_and_plays_on(world, monkeypatch, tmp_path):
    for command in ("import", "export"):
        monkeypatch.setattr(f"campaign.management.commands.{command}.migrate", lambda: None)
    out = io.StringIO()
    call_command("import", str(FIXTURES / "first.naus"), stdout=out)
    world.client(world.outsider).post(re.search(r"/join/\S+", out.getvalue())[0])
    referee = Member.objects.get(user=world.outsider)
    world.do("end-fight", referee)
    world.do("pass-a-day", referee, day=25)
    call_command("export", "the LONG way home (demo)", str(tmp_path / "again"), stdout=out)
    then, now = (
        tables_in(path.read_bytes())["campaign.line"] for path in (FIXTURES / "first.naus", tmp_path / "again")
    )
    assert [line["text"] for line in now[: len(then)]] == [line["text"] for line in then]


def test_an_archived_campaign_is_read_and_not_played_and_deleting_it_touches_no_other(world, settings):
    copy, client = imported(world, export(world)), world.client(world.referee)
    others = everything(copy)
    client.post(world.url("delete-campaign"), {"name": "Homeward"})
    client.post(world.url("archive"), {"archived": "yes"})
    assert "hx-post" not in world.page(world.player, "hero", world.arete).partition("<main")[2].partition("</main")[0]
    with pytest.raises(RefusalError, match="archived"):
        world.do("write-note", text="More")
    client.post(world.url("delete-campaign"), {"name": "homeward"})
    assert client.get(world.url("home")).status_code == 404
    assert everything(copy) == others
    kept = tables_in(export(copy))
    assert all(model._base_manager.count() == len(kept[model._meta.label_lower]) for model in exports.exported_models())
    assert list((settings.DATA_DIR / "backups").glob(f"deleted-{world.campaign.pk}-*"))


def test_leaving_and_closing_an_account_keep_the_story(world):
    before = story(world), play_rows(world)
    assert "needs a referee" in world.client(world.referee).post(world.url("leave"), follow=True).text
    assert (
        "would have no referee"
        in world.client(world.referee).post(reverse("close-account"), {"password": PASSWORD}, follow=True).text
    )
    world.client(world.friend).post(world.url("leave"))
    world.client(world.player).post(reverse("close-account"), {"password": PASSWORD})
    User.objects.filter(pk=world.outsider.pk).update(is_superuser=True)
    world.client(world.outsider).post(reverse("accounts"), {"user": world.spectator.user.uid, "remove": ""})
    assert list(world.rows(Member, seated=True)) == [world.referee]
    assert not User.objects.filter(username__in=["player", "spectator"]).exists()
    assert (story(world), play_rows(world)) == before
    assert not fresh(world.invitation).revoked
    assert "Arete" in world.page(world.referee, "chronicle")
