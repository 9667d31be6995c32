"""Server-sent events, with keep-alives and within limits."""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from functools import partial
from typing import Any, cast

from litestar import Response
from litestar.response.base import ASGIResponse
from sse_starlette.sse import AppStatus, EventSourceResponse

from forge_core import Runtime, StoreError
from forge_server._running.quota import Quota
from forge_server._security.gate import gate_of
from forge_server._security.sign_in import Connection
from forge_server._settings import settings_of

# Or SIGTERM would cut every stream at once. Each ends with its turn, and the turns are drained.
AppStatus.disable_automatic_graceful_drain()  # type: ignore[no-untyped-call]

Reply = Callable[[Any, Any, Any], Awaitable[None]]
"""An ASGI application."""


class Streams:
    """One for each runtime: see `of`."""

    def __init__(self, runtime: Runtime) -> None:
        self.settings = settings_of(runtime)
        self.quota = Quota("open streams", self.settings.max_streams, self.settings.max_streams_per_user)

    @staticmethod
    async def of(runtime: Runtime) -> "Streams":
        return await runtime.get(_open)

    async def hold(self, reply: Reply, scope: Any, receive: Any, send: Any) -> None:
        """Send a reply that takes long. It takes a place, and ends if its caller loses their access."""
        started = ended = False

        async def pass_on(message: Any) -> None:
            nonlocal started, ended
            started, ended = True, message["type"] == "http.response.body" and not message.get("more_body")
            await send(message)

        give_back = self.quota.take(scope["user"].user)
        replying = asyncio.ensure_future(reply(scope, receive, pass_on))
        try:
            while not (await asyncio.wait([replying], timeout=self.settings.keep_alive_seconds))[0]:
                if not await _is_still_admitted(Connection(scope)):
                    break
        finally:
            replying.cancel()
            try:
                await asyncio.wait([replying])
            finally:
                give_back()
        if not replying.cancelled():
            replying.result()
        elif started and not ended:
            await send({"type": "http.response.body", "body": b""})


class EventStream(Response[Any]):
    """An event is made only once the one before has left, so a slow reader holds none."""

    def __init__(self, streams: Streams, events: AsyncGenerator[tuple[int, Any]]) -> None:
        super().__init__(None)
        self._streams, self._events = streams, events

    def to_asgi_response(self, *_: Any, **__: Any) -> ASGIResponse:
        return cast(ASGIResponse, partial(self._streams.hold, self._send))

    async def _send(self, scope: Any, receive: Any, send: Any) -> None:
        settings = self._streams.settings
        async with aclosing(self._lines()) as lines:
            response = EventSourceResponse(
                lines, ping=settings.keep_alive_seconds, send_timeout=settings.stalled_reader_seconds
            )
            with suppress(TimeoutError):
                await response(scope, receive, send)

    async def _lines(self) -> AsyncGenerator[bytes]:
        # In ASCII, because some clients take U+2028 for the end of a line.
        count = 0
        async with aclosing(self._events):
            async for number, event in self._events:
                yield f"id: {number}\ndata: {json.dumps(event, separators=(',', ':'))}\n\n".encode()
                if (
                    count := count + 1
                ) % 4 == 0:  # Notice a reader that has left, before asyncio warns of it.
                    await asyncio.sleep(0)


async def _is_still_admitted(connection: Connection) -> bool:
    sign_in = gate_of(connection).sign_in
    with suppress(StoreError):  # It is asked again soon.
        return not sign_in or await sign_in.still_admits(connection)
    return True


@asynccontextmanager
async def _open(runtime: Runtime) -> AsyncIterator[Streams]:
    yield Streams(runtime)
