"""Tools, their names, and the selectors that pick them."""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NewType, Protocol, get_args, runtime_checkable

from attrs import field, frozen, validators

from forge_core._data.json import Json, digest
from forge_core._data.shape import converter
from forge_core._data.text import suggest
from forge_core._data.validation import Validator
from forge_core._values.messages import ToolResult

if TYPE_CHECKING:
    from forge_core._engine.context import Context, ToolContext

Effect = Literal["read-only", "write", "destructive"]
Selector = NewType("Selector", str)
"""`@all`, `@read-only`, `@write`, `@destructive`, a tool's name, or a wildcard."""

EFFECTS_SELECTED = {
    "@all": ("read-only", "write", "destructive"),
    "@read-only": ("read-only",),
    "@write": ("write", "destructive"),
    "@destructive": ("destructive",),
}


def _parse_selector(text: str, _: object) -> Selector:
    if text.startswith("@") and text not in EFFECTS_SELECTED:
        raise ValueError(f"{text!r} is not a selector. {suggest(text, EFFECTS_SELECTED)}")
    if not text.strip():
        raise ValueError("a selector cannot be empty. Give a tool's name, a wildcard or '@all'.")
    return Selector(text.strip())


converter.register_structure_hook(Selector, _parse_selector)


def safe_name(name: str) -> str:
    """The nearest name that every provider accepts."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", name[:64]) or "_"


@frozen
class ToolDefinition:
    """A tool as the model sees it."""

    name: str
    description: str
    parameters: Json


@frozen(kw_only=True, eq=False)
class Tool:
    """Something that a model can call. `run` gets arguments that fit `parameters`."""

    name: str
    run: "Callable[[ToolContext, Json], Awaitable[ToolResult]]"
    description: str = ""
    parameters: Json = field(factory=lambda: {"type": "object", "properties": {}})
    server: str = ""
    validate: Callable[[Json], object] | None = None
    """Raises `ValueError` for bad arguments, in place of the check against `parameters`."""
    effect: Effect = field(default="destructive", validator=validators.in_(get_args(Effect)))
    rerunnable: bool = field(validator=validators.instance_of(bool))
    """Safe to run again from its start, after a crash or a nested pause."""
    gated: bool | None = None
    """Whether it needs approval. None: unless it is read-only, or a policy allows it."""
    timeout: float | None = field(default=None, validator=validators.optional(validators.gt(0.0)))
    """Seconds, or `math.inf`. None: the spec's `tool_timeout`."""
    deferred: bool = False
    """Left out of the tool array, if a context manager `reveals_tools`."""
    enabled: bool = True
    """False for a tool that is listed only so that `explain` can say why it is off."""
    internal: bool = field(default=False)
    """A context manager's own, which only rearranges what the model sees. The manager offers it when
    it is needed, no policy is asked about it, and any other tool of the same name replaces it."""
    contained: bool = False
    """It changes nothing outside the session, but for its calls and threads. A rehearsal really runs it."""
    needs: Callable[[Json], Iterable[str]] | None = None
    """From a call's arguments, the full names of tools that it will call. The user approves the gated
    ones with the call, once. Rules on argument values, policies and the operator still judge each."""
    why: Mapping[Literal["enabled", "deferred", "gated"], str] = field(factory=dict)
    """For `explain`: the setting that decided each of these fields."""

    @internal.validator
    def _internal_is_read_only(self, _: object, internal: bool) -> None:
        if internal and self.effect != "read-only":
            raise ValueError("an internal tool must be read-only, because nobody approves it")

    @rerunnable.default
    def _rerunnable_if_read_only(self) -> bool:
        return self.effect == "read-only"

    @cached_property
    def full_name(self) -> str:
        """The name that the model sees. It depends on no other tool, so it never changes."""
        joined = f"{self.server}__{self.name}" if self.server else self.name
        splits_back = not self.server or joined.partition("__")[0] == self.server
        if splits_back and safe_name(joined) == joined:
            return joined
        return f"{safe_name(joined)[:55]}_{digest(self.server, self.name)[:8]}"

    @cached_property
    def definition(self) -> ToolDefinition:
        return ToolDefinition(self.full_name, self.description, self.parameters)

    @cached_property
    def fingerprint(self) -> str:
        return digest(self.server, self.name, self.description, self.parameters, self.effect)

    @cached_property
    def _validator(self) -> Validator:
        return Validator(self.parameters)

    def check(self, arguments: Json) -> None:
        """Raise `ValueError` unless the arguments fit `parameters`."""
        (self.validate or self._validator.check)(arguments)

    def matches(self, selectors: Iterable[str]) -> bool:
        """Whether any selector picks this tool: by its effect, its own name or its full name."""
        names = (self.name, self.full_name, f"{self.server}__{self.name}" if self.server else self.name)
        return any(
            self.effect in EFFECTS_SELECTED[selector]
            if selector in EFFECTS_SELECTED
            else any(name == selector or fnmatchcase(name, selector) for name in names)
            for selector in selectors
        )


def names_one_tool(selector: str) -> bool:
    return not re.search(r"^@|[*?]", selector)


def misspelt(selectors: Iterable[str], tools: Sequence[Tool]) -> list[str]:
    """A sentence about each selector that names one tool, where no tool has that name."""
    return [
        f"{selector!r} is not the name of a tool. {suggest(selector, {tool.name for tool in tools})}"
        for selector in selectors
        if names_one_tool(selector) and not any(tool.matches([selector]) for tool in tools)
    ]


@runtime_checkable
class ToolSource(Protocol):
    """Tools that take I/O to list.

    A source may also have a quick `tools_changed() -> bool`. True has it listed again before a model call.
    """

    async def list_tools(self, context: "Context") -> Sequence[Tool]:
        """Called at the start of each turn. `ToolError` costs a warning; other errors fail the turn."""
