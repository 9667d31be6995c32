"""Child processes that take one job, give one answer and never outlive their parent.

The job travels on stdin, so it stays out of `ps`. The parent then holds that pipe open, and the
kernel closes it however the parent ends: the child takes that as its signal to stop.
"""

import asyncio
import json
import os
import signal
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import IO, Any

_CLEAN_UP_SECONDS = 1


class JobFailed(Exception):
    """The child could not do its job. The message is for the user."""


class ChildDied(Exception):
    """The child ended without an answer."""


class Child:
    """The parent's handle on a child."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process

    @property
    def exit_status(self) -> int | None:
        """None while the child runs."""
        return self._process.returncode

    async def read_answer(self) -> str:
        assert self._process.stdout
        line = await self._process.stdout.readline()
        if not line:
            await self._process.wait()
            raise ChildDied
        outcome = json.loads(line)
        if "error" in outcome:
            raise JobFailed(outcome["error"])
        return str(outcome["answer"])


@asynccontextmanager
async def spawn(
    module: str, job: Mapping[str, Any], *, env: Mapping[str, str] | None = None, log: IO[bytes] | None = None
) -> AsyncIterator[Child]:
    """Run `module`, which calls `work`, for the length of the block."""
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        "-P",  # files in the working directory must not shadow our imports
        "-m",
        module,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=log,
        env=env,
        start_new_session=True,  # Ctrl-C cancels a turn; the loaded model stays
    )
    assert process.stdin
    try:
        process.stdin.write(json.dumps(job).encode() + b"\n")
        yield Child(process)
    finally:
        try:
            with suppress(ProcessLookupError):
                process.terminate()
            await asyncio.wait_for(process.wait(), _CLEAN_UP_SECONDS)
        except TimeoutError:
            process.kill()
            await process.wait()
        finally:
            process.stdin.close()


def work(do_job: Callable[..., str]) -> None:
    """The child's side: call `do_job` with the job's fields, answer, and stay until the parent lets go."""
    job = json.loads(sys.stdin.buffer.readline())
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a library prints is not an answer
    watcher = threading.Thread(target=_stop_with_parent, daemon=True)
    watcher.start()
    try:
        outcome = {"answer": do_job(**job)}
    except JobFailed as error:
        outcome = {"error": str(error)}
    print(json.dumps(outcome), file=answers, flush=True)
    watcher.join()


def _stop_with_parent() -> None:
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(_CLEAN_UP_SECONDS)
    os._exit(1)
