"""The form that this plugin's own tools share."""

from collections.abc import Awaitable, Callable
from typing import Any

from forge_core import ToolContext, ToolResult
from forge_core.plugin import Tool

TEXT = {"type": "string"}


def builtin(
    name: str,
    description: str,
    run: Callable[[ToolContext, dict[str, Any]], Awaitable[ToolResult]],
    /,
    **properties: Any,
) -> Tool:
    """Only the first property is required."""
    parameters = {
        "type": "object",
        "properties": properties,
        "required": [next(iter(properties))],
        "additionalProperties": False,
    }
    return Tool(
        name=name, description=description, parameters=parameters, run=run, effect="read-only", internal=True
    )
