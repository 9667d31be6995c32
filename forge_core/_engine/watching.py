"""A turn as the store shows it, whichever process runs it."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Generator, Sequence
from contextlib import aclosing
from typing import Any

from forge_core._engine.desk import Desk
from forge_core._engine.turn import Turn, TurnResult, runtime_closed
from forge_core._errors import SessionNotFound
from forge_core._history.state import State
from forge_core._history.store import LiveStore, LogEntry, LogQuery, Store
from forge_core.events import Event, TurnEnded, TurnStarted

POLL_SECONDS = 0.2


class WatchedTurn(Turn):
    """It costs nothing until it is read or awaited. If its process dies, it waits for the next."""

    def __init__(self, id: str, desk: Desk, result_of: Callable[[State], TurnResult[Any]]) -> None:
        super().__init__(id)
        self._desk, self._result_of = desk, result_of
        started = (event for event in reversed(desk.log.events) if isinstance(event, TurnStarted))
        self._first = next(event.seq for event in started if event.turn == id)

    async def cancel(self) -> None:
        async with self._desk.lock:
            await self._desk.cancel("", only=self.id)

    def __aiter__(self) -> AsyncIterator[Event]:
        return self._events()

    def __await__(self) -> Generator[Any, None, TurnResult[Any]]:
        return self._result().__await__()

    async def _result(self) -> TurnResult[Any]:
        log = self._desk.log
        if log.state.is_unfinished(self.id):
            async for _ in self._events():
                pass
        async with self._desk.lock:
            if self.id not in log.parents or log.state.is_unfinished(self.id):
                await self._desk.refresh()
            if self.id not in log.parents:
                raise _deleted(log.session)
            is_last = log.state.turn == self.id
            return self._result_of(log.state if is_last else State.fold(log.lineage(self.id)))

    async def _events(self) -> AsyncGenerator[Event]:
        log, office = self._desk.log, self._desk.office
        interruptions = office.interruptions
        async with aclosing(_watch(log.store, log.session, self._first - 1)) as batches:
            async for batch in batches:
                for entry in batch:
                    event = await self._desk.take(entry)
                    yield event
                    if isinstance(event, TurnEnded):
                        return
                if office.interruptions != interruptions:
                    raise runtime_closed(log.session)
        raise _deleted(log.session)


def _watch(store: Store, session: str, after: int) -> AsyncGenerator[Sequence[LogEntry]]:
    return store.watch(session, after) if isinstance(store, LiveStore) else _poll(store, session, after)


async def _poll(store: Store, session: str, after: int) -> AsyncGenerator[Sequence[LogEntry]]:
    # Reading the last entry again shows whether the session is still there.
    while entries := await store.read(session, LogQuery(after=after - 1)):
        yield entries[1:]
        after = entries[-1].seq
        await asyncio.sleep(POLL_SECONDS)


def _deleted(session: str) -> SessionNotFound:
    return SessionNotFound(f"The session {session!r} was deleted.")
