"""What is outside Forge: a model that follows the plan in each message, and a ledger."""

import asyncio
import json
import socket
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict, dataclass, field
from itertools import count
from random import Random
from typing import Any

from aiohttp import web

Json = dict[str, Any]
MODEL_ERROR, CUT_REPLY = "model error", "cut reply"


@dataclass(frozen=True)
class Plan:
    """A message. The model makes each step's calls once, whatever their results, and then answers."""

    name: str
    steps: list[list[str]] = field(default_factory=list)
    """Of tools' names."""
    words: int = 5
    seconds: float = 0
    """For each reply."""

    def entry(self, step: int, place: int) -> str:
        """The argument and the id of a call."""
        return f"{self.name}-{step}-{place}"

    @staticmethod
    def read(text: str) -> "Plan":
        return Plan(**json.loads(text))

    def __str__(self) -> str:
        return json.dumps(asdict(self))


@dataclass
class Visit:
    """One request to the model."""

    worker: str
    plan: Plan
    step: int
    began: float
    ended: float = 0

    @property
    def tools(self) -> list[str]:
        return self.plan.steps[self.step] if self.step < len(self.plan.steps) else []


def is_garbled(text: str) -> bool:
    """Each reply counts its words, under a number that no other reply has, not even a retry."""
    words = text.split()
    return words != [f"{words[0].partition('.')[0]}.{place}" for place in range(len(words))]


class World:
    def __init__(self, seed: int = 0) -> None:
        self.url = ""
        self.ledger = Counter[str]()
        self.visits = defaultdict[str, list[Visit]](list)
        """By plan."""
        self.failure_rate = 0.0
        self.failures: list[tuple[str, Visit]] = []
        self._random, self._replies = Random(seed), count()
        self._traps: dict[asyncio.Future[Visit], Callable[[Visit, bool], bool]] = {}

    @asynccontextmanager
    async def serving(self) -> AsyncIterator["World"]:
        app = web.Application()
        app.add_routes([web.post("/chat/completions", self._reply), web.post("/ledger", self._write)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        listener = socket.create_server(("127.0.0.1", 0))
        await web.SockSite(runner, listener, backlog=1024).start()
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    def trap(self, spring: Callable[[Visit, bool], bool]) -> asyncio.Future[Visit]:
        """Call `spring` before answering each request, until it gives True. It is told if that is a write.

        So a signal that it sends finds the worker in the middle of that request.
        """
        sprung = asyncio.get_running_loop().create_future()
        self._traps[sprung] = spring
        sprung.add_done_callback(self._traps.pop)
        return sprung

    def _springs(self, visit: Visit, is_write: bool) -> bool:
        for sprung, spring in self._traps.items():
            if not sprung.done() and spring(visit, is_write):
                sprung.set_result(visit)
                return True
        return False

    async def _write(self, request: web.Request) -> web.Response:
        self.ledger[entry := await request.text()] += 1
        name, step, _ = entry.split("-")
        plan = self.visits[name][0].plan
        self._springs(Visit(request.query["by"], plan, int(step), time.time()), is_write=True)
        return web.Response()

    async def _reply(self, request: web.Request) -> web.StreamResponse:
        began, messages = time.time(), (await request.json())["messages"]
        said = max(at for at, message in enumerate(messages) if message["role"] == "user")
        plan = Plan.read(messages[said]["content"])
        step = sum(message["role"] == "assistant" for message in messages[said:])
        visit = Visit(request.headers["Authorization"].removeprefix("Bearer key-of-"), plan, step, began)
        self.visits[plan.name].append(visit)
        failure = None
        if not self._springs(visit, is_write=False) and self._random.random() < self.failure_rate:
            self.failures.append((failure := self._random.choice([MODEL_ERROR, CUT_REPLY]), visit))
        if failure == MODEL_ERROR:
            return web.json_response({"error": {"message": "Overloaded."}}, status=500)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        with suppress(ConnectionError):
            await response.prepare(request)
            chunks = self._chunks(visit)
            for chunk in chunks[: self._random.randrange(1, len(chunks))] if failure else chunks:
                if plan.seconds:
                    await asyncio.sleep(plan.seconds / len(chunks))
                await response.write(f"data: {json.dumps({'choices': [chunk]})}\n\n".encode())
            visit.ended = time.time()
            if failure and request.transport:
                request.transport.close()
            else:
                await response.write_eof(b"data: [DONE]\n\n")
        return response

    def _chunks(self, visit: Visit) -> list[Json]:
        reply = next(self._replies)
        deltas: list[Json] = [{"content": f"{reply}.{place} "} for place in range(visit.plan.words)]
        for place, tool in enumerate(visit.tools):
            entry = visit.plan.entry(visit.step, place)
            function = {"name": tool, "arguments": json.dumps({"entry": entry})}
            deltas.append({"tool_calls": [{"index": place, "id": entry, "function": function}]})
        ending: Json = {"delta": {}, "finish_reason": "tool_calls" if visit.tools else "stop"}
        return [*({"delta": delta} for delta in deltas), ending]
