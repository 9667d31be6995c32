"""Properties of the decoder, through a real connection."""

import asyncio
import json
from itertools import pairwise

from attrs import evolve
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from forge_core import ModelError, Reply, ToolCall, ToolResult, Usage, UserMessage
from forge_core.plugin import ModelRequest, ReplyStream, ToolDefinition

quick = settings(
    max_examples=60,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],  # One server serves every example.
)
TEXT = "a\u2028b\u0085é😀\r\n"


def exchange(server, open_provider, pieces, *history):
    """HTTP's chunks reach the decoder one by one, so the splits are kept."""
    tools = (ToolDefinition("note", "", {}),)
    request = ModelRequest(
        provider="acme", model="large", messages=(UserMessage("Hi"), *history), tools=tools
    )

    async def ask():
        async with open_provider(server.url) as provider:
            return await provider.reply(request, ReplyStream(lambda event: None))

    server.send(*pieces)
    try:
        return asyncio.run(ask())
    except ModelError as error:
        return error


def wire(events, newline="\n"):
    lines = [f"event: {e['type']}{newline}data:{json.dumps(e, ensure_ascii=False)}" for e in events]
    return "".join(line + newline * 2 for line in [": ping", *lines]).encode()


@quick
@given(cuts=st.sets(st.integers(0, 2000), max_size=80), newline=st.sampled_from(["\n", "\r\n", "\r"]))
@example(cuts=set(range(2500)), newline="\r\n")
def test_any_split_of_the_bytes_gives_the_same_reply(server, open_provider, cuts, newline):
    whole = wire(server.events(server.thought(TEXT), TEXT, server.call("note", "a", text=TEXT)), newline)
    reply = exchange(server, open_provider, [whole[a:b] for a, b in pairwise([0, *sorted(cuts), None])])
    assert evolve(reply, opaque={}) == Reply(
        TEXT, (ToolCall("a", "note", {"text": TEXT}),), reasoning=TEXT, usage=Usage(9, 5)
    )


@quick
@given(st.lists(st.tuples(st.sampled_from(["text", "thinking", "call"]), st.sampled_from(["x", TEXT]))))
def test_any_order_of_blocks_goes_back_as_it_came(server, open_provider, kinds):
    makers = {
        "text": lambda id, text: {"type": "text", "text": text},
        "thinking": lambda id, text: server.thought(text, id),
        "call": lambda id, text: server.call("note", id, text=text),
    }
    blocks = [makers[kind](f"id{at}", text) for at, (kind, text) in enumerate([*kinds, ("call", "")])]
    reply = exchange(server, open_provider, [wire(server.events(*blocks))])
    results = [ToolResult("Noted.", call_id=call.id) for call in reply.calls]
    exchange(server, open_provider, [wire(server.events("ok"))], evolve(reply, model="acme/large"), *results)
    assert server.content(-1, 1) == blocks


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["type", "text"]), inner),
    max_leaves=3,
)


def record(types, *keys, **typed):
    optional = dict.fromkeys(keys, junk) | {key: value | junk for key, value in typed.items()}
    return st.fixed_dictionaries({"type": st.sampled_from(types.split())}, optional=optional)


blocks = record(
    "text thinking redacted_thinking tool_use", "text", "signature", "data", "id", "name", "input"
)
deltas = record(
    "text_delta signature_delta input_json_delta", "text", "signature", "partial_json", "stop_reason"
)
events = st.one_of(
    record("content_block_start", "index", content_block=blocks),
    record("content_block_delta message_delta", "index", delta=deltas, usage=record("usage", "input_tokens")),
    record("message_start message error", "message", "error", content=st.lists(blocks, max_size=2)),
)


@quick
@given(st.lists(events.map(lambda event: json.dumps(event).encode()) | st.binary(), max_size=3))
def test_anything_gives_a_storable_reply_or_a_model_error(server, open_provider, payloads):
    pieces = [b"data: %b\n\n" % data for data in [*payloads, b'{"type":"message_stop"}']]
    outcome = exchange(server, open_provider, pieces)
    assert isinstance(outcome, ModelError) or json.dumps(outcome.opaque, allow_nan=False)
