"""The turns that one worker runs: from a job to the turn's end, or back to the queue."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from attrs import evolve

from forge_core import Runtime, SessionBusy, SessionNotFound, StoreError, Turn
from forge_core.events import ToolFinished
from forge_core.plugin import describe_error
from forge_workers._outages import Outages
from forge_workers._queue import Job, Queue
from forge_workers._settings import employers_of

logger = logging.getLogger("forge")

_BUSY_DELAYS = (0.01, 0.03, 0.1, 0.3)
_LONGEST_DELAY = 60
_PROBATION_SECONDS = 60


class Turns:
    def __init__(self, runtime: Runtime, queue: Queue, outages: Outages, changed: asyncio.Event) -> None:
        """`changed` is set when there may be room for another."""
        self._runtime, self._queue, self._outages, self._changed = runtime, queue, outages, changed
        self._employers = employers_of(runtime)
        self.running: dict[int, asyncio.Task[None]] = {}
        """By job."""
        self.on_probation: Job | None = None
        """One suspect at a time, so that only the turn that kills workers is blamed to the end."""
        self._beginning: set[asyncio.Task[Turn | None]] = set()
        self._stopping = False

    def start(self, job: Job) -> None:
        if job.is_suspect:
            self.on_probation = job
        self.running[job.id] = asyncio.create_task(self._see_to(job))

    async def hand_over(self, within: float) -> None:
        """Stop each between its steps, and queue it for another worker."""
        self._stopping, lease = True, self._queue.store.lease_seconds
        await settle(self._beginning, lease)
        await self._runtime.interrupt(within=within)
        await settle(self.running.values(), lease)  # If the database is down, the others rescue them.

    async def _see_to(self, job: Job) -> None:
        try:
            with self._outages.outlived():
                await self._run(job)
        finally:
            del self.running[job.id]
            self._acquit(job)

    async def _run(self, job: Job) -> None:
        beginning = asyncio.create_task(self._begin(job))
        self._beginning.add(beginning)
        beginning.add_done_callback(self._beginning.discard)
        try:
            turn = await beginning
        except Exception as error:
            return await self._try_later(job, error)
        try:
            if turn and job.is_suspect:
                await _some_progress(turn)
                self._acquit(job)
            if turn:
                await turn
        except Exception as error:
            if isinstance(error, StoreError) or not self._stopping:
                return await self._try_later(job, error)
            await self._queue.put_back(evolve(job, failures=0))
        else:
            await (self._queue.put_back if self._stopping and not turn else self._queue.finish)(job)

    async def _begin(self, job: Job) -> Turn | None:
        """None if there is nothing to do. Should a process keep the session and die, the sweep sees it."""
        with suppress(SessionNotFound):
            for delay in _BUSY_DELAYS:
                with suppress(SessionBusy):
                    session = await self._runtime.session(job.session)
                    if not all([await employer.admit(session) for employer in self._employers]):
                        return None
                    return None if self._stopping else await session.take_up(job.turn)
                await asyncio.sleep(delay)
        return None

    async def _try_later(self, job: Job, error: Exception) -> None:
        """Ever more slowly: a log may be damaged, or be of a version that only another worker reads."""
        delay = min(2 ** min(job.failures, 10) - 1, _LONGEST_DELAY)
        was_ours = await self._queue.put_back(evolve(job, failures=job.failures + 1), delay)
        cause = self._runtime.resources.secrets.clean(describe_error(error))
        outlook = f"is queued again, to go on in {delay} s" if was_ours else "is left to another worker"
        logger.error("The turn of the session %r %s. %s", job.session, outlook, cause, extra=job.log_fields)
        logger.debug("The turn stopped", exc_info=error, extra=job.log_fields)

    def _acquit(self, job: Job) -> None:
        if self.on_probation is job:
            self.on_probation = None
        self._changed.set()


async def settle(tasks: Iterable[asyncio.Task[Any]], seconds: float) -> None:
    """Give them so long to end, and then cancel them."""
    if pending := set(tasks):
        _, pending = await asyncio.wait(pending, timeout=seconds)
    for task in pending:
        task.cancel()
    if pending:
        await asyncio.wait(pending)


async def _some_progress(turn: Turn) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(_PROBATION_SECONDS):
            async for event in turn:
                if isinstance(event, ToolFinished) and event.result.outcome != "unknown":
                    return
