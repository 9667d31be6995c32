"""Retries, and what the user is told when they cannot help."""

import socket
import traceback
from contextlib import aclosing

import pytest

from forge_core import ModelError, TurnFailed, UserMessage
from forge_core.plugin import ContextOverflow, ModelRequest, ReplyStream
from forge_openai import ChatSettings, open_chat

BOTH_FORMATS = pytest.mark.parametrize("format", ["openai", "openai-responses"])
OVERLOADED = b'event: error\ndata: {"type":"error","error":{"type":"overloaded_error","message":"Busy"}}\n\n'


@pytest.fixture
def error(agent):
    async def error(**settings):
        with pytest.raises(TurnFailed) as failed:
            await agent(settings=settings).run("Hi")
        assert failed.value.result.reason == "model"
        assert "'acme'" in str(failed.value)
        return str(failed.value)

    return error


@pytest.mark.parametrize(
    ("last", "ending"),
    [
        (OVERLOADED, "clean"),
        ({"error": {"code": 502, "message": "Upstream"}}, "clean"),
        ({"choices": [{"finish_reason": "error"}]}, "clean"),
        ({"x_groq": {"error": "over_capacity"}}, "clean"),
        ({"error": {"code": "tool_use_failed", "status_code": 400}}, "clean"),
        ({}, "clean"),
        ({}, "broken"),
        ({}, "stall"),
    ],
)
async def test_half_a_reply_is_dropped_and_asked_for_again(server, agent, last, ending):
    ran = []

    def pay() -> None:
        """Pay."""
        ran.append(True)

    half = server.delta(content="The total is"), server.fragment("pay", "{}", id="a")
    server.stream(*half, last, done=False, ending=ending)
    server.say("42")
    settings = {"idle_timeout": 0.5} if ending == "stall" else {}
    events = [event async for event in agent(tools=[pay], settings=settings).stream("Total?")]
    shown = [getattr(event, "text", "<drop>") for event in events if hasattr(event, "reply")]
    assert shown[:3] == ["The total is", "<drop>", "42"]
    assert [event.reply.text for event in events if event.type == "model.replied"] == ["42"]
    assert not ran
    assert server.requests[0].raw == server.requests[1].raw


@pytest.mark.parametrize("status", [408, 409, 429, 500, 503])
@BOTH_FORMATS
async def test_retries_are_bounded(server, error, status):
    for _ in range(4):
        server.fail(status, "Busy")
    assert "Busy. It was tried 3 times." in await error(max_retries=2)
    assert (len(server.requests), server.connections) == (3, 1)


@pytest.mark.parametrize(
    ("headers", "least", "most"),
    [
        ({"retry-after": "50"}, 50, 50),
        ({"retry-after-ms": "40000", "retry-after": "50"}, 40, 40),
        ({"retry-after": "Sun, 06 Nov 1994 08:49:37 GMT"}, 10, 20),
        ({"retry-after": "0"}, 10, 20),
        ({"retry-after": "nan"}, 10, 20),
        ({}, 10, 20),
    ],
)
@BOTH_FORMATS
async def test_a_wait_is_announced_and_can_be_cancelled(server, agent, headers, least, most):
    server.fail(429, "Quota exceeded. Please retry in 20s.", headers)
    async with aclosing(agent(settings={"retry_delay": 10}).stream("Hi")) as events:
        restart = await anext(event async for event in events if hasattr(event, "delay"))
    assert least <= restart.delay <= most
    assert "429" in restart.reason


@pytest.mark.parametrize(
    ("status", "message", "options", "advice"),
    [
        (401, "Bad key", {}, "providers.acme.api_key (it is not set)"),
        (404, "No such model", {}, "'large', and providers.acme.base_url"),
        (429, "Slow down", {"headers": {"retry-after": "90000"}}, "90,000 seconds"),
        (429, "Slow down", {"headers": {"retry-after": "Fri, 01 Jan 2100 00:00:00 GMT"}}, "max_retry_delay"),
        (429, "Sorry", {"code": "insufficient_quota"}, "quota is used up"),
        (429, "Sorry", {"code": "organization_usage_limit_exceeded"}, "quota is used up"),
        (429, "Sorry", {"code": "project_spend_limit_exceeded", "headers": {"retry-after": "1"}}, "used up"),
        (400, "Sorry", {"code": "billing_not_active"}, "quota is used up"),
        (400, "It read a file", {"code": "misalignment_policy_violation"}, "policy blocks this"),
        (400, "Function tools with reasoning_effort are not supported", {}, 'type = "openai-responses"'),
        (429, "Your quota is used up", {}, "billing"),
        (500, "Broken {for} good", {"headers": {"x-should-retry": "false"}}, "500"),
        (400, "Too long", {"code": "context_length_exceeded"}, "new session"),
        (400, "Unknown field stream_options", {}, "providers.acme.stream_usage = false"),
        (400, "Unexpected role 'user' after role 'tool'", {}, "providers.acme.reply_after_results"),
        (400, "This response_format type is unavailable now", {}, "providers.acme.json_schema = false"),
        (400, "Extra input reasoning_content", {}, "providers.acme.send_reasoning"),
    ],
)
async def test_a_lasting_refusal_fails_at_once(server, error, status, message, options, advice):
    server.fail(status, message, **options)
    text = await error()
    assert message in text
    assert advice in text
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "payload",
    [
        {"error": {"type": "invalid_request_error", "message": "Bad tool"}},
        {"error": "Bad tool"},
        {"object": "error", "message": "Bad tool", "code": 400},
        {"choices": [{"error": {"message": "Bad tool", "code": 400}}]},
        b"event: error\ndata: Bad tool\n\n",
    ],
)
async def test_a_lasting_error_inside_a_stream(server, error, payload):
    server.stream(payload)
    assert "reported an error: Bad tool" in await error()
    assert len(server.requests) == 1


