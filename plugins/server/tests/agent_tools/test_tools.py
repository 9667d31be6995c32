"""Listing and calling over HTTP."""

import asyncio
import re
from itertools import product

import pytest
from mcp import MCPError

from forge_core import ModelError
from forge_core.testing import call
from forge_registry import Audience, Registry
from forge_server._agent_tools import offer
from forge_server._agent_tools.names import tool_name

SIGN_IN = {"server": {"sign_in": True}}


async def names(client):
    found, cursor = [], None
    while True:
        page = await client.list_tools(cursor=cursor)
        found.append([tool.name for tool in page.tools])
        if not (cursor := page.next_cursor):
            return found


async def refusal(client, name, arguments, **options):
    result = await client.call_tool(name, arguments, **options)
    assert result.is_error
    return result.content[0].text


def test_names_are_valid_distinct_and_stable():
    slugs = ["a", "a_", "a__b", "a_b", "a.b", "b", "a" * 64, "a" * 63 + "b"]
    agents = [*slugs, *map("/".join, product(slugs, slugs))]
    tools = {tool_name(agent) for agent in agents}
    assert len(tools) == len(agents)
    assert all(re.fullmatch(r"[\w-]{1,64}", tool) for tool in tools)
    assert tool_name("support/triage") == "support__triage"
    assert tool_name("support/v1.2") == "support_v1_2_Xcd02b092d1d220"


async def test_an_agent_is_described_called_and_continued(start, kit, mode):
    server = start("Urgent.", "Web team.", '```json\n{"urgency": 3}\n```', "[1]")
    kit.save(server, "support/triage", brief="Sorts tickets.", details="Give it the text.")
    kit.save(server, "object", response_format={"type": "json_object"})
    array = {"type": "json_schema", "json_schema": {"name": "list", "schema": {"type": "array"}}}
    kit.save(server, "array", response_format=array)
    async with kit.connect(server, mode) as client:
        tool = (await client.list_tools()).tools[-1]
        assert (tool.name, tool.title) == ("support__triage", "support/triage")
        assert tool.description == "Sorts tickets.\n\nGive it the text."
        assert (tool.annotations.read_only_hint, tool.annotations.destructive_hint) == (False, True)

        first = await client.call_tool(tool.name, {"message": "Checkout is down."})
        session = first.structured_content["session"]
        assert first.structured_content == {"session": session, "status": "done", "answer": "Urgent."}
        assert [block.text for block in first.content] == ["Urgent.", f"session: {session}"]
        second = await client.call_tool(tool.name, {"message": "Whose?", "session": session})
        assert second.structured_content["answer"] == "Web team."
        assert len(server.model.requests[1].messages) == 3
        assert (await client.call_tool(tool.name, {"session": session})).content == second.content

        for name, answer in [("object", {"urgency": 3}), ("array", [1])]:
            assert (await client.call_tool(name, {"message": "Go."})).structured_content["answer"] == answer


async def test_every_name_leads_to_its_own_agent(start, kit):
    agents = ["a/b", "a__b", "a.b", "a_/b", f"{'g' * 64}/{'h' * 64}", f"{'g' * 64}/{'h' * 63}i"]
    server = start(*[lambda request: request.system] * len(agents))
    for agent in agents:
        kit.save(server, agent, instructions=f"<{agent}>")
    async with kit.connect(server) as client:
        for tool in (await client.list_tools()).tools:
            assert (
                f"<{tool.title}>" in (await client.call_tool(tool.name, {"message": "Who?"})).content[0].text
            )
    server.model.assert_finished()


async def test_the_list_is_live_paged_and_narrowed_by_patterns(start, kit, mode, monkeypatch):
    monkeypatch.setattr(offer, "PAGE_SIZE", 2)
    server = start()
    async with kit.connect(server, mode) as client:
        assert await names(client) == [[]]
        for name in ["a/1", "a/2", "a/3", "b"]:
            kit.save(server, name)
        assert await names(client) == [["a__1", "a__2"], ["a__3", "b"]]
        server.run(Registry(server.runtime).agents.delete("a/2"))
        monkeypatch.setattr(offer, "PAGE_BYTES", 1)
        assert await names(client) == [["a__1"], ["a__3"], ["b"]]
        with pytest.raises(MCPError, match="printable"):
            await client.list_tools(cursor="\0")
    async with kit.connect(server, mode, query="?agents=a/*") as client:
        assert await names(client) == [["a__1"], ["a__3"]]
        for name in ["b", "a__2", "*", "a/1", "\0" * 9999]:
            with pytest.raises(MCPError, match="There is no tool"):
                await client.call_tool(name, {"message": "Hello."})


