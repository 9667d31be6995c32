"""What a model reads and writes."""

import json
from collections import deque
from collections.abc import Iterable
from typing import Any, Literal, Self, get_args

from attrs import evolve, field, frozen, validators

from forge_core._data.json import Json, map_text, parse_json, plain
from forge_core._data.secrets import Secrets
from forge_core._errors import ForgeError, InputError
from forge_core._values.attachments import Attachable, Attachment, attach

Finish = Literal["stop", "length", "filtered"]
Outcome = Literal["ok", "error", "denied", "not_run", "unknown"]


@frozen
class Usage:
    """Token counts. `input` includes `cached` and `cache_write`, and `output` includes `reasoning`."""

    input: int = 0
    output: int = 0
    cached: int = field(default=0, kw_only=True)
    reasoning: int = field(default=0, kw_only=True)
    cache_write: int = field(default=0, kw_only=True)
    cost: float | None = field(default=None, kw_only=True)
    """In US dollars. None if any of these tokens has no known price."""

    @property
    def total(self) -> int:
        return self.input + self.output

    def __add__(self, other: "Usage") -> "Usage":
        costs = [usage.cost for usage in (self, other) if usage.total or usage.cost is not None]
        return Usage(
            self.input + other.input,
            self.output + other.output,
            cached=self.cached + other.cached,
            reasoning=self.reasoning + other.reasoning,
            cache_write=self.cache_write + other.cache_write,
            cost=sum(filter(None, costs), 0.0) if costs and None not in costs else None,
        )


@frozen
class ToolCall:
    """A call as it was asked for. One that has a `problem` never runs."""

    id: str
    name: str
    arguments: Json = field(factory=dict)
    problem: str = field(default="", kw_only=True)
    opaque: Json = field(factory=dict, kw_only=True)
    """The provider's own fields, to be sent back unchanged."""
    via: str = field(default="", kw_only=True)
    """The tool, such as `call_tool`, that the model made this call through."""

    @classmethod
    def parse(cls, id: str, name: str, arguments: str, *, opaque: Json | None = None) -> Self:
        """Build a call from the JSON text of its arguments. Broken text is never guessed at."""
        try:
            parsed = parse_json(arguments) if arguments.strip() else None
            if not isinstance(parsed, dict | None):
                raise ValueError("they must be a JSON object")
        except ValueError as error:
            problem = f"The arguments were cut off or are not valid JSON ({error})."
            return cls(id, name, problem=problem, opaque=opaque or {})
        return cls(id, name, parsed or {}, opaque=opaque or {})


def without_secrets(call: ToolCall, secrets: Secrets) -> ToolCall:
    """Arguments are stored, so they can hold no secret; and once changed, they must not run."""
    if not secrets.are_in(json.dumps(call.arguments, ensure_ascii=False)):
        return call
    problem = "The arguments hold a configured secret, which no call can be given."
    return evolve(call, arguments=map_text(call.arguments, secrets.clean), problem=problem)


@frozen
class _Memoizing:
    memo: dict[Any, Any] = field(factory=dict, init=False, eq=False, repr=False)
    """Never stored. A provider keeps its wire form here, so as to encode each message once."""


@frozen
class UserMessage(_Memoizing):
    text: str
    attachments: tuple[Attachment, ...] = ()


@frozen
class Reply(_Memoizing):
    """One whole reply of a model. The runtime fills in `id` and `model`."""

    text: str = field(default="", validator=validators.instance_of(str))
    calls: tuple[ToolCall, ...] = ()
    reasoning: str = field(default="", kw_only=True)
    usage: Usage = field(default=Usage(), kw_only=True)
    finish: Finish = field(default="stop", validator=validators.in_(get_args(Finish)), kw_only=True)
    opaque: Json = field(factory=dict, kw_only=True)
    """The provider's own fields, to be sent back unchanged."""
    id: str = field(default="", kw_only=True)
    model: str = field(default="", kw_only=True)


@frozen
class ToolResult(_Memoizing):
    """How a call ended. The runtime fills in `call_id` and `name`."""

    text: str = field(validator=validators.instance_of(str))
    outcome: Outcome = field(default="ok", validator=validators.in_(get_args(Outcome)))
    call_id: str = field(default="", kw_only=True)
    name: str = field(default="", kw_only=True)
    attachments: tuple[Attachment, ...] = field(default=(), kw_only=True)
    essential: bool = field(default=False, kw_only=True)
    """The model needs it word for word, as it does a skill's rules: it is not offloaded or summarized."""
    structured: bool = field(default=False, kw_only=True)
    """The text is a JSON value, which a program that made the call can parse."""


Message = UserMessage | Reply | ToolResult


def user_message(text: str, attachments: Iterable[Attachable]) -> UserMessage:
    """Check a user's input, and read the files that it names."""
    if not isinstance(text, str) or not text.strip():
        raise InputError("The message is empty, or is not text. Say what the agent should do.")
    try:
        text = plain(text)
    except ValueError as error:
        raise InputError(f"The message cannot be sent: {error}. Shorten it.") from error
    return UserMessage(text, attach(attachments))


def check_pairing(messages: Iterable[Message]) -> None:
    """Providers refuse a history unless each call is followed by its result, and no result stands alone."""
    due: deque[str] = deque()
    for message in messages:
        if isinstance(message, ToolResult):
            if not due or due.popleft() != message.call_id:
                raise ForgeError(f"A context manager parted the result of {message.call_id} from its call.")
        elif due:
            break
        elif isinstance(message, Reply):
            due.extend(call.id for call in message.calls)
    if due:
        raise ForgeError(f"A context manager parted the call {due[0]} from its result.")
