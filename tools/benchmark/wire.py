"""HTTP on asyncio, light enough for one core to be a thousand phones."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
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
        request = "\r\n".join(lines).encode()
        async with asyncio.timeout(seconds):
            while self._idle:
                # The server may just have closed it as idle. A browser then takes another.
                with suppress(ConnectionError, asyncio.IncompleteReadError):
                    return await self._exchange(request, *self._idle.pop())
            connection = await asyncio.open_connection(LOOPBACK, self._browser.port)
            return await self._exchange(request, *connection)

    async def _exchange(
        self, request: bytes, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> Answer:
        try:
            writer.write(request)
            answer = await _read(reader)
        except BaseException:
            writer.close()
            raise
        if answer.headers["Connection"] == "close":
            writer.close()
        else:
            self._idle.append((reader, writer))
        return answer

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