async def test_a_caller_reaches_only_their_own_agents_and_sessions(start, kit):
    server = start("Hello, Ada.", resources=SIGN_IN)
    ada, bob = server.token_for("ada"), server.token_for("bob")
    kit.save(server, "private", user="ada")
    kit.save(server)
    server.run(Registry(server.runtime).agents.share("desk", Audience(everyone=True)))
    assert server.http.post(kit.PATH, json={}).status_code == 401
    async with kit.connect(server, token=ada) as client:
        assert await names(client) == [["desk", "private"]]
        session = (await client.call_tool("desk", {"message": "Hello."})).structured_content["session"]
        assert "no session" in await refusal(client, "private", {"message": "Hello.", "session": session})
    for reached, token in [(server, bob), (start(), None)]:  # Without sign-in, the caller is the operator.
        async with kit.connect(reached, token=token) as client:
            assert await names(client) == [["desk"]]
            assert "no session" in await refusal(client, "desk", {"session": session})
            with pytest.raises(MCPError, match="There is no tool"):
                await client.call_tool("private", {"message": "Hello."})


async def test_a_failure_names_its_cause(start, kit, mode):
    server = start(ModelError("The key was refused."))
    kit.save(server)
    async with kit.connect(server, mode) as client:
        failed = await client.call_tool("desk", {"message": "Hello."})
        assert failed.is_error
        assert "The key was refused." in failed.content[0].text
        session = failed.content[1].text.removeprefix("session: ")
        assert "The key was refused." in await refusal(client, "desk", {"session": session})
        for arguments, cause in [
            ({}, "Give a `message`"),
            ({"message": " "}, "empty"),
            ({"message": 1}, "message"),
            ({"message": "Hello.", "allow": "all"}, "allow"),
            ({"session": "\0"}, "no session"),
        ]:
            assert cause in await refusal(client, "desk", arguments)
        assert "whole number" in await refusal(client, "desk", {"message": "Hi."}, meta={"forge/depth": -9})
    assert len(server.model.requests) == len(server.run(server.runtime.sessions())) == 1


def test_the_route_refuses_what_any_route_would(start, kit):
    http = start().http
    http.headers.update({"Accept": "application/json, text/event-stream", "Content-Type": "application/json"})
    assert http.post(kit.PATH, content=b" " * (2**20 + 1)).status_code == 413
    assert http.post(kit.PATH, json={}, headers={"Origin": "https://example.com"}).status_code == 403
    assert http.get(kit.PATH).status_code == 405
    odd = [b'{"method": "tools/call", "id": [{}]}', b'{"id": "\\u0000"}', b'{"id": "\\ud800"}', b"[" * 9999]
    for body, version in product([b"", b"\xff", b"[]", *odd], ["2025-11-25", "2026-07-28", "1"]):
        headers = {"Mcp-Protocol-Version": version, "Mcp-Session-Id": "x"}
        assert http.post(kit.PATH, content=body, headers=headers).status_code == 400


async def test_progress_goes_on_until_the_call_is_cancelled_with_its_turn(start, kit, desk, mode):
    limits = {"server": {"keep_alive_seconds": 0.02, "max_turns_per_user": 1}}
    server, reports = start(call("slow"), resources=limits, plugins=desk.plugins), []
    kit.save(server)

    async def report(progress, total, message):
        reports.append((progress, message))

    async with kit.connect(server, mode) as client:
        calling = asyncio.create_task(client.call_tool("desk", {"message": "Go."}, progress_callback=report))
        await kit.until(lambda: len(reports) > 4 and "Calling slow" in dict(reports).values())
        assert [progress for progress, _ in reports] == sorted(dict(reports))
        session = reports[0][1].split()[-1]
        assert "1 running turns" in await refusal(client, "desk", {"message": "More."})
        calling.cancel()
        await kit.until(lambda: kit.status(server, session) == "cancelled")
        assert "cancelled" in await refusal(client, "desk", {"session": session})


async def test_a_client_that_hangs_up_cancels_its_turn(start, kit, desk):
    server = start(call("slow"), plugins=desk.plugins)
    kit.save(server)
    params = {"name": "desk", "arguments": {"message": "Go."}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    with server.http.stream("POST", kit.PATH, json=request):
        await kit.until(desk.began.is_set)
    await kit.until(lambda: server.run(server.runtime.sessions(status="cancelled")))
    assert len(server.model.requests) == 1


async def test_the_next_server_finishes_a_turn_and_gives_its_answer(start, kit, desk, mode):
    first = start(call("slow"), plugins=desk.plugins)
    kit.save(first)
    async with kit.connect(first, mode) as client:
        calling = asyncio.create_task(client.call_tool("desk", {"message": "Go."}))
        await kit.until(desk.began.is_set)
        await asyncio.to_thread(first.stop)
        cause, session = (block.text for block in (await calling).content)
    assert "The server stopped" in cause
    desk.release.set()
    async with kit.connect(start("Finished.", plugins=desk.plugins), mode) as client:
        result = await client.call_tool("desk", {"session": session.removeprefix("session: ")})
    assert result.structured_content["answer"] == "Finished."
