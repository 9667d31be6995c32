"""The real `mcp` client, and a desk whose tools ask in each way that tools can."""

import asyncio
import threading
from contextlib import asynccontextmanager
from types import SimpleNamespace

import httpx2
import pytest
from mcp import Client, types
from mcp.client.streamable_http import streamable_http_client

from forge_core import ToolContext, tool
from forge_registry import Registry
from support import plugin

PATH = "/api/forge/v1/mcp"


@pytest.fixture(params=["legacy", "auto"], ids=["handshake", "newest"])
def mode(request):
    return request.param


@pytest.fixture(autouse=True)
def _quick_mail(monkeypatch):
    monkeypatch.setattr("forge_server._agent_tools.mailbox.POLL_SECONDS", 0.02)


@asynccontextmanager
async def connect(server, mode="auto", *, token=None, query="", transport=None, **options):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    async with httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False, transport=transport) as http:
        wire = streamable_http_client(server.url + PATH + query, http_client=http)
        async with Client(wire, mode=mode, **options) as client:
            assert (client.protocol_version < "2026") == (mode == "legacy")
            yield client


def save(server, name="desk", user="local", **spec):
    spec = {"name": name, "brief": "Helps.", "model": "test/model", **spec}
    return server.run(Registry(server.runtime, user).agents.apply(spec))


def status(server, session):
    return server.run(server.runtime.session(session)).info.status


async def until(condition):
    while not condition():  # noqa: ASYNC110 - another thread or process makes it true
        await asyncio.sleep(0.01)


class User:
    """Fills in each form with the next reply: its values, or an action."""

    def __init__(self, *replies):
        self.shown, self._replies = [], list(replies)

    async def __call__(self, context, form):
        self.shown.append(form)
        if isinstance(reply := self._replies.pop(0), str):
            return types.ElicitResult(action=reply)
        return types.ElicitResult(action="accept", content=reply)


@pytest.fixture
def kit():
    return SimpleNamespace(PATH=PATH, User=User, connect=connect, save=save, status=status, until=until)


@pytest.fixture
def desk():
    refunds, began, release = [], threading.Event(), threading.Event()

    @tool(effect="write")
    def refund(order: int, note: str = ""):
        refunds.append(order)
        return "Refunded."

    @tool(effect="read-only")
    async def colour(context: ToolContext):
        return await context.ask("Which colour?", details={"options": ["red", "blue"]})

    @tool(effect="read-only")
    async def size(context: ToolContext, kind: str = "integer"):
        schema = {"type": "object", "properties": {"size": {"type": kind}}}
        return await context.ask_live("Which size?", details={"schema": schema}, timeout=60)

    @tool(effect="read-only")
    async def slow():
        began.set()
        await until(release.is_set)
        return "At last."

    plugins = [plugin("desk", tool_sources=[refund, colour, size, slow])]
    return SimpleNamespace(refunds=refunds, began=began, release=release, plugins=plugins)
