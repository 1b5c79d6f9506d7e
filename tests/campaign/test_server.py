"""The real server: its event streams, its start and its stop."""

import os
import re
import signal

import pytest

from campaign.project import cli
from scripts.server import Site, fresh_site
from scripts.visitor import Visitor
from tests.cast import PASSWORD


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with fresh_site(tmp_path_factory.mktemp("site"), os.environ.get("DATABASE_URL", "")) as site:
        site.naus("demo", "--days", "0", "--password", PASSWORD).check_returncode()
        site.start()
        yield site


@pytest.fixture
def referee(site):
    return Visitor(site.port, "referee", PASSWORD)


@pytest.fixture
def player(site):
    return Visitor(site.port, "player", PASSWORD)


def next_counter(stream):
    """None once the stream has ended."""
    event = stream.readline() + stream.readline()
    return int(event.removeprefix(b"data: ")) if event else None


def test_a_stream_counts_what_its_member_may_see_and_nothing_else(referee, player):
    stream = player.stream()
    first = next_counter(stream)
    for _ in range(3):
        referee.do("roll-reaction")
    referee.do("write-note", text="Land!")
    assert next_counter(stream) == first + 1
    assert player.get(f"{player.home}counter/?since={first + 1}") == (204, "")
    assert player.get(f"{player.home}counter/?since={first}") == (200, str(first + 1))


def test_an_action_in_another_process_reaches_a_stream(site, player):
    other = Site(site.environment["NAUS_DATA_DIR"], site.environment["DATABASE_URL"])
    other.start()
    try:
        stream = player.stream()
        first = next_counter(stream)
        Visitor(other.port, "referee", PASSWORD).do("write-note", text="From afar")
        assert next_counter(stream) == first + 1
    finally:
        other.stop()


def test_a_stream_checks_the_host_the_session_and_the_seat(player):
    assert player.stream(Host="wrong.invalid").status == 400
    assert player.stream(Cookie="").status == 401
    assert player.stream(Cookie="sessionid=forged123456").status == 401
    player.home = "/c/elsewhere/"
    assert player.stream().status == 404


def test_signing_out_ends_the_stream(player):
    stream = player.stream()
    next_counter(stream)
    player.post("/accounts/logout/")
    assert next_counter(stream) is None


def test_ctrl_c_ends_open_streams_cleanly_and_a_restart_replaces_the_first_link(site, player):
    stream, link = player.stream(), site.first_link
    next_counter(stream)
    assert site.stop() == 0
    assert stream.read() == b""  # a stream that was cut off would raise
    site.start()
    assert [player.get(each.removeprefix(site.url))[0] for each in (link, site.first_link)] == [404, 200]


def test_ctrl_c_before_serving_gives_no_traceback(monkeypatch):
    monkeypatch.setattr("sys.argv", ["naus", "demo"])
    monkeypatch.setattr(cli, "load_django", lambda: signal.default_int_handler(signal.SIGINT, None))
    with pytest.raises(SystemExit, match="naus: stopped"):
        cli.main()


def test_a_port_in_use_and_a_bad_setting_are_named(site):
    refusal = site.naus("--port", str(site.port)).stderr
    assert f"Can't listen on port {site.port} of 127.0.0.1: Address already in use. Try" in refusal
    assert "DATABASE_URL must start with" in Site(site.environment["NAUS_DATA_DIR"], "mysql://db").naus().stderr
    assert "there is no command “sail”" in site.naus("sail").stderr


def test_a_removed_member_s_stream_ends(referee, player):
    stream = player.stream()
    next_counter(stream)
    member = re.search(
        r'id="member-(\w+)">\s*<details[^>]*><summary>player ', referee.get(f"{referee.home}members/")[1]
    )
    referee.post(f"{referee.home}members/{member[1]}/", remove="")
    assert next_counter(stream) is None
    assert player.stream().status == 404
