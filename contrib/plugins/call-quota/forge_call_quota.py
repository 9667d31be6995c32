"""A policy for agents that run away: past a quota of calls in a session, each further call is asked about."""

from collections.abc import Iterator
from typing import Literal

from attrs import field, frozen, validators

from forge_core import AgentSpec, ToolCall, ToolContext, hookimpl
from forge_core.events import ModelReplied, ToolCalled
from forge_core.plugin import Policy, Section, Selector, Verdict


@frozen
class Settings:
    """The defaults are what an operator gets who makes the plugin mandatory."""

    tools: tuple[Selector, ...] = (Selector("@write"),)
    calls: int = field(default=20, validator=validators.ge(0))
    """Of each such tool."""
    then: Literal["ask", "deny"] = "ask"


SETTINGS = Section("config", "call-quota", Settings)


@hookimpl
def forge_spec_sections() -> list[Section[Settings]]:
    return [SETTINGS]


@hookimpl
def forge_approval_policies(spec: AgentSpec) -> list[Policy]:
    if not (settings := spec.get(SETTINGS)):
        return []

    def judge(context: ToolContext) -> Verdict | None:
        if context.tool.matches(settings.tools) and _earlier_calls(context) >= settings.calls:
            name = context.tool.full_name
            return Verdict(settings.then, f"This session has used its quota of {settings.calls} for {name}.")
        return None

    return [judge]


def _earlier_calls(context: ToolContext) -> int:
    """Counted in the log, by the order of asking, so that neither a restart nor a race changes it."""
    ids = [call.id for call in _calls(context) if call.name == context.tool.full_name]
    return ids.index(context.call_id) if context.call_id in ids else len(ids)


def _calls(context: ToolContext) -> Iterator[ToolCall]:
    events: list[ModelReplied | ToolCalled] = [*context.events(ModelReplied), *context.events(ToolCalled)]
    for event in sorted(events, key=lambda event: event.seq):
        yield from event.reply.calls if isinstance(event, ModelReplied) else [event.call]
