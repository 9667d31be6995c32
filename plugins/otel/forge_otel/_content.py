"""Messages in the conventions' schemas, cleaned of secrets and then cut to size."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from forge_core import Reply, ToolResult
from forge_core.plugin import Message, Resources

Part = dict[str, Any]

_CUT = "…[cut]"
_PER_PART = 60
"""What a part's keys are taken to cost, so that a flood of empty ones is cut too."""


def finish_reason(reply: Reply) -> str:
    if reply.finish == "stop":
        return "tool_call" if reply.calls else "stop"
    return "content_filter" if reply.finish == "filtered" else reply.finish


class Excerpt:
    """Writes one attribute, which holds about `limit` characters of content at most."""

    def __init__(self, resources: Resources, limit: int) -> None:
        self._secrets, self._left = resources.secrets, limit

    def text(self, text: str) -> str:
        text, room = self._secrets.clean(text), max(self._left, 0)
        self._left -= len(text)
        return text if len(text) <= room else text[:room] + _CUT

    def arguments(self, arguments: dict[str, Any]) -> str:
        return _dump(self._arguments(arguments))

    def instructions(self, system: str) -> str:
        return _dump([{"type": "text", "content": self.text(system)}])

    def input(self, messages: Sequence[Message]) -> str:
        """The last that fit. Earlier spans have those before."""
        kept = []
        for message in reversed(messages):
            if self._left <= 0:
                break
            kept.append(self._message(message))
        return _dump(kept[::-1])

    def output(self, reply: Reply) -> str:
        return _dump([self._message(reply) | {"finish_reason": finish_reason(reply)}])

    def _message(self, message: Message) -> Part:
        parts = []
        self._left -= _PER_PART
        for part in self._parts(message):
            parts.append(part)
            self._left -= _PER_PART
            if self._left <= 0:
                break
        return {"role": {Reply: "assistant", ToolResult: "tool"}.get(type(message), "user"), "parts": parts}

    def _parts(self, message: Message) -> Iterator[Part]:
        if isinstance(message, ToolResult):
            yield {"type": "tool_call_response", "id": message.call_id, "response": self.text(message.text)}
        elif message.text:
            yield {"type": "text", "content": self.text(message.text)}
        if not isinstance(message, Reply):
            yield from ({"type": "attachment", "mime_type": file.media_type} for file in message.attachments)
            return
        for call in message.calls:
            named = {"type": "tool_call", "id": self.text(call.id), "name": self.text(call.name)}
            yield named | {"arguments": self._arguments(call.arguments)}
        if message.reasoning:  # Last, so that it cannot crowd out the answer.
            yield {"type": "reasoning", "content": self.text(message.reasoning)}

    def _arguments(self, arguments: dict[str, Any]) -> object:
        """Their JSON text instead, if it had to be changed."""
        if self._secrets.are_in(whole := _dump(arguments)):
            return "[redacted]"
        return arguments if (shown := self.text(whole)) == whole else shown


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
