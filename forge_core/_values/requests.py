"""What a paused turn waits for, and what ends the wait."""

from typing import Any, Literal, get_args

from attrs import field, frozen, validators

from forge_core._data.json import Json
from forge_core._values.messages import ToolCall

APPROVAL = "approval"
QUESTION = "question"
AnswerKind = Literal["allow", "allow_session", "deny", "reply"]


@frozen
class Answer:
    """The answer to one request. `value` is a denial's reason, or a reply's JSON value."""

    request: str
    kind: AnswerKind = field(validator=validators.in_(get_args(AnswerKind)))
    value: Any = None
    seal: str = field(default="", eq=False, kw_only=True)
    """Set by a `Request`'s methods. Another session may have a request with the same id, but not this."""

    @property
    def allows(self) -> bool:
        return self.kind in ("allow", "allow_session")


@frozen(kw_only=True)
class Request:
    """An `approval`, which has the id of its call; a `question`; or a plugin's own kind, like a sign-in."""

    id: str
    kind: str
    call: ToolCall | None = None
    """None if it came up before any call did."""
    text: str = ""
    """The question, or why approval is needed."""
    details: Json = field(factory=dict)
    threads: tuple[str, ...] = ()
    """The threads from `main` down to the one that asks."""
    fingerprint: str = ""
    """Of the tool's definition: an approval does not carry over to a changed tool."""
    needs: dict[str, str] = field(factory=dict)
    """The gated tools that this call may use once it is approved, each with its fingerprint."""
    every_time: bool = False
    """Allowing it for the session allows only this call: the operator wants it so, or it has `needs`."""
    live: bool = False
    """A running tool waits for the answer, for a limited time. The turn has not paused."""
    seal: str = ""

    def allow(self, *, for_session: bool = False) -> Answer:
        return Answer(self.id, "allow_session" if for_session else "allow", seal=self.seal)

    def deny(self, reason: str = "") -> Answer:
        return Answer(self.id, "deny", reason, seal=self.seal)

    def reply(self, value: Any) -> Answer:
        return Answer(self.id, "reply", value, seal=self.seal)
