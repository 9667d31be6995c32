"""The Responses format: what is sent, and the many ways in which servers spell a reply."""

import json

import pytest
from attrs import evolve, frozen
from openai.types.responses import ResponseStreamEvent
from pydantic import TypeAdapter

from forge_core import Reply, ToolCall, ToolResult, TurnFailed, Usage, UserMessage, tool
from forge_core.plugin import ToolDefinition

THOUGHT = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "secret-1"}
SKU_1, SKU_2 = '{"sku":1}', '{"sku":2}'
COMPLETED = {"type": "response.completed", "response": {}}


@pytest.fixture
def format():
    return "openai-responses"


@pytest.fixture
def ran():
    return []


@pytest.fixture
def stock(ran):
    async def stock(sku: int = 0) -> int:
        """Count stock."""
        ran.append(sku)
        return sku

    return stock


def call(call_id, arguments="", **fields):
    return {"type": "function_call", "call_id": call_id, "name": "stock", "arguments": arguments, **fields}


def added(item, **fields):
    return {"type": "response.output_item.added", "item": item, **fields}


def done(item, **fields):
    return {"type": "response.output_item.done", "item": item, **fields}


def delta(text, kind="function_call_arguments", **fields):
    return {"type": f"response.{kind}.delta", "delta": text, **fields}


async def test_a_tool_call_goes_round_with_its_reasoning(server, agent, stock):
    thought = THOUGHT | {"summary": [{"type": "summary_text", "text": text} for text in ("One", "Two")]}
    note = server.message("Checking.", phase="commentary")
    asked = call("c1", SKU_1, id="fc_1")
    in_thought, in_note = {"item_id": "rs_1", "output_index": 0}, {"item_id": "msg_1", "output_index": 1}
    events = [
        added(THOUGHT | {"encrypted_content": "sec"}, output_index=0),
        delta("One", "reasoning_summary_text", summary_index=0, **in_thought),
        server.event(
            "reasoning_summary_part.added",
            summary_index=1,
            part={"type": "summary_text", "text": ""},
            **in_thought,
        ),
        delta("Two", "reasoning_summary_text", summary_index=1, **in_thought),
        done(thought, output_index=0),
        added(note | {"content": []}, output_index=1),
        delta("Check", "output_text", content_index=0, logprobs=[], **in_note),
        done(note, output_index=1),
        added(asked | {"arguments": ""}, output_index=2),
        delta(SKU_1, item_id="fc_1", output_index=2),
        done(asked, output_index=2),
    ]
    for event in events:
        TypeAdapter(ResponseStreamEvent).validate_python(event | {"sequence_number": 0})
    server.stream(*events, server.event("completed", response={"output": [thought, note, asked]}), done=False)
    server.say("One left.")
    shown = [event async for event in agent(tools=[stock], instructions="Be brief.").stream("Stock?")]

    assert "".join(event.text for event in shown if event.type == "model.reasoning_delta") == "One\n\nTwo"
    first, second = server.requests
    assert (first.target, server.connections) == ("/v1/responses", 1)
    assert (first.body["store"], first.body["include"]) == (False, ["reasoning.encrypted_content"])
    assert first.body["tools"][0]["strict"] is False
    assert second.body["input"] == [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": "Stock?"},
        *(thought, note, asked),
        {"type": "function_call_output", "call_id": "c1", "output": "1"},
    ]


TWO_CALLS = {
    "no index or id": [added(call("a")), delta(SKU_1), added(call("b")), delta(SKU_2)],
    "one index": [done(call("a", SKU_1), output_index=0), done(call("b", SKU_2), output_index=0)],
    "blank ids": [done(call("", SKU_1)), done(call("", SKU_2))],
    "one id": [done(call("a", SKU_1, id="fc")), done(call("a", SKU_2, id="fc"))],
    "interleaved by id": [
        *(added(call("a", id="1")), added(call("b", id="2"))),
        *(delta(SKU_1, item_id="1"), delta(SKU_2, item_id="2")),
    ],
    "a new id each event": [
        *(added(call("a", id="1"), output_index=0), added(call("b", id="2"), output_index=1)),
        *(delta(SKU_1, item_id="3", output_index=0), delta(SKU_2, item_id="4", output_index=1)),
    ],
    "finished late": [added(call("a")), added(call("b")), done(call("a", SKU_1)), done(call("b", SKU_2))],
    "finished twice": [*[done(call("", SKU_1, id="1"))] * 2, done(call("", SKU_2, id="2"))],
    "finished blank": [added(call("a")), delta(SKU_1), done(call("a")), added(call("b", SKU_2))],
    "whole arguments only": [
        added(call("a")),
        {"type": "response.function_call_arguments.done", "arguments": SKU_1},
        done(call("b", {"sku": 2})),
    ],
    "only at the end": [COMPLETED | {"response": {"output": [call("a", SKU_1), None, call("b", SKU_2)]}}],
    "one only at the end": [
        done(call("a", SKU_1)),
        COMPLETED | {"response": {"output": [call("a", SKU_1), call("b", SKU_2)]}},
    ],
}


