"""Queuing again the turns that nobody is seeing to. Every worker does this."""

import logging

from attrs import evolve

from forge_core import Runtime, SessionInfo, StoreError
from forge_core.events import TurnEnded, TurnQueued, TurnStarted
from forge_workers._queue import Job, Queue

logger = logging.getLogger("forge")

_Sighting = tuple[str, float, Job | None]


class Rescue:
    def __init__(self, runtime: Runtime, queue: Queue) -> None:
        self._runtime, self._queue = runtime, queue
        self._seen: set[_Sighting] = set()
        self._not_ours: set[_Sighting] = set()

    async def reap(self) -> None:
        """The jobs of workers that have gone silent."""
        for job in await self._queue.stalled(self._queue.store.lease_seconds):
            await self._take_from_its_worker(job)

    async def sweep(self) -> None:
        """The turns that no process holds and no job waits for. A claim can end before heartbeats are missed.

        Each must be seen twice, since a worker needs a moment between taking a job and claiming its session.
        """
        abandoned = await self._queue.store.abandoned()
        jobs = await self._queue.listed() if abandoned else []
        waiting = {job.session for job in jobs if not job.taken}
        taken = {job.session: job for job in jobs if job.taken}
        seen = {
            (info.id, info.updated, taken.get(info.id)): info for info in abandoned if info.id not in waiting
        }
        again, self._seen = self._seen & seen.keys(), set(seen)
        self._not_ours &= self._seen
        for sighting in again - self._not_ours:
            if job := sighting[2]:
                await self._take_from_its_worker(job)
            elif job := await self._lost_job(seen[sighting]):
                await self._queue.put_back(job)
            else:
                self._not_ours.add(sighting)

    async def _take_from_its_worker(self, job: Job) -> None:
        if await self._queue.put_back(evolve(job, deaths=job.deaths + 1)):
            logger.warning("The worker of the session %r is gone. Its turn is queued again.", job.session)

    async def _lost_job(self, info: SessionInfo) -> Job | None:
        try:
            last = await self._runtime.events(info.id, TurnStarted, TurnQueued, TurnEnded, last=1)
        except StoreError:
            await self._runtime.session_info(info.id)  # Raises unless the fault is this log's alone.
            return None
        match last:
            case [TurnQueued(queue=self._queue.queue, turn=turn)]:
                return Job(info.id, turn, info.user)
        return None
