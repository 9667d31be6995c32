"""This process as the others know it: a heartbeat and a lock, on the connection that listens."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING

import psycopg
from psycopg import AsyncConnection

from forge_core import StoreError
from forge_postgres._database import BRIEF_SECONDS, Database, cut_off
from forge_postgres._errors import explain
from forge_postgres._news import CHANNEL

if TYPE_CHECKING:
    from forge_postgres._claim import PostgresClaim

logger = logging.getLogger("forge")
BEATS_PER_LEASE = 8
REJOIN_SECONDS = 0.2
SWEEP_SECONDS = 5
_SWEEP = "SELECT forge_sweep()"
_LEAVE = """
    WITH claims AS (DELETE FROM forge_claims WHERE node = %s)
    DELETE FROM forge_nodes WHERE id = %s RETURNING set_config('synchronous_commit', 'off', true)
"""


class Node:
    _connection: AsyncConnection

    def __init__(self, database: Database, hear: Callable[[list[str]], None]) -> None:
        self.id = secrets.randbits(63)
        self.claims: dict[str, PostgresClaim] = {}
        """By session, from before each is asked for. The heartbeat ends any other of this node's."""
        self._database, self._settings, self._hear = database, database.settings, hear
        self._epoch = self._lock = 0

    def next_epoch(self) -> int:
        self._epoch += 1
        return self._epoch

    async def join(self, connection: AsyncConnection) -> None:
        # A new lock each time, since the server may not know yet that the last connection is dead.
        self._connection, self._lock = connection, secrets.randbits(63)
        with cut_off(connection, self._settings.outage_seconds):
            await connection.execute(f"SELECT pg_advisory_lock({self._lock}); LISTEN {CHANNEL}")
        await self._beat()

    async def stay(self) -> None:
        while True:
            try:
                await self._listen(min(self._settings.lease_seconds / BEATS_PER_LEASE, 1))
                await self._beat()
            except psycopg.Error as error:
                if self._connection.closed:  # After any other failure, the lock is worth keeping.
                    logger.warning(f"{explain(error, self._settings.place)} Reconnecting.")
                    await self._rejoin()

    async def sweep(self) -> None:
        """Clear away what dead nodes and ended turns have left."""
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            with suppress(StoreError):
                await self._database.fetch(_SWEEP)

    async def leave(self) -> None:
        with suppress(psycopg.Error), cut_off(self._connection, BRIEF_SECONDS):
            await self._connection.execute(_LEAVE, [self.id, self.id])
            await self._connection.execute(_SWEEP)  # A command may not live until its first sweep.
        await self._connection.close()

    async def _listen(self, seconds: float) -> None:
        async for notice in self._connection.notifies(timeout=seconds):
            self._hear(notice.payload.split())

    async def _beat(self) -> None:
        lease = timedelta(seconds=self._settings.lease_seconds)
        held = [claim.epoch for claim in self.claims.values()]
        with cut_off(self._connection, self._settings.lease_seconds):
            await self._connection.execute(
                "SELECT forge_beat(%s, %s, %s, %s, %s::bigint[])",
                [self.id, self._lock, lease, self._epoch, held],
            )

    async def _rejoin(self) -> None:
        while True:
            await self._connection.close()
            with suppress(psycopg.Error):
                await self.join(await self._database.connect())
                await self._database.pool.drain()  # Its connections were most likely lost too.
                return
            await asyncio.sleep(REJOIN_SECONDS)