@pytest.mark.parametrize("events", TWO_CALLS.values(), ids=TWO_CALLS)
async def test_two_calls_stay_two(server, agent, stock, ran, events):
    server.stream(*events, COMPLETED)
    server.say("done")
    await agent(tools=[stock]).run("Hi")
    assert ran == [1, 2]
    a, b, *results = (item["call_id"] for item in server.requests[1].body["input"][1:])
    assert a != b
    assert results == [a, b]


@pytest.mark.parametrize("arguments", [None, "", " ", {}])
async def test_no_arguments_are_an_empty_object(server, agent, stock, ran, arguments):
    server.output(server.message("\n\n"), call("a", arguments))
    server.say("done")
    await agent(tools=[stock]).run("Hi")
    assert ran == [0]
    assert server.requests[1].body["input"][1] == call("a", "{}")


@pytest.mark.parametrize(
    ("cut", "status"),
    [
        (call("a", '{"sku":1'), "incomplete"),
        (call("a", '{"sku":1'), "completed"),
        (call("a"), "incomplete"),
        (call("a", status="incomplete"), "completed"),
    ],
)
async def test_a_call_that_was_cut_off_never_runs(server, agent, stock, ran, cut, status):
    server.output(cut, status=status)
    server.say("done")
    await agent(tools=[stock]).run("Hi")
    _, replayed, result = server.requests[1].body["input"]
    assert (ran, replayed["arguments"]) == ([], "{}")
    assert "cut off" in result["output"]


@pytest.mark.parametrize(
    ("reason", "finish"), [("max_output_tokens", "length"), ("content_filter", "filtered")]
)
async def test_an_incomplete_reply_says_why(server, first_reply, reason, finish):
    server.output(server.message("Half"), status="incomplete", incomplete_details={"reason": reason})
    reply = await first_reply()
    assert (reply.text, reply.finish) == ("Half", finish)


async def test_a_refusal_is_shown_and_marked(server, first_reply):
    server.output(server.message("", content=[{"type": "refusal", "refusal": "I cannot."}]))
    reply = await first_reply()
    assert (reply.text, reply.finish) == ("I cannot.", "filtered")


async def test_unknown_events_and_nulls_are_passed_over(server, first_reply):
    search = done({"type": "web_search_call", "id": "ws"})
    nulls = dict.fromkeys(["output", "usage", "error", "status", "incomplete_details"])
    text = delta(None, "output_text"), delta("ok", "output_text")
    server.stream(None, {"type": "keepalive"}, search, *text, COMPLETED | {"response": nulls})
    reply = await first_reply()
    assert (reply.text, reply.usage.output) == ("ok", 1)


async def test_a_server_that_does_not_stream(server, first_reply):
    usage = {
        "input_tokens": 9,
        "output_tokens": 3,
        "input_tokens_details": {"cached_tokens": 4, "cache_write_tokens": 1},
        "output_tokens_details": {"reasoning_tokens": 2},
    }
    output = [server.message("One"), server.message("Two", "msg_2")]
    server.json(
        {"object": "response", "status": "completed", "error": None, "output": output, "usage": usage}
    )
    reply = await first_reply()
    assert (reply.text, reply.usage) == ("One\n\nTwo", Usage(9, 3, cached=4, reasoning=2, cache_write=1))


