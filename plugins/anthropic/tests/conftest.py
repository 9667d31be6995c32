"""A Messages stand-in on a loopback port. It holds each request to the SDK's types and the API's rules."""

import json
import re
from collections import deque
from contextlib import AsyncExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from anthropic.types.message_create_params import MessageCreateParamsStreaming
from pydantic import TypeAdapter

from forge_anthropic.plugin import forge_providers
from forge_core import Agent

SDK_REQUEST = TypeAdapter(MessageCreateParamsStreaming)
SDK_FIELDS = {*MessageCreateParamsStreaming.__annotations__, "temperature"}  # Which our API version has.
THINKING = ("thinking", "redacted_thinking")


def check_request(body):
    def exhaust(value):  # pydantic checks an Iterable only as it is read.
        if hasattr(value, "__iter__") and not isinstance(value, str):
            for item in value.values() if isinstance(value, dict) else value:
                exhaust(item)

    exhaust(SDK_REQUEST.validate_python(body))
    assert body.keys() <= SDK_FIELDS
    assert json.dumps(body).count('"cache_control"') <= 4
    assert "tools" in body or "tool_choice" not in body
    for tool in body.get("tools", []):
        assert re.fullmatch(r"[\w-]{1,64}", tool["name"], re.ASCII)
        assert tool["input_schema"]["type"] == "object"
        assert not tool["input_schema"].keys() & {"oneOf", "anyOf", "allOf"}
    check_history(body)
    check_thinking(body)


def check_history(body):
    messages, due = body["messages"], []
    assert [message["role"] for message in messages] == ["user", "assistant"] * (len(messages) // 2) + [
        "user"
    ]
    for blocks in (message["content"] for message in messages):
        assert blocks
        assert blocks[-1]["type"] not in THINKING
        results = [block for block in blocks if block["type"] == "tool_result"]
        assert results == blocks[: len(due)]
        assert [result["tool_use_id"] for result in results] == due
        due = [block["id"] for block in blocks if block["type"] == "tool_use"]
        assert "tools" in body or not due
        for result in results:
            assert result["content"]
            assert isinstance(result["content"], str) or not result.get("is_error")
        inner = [
            part for result in results if isinstance(result["content"], list) for part in result["content"]
        ]
        for block in [*body.get("system", []), *blocks, *inner]:
            assert block["type"] != "text" or block["text"].strip()
            assert block["type"] not in THINKING or "cache_control" not in block


