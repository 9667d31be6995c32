"""The store on Postgres."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from uuid import uuid4

from psycopg import AsyncConnection

from forge_core import SessionInfo
from forge_core.plugin import Claim, LiveStore, LogEntry, LogQuery, SessionQuery
from forge_postgres import _news, _queries
from forge_postgres._claim import PostgresClaim
from forge_postgres._database import BRIEF_SECONDS, Database, as_json, fetch
from forge_postgres._errors import is_storable, unstorable
from forge_postgres._flusher import Flusher
from forge_postgres._inbox import Inbox
from forge_postgres._node import Node
from forge_postgres._schema import prepare
from forge_postgres._settings import Settings, read_url
from forge_postgres._snapshot import Snapshot, snapshot_of
from forge_postgres._watching import Watchers


@asynccontextmanager
async def open_store(url: str) -> AsyncIterator["PostgresStore"]:
    store = PostgresStore(read_url(url))
    async with AsyncExitStack() as closing:
        with store._database.explained():
            await store._open(closing)
        yield store


class PostgresStore(LiveStore):
    """What `await runtime.store()` gives for a Postgres URL. A plugin may keep tables of its own there."""

    def __init__(self, settings: Settings) -> None:
        self._database = Database(settings)
        self._node = Node(self._database, self._hear)
        self._flusher = Flusher(self._database, self._node.id)
        self._inbox = Inbox(self._database, self._node)
        self._watchers = Watchers(self._database)
        self.lease_seconds: float = settings.lease_seconds
        """How long a silent process keeps its claims."""

    def connection(self, *, pooled: bool = True) -> AbstractAsyncContextManager[AsyncConnection]:
        """In autocommit mode. psycopg's errors leave the block as `StoreError`s, and nothing is retried.

        A pooled one is lent for `outage_seconds` at most. To listen or to migrate, ask for another.
        """
        return self._database.lent() if pooled else self._database.apart()

    async def hand_over(
        self,
        claim: Claim,
        entries: Sequence[LogEntry],
        info: SessionInfo,
        then: Callable[[AsyncConnection], Awaitable[object]],
    ) -> None:
        """Append, await `then` and release the claim, in one transaction.

        If the connection is lost before the commit, `then` is called again in the next transaction.
        """
        assert isinstance(claim, PostgresClaim)
        await claim._hand_over(entries, info, then)

    def snapshot(self) -> AbstractAsyncContextManager[Snapshot]:
        """`read`, `sessions` and `list_values`, all as of one moment."""
        return snapshot_of(self._database)

    async def claim(self, session: str, deliver: Callable[[str], None]) -> Claim:
        if not is_storable(session):
            raise unstorable()
        claim = PostgresClaim(self._database, self._node, self._flusher, session, deliver)
        await claim._take()
        return claim

    async def post(self, session: str, note: str) -> None:
        await self._inbox.post(session, note)
        self._flusher.announce(_news.of_inbox(session))

    async def read(self, session: str, query: LogQuery) -> Sequence[LogEntry]:
        return await _queries.read(self._database, session, query)

    async def sessions(self, query: SessionQuery) -> Sequence[SessionInfo]:
        return await _queries.sessions(self._database, query)

    async def get_value(self, key: str) -> str | None:
        return await _queries.get_value(self._database, key)

    async def list_values(self, prefix: str, *, after: str, limit: int) -> Sequence[tuple[str, str]]:
        return await _queries.list_values(self._database, prefix, after, limit)

    async def swap_values(self, changes: Mapping[str, tuple[str | None, str | None]]) -> bool:
        rows, token = as_json([(key, *change) for key, change in changes.items()]), uuid4()
        [(swapped,)] = await self._database.run(
            lambda connection, again: fetch(connection, "SELECT forge_swap(%s, %s, %s)", [rows, token, again])
        )
        return bool(swapped)

    def show(self, session: str, entry: LogEntry) -> None:
        if claim := self._node.claims.get(session):
            self._flusher.show(claim._shown, entry)

    def watch(self, session: str, after: int) -> AsyncGenerator[Sequence[LogEntry]]:
        if not is_storable(session):  # It would spoil the query that all watchers share.
            raise unstorable()
        return self._watchers.watch(session, _queries.clamped(after))

    def _hear(self, news: list[str]) -> None:
        self._watchers.hear(news)
        self._inbox.hear(news)

    async def _open(self, closing: AsyncExitStack) -> None:
        # Not from the pool, which would keep trying and hide the cause.
        connection = await self._database.connect()
        closing.push_async_callback(connection.close)
        await prepare(connection, self._database.settings)
        await self._node.join(connection)
        closing.push_async_callback(self._node.leave)
        await self._database.pool.open()
        closing.push_async_callback(self._database.pool.close, BRIEF_SECONDS)
        closing.push_async_callback(self._flusher.flush, BRIEF_SECONDS)
        node, watchers = self._node, self._watchers
        chores = (node.stay, node.sweep, self._flusher.run, self._inbox.run, watchers.run, watchers.poll)
        closing.push_async_callback(_stop, [asyncio.create_task(chore()) for chore in chores])


async def _stop(tasks: list[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
