"""Small plugins, each with a fault that can be switched on. test_suites.py runs this file."""

import asyncio
import hashlib
import itertools
import json
import os
from contextlib import asynccontextmanager, nullcontext, suppress
from types import SimpleNamespace

import aiohttp
import pytest
import pytest_asyncio
from attrs import evolve, frozen

from forge_core import ModelError, Reply, Runtime, ToolResult, hookimpl
from forge_core.plugin import (
    ContextManager,
    LiveStore,
    LogQuery,
    ProviderType,
    SkillFiles,
    SkillLoader,
    Tool,
    Verdict,
)
from forge_core.testing import MemoryStore, call
from forge_kit import contracts


@pytest.fixture
def fault(request):
    return json.loads(os.environ["FAULTS"]).get(f"{request.cls.__name__}::{request.node.name}")


def handing(hook, item):
    return {"discover": False, "plugins": {"faulty": SimpleNamespace(**{hook: hookimpl(lambda: [item])})}}


def handing_if_named(hook, item, fault):
    give = hookimpl(lambda spec: [item] if "faulty" in spec.config or fault == "always on" else [])
    return {"discover": False, "plugins": {"faulty": SimpleNamespace(**{hook: give})}}


class Store(MemoryStore, LiveStore):
    def __init__(self, fault):
        super().__init__()
        self.fault, self.shown = fault, []

    async def claim(self, session, deliver):
        if self.fault == "shares claims":
            self._claims.clear()
        return await super().claim(session, deliver)

    async def swap_values(self, changes):
        if self.fault == "swaps key by key":
            return all([await MemoryStore.swap_values(self, {key: changes[key]}) for key in changes])
        return await super().swap_values(changes)

    def show(self, session, entry):
        place = len(self._records[session]) + (self.fault == "shows late")
        self.shown.append((place, entry))

    async def watch(self, session, after):
        seen = len(self.shown)
        while entries := await self.read(session, LogQuery()):
            placed = [(entry.seq, entry) for entry in entries[after:]] + self.shown[seen:]
            after, seen = len(entries), len(self.shown)
            yield [entry for _, entry in sorted(placed, key=lambda pair: pair[0])]
            await asyncio.sleep(0.01)


class TestStore(contracts.StoreContract):
    @pytest.fixture
    def open_store(self, fault):
        store = Store(fault)
        return lambda: nullcontext(store)


@frozen
class Address:
    url: str


@frozen
class Provider:
    url: str
    fault: str | None

    async def reply(self, request, stream):
        async with aiohttp.request("POST", self.url) as response:
            if not response.ok:
                raise (OSError if self.fault == "raises its own error" else ModelError)("Refused.")
            lines = [json.loads(line) async for line in response.content]
        if len(lines) < 2 and self.fault != "takes half a reply":
            raise ModelError("Cut off.")
        return Reply(lines[0])


@frozen
class InProcess:
    fault: str | None

    async def reply(self, request, stream):
        with suppress(*[asyncio.CancelledError] * (self.fault == "swallows a cancel")):
            stream.text("Hello")
            await asyncio.sleep(0)
        return Reply("Hello." if self.fault == "shows other text" else "Hello")


class TestProvider(contracts.ProviderContract):
    @pytest.fixture
    def forge_options(self, fault):
        kind = ProviderType(name="faulty", settings=Address, open=lambda _: nullcontext(InProcess(fault)))
        return handing("forge_providers", kind)

    @pytest.fixture
    def table(self):
        return {"type": "faulty", "url": "unused"}


class TestHttpProvider(contracts.HttpProviderContract):
    @pytest.fixture
    def forge_options(self, fault):
        kind = ProviderType(
            name="faulty", settings=Address, open=lambda at: nullcontext(Provider(at.url, fault))
        )
        return handing("forge_providers", kind)

    @pytest.fixture
    def table(self, url):
        return {"type": "faulty", "url": url}

    @pytest.fixture
    def encode(self):
        return lambda reply: [f"{json.dumps(reply.text)}\n".encode(), b"null\n"]


