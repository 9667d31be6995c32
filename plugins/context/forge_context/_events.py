"""The only points at which this plugin changes the start of a request."""

from typing import TypeVar

from attrs import frozen

from forge_core.events import Event
from forge_core.plugin import Context, ToolDefinition

E = TypeVar("E", bound=Event)


@frozen
class Compacted(Event):
    """From here on, `summary` stands for the thread's first `cut` messages, of the `length` that it had."""

    type = "context.compacted"
    cut: int
    length: int
    summary: str


@frozen
class ResultOffloaded(Event):
    """The model is shown a preview of this call's result."""

    type = "context.offloaded"
    call_id: str


@frozen
class SearchOffered(Event):
    """The thread has deferred tools, so the means to find them joined its tool array, for good."""

    type = "context.search_offered"


@frozen
class ToolLoaded(Event):
    """It joined the tool array, or its definition there changed."""

    type = "context.tool_loaded"
    tool: ToolDefinition
    fingerprint: str


@frozen
class ToolUnloaded(Event):
    type = "context.tool_unloaded"
    name: str


def of_thread(context: Context, kind: type[E]) -> list[E]:
    return [event for event in context.events(kind) if event.thread == context.thread]
