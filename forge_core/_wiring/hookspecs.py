"""The hooks. Each is synchronous, does no I/O, and returns a list of objects, or None."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from forge_core._history.store import StoreType
    from forge_core._values.spec import AgentSpec, Section
    from forge_core._values.tools import Tool, ToolSource
    from forge_core._wiring.dispatch import DispatcherType
    from forge_core._wiring.extensions import (
        ContextManager,
        Policy,
        SessionCleaner,
        SkillLoader,
        ToolWrapper,
        Tracer,
    )
    from forge_core._wiring.models import Pricer, ProviderType
    from forge_core._wiring.resources import Resources
    from forge_core._wiring.sandboxes import SandboxBackend
    from forge_core.events import Event

hookspec = pluggy.HookspecMarker("forge")
hookimpl = pluggy.HookimplMarker("forge")


@hookspec
def forge_hookspecs() -> Sequence[object] | None:
    """Modules or classes that define further hooks."""


@hookspec
def forge_spec_sections() -> "Sequence[Section[Any]] | None":
    """Typed keys for the spec, its `config` and the resources."""


@hookspec
def forge_event_types() -> "Sequence[type[Event]] | None":
    """The events that this plugin emits."""


@hookspec
def forge_providers() -> "Sequence[ProviderType[Any]] | None":
    """Types of model provider."""


@hookspec
def forge_prices(resources: "Resources") -> "Sequence[Pricer] | None":
    """Price lists. The first that knows a model gives its cost."""


@hookspec
def forge_stores() -> "Sequence[StoreType] | None":
    """Types of session store."""


@hookspec
def forge_dispatchers() -> "Sequence[DispatcherType] | None":
    """Ways to have other processes run turns."""


@hookspec
def forge_tracers(resources: "Resources") -> "Sequence[Tracer] | None":
    """Observers of every turn, outermost first."""


@hookspec
def forge_skill_loaders() -> "Sequence[SkillLoader[Any]] | None":
    """Ways to turn a skill's reference into pinned files."""


@hookspec
def forge_sandbox_backends() -> "Sequence[SandboxBackend[Any]] | None":
    """Ways to run commands in isolation."""


@hookspec
def forge_session_cleaners() -> "Sequence[SessionCleaner] | None":
    """What to do when a session is archived or deleted."""


@hookspec
def forge_tool_sources(
    spec: "AgentSpec", resources: "Resources"
) -> "Sequence[Callable[..., Any] | Tool | ToolSource] | None":
    """Tools for this agent. Called before each turn; raise `spec.error(...)` to refuse the spec."""


@hookspec
def forge_approval_policies(spec: "AgentSpec", resources: "Resources") -> "Sequence[Policy] | None":
    """Policies that judge each of this agent's calls. Called before each turn."""


@hookspec
def forge_context_managers(spec: "AgentSpec", resources: "Resources") -> "Sequence[ContextManager] | None":
    """Middleware around this agent's model calls, outermost first. Called before each turn."""


@hookspec
def forge_tool_wrappers(spec: "AgentSpec", resources: "Resources") -> "Sequence[ToolWrapper] | None":
    """Middleware around this agent's tool runs, outermost first. Called before each turn."""
