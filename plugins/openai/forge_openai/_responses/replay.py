"""A reply as the items that it was made of.

`Reply.opaque[LAYOUT]` lists them in order: reasoning items whole, and of messages and calls only what
the reply does not hold already.
"""

from forge_core import Reply, ToolCall
from forge_model_http._encoding import Json, to_json

LAYOUT = "response_items"
FRESH_START = "response_fresh_start"
"""Marks a reply before which all reasoning was refused, as it is after a change of account."""
SEPARATOR = "\n\n"
"""Between the messages of one reply, in its text."""


def reply_items(reply: Reply, model: str, with_reasoning: bool) -> list[Json]:
    layout = _refit(reply.opaque.get(LAYOUT, []) if reply.model == model else [], reply)
    # The server refuses an item's id without the reasoning that led to it.
    linked = with_reasoning and any(entry["type"] == "reasoning" for entry in layout)
    starts = [entry["start"] for entry in layout if entry["type"] == "message"]
    texts = (reply.text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
    calls = iter(reply.calls)
    items: list[Json] = []
    for entry in layout:
        id = {"id": entry["id"]} if linked and "id" in entry else {}
        if entry["type"] == "function_call":
            items.append(_call(next(calls)) | id)
        elif entry["type"] == "reasoning":
            items += [entry] if linked else []
        elif (text := next(texts).removesuffix(SEPARATOR)).strip():
            items.append(_message(text, id) | ({"phase": entry["phase"]} if "phase" in entry else {}))
    while items and items[-1]["type"] == "reasoning":  # It is refused without an item that follows it.
        items.pop()
    return items


def _refit(layout: list[Json], reply: Reply) -> list[Json]:
    """Give the layout a place for the text and one for each call: the runtime drops repeated calls."""
    if sum(entry["type"] == "function_call" for entry in layout) != len(reply.calls):
        layout = [entry for entry in layout if entry["type"] != "function_call"]
        layout += [{"type": "function_call"}] * len(reply.calls)
    if not any(entry["type"] == "message" for entry in layout):
        layout = [{"type": "message", "start": 0}, *layout]
    return layout


def _message(text: str, id: Json) -> Json:
    message = {"type": "message", "role": "assistant"}
    if not id:
        return message | {"content": text}
    content = [{"type": "output_text", "text": text, "annotations": []}]
    return {**message, **id, "status": "completed", "content": content}


def _call(call: ToolCall) -> Json:
    return {
        "type": "function_call",
        "call_id": call.id,
        "name": call.name,
        "arguments": to_json(call.arguments),
    }
