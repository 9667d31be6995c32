"""History, params, cache breakpoints and output schemas, as they are sent."""

import json

import pytest
from anthropic import transform_schema

from forge_core import Reply, ToolCall, ToolError, ToolResult, TurnFailed, UserMessage
from forge_core.events import Warned
from forge_core.plugin import ModelRequest, ReplyStream, Tool


def text(text):
    return {"type": "text", "text": text}


async def test_a_steps_results_share_one_message_and_blank_text_is_dropped(server, agent):
    def fetch(found: bool) -> str:
        if not found:
            raise ToolError("Not found.")
        return " "

    server.say("\n\n", server.call("fetch", "a", found=False), server.call("fetch", "b", found=True))
    server.say("ok")
    await agent(tools=[fetch]).run("Hi")
    assert [block["type"] for block in server.content(1, 1)] == ["tool_use", "tool_use"]
    assert server.content(1, 2) == [
        {"type": "tool_result", "tool_use_id": "a", "content": "Not found.", "is_error": True},
        {"type": "tool_result", "tool_use_id": "b", "content": "(no output)"},
    ]


async def test_a_seed_may_start_with_the_assistant_and_repeat_a_role(server, agent):
    server.say("ok")
    await agent(messages=[{"role": "assistant", "content": "Welcome"}, {"content": "First"}]).run("Second")
    assert server.content(0, 1) == [text("Welcome")]
    assert server.content(0, 2) == [text("First"), text("Second")]


async def test_without_tools_calls_are_told_as_text_and_the_user_has_the_last_word(server, provider):
    calling = Reply(calls=(ToolCall("a", "stock", {"sku": 1}),))
    messages = (UserMessage("Hi"), calling, ToolResult("10 left", call_id="a"), Reply("Ten."))
    server.say("ok")
    request = ModelRequest(provider="acme", model="large", messages=messages, params={"tool_choice": "auto"})
    await provider.reply(request, ReplyStream(lambda event: None))
    assert server.content(0, 1) == [text('[Call a: stock {"sku":1}]')]
    assert server.content(0, 2) == [text("[Result of call a]\n10 left")]


async def test_a_message_is_encoded_once(server, provider):
    arguments = {"sku": 1}
    messages = (
        UserMessage("Hi"),
        Reply(calls=(ToolCall("a", "stock", arguments),)),
        ToolResult("10", call_id="a"),
    )
    for later in ((), (Reply("Ten."), UserMessage("More"))):
        server.say("ok")
        request = ModelRequest(provider="acme", model="large", messages=messages + later)
        await provider.reply(request, ReplyStream(lambda event: None))
        arguments["sku"] = 2
    assert server.content(1, 1) == server.content(0, 1)


async def test_a_root_union_is_flattened_and_still_enforced(server, agent):
    async def find(context, arguments):
        return ToolResult("Found.")

    schema = {"properties": {"id": {}, "email": {}}, "anyOf": [{"required": ["id"]}, {"required": ["email"]}]}
    server.say(server.call("find", "a"), server.call("find", "b", email="a@example.com"))
    server.say("ok")
    await agent(tools=[Tool(name="find", run=find, parameters=schema, effect="read-only")]).run("Hi")
    assert [result.get("is_error") for result in server.content(1, 2)] == [True, None]


@pytest.mark.parametrize(
    ("params", "sent"),
    [
        ({}, {"max_tokens": 32_000}),
        ({"max_tokens": 5, "temperature": 0.2}, {"max_tokens": 5, "temperature": 0.2}),
        ({"max_completion_tokens": 5}, {"max_tokens": 5}),
        (
            {"tool_choice": {"type": "function", "function": {"name": "stock"}}},
            {"tool_choice": {"type": "tool", "name": "stock"}},
        ),
        ({"stop": "END"}, {"stop_sequences": ["END"]}),
        ({"stop": ["a", "b"]}, {"stop_sequences": ["a", "b"]}),
        ({"reasoning_effort": "high"}, {"output_config": {"effort": "high"}}),
        ({"reasoning_effort": "minimal"}, {"output_config": {"effort": "low"}}),
        ({"thinking": {"type": "adaptive"}}, {"thinking": {"type": "adaptive"}}),
        (
            {"parallel_tool_calls": False},
            {"tool_choice": {"type": "auto", "disable_parallel_tool_use": True}},
        ),
        ({"tool_choice": "required", "parallel_tool_calls": True}, {"tool_choice": {"type": "any"}}),
        ({"tool_choice": "none", "parallel_tool_calls": False}, {"tool_choice": {"type": "none"}}),
    ],
)
async def test_params(server, agent, stock, params, sent):
    server.say("ok")
    await agent(params=params, tools=[stock]).run("Hi")
    assert {name: server.requests[0][name] for name in sent} == sent


