"""A stand-in for both formats on a loopback port, which checks each request against the SDK's types."""

import asyncio
import json
from collections import deque
from contextlib import AsyncExitStack, suppress
from http import HTTPStatus

import pytest
from attrs import define, field
from openai.types.chat.completion_create_params import CompletionCreateParamsStreaming
from openai.types.responses.response_create_params import ResponseCreateParamsStreaming
from pydantic import TypeAdapter

from forge_core import Agent
from forge_core.plugin import ModelRequest, ReplyStream
from forge_openai import ChatSettings, open_chat
from forge_openai._responses import open_responses
from forge_openai._settings import ResponsesSettings

SDK_CHAT = TypeAdapter(CompletionCreateParamsStreaming)
SDK_RESPONSES = TypeAdapter(ResponseCreateParamsStreaming)


@define
class Response:
    """`ending` is "clean", "broken" (the socket closes) or "stall" (it stays open and silent)."""

    pieces: list[bytes]
    status: int = 200
    headers: dict = field(factory=dict)
    content_type: str = "text/event-stream"
    ending: str = "clean"


@define
class Received:
    target: str
    headers: dict
    raw: bytes

    @property
    def body(self):
        return json.loads(self.raw)


class StandIn:
    """Gives its queued responses in order, over HTTP/1.1 with keep-alive."""

    def __init__(self, format="openai"):
        self.format = format
        self.requests, self.connections = [], 0
        self.hold_until = 0
        """No response starts until this many requests have come."""
        self._queue, self._handlers, self._arrived = deque(), set(), asyncio.Condition()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0, backlog=512)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/v1"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for handler in self._handlers:
            handler.cancel()
        await asyncio.gather(*self._handlers)

    @staticmethod
    def delta(finish=None, **delta):
        return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}

    @classmethod
    def fragment(cls, name=None, arguments=None, **fields):
        return cls.delta(tool_calls=[{**fields, "function": {"name": name, "arguments": arguments}}])

    def send(self, *pieces, **options):
        self._queue.append(Response(list(pieces), **options))

    def stream(self, *chunks, done=True, **options):
        """Each chunk is JSON data, or the bytes of an event."""
        events = [c if isinstance(c, bytes) else f"data: {json.dumps(c)}\n\n".encode() for c in chunks]
        self.send(*events, *[b"data: [DONE]\n\n"] * done, **options)

    @staticmethod
    def event(name, **fields):
        return {"type": f"response.{name}", **fields}

    @staticmethod
    def message(text, id="msg_1", **fields):
        content = [{"type": "output_text", "text": text, "annotations": []}]
        return {
            "type": "message",
            "id": id,
            "role": "assistant",
            "status": "completed",
            "content": content,
        } | fields

    @staticmethod
    def call(name, arguments, call_id="c1", **fields):
        return {"type": "function_call", "call_id": call_id, "name": name, "arguments": arguments, **fields}

    def output(self, *items, status="completed", **response):
        """Streams whole items in the Responses format."""
        done = [self.event("output_item.done", output_index=at, item=item) for at, item in enumerate(items)]
        self.stream(*done, self.event(status, response={"output": items, **response}), done=False)

    def say(self, text):
        if self.format == "openai":
            self.stream(self.delta(role="assistant", content=text), self.delta("stop"))
        else:
            self.output(self.message(text))

    def json(self, body, status=200, headers=None):
        self.send(
            json.dumps(body).encode(), status=status, headers=headers or {}, content_type="application/json"
        )

    def fail(self, status, message="No.", headers=None, **fields):
        self.json({"error": {"message": message, **fields}}, status, headers)

    async def _serve(self, reader, writer):
        self.connections += 1
        self._handlers.add(asyncio.current_task())
        with suppress(asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            while await self._exchange(reader, writer):
                pass
        writer.close()

    async def _exchange(self, reader, writer):
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
        body = await reader.readexactly(int(headers.get("content-length", 0)))
        self.requests.append(Received(first.split()[1], headers, body))
        async with self._arrived:
            self._arrived.notify_all()
            await self._arrived.wait_for(lambda: len(self.requests) >= self.hold_until)
        response = self._queue.popleft() if self._queue else Response([b"Nothing is queued."], 400)
        sent = {"content-type": response.content_type, "transfer-encoding": "chunked", **response.headers}
        head = [f"HTTP/1.1 {response.status} {HTTPStatus(response.status).phrase}"]
        writer.write(
            "\r\n".join([*head, *(f"{key}: {value}" for key, value in sent.items()), "", ""]).encode()
        )
        for piece in filter(None, response.pieces):
            writer.write(b"%x\r\n%b\r\n" % (len(piece), piece))
            await writer.drain()
        if response.ending == "clean":
            writer.write(b"0\r\n\r\n")
        elif response.ending == "stall":
            await reader.read()
        return response.ending == "clean"


def check_against_sdk(body):
    def exhaust(value):  # pydantic checks an Iterable only as it is read.
        if isinstance(value, dict):
            value = value.values()
        if hasattr(value, "__iter__") and not isinstance(value, str):
            for item in value:
                exhaust(item)

    exhaust((SDK_RESPONSES if "input" in body else SDK_CHAT).validate_python(body))
    if "input" in body:
        assert body.keys() <= ResponseCreateParamsStreaming.__annotations__.keys()


@pytest.fixture(scope="session")
def stand_in():
    """The class, for tests that need a server of their own."""
    return StandIn


@pytest.fixture
def format():
    """A module that tests the other format, or both, overrides this."""
    return "openai"


@pytest.fixture
async def server(format):
    async with StandIn(format) as server:
        yield server
    for request in server.requests:
        if request.raw:
            check_against_sdk(request.body)


@pytest.fixture
def provider(server):
    def provider(**settings):
        if server.format == "openai":
            return open_chat(ChatSettings(base_url=server.url, **settings))
        return open_responses(ResponsesSettings(base_url=server.url, **settings))

    return provider


@pytest.fixture
def ask(server, provider):
    """Calls the provider without an agent, and gives the body that it sent."""

    async def ask(*messages, model="large", tools=(), **settings):
        server.say("ok")
        request = ModelRequest(provider="acme", model=model, messages=messages, tools=tools)
        async with provider(**settings) as opened:
            await opened.reply(request, ReplyStream(lambda event: None))
        return server.requests[-1].body

    return ask


@pytest.fixture
def first_reply(agent):
    async def first_reply(**settings):
        events = [event async for event in agent(settings=settings).stream("Hi")]
        reply = next(event.reply for event in events if event.type == "model.replied")
        shown = [
            event.text for event in events if event.type == "model.text_delta" and event.reply == reply.id
        ]
        assert "".join(shown) == reply.text
        return reply

    return first_reply


@pytest.fixture
async def agent(server):
    """Makes agents whose provider, `acme`, is the stand-in."""
    async with AsyncExitStack() as stack:

        def make(model="acme/large", *, settings=None, **arguments):
            table = {"type": server.format, "base_url": server.url, "retry_delay": 0, **(settings or {})}
            made = Agent(model, resources={"providers": {"acme": table}}, **arguments)
            stack.push_async_callback(made.aclose)
            return made

        yield make
