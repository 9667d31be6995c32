"""Leaving out what the API will not take. Replies record this, so no refusal is paid for twice."""

import re
from typing import Any

from attrs import define, evolve

from forge_core import Reply
from forge_core.plugin import Message, ModelRequest
from forge_model_http._history import read_history

from ._encoder import Body, encode_request
from ._settings import MessagesSettings

_RECORD = "omitted"
_STALE_THINKING = re.compile(r"(?i)signature|thinking\W{1,3}blocks?|bound to a different")
_BAD_SCHEMA = re.compile(
    r"(?i)^(?!tools).*(output.(config.)?format|output_config:|schema|grammar|structured)"
)


@define
class _Omissions:
    model: str
    thinking_before: int = 0
    """The replies before this position in the history go without their thinking."""
    schema: bool = False
    """Whether the output schema goes only in the prompt."""

    def add(self, position: int, message: Message) -> None:
        if isinstance(message, Reply) and _RECORD in message.opaque and message.model == self.model:
            record = message.opaque[_RECORD]
            self.thinking_before = position if "thinking" in record else self.thinking_before
            self.schema |= "schema" in record


class Mender:
    """Serves one call. Each mend leaves out more than the last, so the retries end."""

    def __init__(self, request: ModelRequest) -> None:
        self._request = request
        self._omitted = evolve(read_history(request.messages, _Omissions, request.full_model))
        self._mended: dict[str, bool] = {}
        self.warnings: list[str] = []

    def encode(self, settings: MessagesSettings) -> Body:
        return encode_request(self._request, settings, self._omitted.thinking_before, self._omitted.schema)

    def record(self) -> dict[str, Any]:
        """For the next reply's `opaque`."""
        return {_RECORD: self._mended} if self._mended else {}

    def mend(self, complaint: str, body: Body) -> bool:
        """Whether there is now a smaller request to try."""
        if _STALE_THINKING.search(complaint) and body.has_thinking:
            self._omitted.thinking_before, self._mended["thinking"] = len(self._request.messages), True
            self.warnings.append(
                f"{self._request.full_model} goes on without its earlier thinking: {complaint}"
            )
        elif body.enforces_schema and _BAD_SCHEMA.search(complaint):
            self._omitted.schema = self._mended["schema"] = True
            self.warnings.append(f"The schema of response_format goes in the prompt instead: {complaint}")
        else:
            return False
        return True