async def test_a_param_of_the_wrong_shape_is_named(agent):
    with pytest.raises(TurnFailed, match=r"model\.params\.thinking is True"):
        await agent(params={"thinking": True}).run("Hi")


async def test_each_request_marks_its_own_end_and_that_of_the_last(server, agent, stock):
    server.say(*(server.call("stock", f"c{n}", sku=n) for n in range(15)))
    server.say(server.call("stock"))
    server.say("ok")
    await agent(tools=[stock], instructions="Be brief.").run("Hi")
    marks = [
        [
            (m, b)
            for m, said in enumerate(body["messages"])
            for b, x in enumerate(said["content"])
            if "cache_control" in x
        ]
        for body in server.requests
    ]
    assert marks == [[(0, 0)], [(0, 0), (2, 14)], [(2, 14), (4, 0)]]
    assert all("cache_control" in body[part][-1] for body in server.requests for part in ("tools", "system"))
    assert [server.content(2, n) for n in range(3)] == [server.content(1, n) for n in range(3)]


@pytest.mark.parametrize(
    ("options", "count"),
    [({"settings": {"prompt_cache": False}}, 0), ({"params": {"cache_control": {"type": "ephemeral"}}}, 1)],
)
async def test_breakpoints_can_be_switched_off_or_left_to_the_api(server, agent, stock, options, count):
    server.say("ok")
    await agent(tools=[stock], instructions="Be brief.", **options).run("Hi")
    assert json.dumps(server.requests).count("cache_control") == count


def wanting(schema):
    return {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}


def record(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


async def test_an_output_schema_is_adapted_as_the_sdk_does_it(server, agent):
    days = {"type": "array", "items": {"type": "string", "format": "date"}, "minItems": 1}
    either = {"oneOf": [{"$ref": "#/$defs/Part"}, {"type": "null"}]}
    schema = record(days=days, part=either) | {
        "$defs": {"Part": record(size={"type": "string", "enum": ["S"]})}
    }
    server.say('{"days": ["2030-01-02"], "part": null}')
    result = await agent(params={"reasoning_effort": "low"}, response_format=wanting(schema)).run("Hi")
    assert result.output == {"days": ["2030-01-02"], "part": None}
    format = {"type": "json_schema", "schema": transform_schema(schema)}
    assert server.requests[0]["output_config"] == {"effort": "low", "format": format}


async def test_a_constraint_outside_the_subset_is_described_and_still_enforced(server, agent):
    server.say('{"n": 0}')
    server.say('{"n": 1}')
    result = await agent(response_format=wanting(record(n={"type": "integer", "minimum": 1}))).run("Hi")
    assert result.output == {"n": 1}
    sent = server.requests[0]["output_config"]["format"]["schema"]["properties"]["n"]
    assert sent == {"type": "integer", "description": '{"minimum": 1}'}


@pytest.mark.parametrize(
    "value", [{}, {"type": "object"}, {"type": "object", "additionalProperties": {"type": "integer"}}]
)
async def test_a_schema_that_the_subset_would_spoil_goes_in_the_prompt(server, agent, value):
    server.say('{"counts": {"a": 1}}')
    assert (await agent(response_format=wanting(record(counts=value))).run("Hi")).output == {
        "counts": {"a": 1}
    }
    assert "output_config" not in server.requests[0]
    assert '"counts"' in server.requests[0]["system"][0]["text"]


async def test_a_refused_schema_goes_in_the_prompt_from_then_on(server, agent, run):
    server.fail("output_config.format.schema: Circular reference detected")
    server.say('{"n": 1}')
    server.say('{"n": 2}')
    chat = agent(response_format=wanting(record(n={"type": "integer"})))
    assert [len(await run(Warned, chat, session="s")) for _ in range(2)] == [1, 0]
    assert ["output_config" in body for body in server.requests] == [True, False, False]


async def test_a_json_object_is_asked_for_in_the_prompt(server, agent):
    server.say('{"a": 1}')
    assert (await agent(response_format={"type": "json_object"}).run("Hi")).output == {"a": 1}
    assert "JSON object" in server.requests[0]["system"][0]["text"]
