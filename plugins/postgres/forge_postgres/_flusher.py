"""Writing all of this process's live events, and its news, in one statement."""

import asyncio
from contextlib import suppress

from forge_core import StoreError
from forge_core.plugin import LogEntry
from forge_postgres import _news
from forge_postgres._database import Database, as_json
from forge_postgres._errors import is_storable, unstorable

PAUSE_SECONDS = 0.025


class Shown:
    """A claim's live events. Each waits here until a flush or an append is known to have written it."""

    def __init__(self, session: str, epoch: int) -> None:
        self.session, self.epoch = session, epoch
        self.start(0, 0)

    def start(self, seq: int, place: int) -> None:
        """The next follows the stored event `seq`, and the turn has had `place` so far."""
        self.seq, self.place = seq, place
        self.waiting: list[tuple[int, int, str, int, str]] = []

    def add(self, entry: LogEntry) -> None:
        if not is_storable(entry.type + entry.data):  # It would spoil every session's flush.
            raise unstorable()
        self.place += 1
        self.waiting.append((self.seq, self.place, entry.type, entry.version, entry.data))


class Flusher:
    """News goes out here too, since NOTIFY's global lock would put synced commits in single file."""

    def __init__(self, database: Database, node: int) -> None:
        self._database, self._node = database, node
        self._due, self._flushing = asyncio.Event(), asyncio.Lock()
        self._shown: set[Shown] = set()
        self._news: set[str] = set()

    def show(self, shown: Shown, entry: LogEntry) -> None:
        shown.add(entry)
        self._shown.add(shown)
        self._due.set()

    def announce(self, news: str) -> None:
        self._news.add(news)
        self._due.set()

    async def run(self) -> None:
        while True:
            await self._due.wait()
            self._due.clear()
            await self.flush()
            await asyncio.sleep(PAUSE_SECONDS)

    async def flush(self, within: float | None = None) -> None:
        """What cannot be written stays for the next time. The turns' own appends report the failure."""
        with suppress(StoreError, TimeoutError):
            async with asyncio.timeout(within):
                await self._flushing.acquire()
            try:
                await self._write(within or 0)
            finally:
                self._flushing.release()

    async def _write(self, within: float) -> None:
        batch = [(shown, shown.waiting, len(shown.waiting)) for shown in self._shown if shown.waiting]
        news = self._news | {_news.of_log(shown.session) for shown, _, _ in batch}
        self._shown, self._news = set(), set()
        if not news:
            return
        live = as_json([(shown.session, shown.epoch, rows) for shown, rows, _ in batch])
        try:
            values = [self._node, live, as_json(_news.payloads(news))]
            skipped = set(await self._database.fetch("SELECT forge_show(%s, %s, %s)", values, within=within))
            for shown, rows, count in batch:
                if (shown.epoch,) not in skipped:
                    del rows[:count]  # If an append has come between, this list is no longer in use.
        except asyncio.CancelledError:
            self._news |= news
            raise
        finally:
            self._shown.update(shown for shown, _, _ in batch if shown.waiting)
            if self._shown:
                self._due.set()
