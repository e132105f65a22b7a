"""Just enough of a browser, for loopback alone: one kept connection, cookies and gzip."""

import gzip
import re
from collections.abc import Mapping
from dataclasses import dataclass
from html import unescape
from http.client import HTTPConnection, HTTPMessage
from urllib.parse import urlencode

LOOPBACK = "127.0.0.1"
FORM = "application/x-www-form-urlencoded"
PATIENCE_SECONDS = 60


class WrongAnswer(Exception):
    pass


@dataclass
class Answer:
    status: int
    headers: HTTPMessage
    body: bytes  # As it was sent.

    @property
    def text(self) -> str:
        packed = self.headers["Content-Encoding"] == "gzip"
        return (gzip.decompress(self.body) if packed else self.body).decode()

    @property
    def bytes_sent(self) -> int:
        head = sum(len(f"{name}: {value}\r\n") for name, value in self.headers.items())
        return len("HTTP/1.1 200 OK\r\n\r\n") + head + len(self.body)

    def expect(self, status: int) -> "Answer":
        if self.status != status:
            raise WrongAnswer(f"{self.status} in place of {status}: {self.text[:2000]}")
        return self


def hidden_fields(html: str) -> dict[str, str]:
    inputs = re.findall(r'<input[^>]*type="hidden"[^>]*>', html)
    parsed = (dict(re.findall(r'(\w+)="([^"]*)"', each)) for each in inputs)
    return {each["name"]: unescape(each.get("value", "")) for each in parsed}


class Browser:
    def __init__(self, port: int, cookies: Mapping[str, str] | None = None) -> None:
        self.port = port
        self._connection = HTTPConnection(LOOPBACK, port, timeout=PATIENCE_SECONDS)
        self.cookies = dict(cookies or {})

    def headers(self, htmx: bool = False) -> dict[str, str]:
        return {
            "Accept-Encoding": "gzip, deflate",  # All that a browser offers over plain http.
            "Accept-Language": "en",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            **({"HX-Request": "true"} if htmx else {}),
        }

    def _send(self, path: str, body: bytes | None, headers: Mapping[str, str]) -> Answer:
        try:
            self._connection.request("GET" if body is None else "POST", path, body, headers)
            response = self._connection.getresponse()
            answer = Answer(response.status, response.headers, response.read())
        except Exception:
            self.hang_up()
            raise
        for cookie in answer.headers.get_all("Set-Cookie", ()):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        return answer

    def get(self, path: str, htmx: bool = False) -> Answer:
        return self._send(path, None, self.headers(htmx))

    def wait_for(self, path: str) -> Answer:
        return self._send(path, None, {**self.headers(True), "Prefer": "wait"})

    def post(self, path: str, fields: Mapping[str, object], htmx: bool = False) -> Answer:
        body = urlencode(fields, doseq=True).encode()
        return self._send(path, body, {**self.headers(htmx), "Content-Type": FORM})

    def upload(self, path: str, fields: Mapping[str, str], name: str, file: bytes) -> Answer:
        parts = [(f'name="{key}"', value.encode()) for key, value in fields.items()]
        parts.append((f'name="{name}"; filename="file"', file))
        body = b"".join(
            f"--edge\r\nContent-Disposition: form-data; {label}\r\n\r\n".encode() + data + b"\r\n"
            for label, data in parts
        )
        kind = {"Content-Type": "multipart/form-data; boundary=edge"}
        return self._send(path, body + b"--edge--\r\n", self.headers() | kind)

    def hang_up(self) -> None:
        """The next request connects afresh."""
        self._connection.close()
