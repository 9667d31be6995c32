"""`forge serve`."""

import asyncio
import os

import click

from forge_cli import open_runtime, run_until_signalled


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but loopback needs sign-in.")
@click.option("--port", default=8790, show_default=True, type=click.IntRange(0, 65535), help="0: any free.")
def serve(host: str, port: int) -> None:
    """Serve the web app and the HTTP API."""
    asyncio.run(_serve(host, port))


async def _serve(host: str, port: int) -> None:
    from forge_server import _serving

    async with open_runtime(dispatch=os.environ.get("FORGE_DISPATCH") or None) as runtime:
        await run_until_signalled(
            runtime,
            _serving.serve(runtime, host=host, port=port),
            started="Forge is serving at {}",
            stopping="Stopping. The workers go on with the turns."
            if runtime.dispatch
            else "Stopping, once the running turns end. A second signal leaves them for the next start.",
        )
