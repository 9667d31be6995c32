"""Queuing again the turns that nobody is seeing to. Every worker does this."""

import logging
from contextlib import suppress

from attrs import evolve

from forge_core import Runtime, SessionInfo, StoreError
from forge_core.events import TurnEnded, TurnQueued, TurnStarted
from forge_workers._queue import Job, Queue

logger = logging.getLogger("forge")

_MISSED_BEATS = 2


class Rescue:
    def __init__(self, runtime: Runtime, queue: Queue, beat_seconds: float) -> None:
        self._runtime, self._queue, self._beat_seconds = runtime, queue, beat_seconds
        self._jobless: set[SessionInfo] = set()
        self._not_ours: set[SessionInfo] = set()

    async def reap(self) -> None:
        """The jobs of workers that have been silent for a whole lease."""
        await self._queue.forget_silent_workers(self._queue.store.lease_seconds)
        for job in await self._queue.stalled(self._queue.store.lease_seconds):
            await self._take_from_its_worker(job)

    async def sweep(self) -> None:
        """The turns that no process holds, and that have no live job."""
        abandoned = {info.id: info for info in await self._queue.store.abandoned()}
        if abandoned:
            # A killed worker's claims end at once, so there is no need to wait out its lease.
            for job in await self._queue.stalled(_MISSED_BEATS * self._beat_seconds):
                if job.session in abandoned:
                    await self._take_from_its_worker(job)
            for job in await self._queue.listed():
                abandoned.pop(job.session, None)
        # Only at the second sight, since a job that is being put back is missing for a moment.
        seen_before, self._jobless = self._jobless, set(abandoned.values())
        self._not_ours &= self._jobless
        for info in (seen_before & self._jobless) - self._not_ours:
            with suppress(StoreError):  # One damaged log must not hold up the others.
                await self._replace_lost_job(info)

    async def _take_from_its_worker(self, job: Job) -> None:
        if await self._queue.put_back(evolve(job, deaths=job.deaths + 1)):
            logger.warning("The worker of the session %r is gone. Its turn is queued again.", job.session)

    async def _replace_lost_job(self, info: SessionInfo) -> None:
        match await self._runtime.events(info.id, TurnStarted, TurnQueued, TurnEnded, last=1):
            case [TurnQueued(queue=self._queue.queue, turn=turn)]:
                await self._queue.put_back(Job(info.id, turn, info.user))
            case _:
                self._not_ours.add(info)
