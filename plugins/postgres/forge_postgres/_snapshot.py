"""Reads that all see one moment, for a backup."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from psycopg import AsyncConnection

from forge_core import SessionInfo
from forge_core.plugin import LogEntry, LogQuery, SessionQuery
from forge_postgres import _queries
from forge_postgres._database import Database, Row, cut_off, fetch

# It locks no row, so it may idle while the backup is written.
_BEGIN = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = 0"


class Snapshot(Database):
    """It has one connection, and fails with it: another would see a later moment."""

    def __init__(self, database: Database, connection: AsyncConnection) -> None:
        super().__init__(database.settings)
        self._connection = connection

    async def fetch(self, sql: str, values: Sequence[object] = (), *, within: float = 0) -> list[Row]:
        with self.explained(), cut_off(self._connection, within or self.settings.outage_seconds):
            return await fetch(self._connection, sql, values)

    async def read(self, session: str, query: LogQuery) -> Sequence[LogEntry]:
        return await _queries.read(self, session, query)

    async def sessions(self, query: SessionQuery) -> Sequence[SessionInfo]:
        return await _queries.sessions(self, query)

    async def list_values(self, prefix: str, *, after: str, limit: int) -> Sequence[tuple[str, str]]:
        return await _queries.list_values(self, prefix, after, limit)


@asynccontextmanager
async def snapshot_of(database: Database) -> AsyncIterator[Snapshot]:
    async with database.apart() as connection:
        await connection.execute(_BEGIN)
        yield Snapshot(database, connection)
