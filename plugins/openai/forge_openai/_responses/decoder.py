"""One reply, built from its events. Servers leave out deltas, finished items or the final output."""

import json
from typing import Any

from forge_core import Reply, ToolCall
from forge_core.plugin import ReplyStream
from forge_model_http._encoding import Json
from forge_model_http._failures import ended_early, from_payload, gave_up, unreadable

from .._decoding import Finish, arguments_text, make_call, storable
from .._usage import Meter
from .items import Item, Items
from .replay import LAYOUT, SEPARATOR

_DELTAS = {
    "response.output_text.delta": "message",
    "response.refusal.delta": "message",
    "response.reasoning_summary_text.delta": "reasoning",
    "response.reasoning_text.delta": "reasoning",
    "response.function_call_arguments.delta": "function_call",
}
_ENDINGS = ("response.completed", "response.done", "response.incomplete", "response.failed")


class ResponsesDecoder:
    def __init__(self, stream: ReplyStream, meter: Meter) -> None:
        self._meter = meter
        self._show = {"message": stream.text, "reasoning": stream.reasoning}
        self._last_shown: dict[str, Item] = {}
        self._items = Items()
        self._usage: Any = None
        self._finish: Finish | None = None
        self._refused = False
        self._foreign: Any = None

    def feed(self, payload: Any) -> bool:
        event, index = payload.get("type"), payload.get("output_index")
        if kind := _DELTAS.get(event):
            self._refused |= event == "response.refusal.delta"
            self._extend(self._items.find(kind, index, payload.get("item_id")), payload.get("delta") or "")
        elif event == "response.reasoning_summary_part.added" and payload.get("summary_index"):
            self._extend(self._items.find("reasoning", index, payload.get("item_id")), SEPARATOR)
        elif event == "response.function_call_arguments.done":
            self._read_arguments(payload)
        elif event in ("response.output_item.added", "response.output_item.done"):
            self._read_item(payload["item"], index, done=event.endswith("done"))
        elif event in _ENDINGS:
            self._read_response(payload.get("response") or {}, event.removeprefix("response."))
        elif event == "error":
            raise from_payload(payload)
        elif "output" in payload:
            self._read_response(payload, "completed")
        elif not event:
            self._foreign = payload
        return self._finish is not None

    def reply(self, ended: bool) -> Reply:
        items = self._items.all
        if not (self._finish or (ended and items and all(item.done for item in items))):
            raise unreadable(json.dumps(self._foreign)) if self._foreign and not items else ended_early()
        finish = self._finish or "stop"
        calls = [item for item in items if item.kind == "function_call"]
        return Reply(
            text=self._joined("message"),
            calls=tuple(_call(item, finish != "stop" and item is items[-1]) for item in calls),
            reasoning=self._joined("reasoning"),
            usage=self._meter.read(self._usage, (item.text for item in items)),
            finish="filtered" if self._refused else finish,
            opaque=storable(_opaque(items)),
        )

    def _joined(self, kind: str) -> str:
        return SEPARATOR.join(item.text for item in self._items.all if item.kind == kind and item.pieces)

    def _extend(self, item: Item, text: str) -> None:
        if not isinstance(text, str):
            raise TypeError("a delta must be text")
        if text:
            item.pieces.append(text)
            if show := self._show.get(item.kind):
                show(text if self._last_shown.get(item.kind, item) is item else SEPARATOR + text)
                self._last_shown[item.kind] = item

    def _read_arguments(self, payload: Any) -> None:
        if any(item.kind == "function_call" and not item.done for item in self._items.all):
            item = self._items.find("function_call", payload.get("output_index"), payload.get("item_id"))
            self._settle(item, arguments_text(payload.get("arguments")))

    def _read_item(self, data: Json, index: object, done: bool) -> None:
        if not done:
            self._items.open(data["type"], index).data = data
        elif not self._items.has_finished(data):
            self._complete(self._items.find(data["type"], index, data.get("id"), data.get("call_id")), data)

    def _complete(self, item: Item, data: Json) -> None:
        # The encrypted content of reasoning that has only begun may be incomplete.
        item.data = data if item.kind == "reasoning" else item.data | {k: v for k, v in data.items() if v}
        item.done = True
        if item.kind == "function_call":
            self._settle(item, arguments_text(data.get("arguments")))
        elif item.kind == "reasoning":
            self._settle(item, _text(data.get("summary"), SEPARATOR) or _text(data.get("content")))
        elif item.kind == "message":
            content = data.get("content") or ()
            self._refused |= any(isinstance(part, dict) and part.get("refusal") for part in content)
            self._settle(item, _text(content))

    def _settle(self, item: Item, whole: str) -> None:
        """The whole text outranks its deltas, and what they left out is shown."""
        if whole.startswith(streamed := item.text):
            self._extend(item, whole[len(streamed) :])
        elif whole:
            item.pieces = [whole]

    def _read_response(self, response: Json, status: str) -> None:
        if response.get("error"):
            raise from_payload(response)
        if status in ("completed", "done"):
            status = response.get("status") or "completed"
        if status not in ("completed", "incomplete"):
            raise gave_up(str(status))
        for item, data in self._items.align(response.get("output") or []):
            if not item.done or (item.kind == "reasoning" and not item.data.get("encrypted_content")):
                self._complete(item, data)
        reason = (response.get("incomplete_details") or {}).get("reason")
        self._usage = response.get("usage")
        self._finish = (
            "stop" if status == "completed" else "filtered" if reason == "content_filter" else "length"
        )


def _text(parts: Any, separator: str = "") -> str:
    if isinstance(parts, str):
        return parts
    return separator.join(part.get("text") or part.get("refusal") or "" for part in parts or () if part)


def _call(item: Item, cut_off: bool) -> ToolCall:
    if not isinstance(name := item.data.get("name") or "", str):
        raise TypeError("a tool's name must be text")
    id = str(item.data.get("call_id") or item.data.get("id") or "")
    arguments = item.text or arguments_text(item.data.get("arguments"))
    return make_call(id, name, arguments, cut_off or item.data.get("status") == "incomplete", {})


def _opaque(items: list[Item]) -> Json:
    layout: list[Json] = []
    start = 0
    for item in items:
        labels = {key: item.data[key] for key in ("id", "phase") if item.data.get(key)}
        if item.kind == "function_call":
            layout.append({"type": item.kind, **labels})
        elif item.kind == "message" and item.pieces:
            layout.append({"type": item.kind, "start": start, **labels})
            start += len(item.text) + len(SEPARATOR)
        elif item.kind == "reasoning" and item.done and _stands_alone(item.data):
            layout.append(item.data)
    needed = any(entry["type"] == "reasoning" or "phase" in entry for entry in layout)
    return {LAYOUT: layout} if needed else {}


def _stands_alone(reasoning: Json) -> bool:
    """Any other refers to something that the server was told not to store."""
    return bool(reasoning.get("encrypted_content") or reasoning.get("content"))
