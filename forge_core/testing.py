"""Testing agents without a model."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from inspect import isawaitable
from typing import Any, TypeAlias

from attrs import evolve

from forge_core._data.json import plain
from forge_core._errors import ModelError
from forge_core._history.memory_store import MemoryStore
from forge_core._values.messages import Reply, ToolCall
from forge_core._wiring.models import ModelRequest, ReplyStream

__all__ = ["MemoryStore", "ScriptedModel", "call"]

_Step: TypeAlias = str | ToolCall | Sequence[ToolCall] | Reply | Exception | Callable[[ModelRequest], Any]


def call(name: str, /, **arguments: Any) -> ToolCall:
    """A tool call, for a script."""
    return ToolCall("", name, plain(arguments))


class ScriptedModel:
    """A provider that gives one step of its script for each request, and keeps the requests.

    A step is an answer, a `call`, a list of calls, a whole `Reply`, an exception to raise,
    or a function (sync or async) from the request to one of those.
    """

    def __init__(self, *steps: _Step) -> None:
        self.requests: list[ModelRequest] = []
        self._steps = deque(steps)
        self._calls = 0

    def add(self, *steps: _Step) -> None:
        """Lengthen the script."""
        self._steps.extend(steps)

    async def reply(self, request: ModelRequest, stream: ReplyStream) -> Reply:
        self.requests.append(request)
        if not self._steps:
            raise ModelError(
                f"The script has no step for request {len(self.requests)}: {request.messages[-1]}"
            )
        step: Any = self._steps.popleft()
        if callable(step):
            step = step(request)
            step = await step if isawaitable(step) else step
        reply = self._as_reply(step)
        stream.reasoning(reply.reasoning)
        for word in re.findall(r"\s*\S+|\s+", reply.text):
            stream.text(word)
        return reply

    def assert_finished(self) -> None:
        """Fail if any step was never asked for."""
        if self._steps:
            raise AssertionError(f"{len(self._steps)} steps were not used, starting with {self._steps[0]!r}.")

    def _as_reply(self, step: str | ToolCall | Sequence[ToolCall] | Reply | Exception) -> Reply:
        if isinstance(step, Exception):
            raise step
        if isinstance(step, Reply):
            return step
        if isinstance(step, str):
            return Reply(step)
        return Reply(calls=tuple(map(self._numbered, [step] if isinstance(step, ToolCall) else step)))

    def _numbered(self, call: ToolCall) -> ToolCall:
        self._calls += 1
        return evolve(call, id=call.id or f"call_{self._calls}")
