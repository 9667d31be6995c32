"""All that a store holds, a little at a time."""

from collections.abc import AsyncIterator, Sequence
from typing import Protocol

from forge_core import SessionInfo
from forge_core.plugin import LogEntry, LogQuery, SessionQuery

SESSIONS, RECORDS, VALUES = 8, 100, 100


class Readable(Protocol):
    """The part of a `Store` that reads."""

    async def read(self, session: str, query: LogQuery) -> Sequence[LogEntry]: ...

    async def sessions(self, query: SessionQuery) -> Sequence[SessionInfo]: ...

    async def list_values(self, prefix: str, *, after: str, limit: int) -> Sequence[tuple[str, str]]: ...


async def session_pages(store: Readable, status: str | None = None) -> AsyncIterator[Sequence[SessionInfo]]:
    """The archived ones too, the least recently updated first."""
    after = None
    while page := await store.sessions(
        SessionQuery(archived=None, status=status, oldest_first=True, after=after, limit=SESSIONS)
    ):
        yield page
        after = page[-1].updated, page[-1].id


async def sessions(store: Readable, status: str | None = None) -> AsyncIterator[SessionInfo]:
    async for page in session_pages(store, status):
        for info in page:
            yield info


async def entry_pages(store: Readable, session: str, after: int = 0) -> AsyncIterator[Sequence[LogEntry]]:
    for start in range(after, await last_seq(store, session), RECORDS):
        yield await store.read(session, LogQuery(after=start, before=start + RECORDS + 1))


async def value_pages(store: Readable) -> AsyncIterator[Sequence[tuple[str, str]]]:
    after = ""
    while page := await store.list_values("", after=after, limit=VALUES):
        yield page
        after = page[-1][0]


async def last_seq(store: Readable, session: str) -> int:
    return max((entry.seq for entry in await store.read(session, LogQuery(last=1))), default=0)


async def summary(store: Readable, session: str) -> SessionInfo | None:
    return next(iter(await store.sessions(SessionQuery(id=session, archived=None))), None)


async def is_empty(store: Readable) -> bool:
    any_session = await store.sessions(SessionQuery(archived=None, limit=1))
    return not (any_session or await store.list_values("", after="", limit=1))