@pytest.mark.parametrize("body", [[{"error": {"message": "Bad tool"}}], {"detail": "Bad tool"}, "Bad tool"])
@BOTH_FORMATS
async def test_other_shapes_of_error(server, error, body):
    server.json(body, 400)
    assert "400 Bad Request: Bad tool." in await error()


@pytest.mark.parametrize("status", [200, 502])
@BOTH_FORMATS
async def test_an_html_page_is_named_not_quoted(server, error, status):
    server.send(b"<html><title>Gateway</title><p>markup", status=status, content_type="text/html")
    text = await error(max_retries=0)
    assert "an HTML page, titled Gateway" in text
    assert "markup" not in text


async def test_a_redirect_is_not_followed(server, error):
    server.send(status=307, headers={"location": f"{server.url}/moved"})
    assert "providers.acme.base_url" in await error()
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "chunk",
    [
        b"data: {oops\n\n",
        b"data: " + b"[" * 100_000 + b"\n\n",
        [1],
        {"status": "healthy"},
        {"choices": "many"},
        {"choices": [{"delta": {"content": 7}}]},
        {"choices": [{"delta": {"tool_calls": [{"function": {"name": 7}}]}}]},
        {"choices": [{"delta": {"content": "ok", "extra_content": float("nan")}}]},
        b'data: {"choices":[{"delta":{"tool_calls":[{"function":{"name":"a"},"x":%b}]}}]}\n\n'
        % (b"[" * 500 + b"]" * 500),
    ],
    ids=lambda chunk: str(chunk)[:40],
)
async def test_garbage(server, error, chunk):
    server.stream(chunk)
    text = await error()
    assert "not a model's reply" in text
    assert len(text) < 1000


@BOTH_FORMATS
async def test_silence_names_the_setting(server, error):
    server.stream(done=False, ending="stall")
    assert "raise providers.acme.idle_timeout" in await error(idle_timeout=0.2, max_retries=0)


async def test_a_refused_connection(error):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        text = await error(base_url=f"http://127.0.0.1:{unused.getsockname()[1]}/v1")
    assert "connection refused" in text
    assert "server is running" in text


async def test_no_secret_is_in_an_error_or_its_causes(server):
    key, token, in_query = "sk-one-12345", "two-12345", "three-12345"
    server.fail(401, f"Bad {key}, {token} and {in_query}\x1b[2J")
    settings = ChatSettings(base_url=f"{server.url}?key={in_query}", api_key=key, headers={"x-token": token})
    request = ModelRequest(provider="acme", model="large", messages=(UserMessage("Hi"),))
    with pytest.raises(ModelError, match=r"Bad \[redacted\]") as raised:
        async with open_chat(settings) as provider:
            await provider.reply(request, ReplyStream(print))
    printed = "".join(traceback.format_exception(raised.value))
    assert "12345" not in printed
    assert "\x1b" not in printed
    assert key not in repr(settings)


TOO_LONG = "This model's maximum context length is 8 tokens. However, you requested 9 tokens."
FULL = {
    "openai": (400, {"error": {"message": "Too long", "code": "context_length_exceeded"}}),
    "responses": (400, {"error": {"message": "Your input exceeds the context window of this model."}}),
    "gemini": (400, [{"error": {"message": "The input token count (9) exceeds the maximum number allowed"}}]),
    "vllm": (
        400,
        {"object": "error", "message": "The prompt (9) is longer than the maximum model length of 8"},
    ),
    "vllm, no room": (400, {"error": {"message": "max_tokens must be at least 1, got -1."}}),
    "llama.cpp": (400, {"error": {"message": "Too long", "type": "exceed_context_size_error"}}),
    "mistral": (
        400,
        {"object": "error", "message": "9 tokens, too large for model with 8 maximum context length"},
    ),
    "groq": (400, {"error": {"message": "Please reduce the length of the messages or completion."}}),
    "groq, tier": (413, {"error": {"message": "Request too large for model", "code": "rate_limit_exceeded"}}),
    "openrouter": (400, {"error": {"message": "Provider error", "metadata": {"raw": "prompt is too long"}}}),
    "deepseek": (400, {"error": {"message": TOO_LONG, "code": "invalid_request_error"}}),
    "ollama": (400, {"error": "prompt too long"}),
    "gateway": (413, "Request Entity Too Large"),
}


async def overflow(provider):
    request = ModelRequest(provider="acme", model="large", messages=(UserMessage("Hi"),))
    async with provider() as opened:
        with pytest.raises(ContextOverflow) as raised:
            await opened.reply(request, ReplyStream(print))
    return str(raised.value)


@BOTH_FORMATS
@pytest.mark.parametrize("name", FULL)
async def test_a_full_context_has_its_own_error(server, provider, name):
    status, body = FULL[name]
    server.json(body, status)
    assert "larger context" in await overflow(provider)


@pytest.mark.parametrize(
    ("format", "chunk"),
    [
        ("openai", {"error": {"code": 500, "message": "Context size has been exceeded."}}),
        ("openai-responses", {"type": "error", "code": "context_length_exceeded", "message": "No"}),
        ("openai-responses", {"type": "response.failed", "response": FULL["openai"][1]}),
    ],
)
async def test_a_full_context_inside_a_stream(server, provider, chunk):
    server.stream(chunk)
    assert "larger context" in await overflow(provider)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("finish", "meaning"),
    [("model_context_window_exceeded", "length"), ("content_filter: OTHER", "filtered")],
)
async def test_a_stopped_reply_does_not_pass_for_a_whole_one(server, first_reply, finish, meaning):
    server.stream(server.delta(finish, content="The"))
    assert (await first_reply()).finish == meaning
