"""Tools that the client runs: a call is a question, and the reply is its result."""

from collections.abc import Iterable

from forge_core import AgentSpec, ToolContext, ToolResult
from forge_core.plugin import Tool
from forge_interaction._questions import result_of
from forge_interaction._schemas import Json
from forge_interaction._settings import CLIENT_TOOLS, ClientTool


def client_tools(spec: AgentSpec, built_in: Iterable[Tool]) -> list[Tool]:
    taken, declared = {tool.name for tool in built_in}, spec.get(CLIENT_TOOLS) or ()
    for at, each in enumerate(declared):
        if each.name in taken:
            raise spec.error(f"client_tools[{at}].name", f"another tool is named {each.name!r}. Rename it.")
        taken.add(each.name)
    return [*map(_as_tool, declared)]


def _as_tool(declared: ClientTool) -> Tool:
    """As with a function, it needs approval only if it is marked as a write."""
    return Tool(
        name=declared.name,
        description=declared.description,
        parameters=declared.parameters,
        run=_ask_client,
        effect=declared.effect or "destructive",
        gated=None if declared.effect else False,
        rerunnable=True,  # Running again only reads the request and its reply from the log.
        why={} if declared.effect else {"gated": "the client runs it"},
    )


async def _ask_client(context: ToolContext, arguments: Json) -> ToolResult:
    name = context.tool.name
    details = {"client_tool": name, "arguments": arguments}
    return result_of(await context.ask(f"Run {name}, and reply with its result.", details=details))
