"""A thread's messages as the model sees them. Each is looked at once, however long the thread."""

import json
from collections.abc import Callable, Sequence
from itertools import groupby

from forge_context._calling import as_the_model_wrote
from forge_context._events import Compacted
from forge_context._offload import offload_step
from forge_context._settings import Offload
from forge_context._sizes import message_tokens
from forge_core import Reply, ToolResult, UserMessage
from forge_core.plugin import Message, ModelRequest, estimate_tokens


class View:
    def __init__(
        self,
        offload: Offload,
        rewrites: Sequence[Callable[[UserMessage], UserMessage]],
        compacted: Compacted | None = None,
    ) -> None:
        self.shown: list[Message] = []
        """One for each of the thread's messages, compacted ones too."""
        self.totals = [0]
        """The estimated tokens of `shown[:n]`."""
        self.has_offloads = False
        self._offload, self._rewrites = offload, rewrites
        self.last_reply = -1
        self.restart_from(compacted or Compacted(0, 0, ""))

    def extend(self, messages: Sequence[Message]) -> list[str]:
        """Take the thread's new messages, and give the ids of the calls whose results were offloaded."""
        offloaded: list[str] = []
        for kind, run in groupby(messages[len(self.shown) :], type):
            originals = list(run)
            shown = originals
            if kind is ToolResult and self._offload.enabled:
                shown = offload_step([m for m in originals if isinstance(m, ToolResult)], self._offload)
            for original, message in zip(originals, shown, strict=True):
                if isinstance(message, Reply):
                    self.last_reply, message = len(self.shown), as_the_model_wrote(message)
                elif isinstance(message, ToolResult) and message is not original:
                    offloaded.append(message.call_id)
                elif isinstance(message, UserMessage):
                    for rewrite in self._rewrites:
                        message = rewrite(message)
                self.shown.append(message)
                self.totals.append(self.totals[-1] + message_tokens(message))
        self.has_offloads |= bool(offloaded)
        return offloaded

    def restart_from(self, compacted: Compacted) -> None:
        self.compacted = compacted
        self._summary = (UserMessage(compacted.summary),) if compacted.cut else ()

    def messages(self) -> tuple[Message, ...]:
        return (*self._summary, *self.shown[self.compacted.cut :]) if self._summary else tuple(self.shown)

    def tokens_from(self, position: int) -> int:
        return self.totals[-1] - self.totals[position]

    def request_tokens(self, request: ModelRequest) -> int:
        """The provider's count for its last request, with an estimate for what has come since."""
        if self.last_reply >= self.compacted.length:
            reply = self.shown[self.last_reply]
            if isinstance(reply, Reply) and reply.usage.input:
                return reply.usage.input + self.tokens_from(self.last_reply)
        tools = json.dumps([(tool.name, tool.description, tool.parameters) for tool in request.tools])
        return estimate_tokens(request.system + tools + self.compacted.summary) + self.tokens_from(
            self.compacted.cut
        )
