"""A worker's life.

procrastinate's own `Worker` stops at the first failure of the database, and goes silent while it drains.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from attrs import asdict

from forge_core import ConfigError, Runtime, StoreError
from forge_core.plugin import parse_as
from forge_workers._outages import Outages
from forge_workers._queue import Job, Queue, open_queue
from forge_workers._rescue import Rescue
from forge_workers._settings import Settings, employers_of, settings_of
from forge_workers._turns import Turns, settle

logger = logging.getLogger("forge")

_TICKS_IN_A_LEASE = 8


@asynccontextmanager
async def work(runtime: Runtime, **settings: Any) -> AsyncIterator[str]:
    """Run queued turns during the block, which is given the queue's name. Leaving it hands them over.

    `settings` replace those of `[workers]`, but for `group`.
    """
    if "group" in settings:
        raise ConfigError("group: set it under [workers] in the resources, as for those who send the turns.")
    try:
        chosen = parse_as(Settings, asdict(settings_of(runtime)) | settings)
    except ValueError as error:
        raise ConfigError(str(error)) from error
    queue = await runtime.get(open_queue)
    for employer in employers_of(runtime):
        await employer.prepare()
    async with _Worker(runtime, queue, chosen, await queue.join()).working():
        yield queue.queue


class _Worker:
    def __init__(self, runtime: Runtime, queue: Queue, settings: Settings, id: int) -> None:
        self._queue, self._settings, self._id = queue, settings, id
        lease = queue.store.lease_seconds
        self._tick = min(lease / _TICKS_IN_A_LEASE, 1)  # A long lease must not slow the rescue from a kill.
        self._outages, self._wake = Outages(_TICKS_IN_A_LEASE * self._tick), asyncio.Event()
        self._turns = Turns(runtime, queue, self._outages, self._wake)
        self._rescue = Rescue(runtime, queue, id, self._tick)
        self._next_round = 0.0
        self._stopping = False

    @asynccontextmanager
    async def working(self) -> AsyncIterator[None]:
        repeated = (self._listen, self._beat, self._rescue.sweep)
        chores = [asyncio.create_task(self._repeat(chore)) for chore in repeated]
        taking = asyncio.create_task(self._keep_taking())
        try:
            yield
        finally:
            try:
                self._stopping = True
                self._wake.set()
                await settle([taking], self._tick)
                await self._turns.hand_over(self._settings.drain_seconds)
            finally:
                await settle([taking, *chores], 0)
            with suppress(StoreError, TimeoutError):  # It is pruned in time.
                async with asyncio.timeout(self._tick):
                    await self._queue.leave(self._id)

    async def _keep_taking(self) -> None:
        while not self._stopping:
            self._wake.clear()  # First, so that no job that comes meanwhile is missed.
            await self._attempt(self._take_what_fits)
            with suppress(TimeoutError):
                async with asyncio.timeout(self._tick):
                    await self._wake.wait()

    async def _take_what_fits(self) -> None:
        if is_new_round := time.monotonic() >= self._next_round:
            self._next_round = time.monotonic() + self._tick
            await self._return_strays()
        while not self._stopping and (job := await self._take(is_new_round)):
            self._turns.start(job)

    async def _take(self, is_new_round: bool) -> Job | None:
        turns, settings = self._turns, self._settings
        if len(turns.running) < settings.concurrency:
            # A busy worker is slow to take a suspect, so that an idle one gets it, if there is one.
            suspects = not turns.on_probation and (is_new_round or not turns.running)
            return await self._queue.take(self._id, suspects=suspects)
        if len(turns.running) < settings.concurrency + settings.reserve:
            return await self._queue.take_for_an_idle_user(self._id)
        return None

    async def _return_strays(self) -> None:
        """An outage can lose the news that a job was taken, or that it was finished."""
        known = set(self._turns.running)
        for job in await self._queue.held_by(self._id):
            if job.id not in known:
                await self._queue.put_back(job)

    async def _listen(self) -> None:
        await self._queue.listen(self._wake.set)

    async def _beat(self) -> None:
        await self._queue.beat(self._id)

    async def _repeat(self, chore: Callable[[], Awaitable[None]]) -> None:
        while True:
            await self._attempt(chore)
            await asyncio.sleep(self._tick)

    async def _attempt(self, chore: Callable[[], Awaitable[None]]) -> None:
        try:
            with self._outages.outlived():
                await chore()
        except Exception:  # A worker that lost a chore would look alive, and do nothing.
            logger.exception("The worker met an unexpected error, and keeps trying.")
