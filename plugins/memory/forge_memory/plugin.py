"""The `memory` plugin's hooks. Every runtime loads this module, so the rest waits for first use."""

from typing import TYPE_CHECKING, Any

from forge_core import AgentSpec, hookimpl
from forge_core.plugin import ContextManager, Section, ToolSource
from forge_memory._settings import MEMORY

if TYPE_CHECKING:
    import click
    from litestar.types import ControllerRouterHandler


@hookimpl
def forge_spec_sections() -> list[Section[Any]]:
    return [MEMORY]


@hookimpl
def forge_tool_sources(spec: AgentSpec) -> list[ToolSource]:
    if not (settings := spec.get(MEMORY)):
        return []
    from forge_memory._agents.offer import Offer

    return [Offer(settings)]


@hookimpl
def forge_context_managers(spec: AgentSpec) -> list[ContextManager]:
    if not (settings := spec.get(MEMORY)):
        return []
    from forge_memory._agents.offer import Offer

    return [Offer(settings)]


@hookimpl(optionalhook=True)
def forge_commands() -> "list[click.Command]":
    from forge_memory._commands.group import memory

    return [memory]


@hookimpl(optionalhook=True)
def forge_routes() -> "list[ControllerRouterHandler]":
    from forge_memory._routes import router

    return [router]
