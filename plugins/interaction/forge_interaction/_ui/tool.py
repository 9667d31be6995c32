"""`show_ui`. It is in every request of an agent that has it, so its guide is a result and not a prompt."""

from forge_core import ToolContext, ToolResult
from forge_core.plugin import Tool
from forge_interaction._schemas import Json


async def _run(context: ToolContext, arguments: Json) -> ToolResult:
    from forge_interaction._ui.showing import show

    return await show(context, arguments.get("ui"))


SHOW_UI = Tool(
    name="show_ui",
    description="Show cards, tables, charts, forms or buttons. Call without `ui` first, for the guide.",
    parameters={"type": "object", "properties": {"ui": {"type": "object"}}},
    run=_run,
    effect="read-only",
    contained=True,
)
