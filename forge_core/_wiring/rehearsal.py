"""Turns that have no effect, such as those of an eval."""

from typing import TYPE_CHECKING, Protocol

from forge_core._values.messages import Reply, ToolResult
from forge_core._wiring.models import ModelRequest

if TYPE_CHECKING:
    from forge_core._engine.context import Context, ToolContext


class Rehearsal(Protocol):
    """Stands in for the world, in a runtime that is given one. Such a runtime has no tracers."""

    offline: bool
    """No provider is checked or opened, so `reply` must always give one."""

    async def reply(self, context: "Context", request: ModelRequest, *, consulting: bool) -> Reply | None:
        """In place of the provider, which None leaves it to. `consulting` marks a plugin's own request."""

    async def run_tool(self, context: "ToolContext") -> ToolResult:
        """In place of an authorized call's tool, unless that is `contained`. No wrapper runs for either."""
