"""One SQLite connection, on a thread of its own."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar, cast

from filelock import FileLock

from forge_core import StoreError
from forge_sql._worker import Job, Worker

T = TypeVar("T")
REVISION = "0001"
VERSION_TABLE = "forge_version"
BUSY_SECONDS = 30
# SQLite splits no row that fits a page, so events of a kilobyte or two would leave larger pages part empty.
PAGE_BYTES = 1024

# With FULL a commit returns only once it is on the disk; on macOS that takes `fullfsync` too.
_PRAGMAS = ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON")
_ADVICE = {
    sqlite3.SQLITE_BUSY: "Another program is holding it. Close that, and try again.",
    sqlite3.SQLITE_CORRUPT: "Restore it from a backup.",
    sqlite3.SQLITE_FULL: "Free some disk space, and resume the session.",
    sqlite3.SQLITE_NOTADB: "Choose another path, or move that file away.",
}


class Database:
    _connection: sqlite3.Connection

    def __init__(self, path: Path) -> None:
        self.path = path
        self.locks = path.with_name(f"{path.name}-locks")
        self._worker = Worker(self._run)

    async def open(self) -> None:
        await self._worker.submit(Job(self._connect))

    async def close(self) -> None:
        await self._worker.submit(Job(self._disconnect), last=True)

    async def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        return cast(T, await self._worker.submit(Job(lambda: query(self._connection))))

    async def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """Make a change durable. Changes that wait together share a transaction, and so a disk sync.

        A change may refuse with `StoreError`, before it has written anything.
        """
        return cast(T, await self._worker.submit(Job(change, writes=True)))

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            advice = _ADVICE.get(code, "Check the path, its permissions and the free disk space.")
            raise StoreError(f"The database {self.path} cannot be used: {error}. {advice}") from error

    def _run(self, batch: list[Job]) -> None:
        if writes := [job for job in batch if job.writes]:
            self._commit(writes)
        for job in batch:
            if not job.writes:
                try:
                    with self.explained():
                        job.result = job.work()
                except Exception as error:
                    job.error = error

    def _commit(self, writes: list[Job]) -> None:
        try:
            with self.explained(), self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                for job in writes:
                    try:
                        job.result = job.work(self._connection)
                    except StoreError as refusal:
                        job.error = refusal
        except Exception as error:
            for job in writes:
                job.error = error

    def _connect(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.locks / "set-up", timeout=BUSY_SECONDS):
            # Conversations are private. An existing file is left alone: closing it would drop SQLite's locks.
            if not self.path.exists():
                self.path.touch(mode=0o600)
            self._connection = sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)
            if (revision := self._revision()) > REVISION:
                raise StoreError(f"The database {self.path} is from a newer release. Upgrade to open it.")
            if not revision:
                self._create()
            elif revision < REVISION:
                from forge_sql._upgrade import upgrade

                upgrade(self.path, VERSION_TABLE)
            for pragma in ("journal_mode=WAL", *_PRAGMAS):
                self._connection.execute(f"PRAGMA {pragma}")

    def _create(self) -> None:
        schema = Path(__file__).with_name("_schema.sql").read_text()
        with self._connection:
            self._connection.executescript(f"PRAGMA page_size={PAGE_BYTES}; BEGIN IMMEDIATE; {schema}")

    def _disconnect(self) -> None:
        if hasattr(self, "_connection"):
            self._connection.close()

    def _revision(self) -> str:
        if not self._connection.execute(
            "SELECT 1 FROM sqlite_master WHERE name = ?", [VERSION_TABLE]
        ).fetchall():
            return ""
        return str(max(self._connection.execute(f"SELECT version_num FROM {VERSION_TABLE}"), default=[""])[0])
