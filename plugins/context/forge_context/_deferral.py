"""The two ways of using deferred tools."""

from attrs import evolve

from forge_context._calling import CALL_TOOL, unwrapped
from forge_context._events import SearchOffered, of_thread
from forge_context._loading import LOAD_TOOL, UNLOAD_TOOL, if_loaded, loaded_definitions
from forge_context._searching import SEARCH_TOOLS, deferred_tools
from forge_context._settings import Mode
from forge_core import Reply
from forge_core.plugin import Context, Tool, ToolDefinition

DEFERRAL_TOOLS: dict[Mode, list[Tool]] = {
    "call_tool": [SEARCH_TOOLS, CALL_TOOL],
    "load_tool": [SEARCH_TOOLS, LOAD_TOOL, UNLOAD_TOOL],
}


async def offered(context: Context, mode: Mode) -> list[ToolDefinition]:
    """What joins the tool array."""
    if not of_thread(context, SearchOffered):
        if not deferred_tools(context):
            return []
        await context.emit(SearchOffered())
    own = [tool.definition for tool in DEFERRAL_TOOLS[mode] if context.tools.get(tool.name) is tool]
    return own + await loaded_definitions(context) if mode == "load_tool" else own


def with_resolved_calls(context: Context, reply: Reply, mode: Mode) -> Reply:
    resolve = unwrapped if mode == "call_tool" else if_loaded
    calls = tuple(resolve(context, call) for call in reply.calls)
    return reply if calls == reply.calls else evolve(reply, calls=calls)
