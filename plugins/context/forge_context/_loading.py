"""`load_tool` and `unload_tool`, which change the tool array."""

from typing import Any

from attrs import evolve

from forge_context._builtin import TEXT, builtin
from forge_context._events import ToolLoaded, ToolUnloaded, of_thread
from forge_context._searching import deferred_tools
from forge_core import ToolCall, ToolContext, ToolError, ToolResult
from forge_core.plugin import Context, ToolDefinition, suggest


async def loaded_definitions(context: Context) -> list[ToolDefinition]:
    """As the log has them, so that a tool keeps its place while its server is down."""
    for name, event in _loaded(context).items():
        if (tool := context.tools.get(name)) and tool.fingerprint != event.fingerprint:
            await context.emit(ToolLoaded(tool.definition, tool.fingerprint))
    return [event.tool for event in _loaded(context).values()]


def if_loaded(context: Context, call: ToolCall) -> ToolCall:
    tool = context.tools.get(call.name)
    if tool and tool.deferred and call.name not in _loaded(context):
        return evolve(call, problem=f"It is not loaded. First call load_tool with the name {call.name!r}.")
    return call


def _loaded(context: Context) -> dict[str, ToolLoaded]:
    changes: list[ToolLoaded | ToolUnloaded] = [
        *of_thread(context, ToolLoaded),
        *of_thread(context, ToolUnloaded),
    ]
    loaded: dict[str, ToolLoaded] = {}
    for event in sorted(changes, key=lambda event: event.seq):
        if isinstance(event, ToolLoaded):
            loaded[event.tool.name] = event
        else:
            loaded.pop(event.name, None)
    return loaded


async def _load_tool(context: ToolContext, arguments: dict[str, Any]) -> ToolResult:
    name = arguments["name"]
    if (tool := context.tools.get(name)) is None:
        names = [tool.full_name for tool in deferred_tools(context)]
        raise ToolError(f"No tool is named {name!r}. {suggest(name, names)}")
    if tool.deferred and name not in _loaded(context):
        await context.emit(ToolLoaded(tool.definition, tool.fingerprint))
    return ToolResult(f"{name} is loaded.")


async def _unload_tool(context: ToolContext, arguments: dict[str, Any]) -> ToolResult:
    name = arguments["name"]
    if name in _loaded(context):
        await context.emit(ToolUnloaded(name))
    elif not ((tool := context.tools.get(name)) and tool.deferred):
        raise ToolError(f"{name!r} is not a tool that you loaded. {suggest(name, _loaded(context))}")
    return ToolResult(f"{name} is unloaded.")


LOAD_TOOL = builtin("load_tool", "Make a tool that search_tools found callable.", _load_tool, name=TEXT)
UNLOAD_TOOL = builtin("unload_tool", "Drop a loaded tool.", _unload_tool, name=TEXT)
