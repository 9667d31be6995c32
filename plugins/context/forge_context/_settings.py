"""`config.context_management`."""

from typing import Literal

from attrs import field, frozen, validators

from forge_core.plugin import Section

Mode = Literal["call_tool", "load_tool"]


@frozen
class Trigger:
    value: int = field(validator=validators.ge(1))
    """The size of request at which to compact."""
    type: Literal["input_tokens"] = "input_tokens"
    """What `value` counts."""


@frozen
class Compaction:
    enabled: bool = True
    """Whether a long conversation is summarised."""
    trigger: Trigger = Trigger(50_000)
    """When that happens."""


@frozen
class Offload:
    enabled: bool = True
    """Whether a large result is stored, for the model to read in parts."""
    max_tokens: int = field(default=6_000, validator=validators.ge(500))
    """The most that one result may take of a request."""
    max_step_tokens: int = field(default=10_000, validator=validators.ge(500))
    """The same for all the results of one step."""


@frozen
class Deferral:
    mode: Mode = "call_tool"
    """How the model uses a tool that it has found. `call_tool` keeps the provider's cache warm."""


@frozen
class Settings:
    compaction: Compaction = Compaction()
    """Summarising a long conversation."""
    large_tool_response: Offload = Offload()
    """Keeping large results out of requests."""
    deferred_tools: Deferral = Deferral()
    """Tools that the model searches for."""


SETTINGS = Section("config", "context_management", Settings, "Keeps requests small. It is on by default.")
