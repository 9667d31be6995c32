"""A child process and its pipes.

Not asyncio's, which waits for every holder of a pipe, and kills only the child when its start is cancelled.
"""

import asyncio
import os
import signal
import subprocess
import threading
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import Literal, cast

from forge_core.plugin import SandboxError

_Stream = Literal["stdout", "stderr"]
_CHUNK = 1 << 16
_LARGEST_PIPE = 1 << 20
_STOP_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)


def _heed_signals() -> None:
    """What `nohup` or `&` has us ignore, a command would too, and bash cannot undo that.

    It runs in the child, which then needs a slow fork, so it is used only if one is ignored.
    """
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)


@asynccontextmanager
async def running(
    command: Sequence[str], *, stdin: bool, cwd: Path, env: Mapping[str, str], pass_fds: Sequence[int]
) -> AsyncIterator["Child"]:
    try:
        child = Child(command, stdin, cwd, env, pass_fds)
    except (OSError, ValueError) as error:
        raise SandboxError(f"Cannot start the command: {error}.") from error
    try:
        yield child
    finally:
        await child.stop()


class Child:
    """It leads a new process group. Output is read only on demand, so a flood waits in the pipe."""

    def __init__(
        self, command: Sequence[str], stdin: bool, cwd: Path, env: Mapping[str, str], pass_fds: Sequence[int]
    ) -> None:
        # Started by the loop's thread: bwrap's --die-with-parent follows the thread, not the process.
        self._popen = subprocess.Popen(
            command,
            bufsize=0,
            stdin=subprocess.PIPE if stdin else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=cwd,
            env=env,
            pass_fds=pass_fds,
            start_new_session=True,
            preexec_fn=_heed_signals if signal.SIG_IGN in map(signal.getsignal, _STOP_SIGNALS) else None,
        )
        self.victim = -self._popen.pid
        """The process, or the negated group, whose death ends the command."""
        self._loop = asyncio.get_running_loop()
        self._input = cast(FileIO | None, self._popen.stdin)
        self._outputs: dict[_Stream, FileIO] = {
            "stdout": cast(FileIO, self._popen.stdout),
            "stderr": cast(FileIO, self._popen.stderr),
        }
        self._pipes = [*self._outputs.values(), *filter(None, [self._input])]
        for pipe in self._pipes:
            os.set_blocking(pipe.fileno(), False)
        self._chunks: deque[tuple[_Stream, bytes]] = deque()
        self._reading, self._writing = asyncio.Lock(), asyncio.Lock()
        status: Future[int] = Future()
        self._exit = asyncio.wrap_future(status)
        threading.Thread(target=lambda: status.set_result(self._popen.wait()), daemon=True).start()

    async def read(self) -> tuple[_Stream, bytes] | None:
        async with self._reading:
            while self._outputs and not self._chunks:
                await self._until(self._loop.add_reader, self._loop.remove_reader, *self._outputs.values())
                self._take_output()
            if self._chunks:
                return self._chunks.popleft()
        await self.wait()
        return None

    async def write(self, data: bytes) -> None:
        rest = memoryview(data)
        async with self._writing:
            with suppress(BrokenPipeError):
                while self._input and not self._exit.done():
                    if not (rest := rest[self._input.write(rest) or 0 :]):
                        return
                    await self._until(self._loop.add_writer, self._loop.remove_writer, self._input)

    async def wait(self) -> int:
        status = await asyncio.shield(self._exit)
        return status if status >= 0 else 128 - status

    async def stop(self) -> None:
        if self._popen.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.victim, signal.SIGKILL)
        self._input = None
        self._outputs.clear()
        for pipe in self._pipes:
            self._loop.remove_reader(pipe)
            self._loop.remove_writer(pipe)
            pipe.close()
        await self.wait()

    def _take_output(self) -> None:
        """After the exit, one read takes all that the command wrote. The rest would be its children's."""
        exited = self._exit.done()
        for stream, pipe in list(self._outputs.items()):
            if data := pipe.read(_LARGEST_PIPE if exited else _CHUNK):
                self._chunks.append((stream, data))
            if exited or data == b"":
                del self._outputs[stream]

    async def _until(
        self, watch: Callable[..., object], unwatch: Callable[[FileIO], object], *pipes: FileIO
    ) -> None:
        """Wait for a pipe or the exit. It always yields, so a flood cannot starve a timeout."""
        ready = asyncio.Event()

        def wake(_: object = None) -> None:
            ready.set()

        self._exit.add_done_callback(wake)
        for pipe in pipes:
            watch(pipe, wake)
        try:
            await ready.wait()
        finally:
            self._exit.remove_done_callback(wake)
            for pipe in pipes:
                if not pipe.closed:
                    unwatch(pipe)
