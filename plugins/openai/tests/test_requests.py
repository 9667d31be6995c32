"""What is sent."""

import asyncio
import json

import pytest
from attrs import frozen

from forge_core import Reply, ToolCall, ToolResult, UserMessage
from forge_core.plugin import ToolDefinition


def add(a: int, b: int) -> int:
    """Add two numbers."""
    return a + b


async def test_a_tool_call_goes_round_with_nothing_added_to_the_prompt(server, agent):
    server.stream(
        server.fragment("add", '{"a":1,', id="c1", index=0), server.fragment(None, '"b":2}', index=0)
    )
    server.say("3")
    result = await agent(tools=[add], settings={"api_key": "sk-test-12345"}).run("1+2?")
    assert result.text == "3"
    first, second = server.requests
    assert (first.target, first.headers["authorization"]) == ("/v1/chat/completions", "Bearer sk-test-12345")
    assert first.body.keys() == {"model", "stream", "stream_options", "tools", "messages"}
    assert first.body["model"] == "large"
    call = {"id": "c1", "type": "function", "function": {"name": "add", "arguments": '{"a":1,"b":2}'}}
    assert second.body["messages"] == [
        {"role": "user", "content": "1+2?"},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c1", "content": "3"},
    ]
    assert server.connections == 1


async def test_instructions_and_seed_messages_come_first(server, agent):
    server.say("ok")
    seed = [{"content": "Hi"}, {"role": "assistant", "content": "Hello"}]
    await agent(instructions="Be brief.", messages=seed).run("Café?")
    assert [(m["role"], m["content"]) for m in server.requests[0].body["messages"]] == [
        ("system", "Be brief."),
        ("user", "Hi"),
        ("assistant", "Hello"),
        ("user", "Café?"),
    ]
    assert "authorization" not in server.requests[0].headers


async def test_params_pass_through_but_replace_nothing_essential(server, agent):
    server.say("ok")
    essential = {"model": "other", "messages": [], "tools": [], "stream": False, "n": 2}
    params = {"temperature": 0.2, "seed": 7, "max_tokens": 9, "parallel_tool_calls": False, **essential}
    await agent({"name": "acme/large", "params": params}, settings={"stream_usage": False}).run("Hi")
    assert server.requests[0].body == {
        "model": "large",
        "stream": True,
        "temperature": 0.2,
        "seed": 7,
        "max_tokens": 9,
        "messages": [{"role": "user", "content": "Hi"}],
    }


