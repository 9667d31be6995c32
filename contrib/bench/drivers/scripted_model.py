# /// script
# dependencies = ["aiohttp==3.14.5"]
# ///
"""A Chat Completions server on the loopback address. It prints its port. The model's name is its script:

steps-N   call `lookup` until the history holds N tool results, then answer "done"
chunks-N  answer with N small text deltas, as fast as the client reads
paced-N   the same, 1 ms apart, so that each delta is a socket read of its own
held-N    answer "done" after N seconds

`DELETE /counts` gives what it has seen, and starts again.
"""

import asyncio
import json
import re
import socket
from dataclasses import asdict, dataclass
from typing import Any

from aiohttp import web
from workload import INSTRUCTION, PROMPT, result_for

Json = dict[str, Any]
TOOL_NAMES = ("lookup", "bench__lookup")
"""As a function, and from an MCP server."""


@dataclass
class Counts:
    requests: int = 0
    whole_histories: int = 0
    """Sessions whose last request held the prompt, the tool, and every call with its result."""
    message_bytes: int = 0
    """Of the last such request's messages, as compact JSON."""


class ScriptedModel:
    def __init__(self) -> None:
        self._counts = Counts()
        self._replies = 0  # Never reset: clients merge messages that share an id.

    async def take_counts(self, request: web.Request) -> web.Response:
        counts, self._counts = self._counts, Counts()
        return web.json_response(asdict(counts))

    async def complete(self, request: web.Request) -> web.StreamResponse:
        # Only a session's last request is parsed: a server that slows as the history grows would leave the
        # client idle for longer, and so with colder caches.
        raw = await request.read()
        if not (model := re.search(rb'"model": ?"((steps|chunks|paced|held)-(\d+))"', raw)):
            raise web.HTTPBadRequest(text="The model must be steps-N, chunks-N, paced-N or held-N.")
        script, count, results = model[2], int(model[3]), raw.count(b'"tool_call_id"')
        self._counts.requests += 1
        self._replies += 1
        head = {"id": f"chatcmpl-{self._replies}", "created": 1_700_000_000, "model": model[1].decode()}
        if script == b"held":
            await asyncio.sleep(count)
            return await _stream(request, [*_events(head, {"content": "done"}, len(raw), 1)], paced=False)
        if script != b"steps":
            opening, piece, closing = _events(head, {"content": "tok "}, len(raw), count)
            return await _stream(request, [opening, *[piece] * count, closing], paced=script == b"paced")
        if results < count:
            delta: Json = {"tool_calls": [{"index": 0, **_call(results, _tool_name(raw))}]}
        else:
            delta = {"content": "done"}
            self._check(json.loads(raw), count)
        return web.Response(
            body=b"".join(_events(head, delta, len(raw), 1)), content_type="text/event-stream"
        )

    def _check(self, body: Json, steps: int) -> None:
        system, user, *rest = body["messages"]
        said = [
            (json.loads(call["tool_calls"][0]["function"]["arguments"]), _text(result))
            for call, result in zip(rest[::2], rest[1::2], strict=True)
        ]
        if (
            body["stream"]
            and any(tool["function"]["name"] in TOOL_NAMES for tool in body["tools"])
            and INSTRUCTION in _text(system)
            and _text(user) == PROMPT
            and said == [({"key": f"k{step}"}, result_for(f"k{step}")) for step in range(steps)]
        ):
            self._counts.whole_histories += 1
            self._counts.message_bytes = len(json.dumps(body["messages"], separators=(",", ":")))


def _text(message: Json) -> str:
    content = message["content"]
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def _tool_name(request: bytes) -> str:
    return TOOL_NAMES[TOOL_NAMES[1].encode() in request]


def _call(step: int, name: str) -> Json:
    function = {"name": name, "arguments": json.dumps({"key": f"k{step}"})}
    return {"id": f"call_{step}", "type": "function", "function": function}


def _events(head: Json, delta: Json, request_bytes: int, tokens: int) -> tuple[bytes, bytes, bytes]:
    """What opens a reply, what carries `delta`, and what closes it."""

    def event(**fields: Any) -> bytes:
        return f"data: {json.dumps({**head, 'object': 'chat.completion.chunk', **fields})}\n\n".encode()

    def choice(delta: Json, finish: str | None = None) -> bytes:
        return event(choices=[{"index": 0, "delta": delta, "finish_reason": finish}])

    prompt = request_bytes // 4
    usage = {"prompt_tokens": prompt, "completion_tokens": tokens, "total_tokens": prompt + tokens}
    closing = choice({}, "tool_calls" if "tool_calls" in delta else "stop") + event(choices=[], usage=usage)
    return choice({"role": "assistant"}), choice(delta), closing + b"data: [DONE]\n\n"


async def _stream(request: web.Request, events: list[bytes], paced: bool) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    for event in events[:-1]:
        await response.write(event)
        if paced:
            await asyncio.sleep(0.001)
    await response.write_eof(events[-1])
    return response


def main() -> None:
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    model = ScriptedModel()
    app = web.Application(client_max_size=64 * 2**20)
    app.router.add_post("/v1/chat/completions", model.complete)
    app.router.add_delete("/counts", model.take_counts)
    print(listener.getsockname()[1], flush=True)
    web.run_app(app, sock=listener, backlog=2048, access_log=None, print=None)


if __name__ == "__main__":
    main()
