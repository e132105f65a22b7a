"""HTTP on asyncio, light enough for one core to be a thousand phones."""

import asyncio
from collections.abc import Mapping
from http.client import HTTPMessage
from urllib.parse import urlencode

from tools.benchmark.browser import FORM, LOOPBACK, Answer, Browser


class Wire:
    """Takes over a browser's cookies, and like it keeps every connection that the server allows."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def send(
        self,
        path: str,
        seconds: float,
        fields: Mapping[str, str] | None = None,
        htmx: bool = False,
        waits: bool = False,
    ) -> Answer:
        body = urlencode(fields or {})
        headers = {"Host": f"{LOOPBACK}:{self._browser.port}", **self._browser.headers(htmx)}
        if waits:
            headers["Prefer"] = "wait"
        if fields:
            headers |= {"Content-Type": FORM, "Content-Length": str(len(body))}
        lines = [f"{'POST' if fields else 'GET'} {path} HTTP/1.1"]
        lines += [*(f"{name}: {value}" for name, value in headers.items()), "", body]
        async with asyncio.timeout(seconds):
            reader, writer = await self._connection()
            try:
                writer.write("\r\n".join(lines).encode())
                answer = await _read(reader)
            except BaseException:
                writer.close()
                raise
        if answer.headers["Connection"] == "close":
            writer.close()
        else:
            self._idle.append((reader, writer))
        return answer

    async def _connection(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        while self._idle:
            reader, writer = self._idle.pop()
            if not reader.at_eof():
                return reader, writer
            writer.close()
        return await asyncio.open_connection(LOOPBACK, self._browser.port)

    def close(self) -> None:
        for _, writer in self._idle:
            writer.close()


async def _read(reader: asyncio.StreamReader) -> Answer:
    status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
    headers = HTTPMessage()
    for line in lines:
        name, _, value = line.partition(": ")
        headers[name] = value
    body = await reader.readexactly(int(headers.get("Content-Length", 0)))
    return Answer(int(status.split()[1]), headers, body)
