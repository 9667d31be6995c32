"""A server's tool definitions, as Forge's tools."""

import math
from collections.abc import Awaitable, Callable, Iterable
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

from mcp import Client, MCPError, UrlElicitationRequiredError, types

from forge_core import ToolContext, ToolResult
from forge_core.plugin import Tool, misspelt

from ._calls import Call
from ._resources import RESOURCE_TOOLS, Send
from ._results import read_as_data, read_result
from ._screening import fault_of
from ._selection import as_mounted
from ._settings import Effect, Mount, ServerSettings

MAX_DESCRIPTION_LENGTH = 8000
Run = Callable[["Listing", ToolContext, dict[str, Any]], Awaitable[ToolResult]]


class Listing:
    def __init__(
        self,
        server: str,
        settings: ServerSettings,
        run: Run,
        definitions: Iterable[types.Tool],
        has_resources: bool,
    ) -> None:
        self.has_resources = has_resources
        self.stale = False
        """The server is known to have another list by now."""
        self.tools: dict[str, Tool] = {}
        self.definitions = list(definitions)
        self.senders: dict[str, Send] = {}
        self.faults: dict[str, str] = {}
        """Why a tool cannot be offered, by its name."""
        self.unannotated: set[str] = set()
        self._views: dict[tuple[str, Mount, bool], Tool] = {}
        self._server, self._run = server, partial(run, self)
        for definition in self.definitions:
            name = definition.name
            if name in self.tools:
                self.faults[name] = f"the tool {name!r} is left out, because it is listed twice."
            elif fault := fault_of(definition):
                self.faults[name] = f"the tool {name!r} is left out, because {fault}."
            if (effect := _effect(definition, settings)) is None:
                self.unannotated.add(name)
            self._add(name, definition, effect or "destructive", partial(_call_tool, name))
        self.slips = misspelt(settings.effects, list(self.tools.values()))
        """A sentence about each name in the server's `effects` that no tool has."""
        for definition, send in RESOURCE_TOOLS if has_resources else ():
            name = definition.name
            while name in self.tools:
                name = f"mcp_{name}"
            self._add(name, definition, "read-only", send)

    def mounted(self, tool: Tool, mount: Mount, fail_closed: bool) -> Tool:
        """The same object every turn, because a tool keeps its compiled schema."""
        key = (tool.name, mount, fail_closed)
        if key not in self._views:
            self._views[key] = as_mounted(tool, mount, fail_closed)
        return self._views[key]

    def has(self, tool: Tool) -> bool:
        """Whether the server still defines the tool in just this way."""
        listed = self.tools.get(tool.name)
        return listed is not None and listed.fingerprint == tool.fingerprint

    def _add(self, name: str, definition: types.Tool, effect: Effect, send: Send) -> None:
        description = definition.description or ""
        if len(description) > MAX_DESCRIPTION_LENGTH:
            description = f"{description[:MAX_DESCRIPTION_LENGTH]} [cut short]"
        self.senders[name] = send
        self.tools[name] = Tool(
            name=name,
            server=self._server,
            description=description,
            parameters=definition.input_schema,
            effect=effect,
            run=self._run,
            timeout=math.inf,  # A `Call` keeps the time, because its clock stops while the user is asked.
        )


async def _call_tool(name: str, client: Client, arguments: dict[str, Any], call: Call) -> ToolResult:
    try:
        result = await client.call_tool(name, arguments, progress_callback=call.report, meta=call.meta)
    except MCPError as error:
        if not (pages := _pages_to_visit(error)):
            raise
        return await _send_user_to(pages, call)
    return read_as_data(result) if call.nested else read_result(result)


def _pages_to_visit(error: MCPError) -> list[types.ElicitRequestURLParams]:
    """Before protocol 2026-07-28, a server may ask for a visit by refusing the call."""
    try:
        return UrlElicitationRequiredError.from_error(error.error).elicitations
    except (ValueError, TypeError, AttributeError):
        return []


async def _send_user_to(pages: list[types.ElicitRequestURLParams], call: Call) -> ToolResult:
    """The call is not sent again from here, since nothing promises that none of it ran."""
    needed = "The server stopped the call, because the user first had to visit a web page."
    for page in pages:
        if (await call.ask(page)).action != "accept":
            return ToolResult(f"{needed} They did not.", "error")
    return ToolResult(f"{needed} They have now, so make the call again.", "error")


def _effect(definition: types.Tool, settings: ServerSettings) -> Effect | None:
    """None if neither the operator nor the server says."""
    if definition.name in settings.effects:
        return settings.effects[definition.name]
    for pattern, effect in settings.effects.items():
        if fnmatchcase(definition.name, pattern):
            return effect
    hints = definition.annotations
    if not settings.trust_annotations:
        return "destructive"
    if hints is None or hints.read_only_hint is hints.destructive_hint is None:
        return None
    if hints.read_only_hint:
        return "read-only"
    return "write" if hints.destructive_hint is False else "destructive"
