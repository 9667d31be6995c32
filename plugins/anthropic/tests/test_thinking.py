"""Signed thinking, across steps, restarts and models."""

import json

import pytest

from forge_core import TurnFailed, tool
from forge_core.events import ModelReplied, Warned

BUDGET = {"thinking": {"type": "enabled", "budget_tokens": 40_000}}
STALE = "messages.1.content.0: Invalid `signature` in `thinking` block"


def types(server, request):
    return [block["type"] for message in server.requests[request]["messages"] for block in message["content"]]


async def test_blocks_go_back_exactly_after_a_pause_and_a_restart(server, agent, stock, tmp_path):
    def start():
        return agent(params=BUDGET, tools=[tool(stock, effect="write")], store=f"sqlite:///{tmp_path}/a.db")

    blocks = [
        server.thought(" a\u2028é😀\n", "first=="),
        {"type": "redacted_thinking", "data": "c2VjcmV0"},
        "One. ",
        server.call("stock", "a", sku=1),
        server.thought("", "second=="),
        server.thought("More.", "third=="),
        "Two.",
        server.call("stock", "b", sku=2),
    ]
    server.say(*blocks, stop="tool_use")
    server.say("ok")
    async with start() as first:
        paused = await first.run("Hi", session="s")
    await start().run([request.allow() for request in paused.requests], session="s")
    assert server.content(1, 1) == [{"type": "text", "text": b} if isinstance(b, str) else b for b in blocks]
    assert server.requests[1]["thinking"] == BUDGET["thinking"]


async def test_a_signature_that_comes_twice_goes_back_once(server, agent, stock):
    events = server.events(server.thought("Hm.", "sig=="), server.call("stock", "a", sku=1), stop="tool_use")
    server.stream(*(each for event in events for each in [event] * (1 + ("sig==" in str(event)))))
    server.say("ok")
    await agent(tools=[stock]).run("Hi")
    assert server.content(1, 1)[0] == server.thought("Hm.", "sig==")


async def test_no_text_is_stored_twice(server, agent, run):
    server.say(server.thought("Ponder"), "Answer")
    server.say("Plain")
    (signed,), (plain,) = await run(ModelReplied, agent()), await run(ModelReplied, agent())
    stored = json.dumps(signed.reply.opaque)
    assert ("c2ln" in stored, "Ponder" in stored, "Answer" in stored) == (True, False, False)
    assert plain.reply.opaque == {}


async def test_a_character_that_comes_in_halves_shifts_no_block(server, agent):
    server.say(server.thought("ab\ud83d\ude00"), server.thought("next"), "ok")
    server.say("ok")
    chat = agent()
    for _ in range(2):
        await chat.run("Hi", session="s")
    assert server.content(1, 1)[:2] == [server.thought("ab😀"), server.thought("next")]


async def test_a_repeated_call_that_ran_once_goes_back_once(server, agent, stock):
    server.say(server.thought("So."), server.call("stock", sku=1), server.call("stock", sku=1))
    server.say("ok")
    await agent(tools=[stock]).run("Hi")
    assert types(server, 1) == ["text", "thinking", "tool_use", "tool_result"]


async def test_thinking_goes_only_to_the_model_that_made_it(server, agent):
    chat = agent()
    for model in ("acme/large", "acme/small", "acme/large"):
        server.say(server.thought(model), "ok")
        await chat.run("Hi", session="s", model=model)
    assert "thinking" not in types(server, 1)
    assert server.content(2, 1)[0] == server.thought("acme/large")
    assert types(server, 2).count("thinking") == 1


async def test_stale_thinking_is_refused_once_even_across_a_restart(server, agent, run, tmp_path):
    store = f"sqlite:///{tmp_path}/a.db"
    server.say(server.thought("Old."), "One")
    server.fail(STALE)
    server.say(server.thought("New."), "Two")
    server.say("Three")
    async with agent(store=store) as first:
        await first.run("Hi", session="s")
        (warning,) = await run(Warned, first, session="s")
    assert "without its earlier thinking" in warning.text
    assert await run(Warned, agent(store=store), session="s") == []
    assert "thinking" not in types(server, 2)
    assert server.content(3, 1) == [{"type": "text", "text": "One"}]
    assert server.content(3, 3)[0] == server.thought("New.")


async def test_a_second_signature_error_fails_the_turn(server, agent, stock):
    server.say(server.thought("Old."), server.call("stock"))
    server.fail(STALE)
    server.fail(STALE)
    with pytest.raises(TurnFailed, match="signature"):
        await agent(params=BUDGET, tools=[stock]).run("Hi")
    assert ["thinking" in request for request in server.requests] == [True, True, False]


async def test_a_reply_cut_off_while_thinking_is_not_sent_back(server, agent):
    server.say(server.thought("Half a th", ""), stop="max_tokens")
    server.say("ok")
    chat = agent()
    for _ in range(2):
        await chat.run("Hi", session="s")
    assert types(server, 1) == ["text", "text"]


async def test_a_session_switches_to_chat_completions_and_back(server, agent, stock):
    def chat_says(**message):
        server.json({"choices": [{"message": message, "finish_reason": "stop"}]})

    server.say(server.thought("Private."), server.call("stock", sku=1))
    server.say("Ten.")
    call = {"id": "functions.stock:0", "function": {"name": "stock", "arguments": '{"sku":2}'}}
    chat_says(content="\n\n", reasoning_content="Foreign.", tool_calls=[call])
    server.fail("Gone.", 404)
    server.say("Twenty.")
    server.say("Bye.")
    chat = agent(params=BUDGET, tools=[stock], fallback_models=[{"name": "acme/large", "params": BUDGET}])
    await chat.run("One?", session="s")
    assert (await chat.run("Two?", session="s", model="chat/other")).text == "Twenty."
    await chat.run("Thanks", session="s", model={"name": "acme/large", "params": BUDGET})

    _, assistant, result, *_ = (m for m in server.chat_requests[0]["messages"] if m["role"] != "system")
    assert assistant["tool_calls"][0]["id"] == result["tool_call_id"] == "toolu_1"
    assert "Private." not in json.dumps(server.chat_requests)
    assert "Foreign." not in json.dumps(server.requests)
    assert server.content(2, -1)[0]["content"] == "20 left"
    assert ["thinking" in request for request in server.requests] == [True, True, False, True]
