"""The tools of the processes under test. Each effect is a request to the test's `World`."""

import asyncio
import os
import signal
from urllib.request import ProxyHandler, build_opener

from forge_core import ToolContext, hookimpl, tool


async def _effect(name):
    url = f"{os.environ['WORLD']}/{name}"
    await asyncio.to_thread(lambda: build_opener(ProxyHandler({})).open(url).close())
    return "Done."


async def note(name: str):
    """Runs unasked, and never twice."""
    return await _effect(name)


@tool(effect="write")
async def pay(name: str):
    return await _effect(name)


@tool(effect="read-only")
async def crash(name: str):
    os.kill(os.getpid(), signal.SIGKILL)


async def ask(context: ToolContext, name: str):
    return str(await context.ask_live(name, details={"schema": {"type": "object"}}, timeout=60))


@hookimpl
def forge_tool_sources():
    return [note, pay, crash, ask]
