"""Following sessions as they are written. All the watchers that are ready share one query."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, Sequence
from typing import NamedTuple

from forge_core import StoreError
from forge_core.plugin import LogEntry
from forge_postgres import _news
from forge_postgres._database import Database, Row, as_json
from forge_postgres._errors import closed

POLL_SECONDS = 0.8
# One snapshot, so a stored event never comes without the live ones before it. A stored event has the place
# 0, and the session itself -1. LIMIT and OFFSET keep the planner to one index lookup for each cursor.
_READ = """
    SELECT at.number, found.* FROM jsonb_array_elements(%s) WITH ORDINALITY AS at(it, number),
    LATERAL (SELECT key, id, coalesce(
        (it->>3)::integer, (SELECT max(seq) FROM forge_live_ends WHERE session = id), 0
    ) AS live_from FROM forge_sessions WHERE id = it->>0 LIMIT 1) session,
    LATERAL (
        SELECT live_from AS seq, -1 AS place, NULL AS type, key AS version, NULL AS data
        UNION ALL
        SELECT seq, 0, type, version, data FROM forge_events
        WHERE session_key = key AND seq > (it->>1)::integer
        UNION ALL
        SELECT seq, place, type, version, data FROM forge_live WHERE forge_live.session = id
        AND (seq, place) > ((it->>1)::integer, (it->>2)::integer) AND seq >= live_from
        OFFSET 0
    ) found
"""


class Cursor(NamedTuple):
    session: str
    seq: int
    place: int = 0
    live_from: int | None = None
    """Live events before this stored one are of turns that had ended when the watcher came."""


class Page(NamedTuple):
    key: int
    """Another one means that the session was deleted, and its name used again."""
    entries: Sequence[LogEntry]
    next: Cursor


class Watchers:
    def __init__(self, database: Database) -> None:
        self._database, self._due = database, asyncio.Event()
        self._bells: dict[str, set[asyncio.Event]] = {}
        self._asked: dict[Cursor, asyncio.Future[Page | StoreError | None]] = {}
        self._is_closed = False

    async def watch(self, session: str, after: int) -> AsyncGenerator[Sequence[LogEntry]]:
        """Nothing is read for a watcher until it asks, so a slow one costs no memory."""
        cursor, key, news, bell = Cursor(session, after), None, _news.of_log(session), asyncio.Event()
        self._bells.setdefault(news, set()).add(bell)
        try:
            while True:
                bell.clear()
                reading = self._ask(cursor)
                while not (await asyncio.wait([reading], timeout=POLL_SECONDS))[0]:
                    yield ()
                if isinstance(page := reading.result(), StoreError):
                    raise StoreError(*page.args) from page
                if page is None or key not in (None, page.key):
                    return
                key, entries, cursor = page
                yield entries
                await bell.wait()
        finally:
            self._bells[news].discard(bell)
            if not self._bells[news]:
                del self._bells[news]

    def hear(self, news: list[str]) -> None:
        for item in news:
            for bell in self._bells.get(item, ()):
                bell.set()

    async def poll(self) -> None:
        """Wakes all at once, so that they share a query."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            self.hear(list(self._bells))

    async def run(self) -> None:
        asked = self._asked
        try:
            while True:
                await self._due.wait()
                self._due.clear()
                asked, self._asked = self._asked, {}
                for reading, page in zip(asked.values(), await self._read(list(asked)), strict=True):
                    reading.set_result(page)
        finally:
            self._is_closed = True
            self.hear(list(self._bells))
            for reading in (*asked.values(), *self._asked.values()):
                if not reading.done():
                    reading.set_result(closed())

    def _ask(self, cursor: Cursor) -> asyncio.Future[Page | StoreError | None]:
        if self._is_closed:
            raise closed()
        self._due.set()
        return self._asked.setdefault(cursor, asyncio.get_running_loop().create_future())

    async def _read(self, cursors: list[Cursor]) -> Sequence[Page | StoreError | None]:
        try:
            rows = await self._database.fetch(_READ, [as_json(cursors)])
        except StoreError as error:
            return [error] * len(cursors)
        found: dict[int, list[Row]] = defaultdict(list)
        for row in rows:
            found[row[0]].append(row[1:])
        return [_page(cursor, found[number]) for number, cursor in enumerate(cursors, 1)]


def _page(cursor: Cursor, rows: list[Row]) -> Page | None:
    if not rows:
        return None
    (live_from, _, _, key, _), *events = sorted(rows, key=lambda row: (row[1] >= 0, row[0], row[1]))
    seq, place = events[-1][:2] if events else (cursor.seq, cursor.place)
    entries = tuple(LogEntry(0 if place else seq, *rest) for seq, place, *rest in events)
    return Page(key, entries, Cursor(cursor.session, seq, place, live_from))