def check_thinking(body):
    if body.get("thinking", {}).get("type") == "enabled":
        assert body["thinking"]["budget_tokens"] < body["max_tokens"]
        firsts = [message["content"][0]["type"] for message in body["messages"]]
        question = max(at for at in range(0, len(firsts), 2) if firsts[at] != "tool_result")
        assert question == len(firsts) - 1 or firsts[question + 1] in THINKING


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        server = self.server
        server.heads.append((self.path, self.headers))
        if body := self.rfile.read(int(self.headers.get("content-length", 0))):
            (server.chat_requests if "/chat/" in self.path else server.requests).append(json.loads(body))
        status, content_type, pieces = server.queue.popleft() if server.queue else (418, "text/plain", [])
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("content-type", content_type)
            self.send_header("transfer-encoding", "chunked")
            self.end_headers()
            for piece in [*filter(None, pieces), b""]:
                self.wfile.write(b"%x\r\n%b\r\n" % (len(piece), piece))

    do_GET = do_POST = answer  # noqa: N815

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    """Gives its queued responses in order."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.heads, self.requests, self.chat_requests, self.queue = [], [], [], deque()

    @staticmethod
    def call(name, id="toolu_1", **arguments):
        return {"type": "tool_use", "id": id, "name": name, "input": arguments}

    @staticmethod
    def thought(text, signature="c2ln"):
        return {"type": "thinking", "thinking": text, "signature": signature}

    @staticmethod
    def start(index, **block):
        return {"type": "content_block_start", "index": index, "content_block": block}

    @staticmethod
    def delta(index, type, **fields):
        return {"type": "content_block_delta", "index": index, "delta": {"type": type, **fields}}

    @staticmethod
    def end(stop="end_turn", **fields):
        delta = {
            "type": "message_delta",
            "delta": {"stop_reason": stop, **fields},
            "usage": {"output_tokens": 5},
        }
        return [delta, {"type": "message_stop"}]

    def events(self, *blocks, stop="end_turn", **usage):
        """A reply as the API streams it. A string stands for a text block."""
        message = {"content": [], "usage": {"input_tokens": 9, "output_tokens": 1, **usage}}
        events = [{"type": "message_start", "message": message}, {"type": "ping"}]
        for index, block in enumerate(blocks):
            events += [*self._block_events(index, block), {"type": "content_block_stop", "index": index}]
        return events + self.end(stop)

    def _block_events(self, index, block):
        def halves(type, key, text):
            return [self.delta(index, type, **{key: half}) for half in (text[:3], text[3:])]

        match block:
            case str():
                return [self.start(index, type="text", text=""), *halves("text_delta", "text", block)]
            case {"type": "thinking", "thinking": text, "signature": signature}:
                signed = self.delta(index, "signature_delta", signature=signature)
                return [
                    self.start(index, **self.thought("", "")),
                    *halves("thinking_delta", "thinking", text),
                    signed,
                ]
            case {"type": "tool_use", "input": arguments}:
                pieces = halves(
                    "input_json_delta", "partial_json", json.dumps(arguments) if arguments else ""
                )
                return [self.start(index, **block | {"input": {}}), *pieces]
        return [self.start(index, **block)]

    def send(self, *pieces):
        self.queue.append((200, "text/event-stream", pieces))

    def stream(self, *events):
        self.send(*(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode() for event in events))

    def say(self, *blocks, **options):
        self.stream(*self.events(*blocks, **options))

    def json(self, body, status=200):
        self.queue.append((status, "application/json", [json.dumps(body).encode()]))

    def fail(self, message, status=400, type="invalid_request_error"):
        self.json({"type": "error", "error": {"type": type, "message": message}}, status)

    def content(self, request, message):
        """The blocks of one message of one request, without their breakpoints."""
        blocks = self.requests[request]["messages"][message]["content"]
        return [{key: value for key, value in block.items() if key != "cache_control"} for block in blocks]


@pytest.fixture(autouse=True)
def _no_ambient_settings(monkeypatch):
    for name in ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL", "FORGE_CONFIG"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def server():
    with StandIn() as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
    for body in server.requests:
        check_request(body)
    assert not server.queue


@pytest.fixture
async def agent(server):
    """Makes agents for which the stand-in is `acme`, and also `chat`, a Chat Completions provider."""
    async with AsyncExitStack() as stack:

        def make(model="acme/large", *, params=None, settings=None, **arguments):
            acme = {"type": "anthropic", "base_url": server.url, "retry_delay": 0, **(settings or {})}
            resources = {"providers": {"acme": acme, "chat": {"type": "openai", "base_url": server.url}}}
            made = Agent({"name": model, "params": params or {}}, resources=resources, **arguments)
            stack.push_async_callback(made.aclose)
            return made

        yield make


@pytest.fixture
def stock():
    def stock(sku: int = 0) -> str:
        """Count the stock of an item."""
        stock.asked.append(sku)
        return f"{sku * 10} left"

    stock.asked = []
    return stock


@pytest.fixture
def run():
    """Works a turn, and gives its events of one class."""

    async def run(kind, agent, message="Hi", **options):
        return [event async for event in agent.stream(message, **options) if isinstance(event, kind)]

    return run


@pytest.fixture(scope="session")
def open_provider():
    (kind,) = forge_providers()
    return lambda url, **settings: kind.open(kind.settings(base_url=url, max_retries=0, **settings))


@pytest.fixture
async def provider(server, open_provider):
    async with open_provider(server.url) as provider:
        yield provider
