"""Properties of the decoders, through a real connection."""

import asyncio
import json
from itertools import pairwise

from hypothesis import example, given, settings
from hypothesis import strategies as st

from forge_core import ModelError, Reply, ToolCall, Usage, UserMessage
from forge_core.plugin import ModelRequest, ReplyStream
from forge_openai import ChatSettings, open_chat
from forge_openai._responses import open_responses
from forge_openai._settings import ResponsesSettings

quick = settings(max_examples=40, deadline=None, derandomize=True, database=None)
TEXT = "a\u2028b\u0085é😀\r\n"
EXPECTED = Reply(TEXT, (ToolCall("a", "note", {"text": "\u2029é"}),), usage=Usage(9, 1))


def frame(chunks, newline):
    events = [
        ": ping",
        *(f"data:{json.dumps(chunk, ensure_ascii=False)}" for chunk in chunks),
        "data: [DONE]",
    ]
    return "".join(event + newline * 2 for event in events).encode("utf-8-sig")


def split(whole, cuts):
    return [whole[start:end] for start, end in pairwise([0, *sorted(cuts), None])]


async def exchange(stand_in, pieces, open=open_chat, settings=ChatSettings):
    """HTTP's chunks reach the decoder one by one, so the splits are kept."""
    request = ModelRequest(provider="acme", model="large", messages=(UserMessage("Hi"),))
    async with stand_in() as server, open(settings(base_url=server.url, max_retries=0)) as provider:
        server.send(*pieces)
        try:
            return await provider.reply(request, ReplyStream(lambda event: None))
        except ModelError as error:
            return error


@quick
@given(cuts=st.sets(st.integers(0, 700), max_size=60), newline=st.sampled_from(["\n", "\r\n", "\r"]))
@example(cuts=set(range(1000)), newline="\r\n")
def test_any_split_of_the_bytes_gives_the_same_reply(stand_in, cuts, newline):
    chunks = [
        stand_in.delta(content=TEXT),
        stand_in.fragment("note", '{"text":"\u2029', id="a", index=0),
        stand_in.fragment(None, 'é"}', index=0),
        {"choices": [], "usage": {"prompt_tokens": 9, "completion_tokens": 1}},
    ]
    assert asyncio.run(exchange(stand_in, split(frame(chunks, newline), cuts))) == EXPECTED


@quick
@given(cuts=st.sets(st.integers(0, 700), max_size=60), newline=st.sampled_from(["\n", "\r\n", "\r"]))
@example(cuts=set(range(1000)), newline="\r\n")
def test_any_split_of_a_responses_stream_gives_the_same_reply(stand_in, cuts, newline):
    events = [
        stand_in.event("output_text.delta", delta=TEXT),
        stand_in.event("output_item.added", item=stand_in.call("note", "", "a")),
        stand_in.event("function_call_arguments.delta", delta='{"text":"\u2029'),
        stand_in.event("function_call_arguments.delta", delta='é"}'),
        stand_in.event("completed", response={"usage": {"input_tokens": 9, "output_tokens": 1}}),
    ]
    pieces = split(frame(events, newline), cuts)
    assert asyncio.run(exchange(stand_in, pieces, open_responses, ResponsesSettings)) == EXPECTED


@quick
@given(cuts=st.sets(st.integers(0, 50), max_size=20))
@example(cuts=set(range(50)))
def test_any_split_of_think_tags_gives_the_same_reply(stand_in, cuts):
    chunks = [
        stand_in.delta(content=piece) for piece in split("\n<think>1 </ 2<</think>\n\nUse <think>.", cuts)
    ]
    reply = asyncio.run(exchange(stand_in, [frame(chunks, "\n")]))
    assert (reply.reasoning, reply.text) == ("1 </ 2<", "Use <think>.")


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["type", "text"]), inner),
    max_leaves=3,
)


def record(*keys, **typed):
    return st.fixed_dictionaries(
        {}, optional=dict.fromkeys(keys, junk) | {k: v | junk for k, v in typed.items()}
    )


fragments = st.lists(record("index", "id", function=record("name", "arguments")), max_size=2)
deltas = record("content", "refusal", "reasoning", "reasoning_details", tool_calls=fragments)
choices = st.lists(record("finish_reason", delta=deltas, message=deltas), max_size=2)
chunks = record(choices=choices, usage=record("prompt_tokens"), error=record("message", "code"))


@quick
@given(st.lists(chunks.map(lambda chunk: json.dumps(chunk).encode()) | st.binary(), max_size=3))
def test_anything_gives_a_reply_or_a_model_error(stand_in, payloads):
    outcome = asyncio.run(exchange(stand_in, [b"data: %b\n\n" % data for data in [*payloads, b"[DONE]"]]))
    assert isinstance(outcome, Reply | ModelError)


def typed(types, fields):
    return st.builds(lambda type, rest: rest | {"type": type}, st.sampled_from(types), fields)


items = typed(
    ["message", "reasoning", "function_call", "other"],
    record("id", "call_id", "name", "arguments", "content", "summary", "encrypted_content", "phase"),
)
EVENTS = [
    "output_text.delta",
    "function_call_arguments.done",
    "output_item.added",
    "output_item.done",
    "completed",
]
response = record("status", "usage", "incomplete_details", output=st.lists(items, max_size=2))
events = typed(
    [f"response.{name}" for name in EVENTS],
    record("delta", "arguments", "output_index", "item_id", item=items, response=response),
)


@settings(quick, max_examples=100)
@given(st.lists(events.map(lambda event: json.dumps(event).encode()) | st.binary(), max_size=3))
def test_any_responses_stream_gives_a_reply_or_a_model_error(stand_in, payloads):
    pieces = [b"data: %b\n\n" % data for data in [*payloads, b'{"type":"response.completed"}']]
    outcome = asyncio.run(exchange(stand_in, pieces, open_responses, ResponsesSettings))
    assert isinstance(outcome, Reply | ModelError)
