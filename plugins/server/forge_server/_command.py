"""`forge serve`."""

import asyncio
import signal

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

    stopping = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    async with _serving.serve(runtime, host=host, port=port) as url:
        say(f"Forge is serving at {url}")
        await stopping.wait()
