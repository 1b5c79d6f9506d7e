"""A request that is not whole does nothing, and holds no thread."""

import asyncio
import os
import socket
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest

from campaign.project import bodies, environment
from scripts.server import fresh_site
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


def begin_post(visitor, path, framing):
    line = socket.create_connection(("127.0.0.1", visitor.port), timeout=30)
    headers = [
        f"POST {path} HTTP/1.1",
        "Host: 127.0.0.1",
        f"Cookie: {visitor.cookie}",
        f"X-CSRFToken: {visitor.cookies['csrftoken'].value}",
        "Content-Type: application/x-www-form-urlencoded",
        "HX-Request: true",
        framing,
    ]
    line.sendall("\r\n".join([*headers, "", ""]).encode())
    return line


def test_a_secret_note_cut_off_before_its_last_field_is_not_published(referee):
    body = urlencode({"key": "cut", "text": "The steward lies", "secret": "on"}).encode()
    with begin_post(referee, f"{referee.home}do/write-note/", f"Content-Length: {len(body)}") as line:
        line.sendall(body.removesuffix(b"&secret=on"))
        line.shutdown(socket.SHUT_WR)
        line.recv(1)  # until the server has let go of it
    assert referee.do("write-note", text="A whole one")[0] == 200
    page = referee.get(f"{referee.home}chronicle/")[1]
    assert ("A whole one" in page, "steward" in page) == (True, False)


def test_a_body_sent_in_chunks_is_read_whole(referee):
    with begin_post(referee, f"{referee.home}do/write-note/", "Transfer-Encoding: chunked") as line:
        for part in (b"key=chunks&text=In+two", b"+parts", b""):
            line.sendall(b"%x\r\n%s\r\n" % (len(part), part))
        assert line.recv(12) == b"HTTP/1.1 200"
    assert "In two parts" in referee.get(f"{referee.home}chronicle/")[1]


def test_stalled_posts_leave_the_site_answering(referee):
    with ExitStack() as stalled:
        lines = [
            stalled.enter_context(begin_post(referee, "/accounts/login/", "Content-Length: 100"))
            for _ in range(2 * environment.WORKERS)
        ]
        for line in lines:
            line.sendall(b"username=")
        assert referee.get(referee.home)[0] == 200


def replies_to(messages, headers):
    """What is sent back when these arrive and then nothing does. The application must never be reached."""
    sent = []

    async def receive():
        return messages.pop(0) if messages else await asyncio.Event().wait()

    async def send(message):
        sent.append(message)

    scope = {"path": "/accounts/login/", "headers": headers}
    asyncio.run(bodies.pass_whole(lambda *call: pytest.fail("It reached Django."), scope, receive, send))
    return sent[0]["status"], sent[1]["body"].decode()


def test_a_body_that_stops_coming_is_given_up_on(monkeypatch):
    monkeypatch.setattr(bodies, "PATIENCE", 0)
    status, page = replies_to([{"type": "http.request", "body": b"a", "more_body": True}], [(b"content-length", b"9")])
    assert (status, "nothing was done" in page) == (408, True)


@pytest.mark.parametrize("headers", [[(b"content-length", b"4000000")], [(b"transfer-encoding", b"chunked")]])
def test_a_body_past_its_limit_is_refused_before_its_end(headers):
    endless = [{"type": "http.request", "body": bytes(1_000_000), "more_body": True}] * 4
    status, page = replies_to(endless, headers)
    assert (status, "larger than 2.5 MB" in page) == (413, True)
