"""`create_sub_agent`: a copy of the calling agent, with a fresh context."""

from typing import Any

from forge_core import ToolContext, ToolResult
from forge_core.events import ThreadOpened
from forge_teams._children import Plan, delegating_tool, start
from forge_teams._family import is_reprompted
from forge_teams._sandboxes import in_callers_sandbox
from forge_teams._schema import parameters

_ROLE = "You are a helper. Do the one task that you are given. Your caller sees only your final answer."
_NOT_COPIED = ("name", "brief", "description", "details", "messages", "prompts", "response_format")


async def _create(context: ToolContext, arguments: dict[str, Any]) -> ToolResult:
    async def plan() -> Plan:
        data = {key: value for key, value in context.spec.data.items() if key not in _NOT_COPIED}
        spec = context.runtime.spec(data, instructions=_instructions(context))
        return Plan(spec=in_callers_sandbox(context, spec), reprompted=is_reprompted(context))

    return await start(context, arguments["task"], plan)


def _instructions(context: ToolContext) -> str:
    """The caller's prompts as it began with them, though they may since have been edited or deleted."""
    opened = [event for event in context.events(ThreadOpened) if event.thread == context.thread][-1]
    written = [part.text for part in opened.prompt if part.source.startswith(("instructions", "prompt"))]
    text = "\n\n".join(written)
    return text if text.endswith(_ROLE) else f"{text}\n\n{_ROLE}".lstrip()


CREATE_SUB_AGENT = delegating_tool(
    name="create_sub_agent",
    description="Have a helper with your tools do a task, and get its answer. "
    "It sees nothing of this conversation. Calls made together run in parallel.",
    parameters=parameters("task", task=""),
    run=_create,
)
