"""The `teams` plugin's hooks. Every runtime loads this module, so the rest waits for first use."""

from collections.abc import Callable, Iterable
from typing import Any

from forge_core import AgentSpec, hookimpl
from forge_core.events import Event
from forge_core.plugin import Context, ContextManager, Policy, Section, ToolSource
from forge_teams._events import SubAgentStarted
from forge_teams._settings import HELPERS, LIMITS, SUB_AGENTS, has_helpers, patterns_of


@hookimpl
def forge_spec_sections() -> list[Section[Any]]:
    return [SUB_AGENTS, HELPERS, LIMITS]


@hookimpl
def forge_event_types() -> list[type[Event]]:
    return [SubAgentStarted]


@hookimpl
def forge_tool_sources(spec: AgentSpec) -> list[ToolSource]:
    if not (has_helpers(spec) or patterns_of(spec)):
        return []
    from forge_teams._source import TeamTools

    return [TeamTools(spec)]


@hookimpl(tryfirst=True)  # After `context` and `registry`, by name. So a refused step may first compact.
def forge_context_managers(spec: AgentSpec) -> list[ContextManager]:
    if LIMITS.name not in spec.config:  # Every child's spec has it.
        return []
    from forge_teams._budget import StepBudget
    from forge_teams._reprompting import ExtraInstructions

    return [StepBudget(), ExtraInstructions()]


@hookimpl
def forge_approval_policies(spec: AgentSpec) -> list[Policy]:
    if LIMITS.name not in spec.config:
        return []
    from forge_teams._reprompting import ask_if_reprompted

    return [ask_if_reprompted]


@hookimpl(optionalhook=True)
def forge_workspace_files() -> list[Callable[[Context], Iterable[Any]]]:
    from forge_teams._sandboxes import callers_files

    return [callers_files]
