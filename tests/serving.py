"""A real server on a loopback port, in a thread of the test's process."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
from trueforge_sdk import TrueForge

from forge_core import Runtime
from forge_core.testing import ScriptedModel
from forge_registry import Conflict, Registry
from forge_server import serve
from forge_server._security.tokens import Tokens


class Served:
    """`sdk` and `http` have no token; `sdk_as` and `http_as` make clients that do."""

    def __init__(self, runtime, model):
        self.runtime, self.model = runtime, model
        self._clients, started = ExitStack(), Future()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(started)])
        self._thread.start()
        self.url = started.result()
        self.sdk, self.http = self.sdk_as(None), self.http_as(None)

    def sdk_as(self, token):
        return TrueForge(base_url=self.url, token=token, max_retries=0, httpx_client=self.http_as(None))

    def http_as(self, token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        client = httpx.Client(base_url=self.url, headers=headers, timeout=60, trust_env=False, verify=False)
        return self._clients.enter_context(client)

    def token_for(self, user, role="member", **scope):
        """Adds the user, with any `departments` and `projects`. Needs `{"server": {"sign_in": True}}`."""
        operator = Registry(self.runtime)
        with suppress(Conflict):
            self.run(operator.users.add(user, role=role, **scope))
        return self.run(Tokens(operator).create(user))[1]

    def run(self, coroutine):
        """On the server's loop, where its runtime lives."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def stop(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()
        self._clients.close()

    async def _serve(self, started):
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        try:
            async with self.runtime, serve(self.runtime, port=0) as url:
                started.set_result(url)
                await self._stopping.wait()
        except BaseException as error:
            if started.done():
                raise
            started.set_exception(error)


@contextmanager
def servers(folder):
    """Gives `start(*steps, resources=..., **options)`, which scripts `test/model`. They share a database."""
    started = []

    def start(*steps, resources=None, **options):
        model = ScriptedModel(*steps)
        if not isinstance(resources, str | Path):
            resources = resources or {}
            resources = resources | {"server": {"drain_seconds": 0} | resources.get("server", {})}
        options = {"store": f"sqlite:///{folder / 'forge.db'}", "providers": {"test": model}} | options
        started.append(Served(Runtime(resources=resources, **options), model))
        return started[-1]

    try:
        yield start
    finally:
        for server in started:
            server.stop()
