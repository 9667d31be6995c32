"""Answering a session, and following it, in Forge's own terms."""

import json

import pytest
from litestar import Response, get
from litestar.params import FromPath, FromQuery

from forge_core import ModelError, Reply, ToolCall, event_json
from forge_core.testing import call
from forge_server import Caller, event_stream, follow_session
from support import plugin


@get("/follow/{id:str}")
async def follow(registry: Caller, id: FromPath[str], after: FromQuery[int]) -> Response[str]:
    pairs = ((event.seq, event_json(event)) async for event in follow_session(registry, id, after=after))
    return await event_stream(registry, pairs)


def resume(chat, *answers):
    return chat.server.http.post(f"/api/forge/v1/sessions/{chat.id}/resume", json={"answers": answers})


def settled(chat):
    """The session, once its turn has ended."""

    async def wait():
        session = await chat.server.runtime.session(chat.id)
        if session.running:
            await session.running
        return session

    return chat.server.run(wait())


def test_a_question_is_declined_once_and_a_failure_is_gone_on_from(start, kit):
    server = start(call("ask_user_question", question="Why?"), ModelError("Down."), "Never mind.")
    chat = kit.Chat(server)
    chat.turn("Hi.")
    declined = {"request": settled(chat).requests[0].id, "kind": "deny", "value": "Private."}
    for wrong in ({"kind": "allow"}, {"request": "other"}, {"kind": "maybe"}):
        assert resume(chat, declined | wrong).status_code == 400
    for _ in range(2):
        assert resume(chat, declined).status_code == 200
        assert settled(chat).info.status == "failed"
    assert resume(chat).status_code == 200
    assert settled(chat).info.status == "done"
    assert server.model.requests[-1].messages[-1].text == "The user declined to answer. Private."


def test_a_tool_that_waits_in_another_server_gets_its_answer(start, kit, shop):
    first, second = start(call("form"), "Thanks.", plugins=shop.plugins), start(plugins=shop.plugins)
    chat = kit.Chat(first)
    kit.read_until(chat.stream("Hi."), "tool.response_required")
    [request] = first.run(first.runtime.session(chat.id)).requests
    assert resume(chat.moved_to(second), {"request": request.id, "kind": "reply", "value": 3}).is_success
    assert settled(chat.moved_to(first)).info.status == "done"
    assert first.model.requests[-1].messages[-1].text == "3"


@pytest.mark.parametrize("behind", [0, 1])
def test_a_follower_gets_the_reply_on_its_way_and_no_earlier_one(start, kit, shop, behind):
    latch, looking = kit.Latch(), Reply("Old.", (ToolCall("a", "lookup", {"order": 1}),))
    slow = kit.Slow(["Old.", looking], ["New", latch, " text."])
    server = start(providers={"test": slow}, plugins=[*shop.plugins, plugin("follower", routes=[follow])])
    chat = kit.Chat(server)
    kit.read_until(chat.stream("Hi."), "New")
    [last] = server.run(server.runtime.events(chat.id, last=1))
    with server.http.stream("GET", f"/follow/{chat.id}", params={"after": last.seq - behind}) as reply:
        seen = []
        for line in reply.iter_lines():
            if line.startswith("data:"):
                event = json.loads(line.removeprefix("data:"))
                seen.append(event.get("text", event["type"]))
                if seen[-1] == "New":
                    latch.set()
    assert seen == [*["tool.finished"] * behind, "New", " text.", "model.replied", "turn.ended"]
