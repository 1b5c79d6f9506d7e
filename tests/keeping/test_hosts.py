"""Poolers, odd databases, several workers, and what Windows does differently."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import unquote, urlsplit

import psycopg
import pytest

from scripts import bootstrap
from scripts.server import Site, fresh_site
from scripts.visitor import Visitor
from tests.cast import PASSWORD
from tests.keeping.sites import ON_POSTGRES, URL, done
from tests.keeping.test_faults import eventually

on_postgres = pytest.mark.skipif(not ON_POSTGRES, reason="It needs Postgres.")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def pgbouncer(url, folder):
    """Gives a URL for the same database, with transaction pooling."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no PgBouncer.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    parts = urlsplit(url)
    target = f"host={unquote(parts.netloc.rpartition('@')[2].partition(':')[0])} port={parts.port or 5432}"
    password = f" password={parts.password}" if parts.password else ""
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = {target} user={parts.username}{password}\n[pgbouncer]\npool_mode = transaction\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
    )
    as_nobody = ["--user", "nobody"] if os.geteuid() == 0 else []
    with subprocess.Popen([program, "--quiet", *as_nobody, folder / "pgbouncer.ini"]) as process:
        try:
            eventually(lambda: is_listening(port))
            yield f"postgres://naus@127.0.0.1:{port}{parts.path}"
        finally:
            process.kill()


@on_postgres
def test_behind_a_pooler_two_workers_serve_and_no_lock_or_process_is_left(tmp_path):
    with fresh_site(tmp_path / "site", URL) as site, pgbouncer(site.environment["DATABASE_URL"], tmp_path) as pooled:
        site.environment["DATABASE_URL"] = pooled
        done(site, "demo", "--days", "0", "--password", PASSWORD)
        with psycopg.connect(pooled) as own:
            here = "SELECT oid FROM pg_database WHERE datname = current_database()"
            assert not own.execute(
                f"SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND database = ({here})"
            ).fetchall()
        site.start("--workers", "2")
        referee = Visitor(site.port, "referee", PASSWORD)
        site.process.send_signal(signal.SIGSTOP)  # so that only the second can answer
        try:
            assert referee.again().post(f"{referee.home}do/write-note/", key="k", text="Land!")[0] == 200
        finally:
            site.process.send_signal(signal.SIGCONT)
        assert "Land!" in referee.again().get(f"{referee.home}chronicle/")[1]
        done(site, "backup", tmp_path / "copy")
        site.process.kill()
        eventually(lambda: not is_listening(site.port))


@on_postgres
def test_a_database_that_is_not_utf_8_is_refused_at_the_start(tmp_path):
    with psycopg.connect(URL, autocommit=True) as own:
        own.execute("CREATE DATABASE naus_latin ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
        try:
            refused = Site(tmp_path, urlsplit(URL)._replace(path="/naus_latin").geturl()).naus("demo")
        finally:
            own.execute("DROP DATABASE naus_latin WITH (FORCE)")
    assert "encoded as LATIN1, and Naus needs UTF-8" in refused.stderr


@pytest.mark.parametrize(
    ("url", "arguments", "said"),
    [
        ("postgres://naus@localhost:5432", [], "DATABASE_URL names no database"),
        ("", ["--workers", "2"], "--workers needs Postgres"),
        ("", ["--workers", "0"], "from 1 to 32, not 0"),
    ],
)
def test_a_setting_that_cannot_work_is_named(tmp_path, url, arguments, said):
    refused = Site(tmp_path, url).naus(*arguments)
    assert said in refused.stderr and "Traceback" not in refused.stderr


def test_sqlite_needs_no_psycopg_and_greek_survives_a_code_page(tmp_path):
    (tmp_path / "psycopg.py").write_text("raise ImportError('no pq wrapper available')")
    with fresh_site(tmp_path / "Βορέας") as site:
        site.environment |= {"PYTHONPATH": str(tmp_path), "PYTHONIOENCODING": "cp1252"}
        site.start()
        with closing(HTTPConnection("127.0.0.1", site.port, timeout=30)) as visit:
            visit.request("GET", "/healthz")
            assert "Βορέας" in site.printed and visit.getresponse().status == 200


def test_ctrl_c_is_left_to_the_server():
    child = "import signal, sys; signal.signal(2, lambda *_: sys.exit(7)); print(flush=True); signal.pause()"
    parent = f"import bootstrap, sys; sys.exit(bootstrap.wait_for([sys.executable, '-c', {child!r}], {{}}))"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    folder = Path(bootstrap.__file__).parent
    with subprocess.Popen([sys.executable, "-c", parent], cwd=folder, process_group=0, **pipes) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(20), process.stderr.read()) == (7, b"")


def test_a_failed_install_gives_its_cause(tmp_path, monkeypatch):
    (tmp_path / "requirements").mkdir()
    (tmp_path / "requirements" / "base.txt").write_text("")
    (tmp_path / "uv").write_text("#!/bin/sh\necho No space left on device >&2; exit 1")
    (tmp_path / "uv").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    for name, path in {"TOP": "", "VENV": ".venv", "PYTHON": ".venv/bin/python"}.items():
        monkeypatch.setattr(bootstrap, name, tmp_path / path)
    with pytest.raises(SystemExit, match="No space left on device"):
        bootstrap.prepare("base")
