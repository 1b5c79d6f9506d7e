"""Behind Debian's nginx, on loopback, with the configuration that Naus ships."""

import logging
import os
import re
import shutil
import socket
import ssl
import subprocess
from http.client import HTTPSConnection
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from django.test import Client

from campaign.project.limits import Allowance
from campaign.project.logs import Discreet
from scripts.bootstrap import TOP
from scripts.server import fresh_site
from tests.cast import PASSWORD
from tests.keeping.sites import URL, done
from tests.keeping.test_faults import eventually

NAME = "naus.example.org"


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not nginx:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no nginx.")
    folder = tmp_path_factory.mktemp("proxy")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    key = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *key.split(), "-subj", f"/CN={NAME}"], cwd=folder, check=True, capture_output=True)
    with fresh_site(folder / "site", URL) as site:
        site.environment["NAUS_PUBLIC_URL"] = f"https://{NAME}:{port}"
        done(site, "demo", "--days", "0", "--password", PASSWORD)
        with socket.create_server(("127.0.0.1", 0)) as free:
            site.port = free.getsockname()[1]
        site.start()
        server = (TOP / "deploy" / "nginx.conf").read_text().replace("443", f"127.0.0.1:{port}")
        server = server.replace("/etc/ssl/naus", str(folder)).replace(":8000", f":{site.port}")
        scratch = "".join(
            f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {scratch}\n{server} }}"
        )
        with subprocess.Popen([nginx, "-c", folder / "nginx.conf", "-e", folder / "errors"]) as process:
            try:
                eventually((folder / "pid").exists)
                yield site, port, folder
            finally:
                process.terminate()


class Browser:
    def __init__(self, proxied, address):
        _, self.port, folder = proxied
        self.address, self.cookies = address, {}
        self.trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
        self.trust.check_hostname = False
        self.ask("/accounts/login/")

    def ask(self, path, fields=None, **headers):
        connection = HTTPSConnection(
            "127.0.0.1", self.port, context=self.trust, source_address=(self.address, 0), timeout=30
        )
        usual = {
            "Host": f"{NAME}:{self.port}",
            "Origin": f"https://{NAME}:{self.port}",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies.get("csrftoken", ""),
            "Content-Type": "application/x-www-form-urlencoded",
            "Connection": "close",
        }
        connection.request("POST" if fields else "GET", path, fields and urlencode(fields), usual | headers)
        reply = connection.getresponse()
        for cookie in reply.headers.get_all("Set-Cookie") or ():
            assert "Secure" in cookie
            self.cookies.update([cookie.partition(";")[0].split("=", 1)])
        return reply

    def sign_in(self, name, password=PASSWORD, **headers):
        return self.ask("/accounts/login/", {"username": name, "password": password}, **headers)


def test_signing_in_acting_and_live_updates_go_through(proxied):
    referee = Browser(proxied, "127.0.0.2")
    assert referee.sign_in("referee").status == 302
    page = referee.ask("/")
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    home = re.search(r"/c/\w+/", page.read().decode())[0]
    stream = referee.ask(f"{home}events/")
    first = int((stream.readline() + stream.readline()).removeprefix(b"data: "))
    assert referee.ask(f"{home}do/write-note/", {"key": "k", "text": "Land!"}).status == 302
    assert stream.readline() == b"data: %d\n" % (first + 1)


def test_a_wrong_host_or_origin_is_told_what_to_set(proxied):
    stranger = Browser(proxied, "127.0.0.2")
    replies = (
        stranger.ask("/accounts/login/", Host="other.invalid"),
        stranger.sign_in("referee", Origin="https://other.invalid"),
    )
    assert [(reply.status, b"NAUS_PUBLIC_URL" in reply.read()) for reply in replies] == [(400, True), (403, True)]


def test_a_lockout_falls_on_the_client_s_own_address(proxied):
    guesser = Browser(proxied, "127.0.0.3")
    for number in range(5):
        guesser.sign_in("player", "wrong", **{"X-Forwarded-For": f"192.0.2.{number}"})
    assert [each.sign_in("player").status for each in (guesser, Browser(proxied, "127.0.0.4"))] == [429, 302]


def test_django_s_deployment_check_is_clean(proxied):
    assert "no issues" in done(proxied[0], "manage", "check", "--deploy", "--fail-level", "WARNING")


def test_a_request_that_is_too_large_or_too_often_is_refused(db):
    client = Client(REMOTE_ADDR="192.0.2.1")
    assert client.post("/accounts/login/", CONTENT_LENGTH=str(4 * 1024**2)).status_code == 413
    replies = [client.post("/join/no-such-link/") for _ in range(90)]
    assert ({reply.status_code for reply in replies[:59]}, replies[-1].status_code) == ({404}, 429)
    assert client.post("/join/no-such-link/", REMOTE_ADDR="192.0.2.2").status_code == 404


def test_an_allowance_comes_back_with_time(monkeypatch):
    allowance, now = Allowance(2), [0]
    monkeypatch.setattr("campaign.project.limits.time", SimpleNamespace(monotonic=lambda: now[0]))
    assert [allowance.wait("a") for _ in range(3)] == [0, 0, 30]
    now[0] = 30
    assert [allowance.wait("a") for _ in range(2)] == [0, 30]


def test_a_log_holds_no_token():
    text = "/join/HUSH/ /s/HUSH/saga/ /accounts/reset/MQ/HUSH/ /accounts/first/HUSH/ /webhooks/1/HUSH postgres://naus:HUSH@db/naus"
    written = Discreet().format(logging.makeLogRecord({"msg": text}))
    assert (written.count("…"), "HUSH" in written) == (6, False)


def test_the_proxy_s_own_log_holds_no_token(proxied):
    reply = Browser(proxied, "127.0.0.2").ask("/join/se-cret/", **{"Content-Length": str(300 * 2**20)})
    assert reply.status == 413 and "se-cret" not in (proxied[2] / "errors").read_text()


def test_the_manifest_has_its_own_media_type(proxied):
    browser = Browser(proxied, "127.0.0.2")
    address = re.search(r'rel="manifest" href="([^"]+)', browser.ask("/accounts/login/").read().decode())[1]
    assert browser.ask(address).headers["Content-Type"] == "application/manifest+json"
