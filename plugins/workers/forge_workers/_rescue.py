"""Queuing again the turns that nobody is seeing to. It reads the whole queue, so workers share the chore."""

import logging
from contextlib import suppress

from attrs import evolve

from forge_core import Runtime, StoreError
from forge_core.events import TurnEnded, TurnQueued, TurnStarted
from forge_workers._queue import Job, Jobless, Queue

logger = logging.getLogger("forge")

_MISSED_BEATS = 2
_FORGOTTEN_AFTER_SECONDS = 600


class Rescue:
    def __init__(self, runtime: Runtime, queue: Queue, worker: int, beat_seconds: float) -> None:
        self._runtime, self._queue, self._worker, self._beat_seconds = runtime, queue, worker, beat_seconds
        self._not_ours: set[Jobless] = set()

    async def sweep(self) -> None:
        if await self._queue.volunteer(self._beat_seconds):
            await self._take_from_the_dead()
            await self._replace_lost_jobs()

    async def _take_from_the_dead(self) -> None:
        for job in await self._queue.stalled(_MISSED_BEATS * self._beat_seconds, but_for=self._worker):
            if await self._queue.put_back(evolve(job, deaths=job.deaths + 1)):
                news = "The worker of the session %r is gone. Its turn is queued again."
                logger.warning(news, job.session, extra=job.log_fields)
        await self._queue.forget_silent_workers(_FORGOTTEN_AFTER_SECONDS)

    async def _replace_lost_jobs(self) -> None:
        """`forge db copy` copies none, and a worker drops one whose session another process claims."""
        sessions = await self._queue.jobless()
        self._not_ours.intersection_update(sessions)
        for session in sessions:
            if session not in self._not_ours:
                with suppress(StoreError):  # One damaged log must not hold up the others.
                    await self._replace_lost_job(session)

    async def _replace_lost_job(self, session: Jobless) -> None:
        match await self._runtime.events(session.id, TurnStarted, TurnQueued, TurnEnded, last=1):
            case [TurnQueued(queue=self._queue.queue, turn=turn)]:
                await self._queue.replace(Job(session.id, turn, session.user_id))
            case _:
                self._not_ours.add(session)
