"""The `interaction` plugin's hooks. Every runtime loads this module, so the rest waits for first use."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from forge_core import AgentSpec, hookimpl
from forge_core.events import Event
from forge_core.plugin import Section, Tool, hookspec
from forge_interaction._events import ArtifactSaved, UiShown
from forge_interaction._settings import ARTIFACTS, CLIENT_TOOLS, GENERATIVE_UI, QUESTIONS, is_on

if TYPE_CHECKING:
    import click
    from litestar import Router

    from forge_cli import EventView
    from forge_interaction._ui.component import Component


class InteractionHooks:
    @hookspec
    def forge_ui_components(self, spec: AgentSpec) -> "Sequence[Component] | None":
        """The components that this agent's trees may hold. Called for each call of `show_ui`."""


@hookimpl
def forge_hookspecs() -> list[object]:
    return [InteractionHooks]


@hookimpl
def forge_spec_sections() -> list[Section[Any]]:
    return [QUESTIONS, GENERATIVE_UI, ARTIFACTS, CLIENT_TOOLS]


@hookimpl
def forge_event_types() -> list[type[Event]]:
    return [ArtifactSaved, UiShown]


@hookimpl
def forge_tool_sources(spec: AgentSpec) -> list[Tool]:
    tools = []
    if is_on(spec, QUESTIONS):
        from forge_interaction._questions import ASK_USER_QUESTION

        tools.append(ASK_USER_QUESTION)
    if is_on(spec, GENERATIVE_UI):
        from forge_interaction._ui.tool import SHOW_UI

        tools.append(SHOW_UI)
    if is_on(spec, ARTIFACTS):
        from forge_interaction._artifacts.tool import SAVE_ARTIFACT

        tools.append(SAVE_ARTIFACT)
    if spec.get(CLIENT_TOOLS):
        from forge_interaction._client_tools import client_tools

        tools += client_tools(spec, tools)
    return tools


@hookimpl(tryfirst=True)  # The guide begins with these.
def forge_ui_components() -> "Sequence[Component]":
    from forge_interaction._ui.built_in import BUILT_IN

    return BUILT_IN


@hookimpl(optionalhook=True)
def forge_commands() -> "list[click.Command]":
    from forge_interaction._terminal.commands import artifacts

    return [artifacts]


@hookimpl(optionalhook=True)
def forge_event_views() -> "Sequence[EventView[Any]]":
    from forge_interaction._terminal.views import VIEWS

    return VIEWS


@hookimpl(optionalhook=True)
def forge_routes() -> "list[Router]":
    from forge_interaction._routes import router

    return [router]
