"""`forge serve`."""

import asyncio
import signal
from contextlib import suppress

import click

from forge_cli import pass_runtime, say
from forge_core import Runtime


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but loopback needs sign-in.")
@click.option("--port", default=8790, show_default=True, type=click.IntRange(0, 65535), help="0: any free.")
@pass_runtime
async def serve(runtime: Runtime, host: str, port: int) -> None:
    """Serve the HTTP API."""
    from forge_server import _serving

    _allow_many_connections()
    _give_back_large_buffers()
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

    async with _serving.serve(runtime, host=host, port=port) as url:
        say(f"Forge is serving at {url}")
        await signals.get()
        say("Stopping, once the running turns end. A second signal leaves them for the next start.")
        impatience = asyncio.create_task(stop_waiting())
    impatience.cancel()


def _allow_many_connections() -> None:
    """The usual limit of 1,024 open files is less than the streams that the server takes."""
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