class TestToolSource(contracts.ToolSourceContract):
    plugin_name = "faulty"

    @pytest.fixture
    def forge_options(self, fault):
        listings, runs, tasks = itertools.count(), itertools.count(), []

        async def run(context, arguments):
            if fault == "leaves a task":
                tasks.append(asyncio.create_task(asyncio.Event().wait()))
            return ToolResult("Ran.", "error" if fault == "runs only once" and next(runs) else "ok")

        async def list_tools(context):
            description = f"Listing {next(listings)}." if fault == "changes its description" else "Looks."
            return [Tool(name="look", description=description, run=run, effect="read-only")]

        return handing_if_named("forge_tool_sources", SimpleNamespace(list_tools=list_tools), fault)

    @pytest.fixture
    def calls(self):
        return [call("look")]


class TestPolicy(contracts.PolicyContract):
    plugin_name = "faulty"

    @pytest.fixture
    def forge_options(self, fault):
        judged = []

        def policy(context):
            judged.append(context.call_id)
            if fault == "counts in memory" and judged.count(context.call_id) > 2:
                return None
            path = context.arguments["path"] if fault == "expects a key" else context.arguments.get("path")
            return Verdict("ask", "" if fault == "gives no reason" else "Outside.") if path == "/" else None

        return handing_if_named("forge_approval_policies", policy, fault)

    @pytest.fixture
    def cases(self):
        return [(call("change", path="a"), None), (call("change", path="/"), "ask")]


class Manager(ContextManager):
    def __init__(self, fault):
        self.fault, self.calls = fault, 0

    async def call_model(self, context, request, proceed):
        self.calls += 1
        if self.fault == "rewrites the prompt":
            request = evolve(request, system=f"Call {self.calls}.")
        if self.fault == "cuts between a call and its result":
            request = evolve(request, messages=request.messages[-1:])
        with suppress(ModelError) if self.fault == "hides failures" else nullcontext():
            return await proceed(request)
        return Reply("All is well.")


class TestContextManager(contracts.ContextManagerContract):
    plugin_name = "faulty"

    @pytest.fixture
    def forge_options(self, fault):
        return handing_if_named("forge_context_managers", Manager(fault), fault)


@frozen
class Shelved:
    shelf: str


class TestSkillLoader(contracts.SkillLoaderContract):
    @pytest.fixture
    def versions(self):
        return {}

    @pytest.fixture
    def forge_options(self, fault, versions):
        async def load(runtime, settings, pin):
            newest = [*versions][-1]
            files, executable = versions[newest if fault == "ignores the pin" else pin or newest]
            if fault == "changes line ends":
                files = {name: content.replace(b"\r\n", b"\n") for name, content in files.items()}
            return SkillFiles(pin or newest, files, executable=executable, source=settings.shelf)

        return handing("forge_skill_loaders", SkillLoader(name="shelf", settings=Shelved, load=load))

    @pytest.fixture
    def publish(self, versions):
        async def publish(files, executable):
            versions[hashlib.sha256(repr(files).encode()).hexdigest()] = files, executable
            return {"shelf": "refunds"}

        return publish


class TestSandbox(contracts.IsolatedSandboxContract):
    @pytest_asyncio.fixture
    async def provider(self, fault):
        backends = {each.name: each for each in Runtime().plugins.collect("forge_sandbox_backends")}
        backend = backends["unisolated" if fault == "is not isolated" else "local"]
        async with backend.open(Runtime(discover=False), backend.settings()) as provider:

            @asynccontextmanager
            async def attach(id, options):
                async with provider.attach(id, evolve(options, file_mb=512)) as sandbox:
                    yield sandbox

            lax = SimpleNamespace(create=provider.create, attach=attach, destroy=provider.destroy)
            yield lax if fault == "ignores a limit" else provider
