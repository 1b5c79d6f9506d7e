"""Against a mock of Discord, on loopback."""

import json
import queue
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from campaign import registry
from campaign.rules.refusal import RefusalError
from saga.actions import heralds
from saga.models import Dispatch, Webhook
from saga.rules import discord
from tests.cast import Cast

ADDRESS = "https://discord.com/api/webhooks/12/se-cret"


@pytest.fixture
def mock(settings, monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.heard.put((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            server.may_answer.wait(20)
            server.agent = self.headers["User-Agent"]
            status, headers, *said = server.replies.pop(0) if server.replies else (200, {})
            body = json.dumps(said[0]).encode() if said else b""
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *args):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.heard, server.replies, server.may_answer = queue.Queue(), [], threading.Event()
    server.may_answer.set()
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    settings.DISCORD_API = f"http://127.0.0.1:{server.server_port}/api"
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.may_answer.set()
    server.shutdown()
    server.server_close()


def hook_up(cast, address=ADDRESS):
    return cast.client(cast.referee).post(cast.url("set-webhook"), {"address": address, "kinds": ["boast", "recap"]})


@pytest.mark.parametrize(
    "address",
    [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example.org/api/webhooks/1/a",
        "https://discord.com@example.org/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/a/../../users",
        "",
    ],
)
def test_only_discord_s_own_addresses_are_read(address):
    with pytest.raises(RefusalError):
        discord.read_address(address)


@given(st.lists(st.tuples(st.sampled_from(["a", "word ", "\n", "\n\n", "🐂"]), st.integers(1, 1500)), max_size=6))
def test_pieces_fit_and_lose_nothing(parts):
    text = "".join(part * times for part, times in parts)
    pieces = discord.pieces(text)
    assert all(len(piece.encode("utf-16-le")) <= 4000 for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())


def test_a_discord_that_hangs_holds_up_no_play(transactional_db, mock, monkeypatch):
    monkeypatch.setattr(heralds, "PAUSE", 0)
    cast = Cast()
    hero = cast.hero("Arete")
    mock.may_answer.clear()
    assert hook_up(cast, f" {ADDRESS}?thread_id=7 ").status_code == 302
    assert mock.heard.get(timeout=20)[0] == "/api/v10/webhooks/12/se-cret?wait=true&thread_id=7"
    assert cast.post(cast.player, "make-boast", hero=hero, words="@everyone *look*", reward="to-hit").status_code == 200
    assert mock.heard.empty()
    mock.may_answer.set()
    sent = mock.heard.get(timeout=20)[1]
    assert r"@everyone \*look\*" in sent["content"] and sent["allowed_mentions"] == {"parse": []}
    for thread in [each for each in threading.enumerate() if each.name == "herald"]:
        thread.join(20)
    assert not Dispatch.objects.exists() and re.match(r"DiscordBot \(http\S+, [0-9.]+\)", mock.agent)
    assert "se-cret" not in cast.page(cast.referee, "sharing")


@pytest.mark.parametrize(
    ("reply", "wait", "waiting", "gone"),
    [
        ((429, {"Retry-After": "1.5"}), 1.5, 1, False),
        ((500, {}), heralds.FIRST_RETRY, 1, False),
        ((302, {"Location": "/elsewhere"}), heralds.PAUSE, 0, False),
        ((429, {}, {"retry_after": 0.25}), 0.25, 1, False),
        ((401, {}), heralds.PAUSE, 0, False),
        ((403, {}, ["no"]), heralds.PAUSE, 0, False),
        ((404, {}), heralds.PAUSE, 0, True),
    ],
)
def test_each_refusal_is_heeded(db, mock, reply, wait, waiting, gone):
    hook_up(Cast())
    mock.replies.append(reply)
    assert heralds.send_next(Webhook.objects.get().pk) == wait
    assert (Dispatch.objects.count(), Webhook.objects.get().gone, mock.heard.qsize()) == (waiting, gone, 1)


def test_a_message_is_given_up_after_five_tries(db, mock):
    hook_up(Cast())
    mock.replies += [(503, {})] * 9
    while heralds.send_next(Webhook.objects.get().pk) is not None:
        Dispatch.objects.update(due=timezone.now())
    assert (mock.heard.qsize(), Webhook.objects.get().trouble) == (5, "Discord answered 503.")


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ({"message": "<Invalid> Webhook Token"}, "400: &lt;Invalid&gt; Webhook Token."),
        ({"code": 220001}, "forum channel"),
    ],
)
def test_the_referee_is_shown_discord_s_own_reason(cast, mock, said, shown):
    hook_up(cast)
    mock.replies.append((400, {}, said))
    heralds.send_next(Webhook.objects.get().pk)
    assert shown in cast.page(cast.referee, "sharing")


def test_or_the_connection_s(cast, mock):
    hook_up(cast)
    mock.shutdown()
    mock.server_close()
    heralds.send_next(Webhook.objects.get().pk)
    assert Webhook.objects.get().trouble == "Discord could not be reached: Connection refused."


def test_what_was_waiting_goes_at_a_restart(transactional_db, mock, monkeypatch):
    monkeypatch.setattr(heralds, "PAUSE", 0)
    webhook = Webhook.objects.create(campaign=Cast().campaign, path="/webhooks/1/a")
    Dispatch.objects.create(webhook=webhook, text="Left over")
    for resume in registry.on_serving:
        resume()
    assert mock.heard.get(timeout=20)[1]["content"] == "Left over"
    for thread in [each for each in threading.enumerate() if each.name == "herald"]:
        thread.join(20)
