"""A real server on a loopback port, and TrueForge's own client, made strict."""

import asyncio
import logging
import pkgutil
import threading
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from importlib import import_module

import httpx
import pytest
import trueforge_sdk
from pydantic import TypeAdapter
from trueforge_sdk import TrueForge
from trueforge_sdk.core.unchecked_base_model import construct_type

from forge_core import Runtime
from forge_core.testing import ScriptedModel
from forge_registry import Conflict, Registry
from forge_server import serve
from forge_server._security.tokens import Tokens

RAW_CLIENTS = [
    import_module(found.name)
    for found in pkgutil.walk_packages(trueforge_sdk.__path__, "trueforge_sdk.")
    if found.name.endswith(".raw_client")
]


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


@pytest.fixture
def start(tmp_path, _strict_client):
    """`start(*steps, resources=..., **options)` scripts `test/model`. A test's servers share a database."""
    servers = []

    def start(*steps, resources=None, **options):
        model = ScriptedModel(*steps)
        if not isinstance(resources, str | type(tmp_path)):
            resources = resources or {}
            resources = resources | {"server": {"drain_seconds": 0} | resources.get("server", {})}
        options = {"store": f"sqlite:///{tmp_path / 'forge.db'}", "providers": {"test": model}} | options
        servers.append(Served(Runtime(resources=resources, **options), model))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def _strict_client(monkeypatch, caplog):
    """The client lets a wrong reply pass, and skips a wrong event with only a warning."""

    def validated(*, type_, object_, **options):
        TypeAdapter(type_).validate_python(object_)
        return construct_type(type_=type_, object_=object_, **options)

    for module in RAW_CLIENTS:
        monkeypatch.setattr(module, "construct_type", validated, raising=False)  # Some only have children.
    yield
    records = caplog.get_records("call")
    assert not [record.getMessage()[:2000] for record in records if "SSE event" in record.getMessage()]
    assert not [
        record.getMessage() for record in records if record.exc_info and record.levelno >= logging.ERROR
    ]
