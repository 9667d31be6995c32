"""A thread that takes all waiting jobs at once, and wakes the event loop once for them all."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any

from attrs import define, field

from forge_core import StoreError


@define
class Job:
    work: Callable[..., object]
    writes: bool = False
    result: object = None
    error: Exception | None = None
    done: asyncio.Future[Any] = field(factory=lambda: asyncio.get_running_loop().create_future())


class Worker:
    """`run` gives each job of a batch its result or its error. A job runs even if its caller is cancelled."""

    def __init__(self, run: Callable[[list[Job]], None]) -> None:
        self._run, self._loop = run, asyncio.get_running_loop()
        self._jobs: SimpleQueue[Job] = SimpleQueue()
        self._last: Job | None = None
        # A daemon, so that a store left open cannot hang the exit. What was acknowledged is on the disk.
        Thread(target=self._serve, name="forge-sql", daemon=True).start()

    def submit(self, job: Job, last: bool = False) -> asyncio.Future[Any]:
        if self._last:
            raise StoreError("The runtime was closed. Open the session again, with `runtime.session`.")
        if last:
            self._last = job
        self._jobs.put(job)
        return job.done

    def _serve(self) -> None:
        while True:
            batch = [self._jobs.get()]
            batch += [self._jobs.get() for _ in range(self._jobs.qsize())]
            self._run(batch)
            with suppress(RuntimeError):  # The loop has closed, so nobody waits.
                self._loop.call_soon_threadsafe(_settle, batch)
            if batch[-1] is self._last:
                return


def _settle(batch: list[Job]) -> None:
    for job in batch:
        if job.done.cancelled():
            continue
        if job.error:
            job.done.set_exception(job.error)
        else:
            job.done.set_result(job.result)
