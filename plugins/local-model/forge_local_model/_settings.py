"""The keys of `[providers.local]`."""

from pathlib import Path
from typing import Any

from attrs import field, frozen, validators

_positive = validators.optional(validators.gt(0))


@frozen(kw_only=True)
class LocalSettings:
    """A key that is set replaces the same key of the model's profile; `params` are merged."""

    profile: str | None = None
    """A shipped profile, to apply to another GGUF file."""
    context_size: int | None = field(default=None, validator=_positive)
    """Tokens of context. Memory grows with it."""
    threads: int | None = field(default=None, validator=_positive)
    """CPU threads. By default, llama.cpp chooses."""
    chat_template: Path | None = None
    """The path of a Jinja template, in place of the GGUF file's own."""
    params: dict[str, Any] = field(factory=dict)
    """Default request parameters. The spec's win."""
    tools_after_result: bool | None = None
    """Whether the tools are still offered after a result."""
    chat_tool: str | None = None
    """For a model that always calls a tool, the description of one that means "just talk"."""
    error_prefix: str | None = None
    """Put before the result of a call that did not succeed."""