@pytest.mark.parametrize(
    ("host", "setting", "sent"),
    [
        ("api.openai.com", None, "max_completion_tokens"),
        ("eu.api.openai.com", None, "max_completion_tokens"),
        ("api.openai.com", "max_tokens", "max_tokens"),
        ("models.example", None, "max_tokens"),
        ("models.example", "max_completion_tokens", "max_completion_tokens"),
    ],
)
async def test_max_tokens_has_the_name_that_the_server_knows(server, agent, monkeypatch, host, setting, sent):
    """The stand-in is the proxy here, so the host is never looked up or called."""
    monkeypatch.setenv("http_proxy", server.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    server.say("ok")
    settings = {"api_key": "k", "base_url": f"http://{host}/v1", "max_tokens_field": setting}
    await agent({"name": "acme/large", "params": {"max_tokens": 9}}, settings=settings).run("Hi")
    assert server.requests[0].target == f"http://{host}/v1/chat/completions"
    assert {key: value for key, value in server.requests[0].body.items() if "max_" in key} == {sent: 9}


async def test_loopback_skips_the_proxy(server, agent, stand_in, monkeypatch):
    async with stand_in() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        server.say("direct")
        assert (await agent().run("Hi")).text == "direct"
        assert proxy.connections == 0


@pytest.mark.parametrize(
    ("suffix", "query"), [("/", ""), ("/chat/completions", ""), ("?api-version=1", "?api-version=1")]
)
async def test_base_url_is_joined_and_headers_win(server, agent, suffix, query):
    server.say("ok")
    settings = {"base_url": server.url + suffix, "api_key": "k", "headers": {"Authorization": "Token t"}}
    await agent(settings=settings).run("Hi")
    assert server.requests[0].target == f"/v1/chat/completions{query}"
    assert server.requests[0].headers["authorization"] == "Token t"


async def test_a_typed_answer_is_asked_for_by_its_schema(server, agent):
    @frozen
    class Total:
        amount: int

    server.say('{"amount": 3}')
    assert (await agent(response_format=Total).run("Sum?")).output == Total(3)
    sent = server.requests[0].body["response_format"]
    assert (sent["type"], sent["json_schema"].keys()) == ("json_schema", {"name", "schema"})
    assert sent["json_schema"]["schema"]["properties"] == {"amount": {"type": "integer"}}


async def test_json_mode(server, agent):
    server.say("{}")
    await agent(response_format={"type": "json_object"}).run("Sum?")
    assert server.requests[0].body["response_format"] == {"type": "json_object"}


async def test_a_schema_without_properties_gets_some(ask):
    body = await ask(UserMessage("Hi"), tools=(ToolDefinition("now", "", {}),))
    assert body["tools"][0]["function"] == {"name": "now", "parameters": {"type": "object", "properties": {}}}


@pytest.mark.parametrize(
    ("result", "content"),
    [
        (ToolResult("No stock.", "error", call_id="c"), "Error: No stock."),
        (ToolResult("Refused.", "denied", call_id="c"), "Error: Refused."),
        (ToolResult("Outcome unknown.", "unknown", call_id="c"), "Outcome unknown."),
        (ToolResult("", "ok", call_id="c"), "(no output)"),
    ],
)
async def test_a_result_shows_how_the_call_ended(ask, result, content):
    body = await ask(UserMessage("Hi"), Reply("\n\n", (ToolCall("c", "stock"),)), result)
    assert [message["content"] for message in body["messages"][1:]] == [None, content]


async def test_opaque_fields_and_reasoning_go_back_only_to_their_model(server, agent, ask):
    signature = {"google": {"thought_signature": "sigA"}}
    server.stream(
        server.delta(reasoning_content="check "),
        server.delta(reasoning_content="stock"),
        server.fragment("add", '{"a":1,"b":2}', id="c", extra_content=signature),
    )
    server.say("3")
    events = [event async for event in agent(tools=[add]).stream("1+2?")]
    replayed = server.requests[1].body["messages"][1]
    assert replayed["reasoning_content"] == "check stock"
    assert replayed["tool_calls"][0]["extra_content"] == signature

    history = next(e.reply for e in events if e.type == "model.replied"), ToolResult("3", call_id="c")
    other = json.dumps(await ask(*history, model="small"))
    assert "sigA" not in other
    assert "reasoning" not in other
    switched_off = json.dumps(await ask(*history, send_reasoning=False))
    assert "sigA" in switched_off
    assert "reasoning" not in switched_off


async def test_signed_reasoning_goes_back_whole_under_its_own_name(server, agent):
    block = {"type": "reasoning.text", "index": 0}
    server.stream(
        server.delta(reasoning="one ", reasoning_details=[{**block, "text": "one ", "signature": ""}]),
        server.delta(reasoning="two", reasoning_details=[{**block, "text": "two"}]),
        server.delta(reasoning_details=[{**block, "signature": "sig"}]),
        server.fragment("add", '{"a":1,"b":2}', id="c"),
    )
    server.say("3")
    await agent(tools=[add]).run("1+2?")
    replayed = server.requests[1].body["messages"][1]
    assert replayed["reasoning"] == "one two"
    assert replayed["reasoning_details"] == [{**block, "text": "one two", "signature": "sig"}]
    assert "reasoning_content" not in replayed


async def test_messages_and_tools_are_encoded_once(ask):
    """Changing them in place, which the runtime never does, shows that the old bytes are sent."""
    call, tools = ToolCall("c", "add", {"a": 1}), (ToolDefinition("add", "Add.", {}),)
    history = UserMessage("Hi"), Reply(calls=(call,)), ToolResult("3", call_id="c")
    first = await ask(*history, tools=tools)
    call.arguments["a"], tools[0].parameters["title"] = 2, "changed"
    assert await ask(*history, tools=tools) == first


async def test_200_sessions_run_at_once_and_keep_their_connections(server, agent):
    shared = agent()
    for wave in (1, 2):
        server.hold_until = 200 * wave
        for _ in range(200):
            server.say("ok")
        results = await asyncio.gather(*(shared.run("Hi") for _ in range(200)))
        assert {result.text for result in results} == {"ok"}
    assert server.connections == 200
