"""The store on SQLite. A claim is a file lock, so the system frees it when its process dies."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

import filelock
from attrs import define

from forge_core import ConfigError, SessionInfo, StoreError
from forge_core.plugin import Claim, LogEntry, LogQuery, SessionQuery, Store, session_busy, user_path
from forge_sql import _queries
from forge_sql._database import Database

INBOX_POLL_SECONDS = 0.2


@asynccontextmanager
async def open_store(url: str) -> AsyncIterator[Store]:
    path = url.removeprefix("sqlite:///")
    if path in (url, "", ":memory:") or path.endswith("/"):
        raise ConfigError("store: name a file, as in sqlite:///agent.db or sqlite:////absolute/agent.db.")
    # Resolved, so that every route to the file finds the same locks.
    store = SqliteStore(Database(user_path(path).resolve()))
    try:
        await store.database.open()
        watching = asyncio.create_task(store.deliver_notes())
        try:
            yield store
        finally:
            watching.cancel()
    finally:
        await store.database.close()


class SqliteStore:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.claims: dict[str, _FileClaim] = {}

    async def claim(self, session: str, deliver: Callable[[str], None]) -> Claim:
        path = self.database.locks / hashlib.sha256(session.encode()).hexdigest()[:32]
        # A soft lock is only a file, which a killed process would leave behind.
        lock = filelock.FileLock(path, thread_local=False, fallback_to_soft=False)
        with self.database.explained():
            try:
                lock.acquire(blocking=False)
            except filelock.Timeout:
                raise session_busy(session) from None
        self.claims[session] = _FileClaim(self, session, lock, deliver)
        return self.claims[session]

    async def post(self, session: str, note: str) -> None:
        await self.database.write(partial(_queries.post, session=session, note=note))

    async def read(self, session: str, query: LogQuery) -> Sequence[LogEntry]:
        return await self.database.read(partial(_queries.read, session=session, query=query))

    async def sessions(self, query: SessionQuery) -> Sequence[SessionInfo]:
        return await self.database.read(partial(_queries.sessions, query=query))

    async def get_value(self, key: str) -> str | None:
        return await self.database.read(partial(_queries.get_value, key=key))

    async def list_values(self, prefix: str, *, after: str, limit: int) -> Sequence[tuple[str, str]]:
        return await self.database.read(
            partial(_queries.list_values, prefix=prefix, after=after, limit=limit)
        )

    async def swap_values(self, changes: Mapping[str, tuple[str | None, str | None]]) -> bool:
        return await self.database.write(partial(_queries.swap_values, changes=changes))

    async def deliver_notes(self) -> None:
        """One query serves all of this process's claims."""
        while True:
            await asyncio.sleep(INBOX_POLL_SECONDS)
            with suppress(StoreError):  # The turns' own appends report it, and notes wait.
                for key, session, note in await self.database.read(_queries.notes) if self.claims else ():
                    if claim := self.claims.get(session):
                        claim.deliver(note)
                        await self.database.write(partial(_queries.drop_note, key=key))


@define(eq=False)
class _FileClaim:
    store: SqliteStore
    session: str
    lock: filelock.BaseFileLock
    deliver: Callable[[str], None]

    async def append(self, entries: Sequence[LogEntry], info: SessionInfo | None) -> None:
        if not self.lock.is_locked:
            raise StoreError(f"The claim on the session {self.session!r} has ended.")
        await self.store.database.write(
            partial(_queries.append, session=self.session, entries=entries, info=info)
        )

    async def delete(self) -> bool:
        existed = await self.store.database.write(partial(_queries.delete, session=self.session))
        await self.store.database.read(_queries.empty_journal)
        with suppress(OSError):  # Windows keeps a file that is locked.
            Path(self.lock.lock_file).unlink()
        return existed

    async def release(self) -> None:
        if self.store.claims.get(self.session) is self:
            del self.store.claims[self.session]
        self.lock.release()
