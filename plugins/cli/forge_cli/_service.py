"""For commands that own their process until they are signalled, such as `forge serve`."""

import asyncio
import gc
import signal
from contextlib import AbstractAsyncContextManager, suppress

from forge_cli._display.streams import say
from forge_core import Runtime


async def run_until_signalled(
    runtime: Runtime, service: AbstractAsyncContextManager[str], *, started: str, stopping: str
) -> None:
    """SIGINT or SIGTERM leaves the service, and a second interrupts the turns. Its value fills `started`."""
    signals: asyncio.Queue[int] = asyncio.Queue()
    loop = asyncio.get_running_loop()
    # Not `add_signal_handler`, which loses a signal while the loop's wake-up socket is full.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(
            number, lambda got, _: loop.is_closed() or loop.call_soon_threadsafe(signals.put_nowait, got)
        )

    async def stop_waiting() -> None:
        await signals.get()
        await runtime.interrupt()

    _allow_many_connections()
    _give_back_large_buffers()
    _collect_garbage_less_often()
    async with service as value:
        say(started.format(value))
        await signals.get()
        say(stopping)
        impatience = asyncio.create_task(stop_waiting())
    impatience.cancel()


def _allow_many_connections() -> None:
    """The usual limit of 1,024 open files is less than the streams that a server takes."""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536)), hard))


def _give_back_large_buffers() -> None:
    """Left to itself, glibc keeps a freed file or attachment for each thread that ever held one."""
    import ctypes

    trim_threshold, mmap_threshold = -1, -3
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(mmap_threshold, 4 * 2**20)
        mallopt(trim_threshold, 8 * 2**20)


def _collect_garbage_less_often() -> None:
    """By default that takes a third of a busy server's CPU, much of it to walk the imported modules."""
    gc.freeze()
    gc.set_threshold(10_000, 4, 2)
