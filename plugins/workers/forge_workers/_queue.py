"""procrastinate's queue, in a fair order. A job only says "see to this turn", so copies are harmless."""

import hashlib
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import Any, NamedTuple, cast

from attrs import asdict, field, fields_dict, frozen
from procrastinate import PsycopgConnector, jobs
from procrastinate.exceptions import ConnectorException
from procrastinate.manager import JobManager, get_channel_for_queues
from psycopg import AsyncConnection, sql
from psycopg.rows import DictRow, dict_row
from psycopg.types.json import Jsonb

from forge_core import ConfigError, Runtime, SessionInfo
from forge_core.plugin import Claim, LogEntry
from forge_postgres import PostgresStore
from forge_workers import _schema, _statements
from forge_workers._settings import employers_of, settings_of

_TASK = "forge.turn"
_DEATHS_OF_A_SUSPECT = 2
_BEFORE_NEW_TURNS = 1
_NEEDS_POSTGRES = (
    "Workers share their turns through Postgres. "
    "Set FORGE_DATABASE_URL, or a Runtime's `store`, to a postgresql:// URL."
)


@frozen
class Job:
    session: str
    turn: str
    user: str
    deaths: int = 0
    """Of workers that had it."""
    failures: int = 0
    """Of attempts that a living worker gave up."""
    id: int = field(default=0, kw_only=True)

    @property
    def is_suspect(self) -> bool:
        return self.deaths >= _DEATHS_OF_A_SUSPECT

    @property
    def arguments(self) -> dict[str, Any]:
        return asdict(self, filter=lambda key, _: not key.kw_only)

    @property
    def log_fields(self) -> dict[str, str]:
        return {"session": self.session, "turn": self.turn}


class Jobless(NamedTuple):
    """A running session that has no job, and that no process claims."""

    id: str
    user_id: str
    updated: float


class Queue:
    """Every method raises `StoreError`. None holds a lock, which a frozen worker would keep."""

    def __init__(self, store: PostgresStore, connector: PsycopgConnector, name: str) -> None:
        self.store, self.queue = store, name
        self._manager = JobManager(connector)
        self._usual = hashlib.sha256(name.encode()).hexdigest()[:16]  # A channel's name has 63 bytes.
        self._suspects = f"{self._usual}-suspects"

    async def hand_over(
        self, turn: str, claim: Claim, entries: Sequence[LogEntry], info: SessionInfo
    ) -> None:
        async def defer(connection: AsyncConnection) -> None:
            [fair] = await _fetch(
                connection, _statements.ROUND, queue=self._usual, user=info.user, session=info.id
            )
            row = jobs.Job(
                queue=self._usual,
                task_name=_TASK,
                task_kwargs=Job(info.id, turn, info.user).arguments,
                priority=fair["priority"],
                lock=None,
                queueing_lock=None,
            )
            try:
                await self._manager.defer_job_async(row, connection)
            except ConnectorException as error:  # By psycopg's error, the store knows whether to try again.
                raise error.__cause__ or error from None

        await self.store.hand_over(claim, entries, info, defer)

    async def take(self, worker: int, *, suspects: bool) -> Job | None:
        row = await self._manager.fetch_job([self._usual, *[self._suspects] * suspects], worker)
        return _job(row.id or 0, row.task_kwargs) if row else None

    async def take_for_an_idle_user(self, worker: int) -> Job | None:
        rows = await self._run(_statements.TAKE_FOR_AN_IDLE_USER, queue=self._usual, worker=worker)
        return _job(**rows[0]) if rows else None

    async def held_by(self, worker: int) -> list[Job]:
        return [_job(**row) for row in await self._run(_statements.HELD, worker=worker)]

    async def finish(self, job: Job) -> None:
        await self._run(_statements.FINISH, id=job.id)

    async def put_back(self, job: Job, delay: float = 0) -> bool:
        """False if another worker has."""
        later = timedelta(seconds=delay) if delay else None
        return bool(await self._run(_statements.PUT_BACK, id=job.id, delay=later, **self._place(job)))

    async def replace(self, job: Job) -> None:
        """Add it, unless its session has one."""
        await self._run(_statements.REPLACE, task=_TASK, session=job.session, **self._place(job))

    async def volunteer(self, seconds: float) -> bool:
        """True for only one of this queue's workers in so many seconds."""
        every = timedelta(seconds=seconds)
        return bool(await self._run(_statements.VOLUNTEER, queue=self._usual, every=every))

    async def stalled(self, seconds: float, *, but_for: int) -> list[Job]:
        """The jobs of workers that have been silent for so long, and have lost their claims."""
        queues, silence = [self._usual, self._suspects], timedelta(seconds=seconds)
        rows = await self._run(_statements.STALLED, queues=queues, silence=silence, worker=but_for)
        return [_job(**row) for row in rows]

    async def jobless(self) -> list[Jobless]:
        return [Jobless(**row) for row in await self._run(_statements.JOBLESS)]

    async def forget_silent_workers(self, seconds: float) -> None:
        await self._manager.prune_stalled_workers(seconds)

    async def join(self) -> int:
        return await self._manager.register_worker()

    async def beat(self, worker: int) -> None:
        await self._run(_statements.BEAT, worker=worker)

    async def leave(self, worker: int) -> None:
        await self._manager.unregister_worker(worker)

    async def listen(self, wake: Callable[[], None]) -> None:
        """Call `wake` whenever there may be a new job, until the connection fails."""
        async with self.store.connection(pooled=False) as connection:
            for channel in get_channel_for_queues([self._usual, self._suspects]):
                await connection.execute(sql.SQL("LISTEN {}").format(sql.Identifier(channel)))
            wake()
            async for _ in connection.notifies():
                wake()

    async def _run(self, statement: str, **values: object) -> list[DictRow]:
        async with self.store.connection() as connection:
            return await _fetch(connection, statement, **values)

    def _place(self, job: Job) -> dict[str, Any]:
        queue = self._suspects if job.is_suspect else self._usual
        return {"queue": queue, "priority": _BEFORE_NEW_TURNS, "args": Jsonb(job.arguments)}


@asynccontextmanager
async def open_queue(runtime: Runtime) -> AsyncIterator[Queue]:
    store = await runtime.store()
    if not isinstance(store, PostgresStore):
        raise ConfigError(_NEEDS_POSTGRES)
    await _schema.install(store)
    connector = PsycopgConnector()
    await connector.open_async(cast(Any, store))  # It asks a pool for nothing but `connection()`.
    names = [*(employer.name for employer in employers_of(runtime)), f"group {settings_of(runtime).group}"]
    yield Queue(store, connector, ", ".join(names))


async def _fetch(connection: AsyncConnection, statement: str, **values: object) -> list[DictRow]:
    cursor = await connection.cursor(row_factory=dict_row).execute(statement, values)
    return await cursor.fetchall() if cursor.description else []


def _job(id: int, args: dict[str, Any]) -> Job:
    """A newer release may have added arguments."""
    return Job(**{name: value for name, value in args.items() if name in fields_dict(Job)}, id=id)
