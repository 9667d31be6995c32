"""Starting turns within the limits, at most once for each key, and letting them end before a stop."""

import asyncio
import hashlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakValueDictionary

from forge_core import ForgeError, Runtime, Session, Turn
from forge_core.events import SessionForked, TurnStarted
from forge_server._http.errors import Refusal
from forge_server._running.quota import Quota
from forge_server._settings import settings_of

logger = logging.getLogger("forge")

SERVED = "server"
"""The label of a turn that a server started, and so may resume."""
KEY, _REQUEST = "server.key", "server.request"

Begin: TypeAlias = Callable[[Mapping[str, str]], Awaitable[Turn]]
"""Sends a message or resumes, with these labels."""


class Once(NamedTuple):
    """An idempotency key, and the request that it came with."""

    key: str
    request: bytes

    def labels(self) -> dict[str, str]:
        return {KEY: _digest(self.key.encode()), _REQUEST: _digest(self.request)}


class Turns:
    """One for each runtime: see `of`."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime, self.settings = runtime, settings_of(runtime)
        self.draining = False
        self.stopped = False
        self._quota = Quota("running turns", self.settings.max_turns, self.settings.max_turns_per_user)
        self._tasks: set[asyncio.Task[None]] = set()
        self._key_locks = WeakValueDictionary[tuple[str, str], asyncio.Lock]()

    @staticmethod
    async def of(runtime: Runtime) -> "Turns":
        return await runtime.get(_open)

    async def start(
        self, session: Session, begin: Begin, once: Once | None = None, *, answers: bool = False
    ) -> str:
        """The id of the turn, which is stored by then. It goes on whatever becomes of the caller.

        A server that is stopping still takes `answers` for a running tool, whose turn can then end.
        """
        if once is None:
            return await self._admit(session, begin, {}, answers)
        # `Session.send` takes the key too, but `resume` has none, and neither compares the requests.
        labels = once.labels()
        async with self._key_locks.setdefault((session.id, once.key), asyncio.Lock()):
            turn = _started_before(session, labels) or await self._admit(session, begin, labels, answers)
        return _started_before(session, labels) or turn  # Another server may have been quicker.

    def adopt(self, session: Session, turn: Turn) -> None:
        """Count a turn that is already running, past any limit."""
        self._count(session, self._see_through(session, turn))

    async def drain(self) -> None:
        """Start no more. Those that do not end in time are interrupted, for the next server to resume."""
        self.draining = True
        try:
            if self._tasks and not self.runtime.dispatch:
                await asyncio.wait(self._tasks, timeout=self.settings.drain_seconds)
        finally:
            self.stopped = True
            await self.runtime.interrupt()  # Also ends the streams of other processes' turns.
            while left := set(self._tasks):  # An answer that waited for a turn starts the next.
                await self.runtime.interrupt()
                await asyncio.wait(left, timeout=0.1)

    async def _admit(self, session: Session, begin: Begin, labels: Mapping[str, str], answers: bool) -> str:
        is_awaited = answers and session.running and any(request.live for request in session.requests)
        if self.draining and not is_awaited:
            raise Refusal(
                503, "The server is stopping, so nothing was started.", headers={"Retry-After": "2"}
            )
        if session.info.status != "running":  # Or the new turn takes that one's place.
            self._quota.require_room(session.info.user)
        started: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._count(session, self._begin(session, partial(begin, {SERVED: "", **labels}), started))
        return await asyncio.shield(started)

    def _count(self, session: Session, work: Coroutine[Any, Any, None]) -> None:
        task, give_back = asyncio.create_task(work), self._quota.take(session.info.user)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: give_back())

    async def _begin(
        self, session: Session, begin: Callable[[], Awaitable[Turn]], started: asyncio.Future[str]
    ) -> None:
        try:
            turn = await begin()
        except Exception as error:
            started.set_exception(error)
            return
        started.set_result(turn.id)
        if not turn.joined:
            await self._see_through(session, turn)

    async def _see_through(self, session: Session, turn: Turn) -> None:
        try:
            await turn
        except ForgeError as error:
            if not (self.draining or self.runtime.dispatch):
                logger.error("A turn of the session %r was interrupted: %s", session.id, error)


@asynccontextmanager
async def _open(runtime: Runtime) -> AsyncIterator[Turns]:
    yield Turns(runtime)


def _started_before(session: Session, labels: Mapping[str, str]) -> str | None:
    for event in reversed(session.events):
        if isinstance(event, SessionForked):
            break
        if isinstance(event, TurnStarted) and event.labels.get(KEY) == labels[KEY]:
            if event.labels[_REQUEST] != labels[_REQUEST]:
                raise Refusal(422, "That Idempotency-Key came with another request. Use a new key for each.")
            return event.turn
    return None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
