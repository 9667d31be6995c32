"""One reply, built from its chunks. Any field may be missing or null."""

import json
from typing import Any

from forge_core import Reply
from forge_core.plugin import ReplyStream
from forge_model_http._failures import ended_early, from_payload, gave_up, unreadable

from .._decoding import Finish, storable
from .._usage import Meter
from .calls import CallAssembler
from .think_tags import ThinkTags

_REASONING_FIELDS = ("reasoning_content", "reasoning")
_FINISHES: dict[str, Finish] = {
    "length": "length",
    "max_tokens": "length",
    "model_length": "length",
    "model_context_window_exceeded": "length",
    "content_filter": "filtered",
    "safety": "filtered",
}
_ABANDONED = ("error", "abort", "network_error", "insufficient_system_resource")


class _Prose:
    """Apart from the decoder, or its callbacks would make a cycle that keeps each request's body alive."""

    def __init__(self, stream: ReplyStream) -> None:
        self._stream = stream
        self.text: list[str] = []
        self.reasoning: list[str] = []

    def add_text(self, text: str) -> None:
        if text:
            self.text.append(text)
            self._stream.text(text)

    def add_reasoning(self, text: str) -> None:
        self.reasoning.append(text)
        self._stream.reasoning(text)


class ChatDecoder:
    def __init__(self, stream: ReplyStream, meter: Meter, think_tags: bool) -> None:
        self._prose, self._meter = _Prose(stream), meter
        self._content = ThinkTags(self._prose.add_text, self._prose.add_reasoning, think_tags)
        self._calls = CallAssembler()
        self._opaque: dict[str, Any] = {}
        self._usage: Any = None
        self._finish = ""
        self._refused = self._has_choice = False
        self._other: Any = None

    def feed(self, payload: Any) -> None:
        groq = payload.get("x_groq") or {}
        if reason := groq.get("error"):
            raise gave_up(str(reason))
        if usage := payload.get("usage") or groq.get("usage"):
            self._usage = usage
        if not (choices := payload.get("choices")):
            self._other = payload
            return
        for choice in choices:
            if choice:
                self._read_choice(choice)

    def reply(self, ended: bool) -> Reply:
        if not (ended or self._finish):
            raise ended_early()
        if not self._has_choice:
            raise unreadable(json.dumps(self._other)) if self._other else ended_early()
        finish = _FINISHES.get(self._finish.partition(":")[0], "stop")  # A cause may follow.
        self._content.flush()
        if self._content.found:
            self._opaque["think_tags"] = True
        text, reasoning = "".join(self._prose.text), "".join(self._prose.reasoning)
        calls = self._calls.finish(cut_off=finish != "stop")
        return Reply(
            text=text,
            calls=calls,
            reasoning=reasoning,
            usage=self._meter.read(self._usage, (text, reasoning, *self._calls.texts())),
            finish="filtered" if self._refused else finish,
            opaque=storable(self._opaque),
        )

    def _read_choice(self, choice: Any) -> None:
        if choice.get("error"):
            raise from_payload(choice)
        if delta := choice.get("delta"):
            self._read_delta(delta)
        elif (message := choice.get("message")) and not (
            self._prose.text or self._calls or self._content.found
        ):
            calls = [call | {"index": at} for at, call in enumerate(message.get("tool_calls") or ()) if call]
            self._read_delta(message | {"tool_calls": calls})
        if finish := choice.get("finish_reason"):
            self._finish, self._has_choice = finish.lower(), True
            self._usage = choice.get("usage") or self._usage
            if self._finish in _ABANDONED or "malformed" in self._finish:
                raise gave_up(finish)

    def _read_delta(self, delta: Any) -> None:
        self._has_choice = True
        content = delta.get("content")
        if content is None or len(delta) > 1:  # Most chunks have only content.
            self._read_reasoning(delta)
            for fragment in delta.get("tool_calls") or ():
                if fragment:
                    self._calls.add(fragment)
            if (legacy := delta.get("function_call")) and not delta.get("tool_calls"):
                self._calls.add({"function": legacy})
            if extra := delta.get("extra_content"):
                self._opaque["extra_content"] = extra
            if refusal := delta.get("refusal"):
                self._read_part({"type": "refusal", "refusal": refusal})
        if isinstance(content, str):
            self._content.feed(content)
        elif content:
            for part in content if isinstance(content, list) else [content]:
                self._read_part(part)

    def _read_part(self, part: Any) -> None:
        match part:
            case str(text) | {"type": "text" | "output_text", "text": str(text)}:
                self._content.feed(text)
            case {"type": "refusal", "refusal": str(text)}:
                self._refused = True
                self._prose.add_text(text)
            case {"type": "thinking", "thinking": str(text)}:
                self._prose.add_reasoning(text)
            case {"type": "thinking", "thinking": list(parts)}:
                self._prose.add_reasoning("".join(inner.get("text") or "" for inner in parts if inner))
            case dict() | None:
                pass
            case _:
                raise TypeError("content must be text or a list of parts")

    def _read_reasoning(self, delta: Any) -> None:
        for name in _REASONING_FIELDS:
            if isinstance(text := delta.get(name), str):
                # Even if it is empty: a server that demands the field back demands it then too.
                self._opaque.setdefault("reasoning_field", name)
                if text:
                    self._opaque["reasoning_field"] = name
                    self._prose.add_reasoning(text)
                    break
        for detail in delta.get("reasoning_details") or ():
            if detail:
                _merge_detail(self._opaque.setdefault("reasoning_details", []), detail)


def _merge_detail(details: list[dict[str, Any]], piece: dict[str, Any]) -> None:
    """A signed block of reasoning arrives in pieces, and its signature holds only for the whole."""
    given = {key: value for key, value in piece.items() if value is not None}
    last = details[-1] if details else {}
    name = next((name for name in ("text", "summary") if name in last), None)
    if name and all(last.get(key) == given.get(key) for key in ("type", "index")):
        last |= {key: value for key, value in given.items() if value} | {
            name: last[name] + given.get(name, "")
        }
    else:
        details.append(given)
