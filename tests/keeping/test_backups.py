"""The fixtures were made by an earlier Naus. They are never made again: add others beside them."""

import gzip
import re
import sqlite3
import threading
from contextlib import closing
from datetime import date, timedelta

import pytest

from campaign.keeping import shelf
from campaign.keeping.archive import open_archive
from campaign.rules.refusal import RefusalError
from scripts.server import Site, fresh_site
from scripts.visitor import Visitor
from tests.keeping.sites import FIXTURES, ON_POSTGRES, URL, done, lines_of, packed, refused, tables_in

FIXTURE_PASSWORD = "aegean123"


def plays_on(site):
    referee = Visitor(site.port, "referee", FIXTURE_PASSWORD)
    assert "Day 25" in referee.get(referee.home)[1]
    entry = re.search(r'name="entry" value="(\w+)"', referee.get(f"{referee.home}table/")[1])[1]
    replies = [referee.do("undo", entry=entry), referee.do("redo", entry=entry), referee.do("pass-a-day", day=25)]
    replies.append(referee.post(f"{referee.home}answer/{referee.headers['Naus-Paused']}/", step=0, choice="yes"))
    assert [status for status, _ in replies] == [200, 200, 204, 200]  # a fight is open, so the day is warned of
    assert {referee.get(referee.home + page)[0] for page in ("voyage/", "voyage/history/", "heroes/", "fight/")} == {
        200
    }
    return referee


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    (folder / "naus.sqlite3").write_bytes(gzip.decompress((FIXTURES / "first.db.gz").read_bytes()))
    site = Site(folder)
    site.start()
    yield site, folder
    site.stop()


def test_an_old_database_is_backed_up_migrated_and_played_and_its_backup_moves_to_another(first, tmp_path):
    """When testing on Postgres, this is the move from SQLite."""
    site, folder = first
    plays_on(site)
    [before] = (folder / "backups").glob("before-migration-*")
    with fresh_site(tmp_path, URL) as other:
        assert "Campaigns: 1" in done(other, "restore", before)
        done(other, "backup", tmp_path / "again")
        then, now = tables_in(before.read_bytes()), tables_in((tmp_path / "again").read_bytes())
        for label, rows in then.items():
            kept = [{name: row[name] for name in rows[0]} for row in now[label]] if rows else []
            assert all(row in kept for row in rows[:: len(rows) // 50 + 1]) and len(kept) >= len(rows), label
        other.start()
        referee = plays_on(other)

        # Backups made in the thick of play are each of one moment.
        stop = threading.Event()

        def play():
            while not stop.is_set():
                referee.do("write-note", text="Row")

        thread = threading.Thread(target=play)
        thread.start()
        try:
            done(other, "backup", tmp_path / "busy")
        finally:
            stop.set()
            thread.join()
        busy = tables_in((tmp_path / "busy").read_bytes())
        assert {line["entry_id"] for line in busy["campaign.line"]} == {entry["id"] for entry in busy["campaign.entry"]}

        assert "Add --force" in refused(other, "restore", tmp_path / "again")
        lines = lines_of((tmp_path / "again").read_bytes())
        members = next(
            n for n, line in enumerate(lines) if isinstance(line, dict) and line.get("model") == "campaign.member"
        )
        lines[members + 1][0] = 999  # so that its entries are nobody's
        (tmp_path / "broken").write_bytes(packed(lines))
        assert "do not fit together" in refused(other, "restore", tmp_path / "broken", "--force")
        assert "Day 26" in referee.get(referee.home)[1]
        assert "is backed up in" in done(other, "restore", tmp_path / "again", "--force")
        plays_on(other)


@pytest.mark.skipif(ON_POSTGRES, reason="It is about SQLite's file.")
def test_a_newer_database_is_refused_and_a_ruined_one_is_restored_over(first, tmp_path):
    done(first[0], "backup", tmp_path / "copy")
    assert "is there already" in refused(first[0], "backup", tmp_path / "copy")
    site, database = Site(tmp_path), tmp_path / "naus.sqlite3"
    database.write_bytes(b"not a database" * 500)
    assert "could not be used" in done(site, "restore", tmp_path / "copy", "--force")
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('campaign', '0999_later', '2030-01-01')"
        )
    assert "last used by a newer Naus" in refused(site, "serve", "--port", "0")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file[:-100], "cut short"),
        (lambda file: file[:9000] + bytes(50) + file[9050:], "damaged"),
        (lambda file: packed(lines_of(file)[:-1]), "cut short"),
        (lambda file: packed(lines_of(file)[:5] + lines_of(file)[6:]), "damaged"),
        (lambda file: b"", "not a file that Naus made"),
        (lambda file: b"SQLite format 3", "not a file that Naus made"),
        (lambda file: packed([lines_of(file)[0] | {"format": 2}]), "newer Naus"),
        (lambda file: packed([lines_of(file)[0] | {"migrations": ["campaign.0999_later"]}]), "newer Naus"),
        (lambda file: packed([lines_of(file)[0] | {"naus": "site"}]), "`naus restore` reads it"),
    ],
)
def test_a_spoilt_file_is_refused(tmp_path, spoil, cause):
    (tmp_path / "file").write_bytes(spoil((FIXTURES / "first.naus").read_bytes()))
    with pytest.raises(RefusalError, match=cause):
        list(open_archive(tmp_path / "file", "campaign").rows())


def test_the_daily_backup_is_made_once_and_old_ones_are_thinned(first, tmp_path, settings, monkeypatch):
    # A copy, since a server that has run for a minute makes today's backup itself.
    with closing(sqlite3.connect(first[1] / "naus.sqlite3")) as served:
        served.execute("VACUUM INTO ?", [str(tmp_path / "naus.sqlite3")])
    settings.DATA_DIR = tmp_path
    monkeypatch.setenv("DATABASE_URL", "")
    for days in range(1, 800):
        (shelf.shelf() / f"daily-{date.today() - timedelta(days)}.naus").touch()
    shelf.back_up_today()
    kept = sorted(shelf.shelf().glob("daily-*"))
    made = kept[-1].stat()
    shelf.back_up_today()
    assert (kept[-1].stat().st_mtime_ns, made.st_mode & 0o77) == (made.st_mtime_ns, 0)
    assert tables_in(kept[-1].read_bytes())["campaign.user"]
    assert 18 <= len(kept) <= 26


def test_thinning_keeps_days_then_weeks_then_months_then_years():
    kept = shelf.worth_keeping([date(2026, 12, 25) - timedelta(days) for days in range(800)])
    assert sorted(day.day for day in kept if day >= date(2026, 12, 1)) == [6, 13, *range(19, 26)]
    assert sorted(kept)[:3] == [date(2024, 12, 31), date(2025, 12, 31), date(2026, 1, 31)]
