"""procrastinate's queue, in a fair order. A job only says "see to this turn", so copies are harmless."""

import hashlib
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any

import psycopg
from attrs import asdict, field, fields_dict, frozen
from procrastinate import PsycopgConnector, jobs
from procrastinate.exceptions import ConnectorException
from procrastinate.manager import JobManager, get_channel_for_queues
from psycopg import sql

from forge_core import ConfigError, Runtime, SessionInfo
from forge_core.plugin import Claim, LogEntry
from forge_postgres import PostgresClaim, PostgresStore
from forge_workers import _schema
from forge_workers._settings import employers_of, settings_of

_DEATHS_OF_A_SUSPECT = 2
_BEFORE_NEW_TURNS = 1
_NEEDS_POSTGRES = (
    "Workers share their turns through Postgres. "
    "Set FORGE_DATABASE_URL, or a Runtime's `store`, to a postgresql:// URL."
)

# Round robin: a priority is a round, counted down from 0. A turn joins the round that is being served,
# one later for each that its user has running, and always after that user's others.
_ROUND = """
SELECT least(
    coalesce((
        SELECT max(priority) FROM procrastinate_jobs
        WHERE status = 'todo' AND queue_name = %(queue)s AND priority <= 0
    ), 0) - count(*) FILTER (WHERE status = 'doing'),
    min(priority) FILTER (WHERE status = 'todo') - 1
) AS priority
FROM procrastinate_jobs WHERE args->>'user' = %(user)s AND args->>'session' <> %(session)s
"""
_TAKE_FOR_AN_IDLE_USER = """
UPDATE procrastinate_jobs SET status = 'doing', worker_id = %(worker)s WHERE id = (
    SELECT id FROM procrastinate_jobs
    WHERE status = 'todo' AND queue_name = %(queue)s AND (scheduled_at IS NULL OR scheduled_at <= now())
        AND args->>'user' NOT IN (SELECT args->>'user' FROM procrastinate_jobs WHERE status = 'doing')
    ORDER BY priority DESC, id LIMIT 1 FOR UPDATE SKIP LOCKED
) RETURNING *
"""
# procrastinate's own heartbeat does nothing for a worker that was pruned while it was frozen.
_BEAT = """
INSERT INTO procrastinate_workers (id) OVERRIDING SYSTEM VALUE VALUES (%(worker)s)
ON CONFLICT (id) DO UPDATE SET last_heartbeat = now()
"""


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


class Queue:
    """Every method raises `StoreError`. None holds a lock, which a frozen worker would keep."""

    def __init__(self, store: PostgresStore, connector: PsycopgConnector, name: str) -> None:
        self.store, self.queue = store, name
        self._connector, self._manager = connector, JobManager(connector)
        self._usual = hashlib.sha256(name.encode()).hexdigest()[:16]  # A channel's name has 63 bytes.
        self._suspects = f"{self._usual}-suspects"

    async def hand_over(
        self, turn: str, claim: Claim, entries: Sequence[LogEntry], info: SessionInfo
    ) -> None:
        async def defer(connection: psycopg.AsyncConnection[Any]) -> None:
            with self._explained():
                fair = await self._connector.execute_query_one_async_with_connection(
                    connection, _ROUND, queue=self._usual, user=info.user, session=info.id
                )
                row = self._row(Job(info.id, turn, info.user), fair["priority"])
                await self._manager.defer_job_async(row, connection)

        assert isinstance(claim, PostgresClaim)
        await claim.hand_over(entries, info, defer)

    async def take(self, worker: int, *, suspects: bool) -> Job | None:
        with self._explained():
            row = await self._manager.fetch_job([self._usual, *[self._suspects] * suspects], worker)
        return _job(row) if row else None

    async def take_for_an_idle_user(self, worker: int) -> Job | None:
        with self._explained():
            rows = await self._connector.execute_query_all_async(
                _TAKE_FOR_AN_IDLE_USER, queue=self._usual, worker=worker
            )
        return _job(jobs.Job.from_row(rows[0])) if rows else None

    async def finish(self, job: Job) -> bool:
        """Delete it. False if another worker has."""
        with self._explained():
            try:
                await self._manager.finish_job_by_id_async(job.id, jobs.Status.SUCCEEDED, delete_job=True)
            except ConnectorException as error:
                if isinstance(error.__cause__, psycopg.errors.RaiseException):
                    return False
                raise
        return True

    async def put_back(self, job: Job, delay: float = 0) -> bool:
        """As a new job: that wakes the others, and its last worker cannot finish it. False if another has."""
        if job.id and not await self.finish(job):
            return False
        row = self._row(job, _BEFORE_NEW_TURNS)
        with self._explained():
            due = datetime.now(UTC) + timedelta(seconds=delay) if delay else None
            await self._manager.defer_job_async(row.evolve(scheduled_at=due))
        return True

    async def listed(self, *, worker: int | None = None) -> list[Job]:
        with self._explained():
            return [
                _job(row)
                for queue in (self._usual, self._suspects)
                for row in await self._manager.list_jobs_async(queue=queue, worker_id=worker)
            ]

    async def stalled(self, seconds: float) -> list[Job]:
        """The jobs of workers that have been silent for so long."""
        with self._explained():
            rows = await self._manager.get_stalled_jobs(seconds_since_heartbeat=seconds)
        return [_job(row) for row in rows if row.queue in (self._usual, self._suspects)]

    async def forget_silent_workers(self, seconds: float) -> None:
        with self._explained():
            await self._manager.prune_stalled_workers(seconds)

    async def join(self) -> int:
        with self._explained():
            return await self._manager.register_worker()

    async def beat(self, worker: int) -> None:
        with self._explained():
            await self._connector.execute_query_async(_BEAT, worker=worker)

    async def leave(self, worker: int) -> None:
        with self._explained():
            await self._manager.unregister_worker(worker)

    async def listen(self, wake: Callable[[], None]) -> None:
        """Call `wake` whenever there may be a new job, until the connection fails."""
        with self._explained():
            async with await psycopg.AsyncConnection.connect(self.store.conninfo, autocommit=True) as link:
                for channel in get_channel_for_queues([self._usual, self._suspects]):
                    await link.execute(sql.SQL("LISTEN {}").format(sql.Identifier(channel)))
                wake()
                async for _ in link.notifies():
                    wake()

    def _row(self, job: Job, priority: int) -> jobs.Job:
        return jobs.Job(
            queue=self._suspects if job.is_suspect else self._usual,
            task_name="forge.turn",
            task_kwargs=asdict(job, filter=lambda key, _: not key.kw_only),
            priority=priority,
            lock=None,
            queueing_lock=None,
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        with self.store.explained():
            try:
                yield
            except ConnectorException as error:
                raise error.__cause__ or error from None


@asynccontextmanager
async def open_queue(runtime: Runtime) -> AsyncIterator[Queue]:
    store = await runtime.store()
    if not isinstance(store, PostgresStore):
        raise ConfigError(_NEEDS_POSTGRES)
    await _schema.install(store)
    connector = PsycopgConnector()
    await connector.open_async(store.pool)
    names = [*(employer.name for employer in employers_of(runtime)), f"group {settings_of(runtime).group}"]
    yield Queue(store, connector, ", ".join(names))


def _job(row: jobs.Job) -> Job:
    known = fields_dict(Job)  # A newer release may have queued it, with more.
    arguments: dict[str, Any] = {name: value for name, value in row.task_kwargs.items() if name in known}
    return Job(**arguments, id=row.id or 0)
