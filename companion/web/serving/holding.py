"""An ASGI layer that holds a phone's request for news until there is some. Waiting takes no thread.

It knows nothing of links or pages. The app answers every such request at once, and a 204 lists in
`Lorum-Until` the stamps that it rests on. If the phone sent `Prefer: wait`, that answer is kept
back, and the app is asked again whenever one of those stamps changes.
"""

import asyncio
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
        self._waiting: dict[asyncio.Future[None], Stamps] = {}
        self._has_written = asyncio.Event()
        self._is_stopping = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "GET":
            await self._app(scope, receive, send)
            self._has_written.set()  # Only now, so that the phone that saved is answered first.
        elif dict(scope["headers"]).get(b"prefer") == b"wait":
            for message in await self._held(scope, receive):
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
        until = dict(answer[0]["headers"]).get(UNTIL.lower().encode(), b"").decode()
        return answer, dict(each.split("=") for each in until.split())

    async def _changes(self, stamps: Stamps, seconds: float) -> bool:
        """Whether one of the stamps changes within that time."""
        if self._is_stopping:
            return False
        woken = asyncio.get_running_loop().create_future()
        self._waiting[woken] = stamps
        try:
            await asyncio.wait([woken], timeout=seconds)
        finally:
            self._waiting.pop(woken, None)
        return woken.done() and not self._is_stopping

    async def watch(self, is_stopping: Callable[[], bool]) -> None:
        """Wake the requests whose stamps have changed, and all of them when the server stops."""
        while not self._is_stopping:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_written.wait(), LOOK_SECONDS)
            self._has_written.clear()
            self._is_stopping = is_stopping()
            waiting = dict(self._waiting)
            now = {} if self._is_stopping else await self._stamps_now(waiting.values())
            for woken, stamps in waiting.items():
                if woken in self._waiting and not stamps.items() <= now.items():
                    del self._waiting[woken]
                    woken.set_result(None)

    async def _stamps_now(self, watched: Collection[Stamps]) -> Stamps:
        keys = {key for stamps in watched for key in stamps}
        try:
            return await asyncio.to_thread(self._read_stamps, keys) if keys else {}
        except StoreUnavailable:
            return {}  # That wakes everyone, and the app tells them.
