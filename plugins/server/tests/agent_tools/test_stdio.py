"""The real `forge mcp serve`."""

import asyncio
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, MCPError, StdioServerParameters

from forge_core import Runtime
from forge_core.events import TurnStarted
from forge_registry import Registry
from forge_server._running.turns import SERVED
from support import run

FORGE = str(Path(sys.executable).with_name("forge"))
PLUGIN = '''
"""A model that calls the tool which a message names, and repeats its result."""
import asyncio
from contextlib import nullcontext

import attrs
from forge_core import ToolResult, hookimpl, tool
from forge_core.plugin import ProviderType
from forge_core.testing import ScriptedModel, call

@tool(effect="write")
def refund():
    print("Noise.")
    return "Refunded."

@tool(effect="read-only")
async def slow():
    await asyncio.Event().wait()

def obey(request):
    last = request.messages[-1]
    return last.text if isinstance(last, ToolResult) else call(last.text)

@hookimpl
def forge_tool_sources():
    return [refund, slow]

@hookimpl
def forge_providers():
    settings = attrs.make_class("Settings", [])
    model = nullcontext(ScriptedModel(*[obey] * 9))
    return [ProviderType(name="obedient", settings=settings, open=lambda _: model)]
'''


@pytest.fixture
async def home(tmp_path):
    """A runtime on the command's database, where Ada has two agents and the operator one."""
    (tmp_path / "obedient.py").write_text(PLUGIN)
    (info := tmp_path / "obedient-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: obedient\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[forge]\nobedient = obedient\n")
    (tmp_path / "forge.toml").write_text('[providers.test]\ntype = "obedient"\n')
    async with Runtime(store=f"sqlite:///{tmp_path / 'forge.db'}", providers={"test": object()}) as runtime:
        await Registry(runtime).users.add("ada")
        for user, name in [("ada", "shop/desk"), ("ada", "other"), ("local", "shop/books")]:
            await Registry(runtime, user).agents.apply({"name": name, "brief": "Helps.", "model": "test/m"})
        yield runtime


@pytest.fixture
def place(tmp_path):
    names = dict.fromkeys(["HOME", "FORGE_HOME", "PYTHONPATH"], str(tmp_path))
    return {"cwd": tmp_path, "env": {"PATH": os.environ["PATH"], "FORGE_USER": "ada", **names}}


async def test_a_client_lists_calls_approves_and_cancels(home, place, kit, mode):
    user, slow = kit.User({"allow": True}, "cancel"), asyncio.Event()

    async def report(progress, total, message):
        if message == "Calling slow":
            slow.set()

    command = StdioServerParameters(command=FORGE, args=["mcp", "serve", "shop/*"], **place)
    async with Client(command, mode=mode, elicitation_callback=user) as client:
        assert (client.protocol_version < "2026") == (mode == "legacy")
        assert [tool.name for tool in (await client.list_tools()).tools] == ["shop__desk"]
        with pytest.raises(MCPError, match="There is no tool"):
            await client.call_tool("other", {"message": "refund"})
        done = (await client.call_tool("shop__desk", {"message": "refund"})).structured_content
        assert done["answer"] == "Refunded."
        same = {"session": done["session"]}

        waiting = (await client.call_tool("shop__desk", {"message": "refund", **same})).content[0].text
        line = re.search(r"To allow: FORGE_USER=ada forge (.*)", waiting)[1]
        await asyncio.to_thread(run, FORGE, *shlex.split(line), **place)
        assert (await client.call_tool("shop__desk", same)).structured_content == done

        arguments = {"message": "slow", **same}
        calling = asyncio.create_task(client.call_tool("shop__desk", arguments, progress_callback=report))
        await slow.wait()
        calling.cancel()
        assert "cancelled" in (await client.call_tool("shop__desk", same)).content[0].text
    events = (await home.session(done["session"])).events
    assert not [event for event in events if isinstance(event, TurnStarted) and SERVED in event.labels]


async def test_only_the_protocol_reaches_standard_output(home, place):
    allowing = {"approval_rules": [{"tool": "refund", "decision": "allow"}]}
    await Registry(home, "ada").agents.apply(
        {"name": "other", "brief": "Helps.", "model": "test/m", **allowing}
    )
    hello = {"protocolVersion": "2024-11-05", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "other", "arguments": {"message": "refund"}}},
    ]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    process = await asyncio.create_subprocess_exec(FORGE, "mcp", "serve", **pipes, **place)
    process.stdin.writelines(json.dumps({"jsonrpc": "2.0", **each}).encode() + b"\n" for each in messages)
    replies = [json.loads(await process.stdout.readline()) for _ in range(2)]
    assert replies[1]["result"]["content"][0]["text"] == "Refunded."
    process.stdin.close()
    assert await process.communicate() == (b"", b"Noise.\n")
    assert process.returncode == 0


def test_neither_help_nor_an_unused_route_imports_mcp(tmp_path):
    script = """
import sys
from forge_cli._main import forge
forge.main(["--help"], standalone_mode=False)
assert not {"mcp", "litestar"} & sys.modules.keys()
assert {"serve", "add"} <= forge.get_command(None, "mcp").commands.keys()
import forge_server._serving
assert "mcp" not in sys.modules
"""
    run(sys.executable, "-c", script, cwd=tmp_path)
