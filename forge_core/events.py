"""Everything that happens in a session. Stored events are the only source of its state.

Fields that equal their default are not stored, so a default can never change.
"""

from typing import ClassVar, Literal

from attrs import field, frozen

from forge_core._data.json import Json
from forge_core._values.messages import Reply, ToolCall, ToolResult, Usage, UserMessage
from forge_core._values.requests import Answer, Request
from forge_core._values.tools import ToolDefinition

__all__ = [
    "MAIN",
    "AnswerRejected",
    "Answered",
    "Asked",
    "Event",
    "ModelConsulted",
    "ModelReplied",
    "OpaqueEvent",
    "PromptPart",
    "ReasoningDelta",
    "ReplyRestarted",
    "RequestClosed",
    "SessionArchived",
    "SessionDescribed",
    "SessionForked",
    "SessionStarted",
    "SpecChanged",
    "TextDelta",
    "ThreadAnswered",
    "ThreadCalled",
    "ThreadOpened",
    "ToolCalled",
    "ToolFinished",
    "ToolPaused",
    "ToolProgressed",
    "ToolStarted",
    "ToolsChanged",
    "TurnEnded",
    "TurnQueued",
    "TurnResumed",
    "TurnStarted",
    "TurnTaken",
    "UserSaid",
    "Warned",
]

MAIN = "main"
Ending = Literal["done", "paused", "cancelled", "failed"]


@frozen(kw_only=True)
class Event:
    """Base of all events. The log fills in these fields; a live event's `seq` stays 0."""

    type: ClassVar[str]
    version: ClassVar[int] = 1

    seq: int = 0
    turn: str = ""
    thread: str = MAIN
    at: float = 0.0

    @classmethod
    def upgraded(cls, version: int, data: Json) -> Json:
        """The fields stored by an earlier `version`, as this one has them. Defaults were not stored."""
        return data


@frozen
class OpaqueEvent(Event):
    """A stored event whose plugin is not installed. It is kept, and otherwise ignored."""

    type = "opaque"
    stored_type: str
    stored_version: int
    data: Json


@frozen
class SessionEvent(Event):
    """An event that belongs to no turn, and so to every branch."""


@frozen
class SessionStarted(SessionEvent):
    type = "session.started"
    session: str
    spec: Json
    user: str
    department: str = ""
    project: str = ""


@frozen
class SpecChanged(SessionEvent):
    type = "session.spec_changed"
    spec: Json
    reopens: bool = False
    """The main thread's system prompt is made anew."""


@frozen
class SessionDescribed(SessionEvent):
    """Each field that is not None replaces that of `SessionInfo`."""

    type = "session.described"
    title: str | None = None
    metadata: dict[str, str] | None = None
    shared: bool | None = None


@frozen
class SessionForked(SessionEvent):
    """The events before this one were copied from another session."""

    type = "session.forked"
    source: str


@frozen
class SessionArchived(SessionEvent):
    type = "session.archived"


@frozen
class TurnStarted(Event):
    type = "turn.started"
    parent: str = ""
    labels: dict[str, str] = field(factory=dict)
    """Whatever the program that started it wants kept with it."""
    key: str = ""
    """The idempotency key of its message."""


@frozen
class TurnQueued(Event):
    """The turn was left for another process to run."""

    type = "turn.queued"
    queue: str = ""
    """Which processes may run it, as its dispatcher names them."""


@frozen
class TurnTaken(Event):
    """A process took up a turn that was queued."""

    type = "turn.taken"


@frozen
class TurnResumed(Event):
    """A process took up a turn that a crash had interrupted."""

    type = "turn.resumed"


@frozen
class TurnEnded(Event):
    """`reason` is a fixed word, as in `TurnResult`, and `error` is for people."""

    type = "turn.ended"
    status: Ending
    reason: str = ""
    error: str = ""
    usage: Usage = Usage()


@frozen
class PromptPart:
    source: str
    text: str


@frozen
class ThreadOpened(Event):
    """The system prompt and the seed messages were fixed."""

    type = "thread.opened"
    prompt: tuple[PromptPart, ...] = ()
    seed: tuple[tuple[str, str], ...] = ()
    """The role and text of each seed message."""


@frozen
class ToolsChanged(Event):
    """The tool array from here on."""

    type = "thread.tools_changed"
    tools: tuple[ToolDefinition, ...]


@frozen
class ThreadCalled(Event):
    """A call gave a child thread a message. The first such event pins the child's spec and scope."""

    type = "thread.called"
    key: str
    call_id: str
    message: UserMessage
    spec: Json | None = None
    department: str = ""
    project: str = ""


@frozen
class ThreadAnswered(Event):
    """A child's last reply, or else this error, is its answer to the message with this key."""

    type = "thread.answered"
    key: str
    error: str = ""


@frozen
class UserSaid(Event):
    type = "user.said"
    message: UserMessage


@frozen
class ModelReplied(Event):
    """Replaces the deltas that were shown under `reply.id`."""

    type = "model.replied"
    reply: Reply


@frozen
class ModelConsulted(Event):
    """A plugin made a model call of its own, outside the conversation."""

    type = "model.consulted"
    purpose: str
    model: str
    usage: Usage


@frozen
class AnswerRejected(Event):
    """The last reply did not fit `response_format`, and the model was told so."""

    type = "model.answer_rejected"
    feedback: UserMessage


@frozen
class ToolCalled(Event):
    """A tool made a call of its own. The model's calls are in its reply."""

    type = "tool.called"
    call: ToolCall
    parent: str


@frozen
class ToolStarted(Event):
    """Stored before the tool can have any effect."""

    type = "tool.started"
    call_id: str
    rerunnable: bool = False


@frozen
class ToolPaused(Event):
    type = "tool.paused"
    call_id: str


@frozen
class ToolFinished(Event):
    type = "tool.finished"
    result: ToolResult


@frozen
class Asked(Event):
    type = "request.asked"
    request: Request


@frozen
class Answered(Event):
    type = "request.answered"
    answer: Answer
    by: str = ""
    """Who answered, if not the session's user."""


@frozen
class RequestClosed(Event):
    """No longer open, and never answered. A call's requests also close when it finishes."""

    type = "request.closed"
    request: str


@frozen
class Warned(Event):
    type = "warned"
    text: str


@frozen
class ToolProgressed(Event):
    """Live only."""

    type = "tool.progressed"
    call_id: str
    text: str = ""
    done: float | None = None
    total: float | None = None


@frozen
class TextDelta(Event):
    """Live only."""

    type = "model.text_delta"
    reply: str
    text: str


@frozen
class ReasoningDelta(Event):
    """Live only."""

    type = "model.reasoning_delta"
    reply: str
    text: str


@frozen
class ReplyRestarted(Event):
    """Live only. Drop this reply's deltas: it is tried again in `delay` seconds."""

    type = "model.reply_restarted"
    reply: str
    reason: str
    delay: float = 0.0
