"""Server-sent events, with keep-alives and within limits."""

import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from typing import Any, cast

from litestar import Response
from litestar.response.base import ASGIResponse
from sse_starlette.sse import AppStatus, EventSourceResponse

from forge_core import Runtime
from forge_server._running.quota import Quota
from forge_server._settings import settings_of

# Or SIGTERM would cut every stream at once. Each ends with its turn, and the turns are drained.
AppStatus.disable_automatic_graceful_drain()  # type: ignore[no-untyped-call]


class Streams:
    """One for each runtime: see `of`."""

    def __init__(self, runtime: Runtime) -> None:
        self.settings = settings_of(runtime)
        self.quota = Quota("open streams", self.settings.max_streams, self.settings.max_streams_per_user)

    @staticmethod
    async def of(runtime: Runtime) -> "Streams":
        return await runtime.get(_open)


class EventStream(Response[Any]):
    """An event is made only once the one before has left, so a slow reader holds none."""

    def __init__(self, streams: Streams, user: str, events: AsyncGenerator[tuple[int, Any]]) -> None:
        super().__init__(None)
        self._streams, self._user, self._events = streams, user, events

    def to_asgi_response(self, *_: Any, **__: Any) -> ASGIResponse:
        return cast(ASGIResponse, self._send)

    async def _send(self, scope: Any, receive: Any, send: Any) -> None:
        settings = self._streams.settings
        response = EventSourceResponse(
            self._lines(), ping=settings.keep_alive_seconds, send_timeout=settings.stalled_reader_seconds
        )
        give_back = self._streams.quota.take(self._user)
        try:
            with suppress(TimeoutError):
                await response(scope, receive, send)
        finally:
            give_back()

    async def _lines(self) -> AsyncIterator[bytes]:
        # In ASCII, because some clients take U+2028 for the end of a line.
        async with aclosing(self._events):
            async for number, event in self._events:
                yield f"id: {number}\ndata: {json.dumps(event, separators=(',', ':'))}\n\n".encode()


@asynccontextmanager
async def _open(runtime: Runtime) -> AsyncIterator[Streams]:
    yield Streams(runtime)
