"""The right to write one session, which Postgres checks with every write."""

import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from uuid import uuid4

import attrs
from psycopg import AsyncConnection

from forge_core import SessionInfo, StoreError
from forge_core.events import TurnEnded
from forge_core.plugin import LogEntry, session_busy
from forge_postgres import _news
from forge_postgres._database import BRIEF_SECONDS, Database, as_json, fetch
from forge_postgres._flusher import Flusher, Shown
from forge_postgres._node import Node
from forge_postgres._queries import metadata_text

_APPEND = "SELECT forge_append(%s, %s, %s, %s, %s, %s, %s, %s, %s)"
_RELEASE = "SELECT forge_release(%s, %s, %s)"
_DELETE_CLAIM = "DELETE FROM forge_claims WHERE session = %s AND node = %s AND epoch = %s"
SETTLING_SECONDS = 0.5


class PostgresClaim:
    """What `PostgresStore.claim` gives."""

    def __init__(
        self, database: Database, node: Node, flusher: Flusher, session: str, deliver: Callable[[str], None]
    ) -> None:
        self.session, self.epoch, self._deliver = session, node.next_epoch(), deliver
        self._database, self._node, self._flusher = database, node, flusher
        self._identity = (session, node.id, self.epoch)
        self._shown = Shown(session, self.epoch)
        self._unsynced: datetime | None = None
        self._settled_at = float("inf")

    async def append(self, entries: Sequence[LogEntry], info: SessionInfo | None) -> None:
        self._check()
        await self._database.run(partial(self._append, entries, info))
        self._note_stored(entries, info)

    async def _hand_over(
        self,
        entries: Sequence[LogEntry],
        info: SessionInfo,
        then: Callable[[AsyncConnection], Awaitable[object]],
    ) -> None:
        async def work(connection: AsyncConnection, again: bool) -> None:
            async with connection.transaction():
                if await self._append(entries, info, connection, again):
                    await then(connection)
                await connection.execute(_DELETE_CLAIM, self._identity)

        self._check()
        await self._database.run(work)
        self._note_stored(entries, info)
        self._forget()

    async def delete(self) -> bool:
        self._check()
        values = [*self._identity, self._unsynced, uuid4()]
        [(existed,)] = await self._database.fetch("SELECT forge_delete(%s, %s, %s, %s, %s)", values)
        if existed is None:
            raise self._taken_over()
        self._shown.start(0, 0)
        self._flusher.announce(_news.of_log(self.session))
        return bool(existed)

    async def release(self) -> None:
        try:
            if self._is_held and self._shown.waiting:  # The turn was interrupted, and others will watch on.
                await self._flusher.flush(within=BRIEF_SECONDS)
        finally:
            was_held = self._forget()
        if was_held:
            with suppress(StoreError):  # The next heartbeat makes up for it.
                await self._database.fetch(_RELEASE, self._identity, within=BRIEF_SECONDS)

    async def _take(self) -> None:
        if self._node.claims.setdefault(self.session, self) is not self:
            raise session_busy(self.session)
        try:
            if not (
                rows := await self._database.fetch("SELECT * FROM forge_claim(%s, %s, %s)", self._identity)
            ):
                raise session_busy(self.session)
        except BaseException:
            self._forget()
            raise
        [(seq, place, self._unsynced)] = rows
        self._shown.start(seq, place)
        self._settled_at = time.monotonic() + SETTLING_SECONDS

    @property
    def _is_held(self) -> bool:
        return self._node.claims.get(self.session) is self

    @property
    def _takes_notes(self) -> bool:
        """A new holder is still loading the log, and has no turn yet to give a note to."""
        return time.monotonic() >= self._settled_at

    async def _append(
        self, entries: Sequence[LogEntry], info: SessionInfo | None, connection: AsyncConnection, again: bool
    ) -> bool:
        """False if an earlier try has stored them. It carries the live events that are not yet written."""
        summary = info and as_json(attrs.asdict(info, recurse=False) | {"metadata": metadata_text(info)})
        data = [as_json(list(entries)), summary, as_json(self._shown.waiting), _turn_end(entries, info)]
        [(outcome,)] = await fetch(connection, _APPEND, [*self._identity, self._unsynced, *data, again])
        if outcome == "fenced":
            raise self._taken_over()
        return bool(outcome == "stored")

    def _note_stored(self, entries: Sequence[LogEntry], info: SessionInfo | None) -> None:
        self._unsynced, self._settled_at = None, 0
        self._shown.start(entries[-1].seq, 0 if _turn_end(entries, info) else self._shown.place)
        self._flusher.announce(_news.of_log(self.session))

    def _forget(self) -> bool:
        return self._is_held and bool(self._node.claims.pop(self.session))

    def _check(self) -> None:
        if not self._is_held:
            raise StoreError(f"The claim on the session {self.session!r} has ended.")

    def _taken_over(self) -> StoreError:
        return StoreError(
            f"Another writer has taken over the session {self.session!r}, so this process stored no more. "
            "If it was only slow, raise lease_seconds in the database's URL."
        )


def _turn_end(entries: Sequence[LogEntry], info: SessionInfo | None) -> int | None:
    if info and info.status not in ("new", "running"):
        return entries[-1].seq
    return max((entry.seq for entry in entries if entry.type == TurnEnded.type), default=None)
