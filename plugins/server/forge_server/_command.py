"""`forge serve`."""

import asyncio
import os
import signal

import click

from forge_cli import open_runtime, say
from forge_core import Runtime


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but loopback needs sign-in.")
@click.option("--port", default=8790, show_default=True, type=click.IntRange(0, 65535), help="0: any free.")
def serve(host: str, port: int) -> None:
    """Serve the web app and the HTTP API."""
    asyncio.run(_serve(host, port))


async def _serve(host: str, port: int) -> None:
    async with open_runtime(dispatch=os.environ.get("FORGE_DISPATCH") or None) as runtime:
        await _serve_until_signalled(runtime, host, port)


async def _serve_until_signalled(runtime: Runtime, host: str, port: int) -> None:
    from forge_server import _process, _serving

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

    _process.tune()
    async with _serving.serve(runtime, host=host, port=port) as url:
        say(f"Forge is serving at {url}")
        await signals.get()
        say("Stopping, once the running turns end. A second signal leaves them for the next start.")
        impatience = asyncio.create_task(stop_waiting())
    impatience.cancel()
