"""The things that a conversation is shown as. `chat/parts.html` has a macro for each `kind`."""

import hashlib
from typing import Any, ClassVar, Literal

from attrs import define, field

from forge_core import Request, ToolCall, ToolResult, Usage, UserMessage
from forge_interaction import ArtifactSaved, UiShown
from forge_web._chat import calls
from forge_web._chat.drafts import Draft


def element_id(*names: object) -> str:
    """A model chose some of these names, so none goes into the page."""
    return "part-" + hashlib.sha256(repr(names).encode()).hexdigest()[:16]


@define(eq=False, kw_only=True)
class Part:
    kind: ClassVar[str]

    id: str = ""
    seq: int = 0
    """Of the event that gives it its place."""
    parent: "Step | None" = None


@define(eq=False)
class Said(Part):
    kind = "said"
    message: UserMessage
    after_turn: str = ""


@define(eq=False)
class Replied(Part):
    """The user's reply to a question."""

    kind = "replied"
    question: str
    text: str


@define(eq=False)
class Prose(Part):
    """A model's text. It has a `draft` until it is stored."""

    kind = "prose"
    text: str = ""
    draft: Draft | None = None


@define(eq=False)
class Thought(Prose):
    kind = "thought"


@define(eq=False)
class Step(Part):
    """A call, with the calls and the sub-agents' work within it. The window may lack its beginning."""

    kind = "step"
    name: str
    call: ToolCall | None = None
    state: Literal["queued", "running", "waiting", "ended"] = "queued"
    result: ToolResult | None = None
    result_seq: int = 0
    progress: str = ""
    started: float = 0
    seconds: float | None = None
    usage: Usage = Usage()
    """Of the reply that made the call, if it is that reply's first, and of the sub-agents within."""
    agent: str = ""
    children: list[Part] = field(factory=list)

    @property
    def title(self) -> str:
        return self.agent or calls.title_of(self.name)

    @property
    def gist(self) -> str:
        return self.progress or (calls.gist_of(self.call) if self.call else "")


@define(eq=False)
class Note(Part):
    kind = "note"
    text: str
    tone: Literal["plain", "warn", "bad"] = "plain"
    is_about_settings: bool = False


@define(eq=False)
class Artifact(Part):
    kind = "artifact"
    saved: ArtifactSaved


@define(eq=False)
class View(Part):
    """A tree of generative UI."""

    kind = "view"
    shown: UiShown
    request: Request | None = None
    """The one that its forms and buttons answer."""
    answer: dict[str, Any] | None = None


@define(eq=False)
class Ending(Part):
    """What stands under an answer. The totals are those since the user's message, if that is known."""

    kind = "ending"
    turn: str
    answer: str
    seconds: float | None
    usage: Usage
