"""A database, a backup and an export of each game, as format 1 wrote them. They are never made again.

Each is the demo, with an entry that was undone and a roll that waits for a player.
"""

import gzip
import io
import json
import re

import pytest
from django.core.management import call_command

from campaign.models import Entry, Line, Link, Member, Pause
from campaign.models.pages import relink
from campaign.play import runner
from characters.models import Acquaintance
from scripts.server import Site, fresh_site
from scripts.visitor import Visitor
from tests.cast import Cast, account, rolled_back
from tests.keeping.sites import FIXTURES, ON_POSTGRES, URL, done, tables_in
from voyages.models import Place

FOLDER = FIXTURES / "format-1"
PASSWORD = "aegean123"
PAGES = ("", "table/", "heroes/", "fight/", "voyage/", "voyage/history/", "chronicle/", "calendar/")

each_game = pytest.mark.parametrize("game", ["aegean", "coast", "tyche"])


def opens_whole(site, game, tmp_path):
    done(site, "backup", tmp_path / "now")
    now = tables_in((tmp_path / "now").read_bytes())
    for label, rows in tables_in((FOLDER / f"{game}-backup.naus").read_bytes()).items():
        if rows and not label.startswith(("contenttypes", "admin")):
            for foe in now[label] if label == "combat.foe" else ():
                foe["traits"] = foe["traits"].removesuffix(", undead")  # the one change that an upgrade makes
            kept = {json.dumps([row[name] for name in rows[0]], sort_keys=True) for row in now[label]}
            assert not [row for row in rows if json.dumps([*row.values()], sort_keys=True) not in kept], label
    spells = [row for row in now.get("characters.spell", ()) if not row["attack"]]
    assert len(spells) == (0 if game == "tyche" else 72)
    assert any("Venom" in foe["magic"] for foe in now["combat.foe"]) == bool(spells)
    referee = Visitor(site.port, "referee", PASSWORD)
    assert {referee.get(referee.home + page)[0] for page in PAGES} == {200}
    assert referee.do("write-note", text="Row on")[0] == 200


@each_game
@pytest.mark.skipif(ON_POSTGRES, reason="It is about SQLite's file.")
def test_its_database_opens_whole(game, tmp_path):
    (tmp_path / "naus.sqlite3").write_bytes(gzip.decompress((FOLDER / f"{game}.db.gz").read_bytes()))
    site = Site(tmp_path)
    site.start()
    try:
        opens_whole(site, game, tmp_path)
    finally:
        site.stop()


@each_game
def test_its_backup_is_restored_whole(game, tmp_path):
    with fresh_site(tmp_path, URL) as site:
        done(site, "restore", FOLDER / f"{game}-backup.naus")
        site.start()
        opens_whole(site, game, tmp_path)


@each_game
def test_its_export_plays_on_and_every_old_entry_can_be_undone(db, game, monkeypatch):
    monkeypatch.setattr("campaign.management.commands.import.migrate", lambda: None)
    file, out, cast = FOLDER / f"{game}-export.naus", io.StringIO(), Cast.__new__(Cast)
    call_command("import", str(file), stdout=out)
    cast.client(account("heir")).post(re.search(r"/join/\S+", out.getvalue())[0])
    cast.referee = Member.objects.get(user=account("heir"))
    cast.campaign, cast.face = cast.referee.campaign, lambda sides: 1
    assert [line.text for line in cast.rows(Line)] == [x["text"] for x in tables_in(file.read_bytes())["campaign.line"]]

    cast.do("redo", entry=cast.last(Entry, action="gain-item"))
    assert "Ivory comb" in cast.page(cast.referee, "holdings")
    assert isinstance(runner.answer(cast.referee, cast.last(Pause).uid, 0, roll="rest"), Entry)
    oldest_of_each = {entry.action: entry for entry in cast.rows(Entry, undoable=True, undone_by=None).reverse()}
    for entry in oldest_of_each.values():
        with rolled_back():
            cast.do("undo", entry=entry)
            assert Entry.objects.get(pk=entry.pk).undone_by_id
            cast.page(cast.referee, "table")
    if game == "aegean":
        old_pages_join_the_key(cast)


def old_pages_join_the_key(cast):
    migrated = sorted(cast.rows(Link).values_list("source", "part", "name"))
    relink(cast.campaign.pk)
    assert migrated == sorted(cast.rows(Link).values_list("source", "part", "name")) != []
    assert "<strong>wine</strong>" in cast.page(cast.referee, "acquaintance", cast.last(Acquaintance, name="Naxos"))
    site = cast.last(Place, name="Gull Strand")
    assert site.about in cast.client(cast.referee).get(cast.url("hex"), {"place": site.name}).text
    prepared = cast.page(cast.referee, "prepared")
    assert ("Naxos" in prepared, "Gull Strand" in prepared) == (True, False)
