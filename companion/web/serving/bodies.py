"""An ASGI layer that reads a request whole before Flask does, so a slow phone holds no thread."""

import asyncio

from companion.rules.limits import MOST_RECORD_BYTES
from companion.web.serving.asgi import App, Message, Receive, Scope, Send

MOST_BODY_BYTES = 4 * MOST_RECORD_BYTES  # Up to here the app itself says what is too large.
MOST_BYTES_IN_ALL = 2 * MOST_BODY_BYTES
SILENT_SECONDS = 30
_FRAMING = (b"content-length", b"transfer-encoding")


class _Refused(Exception):
    """With a status."""


class WholeBodies:
    def __init__(self, app: App) -> None:
        self._app, self._bytes_held = app, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = bytearray()

        async def whole() -> Message:
            return {"type": "http.request", "body": body}

        try:
            await self._read(scope, receive, body)
            # WSGI spells `X_Forwarded_For` as it does the header that a proxy vouches for.
            headers = [x for x in scope["headers"] if x[0] not in _FRAMING and b"_" not in x[0]]
            headers.append((b"content-length", b"%d" % len(body)))
            await self._app(scope | {"headers": headers}, whole, send)
        except _Refused as refused:
            closing = [(b"connection", b"close"), (b"content-length", b"0")]
            await send(
                {"type": "http.response.start", "status": refused.args[0], "headers": closing}
            )
            await send({"type": "http.response.body"})
        finally:
            self._bytes_held -= len(body)

    async def _read(self, scope: Scope, receive: Receive, body: bytearray) -> None:
        stated = int(dict(scope["headers"]).get(b"content-length", 0))
        while max(stated, len(body)) <= MOST_BODY_BYTES:
            try:
                async with asyncio.timeout(SILENT_SECONDS):
                    message = await receive()
            except TimeoutError:
                raise _Refused(408) from None
            if message["type"] == "http.disconnect":
                raise _Refused(400)  # Half a form must not pass for a whole one.
            body += message["body"]
            self._bytes_held += len(message["body"])
            if not message["more_body"]:
                return
            if self._bytes_held > MOST_BYTES_IN_ALL:
                raise _Refused(503)
        raise _Refused(413)
