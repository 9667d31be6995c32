"""The server's life: listen, resume, serve, drain."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext, suppress

import uvicorn

from forge_core import ConfigError, Runtime, StoreError
from forge_server._agent_tools.mailbox import drop_stale_mail
from forge_server._app import create_app
from forge_server._http.downloads import within_download_limit
from forge_server._running import confinement
from forge_server._running.recovery import resume_interrupted
from forge_server._running.turns import Turns
from forge_server._security.gate import Gate
from forge_server._security.slow_senders import impatient_protocol

SWEEP_SECONDS = 30


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """Signals are the program's."""
        return nullcontext()


@asynccontextmanager
async def serve(runtime: Runtime, *, host: str = "127.0.0.1", port: int = 8790) -> AsyncIterator[str]:
    """Serve a runtime during the block, which is given the address. Leaving it drains the running turns."""
    with _listen(host, port) as listener:
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        gate = Gate(runtime, listener, url)
        await runtime.dispatcher()  # With the store, so that a wrong setting stops start-up.
        await confinement.prepare(runtime)
        config = uvicorn.Config(
            gate.around(within_download_limit(runtime, create_app(runtime, gate))),
            http=impatient_protocol(runtime),
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        server = _Server(config)
        turns = await Turns.of(runtime)
        await _sweep(turns, resumes=True)
        serving = asyncio.create_task(server.serve([listener]))
        sweeping = asyncio.create_task(_keep_sweeping(turns))
        try:
            yield url
        finally:
            sweeping.cancel()
            try:
                await turns.drain()  # Still listening, so that clients can read how their turns end.
            finally:
                server.should_exit = True
                await serving


async def _sweep(turns: Turns, *, resumes: bool) -> None:
    """See to what a crash left, here or on another server."""
    if resumes:
        await resume_interrupted(turns)
    with suppress(StoreError):  # A full disk must not keep the server from starting.
        await drop_stale_mail(turns.runtime)


async def _keep_sweeping(turns: Turns) -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        with suppress(StoreError):  # Requests report it.
            await _sweep(turns, resumes=not turns.runtime.dispatch)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except (OSError, UnicodeError) as error:
        raise ConfigError(
            f"Cannot listen on {host}, port {port}: {error}. Change --host or --port."
        ) from error
