"""Clients that do as the manual says: retry with the same key, and resubscribe from the last number."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import TypeVar
from uuid import uuid4

import aiohttp

from cluster.nodes import PATIENCE_SECONDS, Cluster, ClusterError, until
from cluster.world import Json, Plan, is_garbled

T = TypeVar("T")
DROPPED_STREAM, DROPPED_REPLY = "dropped stream", "dropped acknowledgement"
SPEC = {"model": {"name": "bench/model"}, "instructions": "Follow the plan."}
_WORTH_A_RETRY = (409, 429, 503)
_LEAST_PATIENCE_SECONDS = 2


@dataclass
class Exchange:
    """One input, and what its client saw of the turn."""

    session: str
    input: list[Json]
    turns: set[str] = field(default_factory=set)
    """Those that acknowledgements named."""
    number: int = 0
    merged: dict[str, Json] = field(default_factory=dict)
    flaws: list[str] = field(default_factory=list)
    ending: Json | None = None
    stored: list[Json] = field(default_factory=list)
    """The turn's events, as a server lists them afterwards."""

    def take(self, number: int, event: Json) -> None:
        if number <= self.number:
            self.flaws.append(f"the number {number} came after {self.number}")
        self.number = number
        if event["type"] != "model.message.delta":
            self.merged[event["id"]] = event
        elif message := self.merged.get(event["id"]):
            text = (message.get("content") or "") + (event.get("content") or "")
            message |= event | {"type": "model.message", "content": text}
            if is_garbled(text):
                self.flaws.append(f"deltas made the text {text!r}")
        else:
            self.flaws.append(f"the delta {number} came before its message")
        if event["type"] == "turn.created":
            self.turns.add(event["turn_id"])
        elif event["type"] == "turn.done":
            self.ending = event["state"]


@dataclass
class Notebook:
    """What all the clients have seen."""

    exchanges: list[Exchange] = field(default_factory=list)
    drops: Counter[str] = field(default_factory=Counter)
    requests: list[tuple[str, float, float]] = field(default_factory=list)
    """The server, the start and the end of each."""
    refusals: Counter[int] = field(default_factory=Counter)


class _Again(Exception):
    """The request is to be repeated."""


@dataclass
class Client:
    cluster: Cluster
    http: aiohttp.ClientSession
    notebook: Notebook
    random: Random
    drop_rate: float
    _sessions: set[str] = field(default_factory=set)
    _patience: float = 0

    @property
    def _timeout(self) -> aiohttp.ClientTimeout:
        """One that drops connections also gives up on a silent server."""
        return aiohttp.ClientTimeout(sock_read=self._patience if self.drop_rate else None)

    async def begin(self) -> str:
        async def create(url: str) -> str:
            body = {"agent": {"spec": SPEC}}
            async with self.http.post(f"{url}/sessions", json=body, timeout=self._timeout) as reply:
                return str((await reply.json())["data"]["id"])

        self._sessions.add(session := await self._insist(create))
        return session

    async def say(self, session: str, plan: Plan) -> Json:
        return await self.give(session, [{"type": "user.message", "content": str(plan)}])

    async def finish(self, session: str, plan: Plan) -> None:
        """For a benchmark, in which a turn that does less than its plan must not count."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            ending = await self.say(session, plan)
        steps = {visit.step for visit in self.cluster.world.visits[plan.name]}
        if not ending.get("output") or len(steps) != len(plan.steps) + 1:
            raise ClusterError(f"A turn ended with {ending}")

    async def give(self, session: str, items: list[Json]) -> Json:
        """Start a turn, and read it to its end. Gives its last state."""
        self.notebook.exchanges.append(exchange := Exchange(session, items))
        once = {"Idempotency-Key": uuid4().hex}

        async def go_on(url: str) -> Json:
            turns = f"{url}/sessions/{session}/turns"
            if exchange.turns and not self._drops(DROPPED_REPLY, exchange.number == 0, 3):
                path, after = f"{turns}/{min(exchange.turns)}/subscribe", exchange.number
                request = self.http.get(path, params={"after_sequence_number": after}, timeout=self._timeout)
            else:
                body = {"input": items, "stream": not self.drop_rate or self.random.random() < 0.5}
                request = self.http.post(turns, json=body, headers=once, timeout=self._timeout)
            async with request as reply:
                if reply.content_type == "application/json":
                    exchange.turns.add((await reply.json())["data"]["id"])
                else:
                    await self._read(reply, exchange)
            if exchange.ending is None:
                raise _Again
            return exchange.ending

        return await self._insist(go_on)

    async def list_stored(self) -> None:
        """Fill in `stored` for each turn that it read to the end."""

        async def fetch(exchange: Exchange, url: str) -> list[Json]:
            path = f"{url}/sessions/{exchange.session}/turns/{min(exchange.turns)}/events"
            async with self.http.get(path) as reply:
                return list((await reply.json())["data"])

        for exchange in self.notebook.exchanges:
            if exchange.ending and exchange.session in self._sessions:
                exchange.stored = await self._insist(partial(fetch, exchange))

    async def _read(self, reply: aiohttp.ClientResponse, exchange: Exchange) -> None:
        fields: dict[bytes, bytes] = {}
        async for line in reply.content:
            if line.strip():
                name, _, value = line.partition(b":")
                fields[name] = value
            elif data := fields.pop(b"data", None):
                exchange.take(int(fields[b"id"]), json.loads(data))
                if self._drops(DROPPED_STREAM, exchange.ending is None):
                    return reply.close()
        return None

    def _drops(self, kind: str, can: bool, weight: int = 1) -> bool:
        if drops := can and self.random.random() < self.drop_rate * weight:
            self.notebook.drops[kind] += 1
        return drops

    async def _insist(self, request: Callable[[str], Awaitable[T]]) -> T:
        """On any server. It never gives up: the caller has the deadline."""
        self._patience = max(_LEAST_PATIENCE_SECONDS, self._patience * 0.8)
        while True:
            await until(lambda: any(server.url for server in self.cluster.servers), float("inf"))
            server = self.random.choice([server for server in self.cluster.servers if server.url])
            began = time.time()
            try:
                return await request(f"{server.url}/api/v1")
            except TimeoutError:  # Or the retries alone would keep a busy machine from answering in time.
                self._patience *= 2
            except (_Again, aiohttp.ClientError):
                pass
            finally:
                self.notebook.requests.append((server.name, began, time.time()))
            await asyncio.sleep(self.random.uniform(0, 0.1))


@asynccontextmanager
async def open_client(
    cluster: Cluster, notebook: Notebook, number: int, *, seed: int = 0, drop_rate: float = 0
) -> AsyncIterator[Client]:
    async def check(reply: aiohttp.ClientResponse) -> None:
        if not reply.ok:
            text = await reply.text()
            notebook.refusals[reply.status] += 1
            raise _Again if reply.status in _WORTH_A_RETRY else ClusterError(f"{reply.url.path} gave {text}")

    async with aiohttp.ClientSession(
        headers={"Authorization": f"Bearer {cluster.tokens[number % len(cluster.tokens)]}"},
        raise_for_status=check,
    ) as http:
        yield Client(cluster, http, notebook, Random(f"{seed} {number}"), drop_rate)
