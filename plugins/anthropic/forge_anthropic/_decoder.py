"""One reply, built from its events. Any field may be missing or null."""

import json
from typing import Any, Literal

from attrs import define, evolve, field

from forge_core import Reply, ToolCall, Usage
from forge_core.plugin import ModelRequest, ReplyStream, estimate_tokens
from forge_model_http._failures import ended_early, from_payload, gave_up, unreadable
from forge_model_http._usage import count, estimate_input

from ._layout import Slot, record_layout

_FINISHES: dict[str, Literal["length", "filtered"]] = {
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "filtered",
}
# Neither is an answer. Only server tools should pause a turn, and we offer none.
_ABANDONED = ("schema_enforcement_failed", "pause_turn")
_DELTAS = {
    "text_delta": ("text", "text"),
    "thinking_delta": ("thinking", "thinking"),
    "signature_delta": ("thinking", "signature"),
    "input_json_delta": ("tool_use", "partial_json"),
}
_KNOWN_BLOCKS = ("text", "thinking", "redacted_thinking", "tool_use")


@define
class _Draft:
    type: str
    start: dict[str, Any] = field(factory=dict)
    pieces: list[str] = field(factory=list)
    signature: str = ""

    @property
    def text(self) -> str:
        """With any character that came in two halves made one, so that its length is final."""
        return "".join(self.pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def call(self, cut_off: bool) -> ToolCall:
        streamed, whole = self.text.strip(), self.start.get("input")
        arguments = streamed or (whole if isinstance(whole, str) else json.dumps(whole))
        call = ToolCall.parse(str(self.start.get("id") or ""), _text(self.start, "name"), arguments)
        if cut_off and not streamed:
            return evolve(call, problem="The reply was cut off before the arguments were whole.")
        return call

    def slot(self, cut_off: bool) -> Slot:
        slot: Slot = {"type": self.type}
        if self.type in ("text", "thinking"):
            slot["length"] = len(self.text)
        # Some servers sign nothing, and want it back all the same. Half a thought has no signature either.
        if self.type == "thinking" and (self.signature or not cut_off):
            slot["signature"] = self.signature
        if self.type == "redacted_thinking":
            slot["data"] = _text(self.start, "data")
        return slot


class MessagesDecoder:
    def __init__(self, stream: ReplyStream, request: ModelRequest, body: list[bytes]) -> None:
        self._stream, self._request, self._body = stream, request, body
        self._drafts: list[_Draft] = []
        self._by_index: dict[object, _Draft] = {}
        self._usage: dict[str, Any] = {}
        self._stop_reason = self._explanation = ""
        self._started = False
        self._other: Any = None

    def feed(self, payload: Any) -> bool:
        match payload.get("type"):
            case "content_block_delta":
                self._read_delta(payload.get("index"), payload.get("delta") or {})
            case "content_block_start":
                self._open(payload.get("index"), payload.get("content_block") or {})
            case "message_start":
                self._read_message(payload.get("message") or {})
            case "message_delta":
                self._read_outcome({"usage": payload.get("usage")} | (payload.get("delta") or {}))
            case "message_stop":
                return True
            case "error":
                raise from_payload(payload)
            case "message" | None if "content" in payload:
                self._read_message(payload)
            case _:
                self._other = payload
        return False

    def reply(self, ended: bool) -> Reply:
        if not (ended or self._stop_reason):
            raise ended_early()
        if not (self._started or self._drafts):
            raise unreadable(json.dumps(self._other)) if self._other else ended_early()
        if self._stop_reason in _ABANDONED:
            raise gave_up(self._stop_reason)
        finish: Literal["stop", "length", "filtered"] = _FINISHES.get(self._stop_reason, "stop")
        drafts = [draft for draft in self._drafts if draft.type in _KNOWN_BLOCKS]
        usage = self._read_usage(drafts)
        if finish == "filtered":  # What was refused must not run.
            drafts = [draft for draft in drafts if draft.type != "tool_use"]
            if self._explanation:
                self._stream.warn(f"The provider explains its refusal: {self._explanation[:500]!r}")
        cut = self._drafts[-1] if self._drafts and finish != "stop" else None
        return Reply(
            text="".join(draft.text for draft in drafts if draft.type == "text"),
            calls=tuple(draft.call(draft is cut) for draft in drafts if draft.type == "tool_use"),
            reasoning="".join(draft.text for draft in drafts if draft.type == "thinking"),
            usage=usage,
            finish=finish,
            opaque=record_layout([draft.slot(draft is cut) for draft in drafts]),
        )

    def _read_usage(self, drafts: list[_Draft]) -> Usage:
        cached = count(self._usage, "cache_read_input_tokens")
        cache_write = count(self._usage, "cache_creation_input_tokens")
        input = count(self._usage, "input_tokens") + cached + cache_write
        return Usage(
            input=input or estimate_input(self._request, self._body),
            output=count(self._usage, "output_tokens") or estimate_tokens("".join(d.text for d in drafts)),
            cached=cached,
            cache_write=cache_write,
            reasoning=count(self._usage, "output_tokens_details.thinking_tokens"),
        )

    def _read_message(self, message: Any) -> None:
        self._started = True
        content = message.get("content") or []
        blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
        for index, block in enumerate(blocks):
            self._open(index, block)
        self._read_outcome(message)

    def _read_outcome(self, outcome: Any) -> None:
        self._stop_reason = _text(outcome, "stop_reason") or self._stop_reason
        self._explanation = _text(outcome.get("stop_details") or {}, "explanation") or self._explanation
        if isinstance(usage := outcome.get("usage"), dict):  # Counts are cumulative.
            self._usage |= {name: count for name, count in usage.items() if count is not None}

    def _open(self, index: object, block: Any) -> _Draft:
        draft = self._by_index[index] = _Draft(_text(block, "type"), block)
        self._drafts.append(draft)
        if draft.type in ("text", "thinking"):
            draft.signature = _text(block, "signature")
            self._add(draft, _text(block, draft.type))
        return draft

    def _read_delta(self, index: object, delta: Any) -> None:
        if delta.get("type") not in _DELTAS:
            return
        type, key = _DELTAS[delta["type"]]
        draft = self._drafts[-1] if index is None and self._drafts else self._by_index.get(index)
        if draft and draft.type not in _KNOWN_BLOCKS:
            return
        if draft is None or draft.type != type:
            if type == "tool_use":
                raise ValueError("arguments for no call")
            draft = self._open(index, {"type": type})
        if key == "signature":  # Each is whole, and replaces any before it.
            draft.signature = _text(delta, key) or draft.signature
        else:
            self._add(draft, _text(delta, key))

    def _add(self, draft: _Draft, piece: str) -> None:
        draft.pieces.append(piece)
        if draft.type == "text":
            self._stream.text(piece)
        elif draft.type == "thinking":
            self._stream.reasoning(piece)


def _text(fields: Any, key: str) -> str:
    if not isinstance(value := fields.get(key), str | None):
        raise TypeError(f"{key} must be text")
    return value or ""
