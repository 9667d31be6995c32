"""The agent spec, and the sections that plugins add to it."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Literal, TypeVar, get_args

from attrs import field, frozen, validators

from forge_core._data.json import Json
from forge_core._data.shape import mapping_type, shape_of
from forge_core._data.text import closest
from forge_core._data.validation import Validator
from forge_core._errors import ConfigError
from forge_core._values.rules import Rule

T = TypeVar("T")
DEFAULT_MODEL = "default"
Purpose = Literal["generic", "fast", "coding"]
PURPOSES = get_args(Purpose)

KNOWN_PARAMS = {
    "max_tokens": int,
    "parallel_tool_calls": bool,
    "reasoning_effort": str,
    "temperature": float,
    "top_k": int,
    "top_p": float,
}
_KnownParams = mapping_type(KNOWN_PARAMS, total=False)


@frozen
class Section(Generic[T]):
    """A typed key that a plugin adds: to the spec, to the spec's `config`, or to the resources.

    A class with `bare_name: ClassVar[bool] = True` can be written as a string, for `{name: ...}`.
    """

    place: Literal["spec", "config", "resources"]
    name: str
    type: type[T]
    description: str = field(default="", eq=False)
    """For editors and the reference, as are the docstrings under its type's fields."""


def _checked_params(params: Mapping[str, Any]) -> Json:
    """Other keys go to the provider as they are, unless they look like slips."""
    for key in params.keys() - KNOWN_PARAMS.keys():
        if meant := closest(key, KNOWN_PARAMS, cutoff=0.85):
            raise ValueError(f"unknown parameter {key!r}. Did you mean {meant!r}?")
        if re.fullmatch(r"(?i)api.?key|authorization", key):
            raise ValueError(f"a spec holds no secret. Set {key!r} on the provider, in the resources.")
    given = {key: value for key, value in params.items() if value is not None}
    known = shape_of(_KnownParams).parse({key: given[key] for key in given.keys() & KNOWN_PARAMS.keys()})
    return given | dict(known)


@frozen
class Model:
    bare_name: ClassVar[bool] = True

    name: str
    """`provider/model`, `default`, or a purpose: `generic`, `fast` or `coding`."""
    params: Json = field(factory=dict, converter=_checked_params)
    """Sent to the provider with each request. Any that it knows can be given."""

    def _as_data(self) -> Json:
        return {"name": self.name} | ({"params": self.params} if self.params else {})


@frozen
class Purposes:
    """The model for each purpose."""

    generic: str | None = None
    """For any work, and for a purpose that has no model."""
    fast: str | None = None
    """For quick, cheap work."""
    coding: str | None = None
    """For writing code."""


@frozen
class SeedMessage:
    content: str
    """The message's text."""
    role: Literal["user", "assistant"] = "user"
    """Who says it."""
    type: Literal["user.message"] | None = None
    """TrueForge's spelling of the role."""

    def __attrs_post_init__(self) -> None:
        if not self.content.strip():
            raise ValueError("a seed message needs some content.")
        if self.type and self.role != "user":
            raise ValueError("'type' and 'role' disagree. Remove 'type'.")


@frozen
class OutputSchema:
    name: str = "output"
    """The format's name, for the provider."""
    schema: Json = field(factory=dict)
    """The JSON Schema that the answer must fit."""
    description: str | None = None
    """What the format is for, for the model."""
    strict: bool | None = None
    """Whether the provider is asked to enforce it. Forge checks the answer either way."""

    def __attrs_post_init__(self) -> None:
        Validator(self.schema)


@frozen
class ResponseFormat:
    type: Literal["text", "json_object", "json_schema"] = "text"
    """Any text, any JSON object, or JSON that fits `json_schema`."""
    json_schema: OutputSchema | None = None
    """Goes with `type: json_schema`."""

    def __attrs_post_init__(self) -> None:
        if (self.type == "json_schema") != (self.json_schema is not None):
            raise ValueError(
                "'type: json_schema' and the key 'json_schema' go together. Give both or neither."
            )


@frozen
class Limits:
    """The core's own keys of `config`."""

    iteration_limit: int = field(default=100, validator=validators.ge(1))
    """Model calls in a turn, for each thread."""
    token_budget: int | None = field(default=None, validator=validators.optional(validators.ge(1)))
    """Input and output tokens in a turn, over all threads. Checked before each model call."""
    cost_budget: float | None = field(default=None, validator=validators.optional(validators.gt(0)))
    """US dollars in a turn, over all threads. Checked before each model call."""
    max_parallel_tools: int = field(default=8, validator=validators.ge(1))
    """Calls of one step that run at once."""
    tool_timeout: float = field(default=300, validator=validators.gt(0))
    """Seconds for a call, and for each async policy that judges it."""
    format_retries: int = field(default=2, validator=validators.ge(0))
    """Chances to correct an answer that does not fit `response_format`."""


@frozen(kw_only=True)
class AgentSpec:
    """A checked spec. `Runtime.spec` makes one."""

    model: Model
    """The model that answers."""
    fallback_models: tuple[Model, ...] = ()
    """Tried in order when the model fails."""
    model_mapping: Purposes = Purposes()
    """This agent's model for each purpose, in place of the operator's."""
    name: str = ""
    """What it is saved as: `handle` or `group/handle`."""
    brief: str = ""
    """What it does, for people and for agents that call it. It stays out of the prompt."""
    details: str = ""
    """How to call it. It stays out of the prompt."""
    instructions: str = ""
    """The system prompt."""
    messages: tuple[SeedMessage, ...] = ()
    """Seed messages, for the start of each session."""
    response_format: ResponseFormat = ResponseFormat()
    """The form of the final answer."""
    approval_rules: tuple[Rule, ...] = ()
    """Which calls run, ask or are refused. Deny beats ask beats allow, in any order."""
    limits: Limits = Limits()
    config: Mapping[str, Any] = field(factory=dict)
    """The keys of `config` that were given, so that `"wordcount" in spec.config` works."""
    sections: Mapping[str, Any] = field(factory=dict)
    data: Json = field(factory=dict, repr=False)
    """The whole spec as JSON, which is what a session pins."""
    origin: str = field(default="spec", eq=False)
    notice: str = field(default="", eq=False)
    """What to tell the user about the model that `default` chose."""

    def get(self, section: Section[T]) -> T | None:
        """A plugin's section, if the spec has it."""
        found: T | None = (self.config if section.place == "config" else self.sections).get(section.name)
        return found

    def error(self, field: str, message: str) -> ConfigError:
        """An error that names the spec's file and a field."""
        return ConfigError(f"{self.origin}: {field}: {message}")
