"""What a provider plugin implements."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any, Generic, Protocol, TypeAlias, TypeVar, runtime_checkable

from attrs import field, frozen

from forge_core._data.json import Json
from forge_core._data.text import repair
from forge_core._values.messages import Message, Reply, Usage
from forge_core._values.spec import ResponseFormat
from forge_core._values.tools import ToolDefinition
from forge_core.events import MAIN, Event, ReasoningDelta, ReplyRestarted, TextDelta, Warned

S = TypeVar("S")


@frozen(kw_only=True)
class ModelRequest:
    """One call of a model. Each tool call in `messages` is followed by its result."""

    provider: str
    model: str
    """The provider's own name for it."""
    messages: tuple[Message, ...]
    system: str = ""
    tools: tuple[ToolDefinition, ...] = ()
    params: Json = field(factory=dict)
    response_format: ResponseFormat = ResponseFormat()

    @property
    def full_model(self) -> str:
        """As in `Reply.model`, which tells a provider which replies are this model's own."""
        return f"{self.provider}/{self.model}"


class ReplyStream:
    """Where a provider shows a reply as it arrives."""

    def __init__(
        self, publish: Callable[[Event], None], *, reply: str = "", turn: str = "", thread: str = MAIN
    ) -> None:
        self._publish, self._reply, self._turn, self._thread = publish, reply, turn, thread
        self._half_pair = ""

    def text(self, text: str) -> None:
        if text := self._whole_characters(text):
            self._publish(TextDelta(self._reply, text, turn=self._turn, thread=self._thread))

    def reasoning(self, text: str) -> None:
        if text := self._whole_characters(text):
            self._publish(ReasoningDelta(self._reply, text, turn=self._turn, thread=self._thread))

    def restart(self, reason: str, delay: float = 0) -> None:
        """Tell readers to drop what they were shown: the reply starts again in `delay` seconds."""
        self._half_pair = ""
        self._publish(ReplyRestarted(self._reply, reason, delay, turn=self._turn, thread=self._thread))

    def warn(self, text: str) -> None:
        """Tell the user something about this request. Unlike the rest, it is stored."""
        self._publish(Warned(text))

    def _whole_characters(self, text: str) -> str:
        text, self._half_pair = self._half_pair + text, ""
        if "\ud800" <= text[-1:] <= "\udbff":
            text, self._half_pair = text[:-1], text[-1]
        return repair(text)


class Provider(Protocol):
    async def reply(self, request: ModelRequest, stream: ReplyStream) -> Reply:
        """Give one whole reply, or raise `ModelError`. Retrying is the provider's job."""


@runtime_checkable
class ModelLister(Protocol):
    """A provider may also be this, so that it can be checked at no cost."""

    async def list_models(self, provider: str) -> Sequence[str]:
        """The server's names for its models. Raises `ModelError`, which calls the provider by this name."""


@frozen(kw_only=True)
class Preset:
    """An entry of the provider catalog, which needs no table in the resources. It may hold `${NAME}`."""

    name: str
    settings: Mapping[str, Any] = field(factory=dict)
    default_model: str | None = None
    """With this, `model: default` may choose it, if its variables are set."""
    notice: str = ""
    """What to tell the user when `model: default` chooses it."""
    type: str = ""
    """Left out in Python, it is the `ProviderType` that lists the preset."""
    title: str = ""
    when: tuple[str, ...] = ()
    """The entry counts only if these variables are set. Of the entries with one name, the first counts."""
    rank: int = 100
    """`model: default` tries the lowest first."""
    vendor: str = ""
    """Whose price list applies, as `genai-prices` names it; `free` for a server of one's own."""


Pricer: TypeAlias = Callable[[str, str, Usage], float | None]
"""From a full model name, its provider's `vendor` (which may be empty) and a usage, to US dollars."""


@frozen(kw_only=True)
class ProviderType(Generic[S]):
    """The `type` of a `[providers.NAME]` table, whose other keys make up a `settings`."""

    name: str
    settings: type[S]
    open: Callable[[S], AbstractAsyncContextManager[Provider]]
    presets: Sequence[Preset | Path] = ()
    """A path is a catalog file of `[[providers]]`."""
    check: Callable[[S, str], object] | None = None
    """Raises `ValueError` for a model name that cannot work, before a turn starts."""
    locates: Callable[[str], bool] | None = None
    """Whether a model's name says what to read or download. A server refuses such a name from its users."""
