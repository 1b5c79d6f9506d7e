"""A signed-in visitor to a real server, without a browser."""

import copy
import gzip
import re
import uuid
from http.client import HTTPConnection, HTTPResponse
from http.cookies import SimpleCookie
from urllib.parse import urlencode


class Visitor:
    def __init__(self, port: int, name: str, password: str) -> None:
        self.port, self.cookies = port, SimpleCookie()
        self.connection = HTTPConnection("127.0.0.1", port, timeout=30)
        self.get("/accounts/login/")
        self.post("/accounts/login/", username=name, password=password)
        self.home: str = re.findall(r"/c/\w+/", self.get("/")[1])[0]

    @classmethod
    def resumed(cls, port: int, home: str, session: str) -> "Visitor":
        """With a session that is there already."""
        visitor = cls.__new__(cls)
        visitor.port, visitor.home = port, home
        visitor.cookies = SimpleCookie(f"sessionid={session}; csrftoken={uuid.uuid4().hex}")
        return visitor.again()

    def again(self) -> "Visitor":
        """The same sign-in, on a connection of its own."""
        twin = copy.copy(self)
        twin.connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        return twin

    @property
    def cookie(self) -> str:
        return "; ".join(f"{name}={morsel.value}" for name, morsel in self.cookies.items())

    def get(self, path: str) -> tuple[int, str]:
        return self._send("GET", path, None, {})

    def fetch(self, path: str) -> int:
        """As a browser asks. Only the status is given."""
        return self._send("GET", path, None, {"Accept-Encoding": "gzip"})[0]

    def refresh(self, path: str, has: str) -> str:
        """As an open page asks for what has changed. Gives the parts that it then has."""
        headers = {"Accept-Encoding": "gzip", "HX-Request": "true", "Naus-Has": has}
        self._send("GET", path, None, headers)
        is_packed = self.headers.get("Content-Encoding") == "gzip"
        return str(
            re.findall(rb'data-parts="([^"]*)', gzip.decompress(self.body) if is_packed else self.body)[0].decode()
        )

    def post(self, path: str, /, **fields: object) -> tuple[int, str]:
        headers = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
        return self._send("POST", path, urlencode(fields), headers | {"X-CSRFToken": self.cookies["csrftoken"].value})

    def upload(self, path: str, name: str, content: bytes, **fields: str) -> str:
        """Gives the address that it leads to."""
        edge = uuid.uuid4().hex
        parts = [f'--{edge}\r\nContent-Disposition: form-data; name="{k}"\r\n\r\n{v}\r\n' for k, v in fields.items()]
        parts.append(f'--{edge}\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n')
        headers = {
            "Content-Type": f"multipart/form-data; boundary={edge}",
            "X-CSRFToken": self.cookies["csrftoken"].value,
        }
        self._send("POST", path, "".join(parts).encode() + content + f"\r\n--{edge}--\r\n".encode(), headers)
        return self.headers["Location"]

    def do(self, action: str, /, **fields: object) -> tuple[int, str]:
        return self.post(f"{self.home}do/{action}/", key=uuid.uuid4().hex, **fields)

    def stream(self, **headers: str) -> HTTPResponse:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request(
            "GET", f"{self.home}events/", headers={"Cookie": self.cookie, "Connection": "close", **headers}
        )
        return connection.getresponse()

    def _send(self, method: str, path: str, body: str | bytes | None, headers: dict[str, str]) -> tuple[int, str]:
        try:
            self.connection.request(method, path, body, {"Cookie": self.cookie, **headers})
            reply = self.connection.getresponse()
        except ConnectionError:  # the server closed a connection that had stood idle
            self.connection.close()
            self.connection.request(method, path, body, {"Cookie": self.cookie, **headers})
            reply = self.connection.getresponse()
        self.headers = reply.headers
        for cookie in reply.headers.get_all("Set-Cookie") or ():
            self.cookies.load(cookie)
        self.body = reply.read()
        return reply.status, self.body.decode(errors="replace")
