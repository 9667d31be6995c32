"""A shop with a ledger, and a client's way of merging a stream."""

from types import SimpleNamespace

import pytest
from trueforge_sdk.events import is_event_delta, merge_event_delta

from forge_core import ToolContext, ToolResult, tool
from forge_core.plugin import Tool
from slow_model import Latch, Slow
from support import plugin


class Chat:
    def __init__(self, server, sdk=None, **spec):
        self.server, self.sessions = server, (sdk or server.sdk).sessions
        self.id = self.sessions.create(agent={"spec": {"model": {"name": "test/model"}, **spec}}).data.id
        self.path = f"/api/v1/sessions/{self.id}"

    def stream(self, *items, **options):
        """Pairs of a sequence number and an event, as they come."""
        return numbered(self.sessions.create_turn_stream(session_id=self.id, input=typed(items), **options))

    def turn(self, *items, **options):
        """The merged events of a whole turn."""
        return merged(self.stream(*items, **options))

    def begin(self, *items, **options):
        return self.sessions.create_turn(session_id=self.id, input=typed(items), **options).data

    def subscribe(self, turn, after=None):
        stream = self.sessions.subscribe_to_turn(
            session_id=self.id, turn_id=turn, after_sequence_number=after
        )
        return numbered(stream)

    def post(self, turn, *events):
        return self.sessions.create_turn_event(session_id=self.id, turn_id=turn, events=events).data

    def get(self, turn):
        return self.sessions.get_turn(session_id=self.id, turn_id=turn).data

    def turns(self):
        return list(self.sessions.list_turns(session_id=self.id))

    def moved_to(self, server):
        self.server, self.sessions = server, server.sdk.sessions
        return self


def typed(items):
    return [{"type": "user.message", "content": item} if isinstance(item, str) else item for item in items]


def numbered(stream):
    return ((int(event.id), event.data) for event in stream.with_metadata())


def merged(pairs):
    found, last = {}, 0
    for number, event in pairs:
        assert number > last
        last = number
        if is_event_delta(event):
            merge_event_delta(found[event.id], event)
        else:
            found[event.id] = event.model_copy(deep=True)
    return list(found.values())


def read_until(pairs, wanted):
    """Up to the first event that has this type or this content."""
    read = []
    for pair in pairs:
        read.append(pair)
        if wanted in (pair[1].type, getattr(pair[1], "content", None)):
            return read
    raise AssertionError(f"The stream ended without {wanted!r}: {read}")


@pytest.fixture
def kit():
    return SimpleNamespace(Chat=Chat, Latch=Latch, Slow=Slow, merged=merged, read_until=read_until)


@pytest.fixture
def shop():
    """A plugin whose `shop__refund` needs approval. It waits for `latch`, which is open at first."""
    ledger, latch = [], Latch()
    latch.set()

    async def refund(context, arguments):
        ledger.append(arguments["order"])
        await latch.opened()
        return ToolResult("Refunded.")

    def lookup(order: int):
        return f"Order {order} is late."

    @tool(effect="read-only")
    async def script(context: ToolContext):
        return (await context.call_tool("shop__refund", {"order": 9})).text

    async def form(context: ToolContext):
        return str(await context.ask_live("Size?", details={"schema": {"type": "object"}}, timeout=60))

    schema = {"type": "object", "properties": {"order": {"type": "integer"}}}
    tools = [Tool(server="shop", name="refund", run=refund, parameters=schema), lookup, script, form]
    return SimpleNamespace(ledger=ledger, latch=latch, plugins=[plugin("shop", tool_sources=tools)])