@pytest.mark.parametrize(
    ("last", "ending"),
    [
        ({"type": "error", "code": "server_error", "message": "Oops"}, "clean"),
        ({"type": "error", "code": None, "message": "Overloaded"}, "clean"),
        ({"type": "response.failed", "response": {"error": {"code": "rate_limit_exceeded"}}}, "clean"),
        ({"type": "response.failed", "response": {"error": None}}, "clean"),
        (b"data: [DONE]\n\n", "clean"),
        ({}, "clean"),
        ({}, "broken"),
        ({}, "stall"),
    ],
)
async def test_half_a_reply_is_dropped_and_asked_for_again(server, agent, stock, ran, last, ending):
    server.stream(
        delta("The total is", "output_text"), done(call("a", SKU_1)), last, done=False, ending=ending
    )
    server.say("42")
    settings = {"idle_timeout": 0.5} if ending == "stall" else {}
    events = [event async for event in agent(tools=[stock], settings=settings).stream("Total?")]
    shown = [getattr(event, "text", "<drop>") for event in events if hasattr(event, "reply")]
    assert (shown[:3], ran) == (["The total is", "<drop>", "42"], [])


@pytest.mark.parametrize(
    ("event", "message"),
    [
        ({"type": "error", "code": "invalid_prompt", "message": "Bad tool"}, "Bad tool"),
        ({"type": "response.failed", "response": {"error": {"message": "Bad tool"}}}, "Bad tool"),
        ({"choices": [{"delta": {"content": "ok"}}]}, "not a model's reply"),
        (delta(7, "output_text"), "not a model's reply"),
        (done(THOUGHT | {"x": float("nan")}), "not a model's reply"),
    ],
)
async def test_a_lasting_error_fails_at_once(server, agent, event, message):
    server.stream(event)
    with pytest.raises(TurnFailed, match=message):
        await agent().run("Hi")
    assert len(server.requests) == 1


async def test_reasoning_keeps_its_order_through_a_pause_and_a_restart(server, agent, stock, tmp_path):
    later = THOUGHT | {"id": "rs_2", "encrypted_content": "secret-2"}
    items = [
        *(THOUGHT, server.message("First.", phase="commentary")),
        *(later, server.message("Second.", "msg_2"), call("c1", SKU_1, id="fc_1")),
    ]
    server.output(*items)
    server.say("done")
    options = {"tools": [tool(effect="write")(stock)], "store": f"sqlite:///{tmp_path}/log.db"}
    async with agent(**options) as before:
        (request,) = (await before.run("Hi", session="s")).requests
    await agent(**options).run(request.allow(), session="s")
    assert server.requests[1].body["input"][1:-1] == items


async def test_reasoning_and_item_ids_go_only_to_their_model(server, first_reply, ask):
    server.output(THOUGHT, server.message("Hello"))
    reply = await first_reply()
    plain = [{"type": "message", "role": "assistant", "content": "Hello"}]
    assert (await ask(reply, model="small"))["input"] == plain
    assert (await ask(reply, send_reasoning=False))["input"] == plain
    assert (await ask(evolve(reply, text="")))["input"] == []


async def test_reasoning_that_only_the_server_could_recall_is_not_sent(server, first_reply, ask):
    server.output(THOUGHT | {"encrypted_content": None}, server.message("Hello"))
    assert "_1" not in json.dumps(await ask(await first_reply()))


async def test_an_exact_repeat_of_a_call_is_replayed_once(server, agent, stock):
    server.output(THOUGHT, call("a", SKU_1, id="fc_1"), call("a", SKU_1, id="fc_2"))
    server.say("done")
    await agent(tools=[stock]).run("Hi")
    assert server.requests[1].body["input"][1:-1] == [THOUGHT, call("a", SKU_1)]


async def test_stale_reasoning_is_dropped_once_and_for_all(server, agent):
    fresh = THOUGHT | {"encrypted_content": "secret-2"}
    server.output(THOUGHT, server.message("One"))
    server.fail(400, "The encrypted content for item rs_1 could not be verified.")
    server.output(fresh, server.message("Two"))
    server.say("Three")
    chat = agent()
    assert [(await chat.run("Hi", session="s")).text for _ in range(3)] == ["One", "Two", "Three"]
    sent = [[item for item in r.body["input"] if item.get("type") == "reasoning"] for r in server.requests]
    assert sent == [[], [THOUGHT], [], [fresh]]


