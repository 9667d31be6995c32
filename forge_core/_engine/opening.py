"""Readying a thread for a turn: its tools, and the first time, its prompt."""

import asyncio
from collections.abc import Sequence

from forge_core._engine.closing import close_thread_requests
from forge_core._engine.context import Context
from forge_core._engine.scope import Scope
from forge_core._errors import ToolError
from forge_core._values.tools import Tool, ToolDefinition, ToolSource
from forge_core.events import PromptPart, ThreadOpened, ToolsChanged


async def open_thread(scope: Scope) -> None:
    complete = await _gather_tools(scope)
    _log_tool_array(scope, complete)
    close_thread_requests(scope.run.writer, scope.thread.id)  # Every source has done without.
    if scope.thread.system is None:
        reopened = any(event.thread == scope.thread.id for event in scope.state.by_type[ThreadOpened])
        seeds = () if reopened else scope.contract.spec.messages
        seed = tuple((message.role, message.content) for message in seeds)
        scope.add(ThreadOpened(await _prompt(scope), seed))
        if complete:
            _warn_of_slips(scope)


def _warn_of_slips(scope: Scope) -> None:
    """The operator's rules serve every agent, so they may well name tools that this one lacks."""
    tools, contract = [tool for tool in scope.tools.values() if not tool.internal], scope.contract
    for rule in contract.spec.approval_rules:
        for slip in rule.slips(tools, only_near_misses=False):
            scope.warn(f"approval_rules: {slip}")
    for rule in contract.mandatory_rules:
        for slip in rule.slips(tools, only_near_misses=True):
            scope.warn(f"mandatory.approval_rules: {slip}")


async def refresh_tools(scope: Scope) -> None:
    if any(getattr(source, "tools_changed", bool)() for source in scope.contract.tools):
        _log_tool_array(scope, await _gather_tools(scope))


async def _gather_tools(scope: Scope) -> bool:
    """Fill `scope.tools`, and say whether every source answered."""
    given = scope.contract.tools
    sources = [source for source in given if not isinstance(source, Tool)]
    listings = await asyncio.gather(*(_list(scope, source) for source in sources), return_exceptions=True)
    tools = [tool for tool in given if isinstance(tool, Tool)]  # First, so that no source can shadow them.
    for listing in listings:
        if isinstance(listing, BaseException):
            raise listing
        tools += listing or ()
    scope.tools, scope.disabled = {}, []
    for tool in sorted(tools, key=lambda tool: tool.internal):
        if not tool.enabled:
            scope.disabled.append(tool)
        elif scope.tools.setdefault(tool.full_name, tool) is not tool and not tool.internal:
            scope.warn(f"Two tools are named {tool.full_name!r}. Only the first can be called.")
    return None not in listings


async def _list(scope: Scope, source: ToolSource) -> Sequence[Tool] | None:
    try:
        return await source.list_tools(Context(scope))
    except ToolError as error:
        scope.warn(str(error))
        return None


def _log_tool_array(scope: Scope, complete: bool) -> None:
    clean = scope.secrets.clean_data  # As the log will, or the array would seem new every turn.
    findable = any(manager.reveals_tools for _, manager in scope.contract.managers)
    live = {
        name: ToolDefinition(name, clean(tool.description), clean(tool.parameters))
        for name, tool in scope.tools.items()
        if not (tool.internal or (tool.deferred and findable))
    }
    # Known tools keep their places, even while their source is down, to keep the provider's cache warm.
    kept = {tool.name: tool for tool in scope.thread.tools if tool.name in live or not complete}
    if (array := tuple((kept | live).values())) != scope.thread.tools:
        scope.add(ToolsChanged(array))


async def _prompt(scope: Scope) -> tuple[PromptPart, ...]:
    context, spec = Context(scope), scope.contract.spec
    named = {"Department": context.department, "Project": context.project}
    # OpenAI refuses JSON mode unless the prompt says "JSON".
    json_mode = "Answer with a JSON object." if spec.response_format.type == "json_object" else ""
    parts = [PromptPart("instructions", spec.instructions)]
    for plugin, manager in scope.contract.managers:
        given = await manager.prompt(context) or ""
        parts += [PromptPart(plugin, given)] if isinstance(given, str) else given
    parts += [
        PromptPart("response_format", json_mode),
        PromptPart("scope", "\n".join(f"{label}: {name}" for label, name in named.items() if name)),
    ]
    return tuple(part for part in parts if part.text and part.text.strip())
