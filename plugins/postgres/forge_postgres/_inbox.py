"""Notes for whoever holds a session."""

import asyncio
from contextlib import suppress
from uuid import uuid4

from forge_core import StoreError
from forge_postgres import _news
from forge_postgres._database import Database
from forge_postgres._node import Node

POLL_SECONDS = 1.0
RETRY_SECONDS = 0.05
_POST = """
    WITH receipt AS (INSERT INTO forge_receipts VALUES (%s, true) ON CONFLICT DO NOTHING RETURNING token)
    INSERT INTO forge_inbox (session_key, note)
    SELECT key, %s FROM forge_sessions, receipt WHERE id = %s FOR KEY SHARE OF forge_sessions
"""
_NOTES = """
    SELECT inbox.key, claim.session, claim.epoch, inbox.note FROM forge_inbox inbox
    JOIN forge_sessions session ON session.key = inbox.session_key
    JOIN forge_claims claim ON claim.session = session.id AND claim.node = %s ORDER BY inbox.key
"""


class Inbox:
    def __init__(self, database: Database, node: Node) -> None:
        self._database, self._node, self._due = database, node, asyncio.Event()

    async def post(self, session: str, note: str) -> None:
        await self._database.fetch(_POST, [uuid4(), note, session])

    def hear(self, news: list[str]) -> None:
        posted = {item for item in news if item.startswith(_news.INBOX)}
        if posted and not posted.isdisjoint(map(_news.of_inbox, self._node.claims)):
            self._due.set()

    async def run(self) -> None:
        """One query serves all of this process's claims."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._due.wait()
            self._due.clear()
            with suppress(StoreError):  # The turns' own appends report it, and notes wait.
                if self._node.claims and not await self._deliver():
                    await asyncio.sleep(RETRY_SECONDS)
                    self._due.set()

    async def _deliver(self) -> bool:
        """False if some had to wait."""
        notes, delivered = await self._database.fetch(_NOTES, [self._node.id]), []
        ready = {
            (name, claim.epoch): claim for name, claim in self._node.claims.items() if claim._takes_notes
        }
        for key, session, epoch, note in notes:
            if claim := ready.get((session, epoch)):
                claim._deliver(note)
                delivered.append(key)
        if delivered:
            await self._database.fetch("DELETE FROM forge_inbox WHERE key = ANY(%s)", [delivered])
        return len(delivered) == len(notes)