async def test_a_model_without_encrypted_reasoning_is_asked_for_it_once(server, agent):
    server.fail(400, "Encrypted content is not supported with this model.")
    chat = agent()
    for _ in range(2):
        server.say("ok")
        await chat.run("Hi")
    assert ["include" in request.body for request in server.requests] == [True, False, False]


async def test_a_history_from_chat_completions_is_valid(ask):
    signed = ToolCall("c", "stock", {"sku": 1}, opaque={"extra_content": "sig"})
    reply = Reply("", (signed,), reasoning="hm", opaque={"reasoning_field": "reasoning"}, model="acme/large")
    assert (await ask(reply, ToolResult("No.", "denied", call_id="c")))["input"] == [
        call("c", SKU_1),
        {"type": "function_call_output", "call_id": "c", "output": "Error: No."},
    ]


async def test_a_history_from_responses_is_valid_in_chat_completions(server, first_reply, ask):
    server.output(THOUGHT, server.message("Hello"))
    reply = await first_reply()
    server.format = "openai"
    assert (await ask(reply))["messages"] == [{"role": "assistant", "content": "Hello"}]


async def test_params_are_mapped_and_replace_nothing_essential(server, agent, stock):
    server.say("ok")
    params = {
        "max_tokens": 99,
        "reasoning_effort": "low",
        "reasoning": {"summary": "auto"},
        "verbosity": "low",
        "store": True,
        "previous_response_id": "r",
        "input": "x",
        "temperature": 0.2,
        "include": ["message.output_text.logprobs"],
        "tool_choice": {"type": "function", "function": {"name": "stock"}},
    }
    await agent({"name": "acme/large", "params": params}, tools=[stock], settings={"strict_tools": True}).run(
        "Hi"
    )
    body = server.requests[0].body
    assert body.pop("tools")[0]["strict"] is True
    assert body == {
        "model": "large",
        "stream": True,
        "store": False,
        "temperature": 0.2,
        "max_output_tokens": 99,
        "reasoning": {"effort": "low", "summary": "auto"},
        "text": {"verbosity": "low"},
        "include": ["message.output_text.logprobs", "reasoning.encrypted_content"],
        "tool_choice": {"type": "function", "name": "stock"},
        "input": [{"role": "user", "content": "Hi"}],
    }


async def test_a_choice_among_allowed_tools_is_translated(server, agent, stock):
    server.say("ok")
    allowed = {"mode": "auto", "tools": [{"type": "function", "function": {"name": "stock"}}]}
    params = {"tool_choice": {"type": "allowed_tools", "allowed_tools": allowed}}
    await agent({"name": "acme/large", "params": params}, tools=[stock]).run("Hi")
    assert server.requests[0].body["tool_choice"] == {
        "type": "allowed_tools",
        "mode": "auto",
        "tools": [{"type": "function", "name": "stock"}],
    }


async def test_a_typed_answer_is_asked_for_by_its_schema(server, agent):
    @frozen
    class Total:
        amount: int

    server.say('{"amount": 3}')
    assert (await agent(response_format=Total).run("Sum?")).output == Total(3)
    sent = server.requests[0].body["text"]["format"]
    assert (sent["type"], sent["strict"], sent["schema"]["required"]) == ("json_schema", False, ["amount"])


async def test_messages_and_tools_are_encoded_once(ask):
    """Changing them in place, which the runtime never does, shows that the old bytes are sent."""
    asked, tools = ToolCall("c", "add", {"a": 1}), (ToolDefinition("add", "Add.", {}),)
    history = UserMessage("Hi"), Reply(calls=(asked,)), ToolResult("3", call_id="c")
    first = await ask(*history, tools=tools)
    asked.arguments["a"], tools[0].parameters["title"] = 2, "changed"
    assert await ask(*history, tools=tools) == first


@pytest.mark.parametrize("format", ["openai", "openai-responses"])
async def test_a_root_union_is_flattened(ask):
    union = {
        "anyOf": [{"properties": {name: {"type": "string"}}, "required": [name]} for name in ("id", "email")]
    }
    (sent,) = (await ask(UserMessage("Hi"), tools=(ToolDefinition("find", "", union),)))["tools"]
    schema = sent.get("function", sent)["parameters"]
    assert (schema["type"], list(schema["properties"]), "anyOf" in schema) == (
        "object",
        ["id", "email"],
        False,
    )
