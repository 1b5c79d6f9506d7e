"""Whatever befalls the server, each action is there once or not at all, and once if it was acknowledged."""

import re
import resource
import threading
import time
from contextlib import ExitStack, suppress
from http.client import HTTPException
from pathlib import Path

import psycopg
import pytest

from scripts import postgres
from scripts.server import fresh_site
from scripts.visitor import Visitor
from tests.cast import PASSWORD
from tests.keeping.sites import ON_POSTGRES, done, tables_in

FULL_DISK = """
CREATE FUNCTION no_room() RETURNS trigger AS $$ BEGIN RAISE disk_full; END $$ LANGUAGE plpgsql;
CREATE TRIGGER no_room BEFORE INSERT ON campaign_change EXECUTE FUNCTION no_room()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with ExitStack() as stack:
        if ON_POSTGRES and not postgres.binaries():
            pytest.skip("These need a Postgres of their own to break.")
        url = stack.enter_context(postgres.cluster(postgres.binaries())) if ON_POSTGRES else ""
        site = stack.enter_context(fresh_site(tmp_path_factory.mktemp("site"), url))
        done(site, "demo", "--days", "0", "--password", PASSWORD)
        site.start()
        yield site


class Scribes:
    """Each action writes an entry, a line, a row and its change."""

    def __init__(self, site, name):
        self.site, self.name = site, name
        self.visitor = Visitor(site.port, "referee", PASSWORD)
        self.sent, self.acknowledged = set(), set()

    def send(self, text, visitor=None):
        self.sent.add(text)
        with suppress(OSError, HTTPException):
            reply = (visitor or self.visitor).post(f"{self.visitor.home}do/remind/", key=text, text=text, days=9)
            if reply[0] == 200:
                self.acknowledged.add(text)
            return reply
        return 0, ""

    def write_until(self, fault):
        stop = threading.Event()

        def write(number):
            visitor, count = self.visitor.again(), 0
            while not stop.is_set() and self.send(f"{self.name} {number}.{(count := count + 1)}", visitor)[0] == 200:
                pass

        threads = [threading.Thread(target=write, args=[number]) for number in range(4)]
        for thread in threads:
            thread.start()
        try:
            eventually(lambda: len(self.acknowledged) > 20)
            fault()
        finally:
            stop.set()
            for thread in threads:
                thread.join()

    def check(self, tmp_path):
        self.visitor = self.visitor.again()
        eventually(lambda: self.visitor.get(self.visitor.home)[0] == 200)
        assert self.acknowledged <= self.stored(tmp_path / "before") <= self.sent
        for text in sorted(self.sent):
            eventually(lambda text=text: self.send(text)[0] == 200)
        assert self.stored(tmp_path / "after") == self.sent

    def stored(self, path):
        done(self.site, "backup", path)
        tables = tables_in(path.read_bytes())
        found = [
            [row["text"] for row in tables["campaign.reminder"]],
            [row["data"]["text"][0] for row in tables["campaign.entry"] if row["action"] == "remind"],
            [row["after"]["text"] for row in tables["campaign.change"] if row["model"] == "campaign.reminder"],
            [row["text"] for row in tables["campaign.line"]],
        ]
        ours = [sorted(re.findall(rf"{self.name} \d+\.\d+", " ".join(texts))) for texts in found]
        assert ours == [sorted(set(ours[0]))] * 4
        return set(ours[0])


def eventually(holds):
    for _ in range(600):
        if holds():
            return
        time.sleep(0.1)
    pytest.fail("It never came right.")


def test_the_server_is_killed_while_writing(site, tmp_path):
    scribes = Scribes(site, "Killed")
    scribes.write_until(site.process.kill)
    site.stop()
    site.start()
    scribes.check(tmp_path)


@pytest.mark.skipif(not ON_POSTGRES, reason="There is no Postgres to restart.")
def test_postgres_goes_down_under_it_and_an_open_stream_goes_on(site, tmp_path):
    scribes = Scribes(site, "Crashed")
    stream = scribes.visitor.stream()
    scribes.write_until(lambda: postgres.crash(postgres.binaries(), site.environment["DATABASE_URL"]))
    scribes.check(tmp_path)
    scribes.send("Crashed 9.9")
    latest = f"data: {scribes.visitor.get(f'{scribes.visitor.home}counter/')[1]}\n".encode()
    assert latest in iter(stream.readline, b"")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process's files.")
def test_the_disk_is_full_and_then_is_not(site, tmp_path):
    def fill(full):
        if ON_POSTGRES:
            with psycopg.connect(site.environment["DATABASE_URL"]) as connection:
                connection.execute(FULL_DISK if full else "DROP FUNCTION no_room CASCADE")
        else:
            resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (4096 if full else -1, -1))

    scribes = Scribes(site, "Full")
    scribes.write_until(lambda: fill(True))
    status, page = scribes.send("Full 9.9")
    assert (status, "its disk is full" in page) == (503, True)
    fill(False)
    scribes.check(tmp_path)


def test_a_restore_under_a_running_server_keeps_every_acknowledged_action_somewhere(site, tmp_path):
    done(site, "backup", tmp_path / "earlier")
    scribes, printed = Scribes(site, "Restored"), []
    scribes.write_until(lambda: printed.append(site.naus("restore", "--force", str(tmp_path / "earlier")).stdout))
    kept = tables_in(Path(re.search(r"backed up in (\S+)\.\n", printed[0])[1]).read_bytes())
    assert scribes.acknowledged <= {row["text"] for row in kept["campaign.reminder"]} | scribes.stored(tmp_path / "now")
