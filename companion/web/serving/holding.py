"""An ASGI layer that holds a phone's request for news until there is some. Waiting takes no thread.

It knows nothing of links or pages. The app answers every such request at once, and a 204 lists in
`Lorum-Until` the stamps that it rests on. If the phone sent `Prefer: wait`, that answer is kept
back, and the app is asked again whenever one of those stamps changes. Phones that ask the same
share one answer, so a `/version` view may depend on its address alone.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress

from companion.store.engine import StoreUnavailable
from companion.web.serving.asgi import App, Message, Receive, Scope, Send

UNTIL = "Lorum-Until"
HOLD_SECONDS = 20  # Proxies give up on an answer after 30 or 60.
LOOK_SECONDS = 0.25  # For what other processes have changed.

Stamps = Mapping[str, str]


class Holding:
    def __init__(self, app: App, read_stamps: Callable[[Collection[str]], Stamps]) -> None:
        self._app, self._read_stamps = app, read_stamps
        self._waiting: defaultdict[tuple[str, str], set[asyncio.Event]] = defaultdict(set)
        self._asking: dict[tuple[str, bytes], asyncio.Task[list[Message]]] = {}
        self._has_written = asyncio.Event()
        self._is_stopping = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "GET":
            await self._app(scope, receive, send)
            self._has_written.set()  # Only now, so that the phone that saved is answered first.
        elif scope["path"].endswith("/version") and (b"prefer", b"wait") in scope["headers"]:
            address = scope["path"], scope["query_string"]
            if address not in self._asking:
                self._asking[address] = asyncio.create_task(self._held(scope, receive))
                self._asking[address].add_done_callback(lambda _: self._asking.pop(address))
            for message in await asyncio.shield(self._asking[address]):
                await send(message)
        else:
            await self._app(scope, receive, send)

    async def _held(self, scope: Scope, receive: Receive) -> list[Message]:
        clock = asyncio.get_running_loop().time
        deadline = clock() + HOLD_SECONDS
        while True:
            answer, stamps = await self._ask(scope, receive)
            if not (stamps and await self._changes(stamps, deadline - clock())):
                return answer

    async def _ask(self, scope: Scope, receive: Receive) -> tuple[list[Message], Stamps]:
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        await self._app(scope, receive, keep)
        headers = {name: value for name, value in answer[0]["headers"] if name != b"set-cookie"}
        until = headers.pop(UNTIL.lower().encode(), b"").decode()
        answer[0]["headers"] = list(headers.items())
        return answer, dict(each.split("=") for each in until.split())

    async def _changes(self, stamps: Stamps, seconds: float) -> bool:
        """Whether one of the stamps changes within that time."""
        if self._is_stopping:
            return False
        woken = asyncio.Event()
        for stamp in stamps.items():
            self._waiting[stamp].add(woken)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await woken.wait()
        for stamp in stamps.items():
            self._waiting[stamp].discard(woken)
            if not self._waiting[stamp]:
                del self._waiting[stamp]
        return woken.is_set() and not self._is_stopping

    async def watch(self, is_stopping: Callable[[], bool]) -> None:
        """Wake the requests whose stamps have changed, and all of them when the server stops."""
        while not self._is_stopping:
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_SECONDS):
                    await self._has_written.wait()
            self._has_written.clear()
            self._is_stopping = is_stopping()
            watched = set(self._waiting)
            now = {} if self._is_stopping else await self._stamps_now(dict(watched))
            for stamp in watched - now.items():
                for woken in self._waiting.get(stamp, ()):
                    woken.set()

    async def _stamps_now(self, keys: Collection[str]) -> Stamps:
        try:
            return await asyncio.to_thread(self._read_stamps, keys) if keys else {}
        except StoreUnavailable:
            return {}  # That wakes everyone, and the app tells them.
