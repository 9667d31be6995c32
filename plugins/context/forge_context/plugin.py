"""The `context` plugin's hooks. Unlike other plugins, it is on unless a spec switches it off."""

from forge_context import _hooks
from forge_context._events import Compacted, ResultOffloaded, SearchOffered, ToolLoaded, ToolUnloaded
from forge_context._settings import SETTINGS, Settings
from forge_core import AgentSpec, hookimpl
from forge_core.events import Event
from forge_core.plugin import ContextManager, Section, Tool


@hookimpl
def forge_hookspecs() -> list[object]:
    return [_hooks]


@hookimpl
def forge_spec_sections() -> list[Section[Settings]]:
    return [SETTINGS]


@hookimpl
def forge_event_types() -> list[type[Event]]:
    return [Compacted, ResultOffloaded, SearchOffered, ToolLoaded, ToolUnloaded]


@hookimpl(tryfirst=True)  # Outermost, because a compaction counts the messages as the log has them.
def forge_context_managers(spec: AgentSpec) -> list[ContextManager]:
    from forge_context._manager import Manager

    return [Manager(spec.get(SETTINGS) or Settings())]


@hookimpl
def forge_tool_sources(spec: AgentSpec) -> list[Tool]:
    from forge_context._deferral import DEFERRAL_TOOLS
    from forge_context._reading import READ_RESULT

    return [*DEFERRAL_TOOLS[(spec.get(SETTINGS) or Settings()).deferred_tools.mode], READ_RESULT]
