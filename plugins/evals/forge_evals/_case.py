"""A case, with the keys that its file has."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from attrs import define, field, validators

from forge_core import Usage

VERSION = 1
"""What this release writes. It reads every earlier one too."""
Json = dict[str, Any]
Outcome = Literal["ok", "error", "denied", "not_run", "unknown"]
Decision = Literal["allow", "ask", "deny", "invalid"]


@define(kw_only=True)
class Attached:
    name: str = ""
    media_type: str = ""
    text: str | None = None
    base64: str | None = field(default=None, repr=False)
    file: str = ""

    def __attrs_post_init__(self) -> None:
        if [self.text is not None, self.base64 is not None, bool(self.file)].count(True) != 1:
            raise ValueError("give one of 'file', 'text' and 'base64'.")


@define(kw_only=True)
class Question:
    """What a tool asked the user. With neither `reply` nor `answer`, it stays open."""

    text: str = ""
    reply: Any = None
    answer: Literal["allow", "deny"] | None = None
    reason: str = ""


@define(kw_only=True, eq=False)
class Call:
    tool: str
    arguments: Json = field(factory=dict)
    match: list[str] | None = None
    """The arguments that a live call must repeat to get this result. None is all."""
    id: str = ""
    via: str = ""
    problem: str = ""
    decision: Decision | None = None
    answer: Literal["allow", "allow_session", "deny", "none"] | None = None
    reason: str = ""
    questions: list[Question] = field(factory=list)
    calls: "list[Call]" = field(factory=list)
    """Those that the tool made itself."""
    child: str = ""
    replies: "list[Said]" = field(factory=list)
    """Those of the sub-agent `child`."""
    outcome: Outcome = "ok"
    result: Any = None
    """Text, once the case is loaded. None if the tool never ran."""
    result_file: str = ""
    attachments: list[Attached] = field(factory=list)
    essential: bool = False
    structured: bool = False


@define(kw_only=True)
class Said:
    """One reply of a model."""

    text: str = ""
    calls: list[Call] = field(factory=list)
    usage: Usage = Usage()


@define(kw_only=True)
class ExpectedCall:
    tool: str
    arguments: Json = field(factory=dict)
    outcome: Outcome | None = None


@define(kw_only=True)
class ExpectedAnswer:
    equals: str | None = None
    contains: list[str] = field(factory=list)
    lacks: list[str] = field(factory=list)
    regex: str | None = field(default=None)
    json: Any = None

    @regex.validator
    def _compiles(self, _: object, regex: str | None) -> None:
        try:
            re.compile(regex or "")
        except (re.error, OverflowError) as error:
            raise ValueError(f"regex: this is not a regular expression: {error}.") from error

    def __attrs_post_init__(self) -> None:
        if self.regex == "" or not all(text.strip() for text in (*self.contains, *self.lacks)):
            raise ValueError("an empty text checks nothing. Write what to look for.")
        if not (self.contains or self.lacks or self.regex) and self.equals is None and self.json is None:
            raise ValueError("this checks nothing. Give 'equals', 'contains', 'lacks', 'regex' or 'json'.")


@define(kw_only=True)
class Budget:
    model_calls: int | None = field(default=None, validator=validators.optional(validators.ge(0)))
    tokens: int | None = field(default=None, validator=validators.optional(validators.ge(0)))
    cost: float | None = field(default=None, validator=validators.optional(validators.ge(0)))


@define(kw_only=True)
class Expected:
    status: Literal["done", "paused", "failed"] | None = None
    answer: ExpectedAnswer | None = None
    calls: list[ExpectedCall] = field(factory=list)
    in_order: bool = False
    no_calls: list[ExpectedCall] = field(factory=list)
    approvals: list[ExpectedCall] | None = None
    only_recorded_calls: bool = False
    budget: Budget | None = None

    def __attrs_post_init__(self) -> None:
        if self.answer and self.status in ("paused", "failed"):
            raise ValueError(f"a {self.status} turn has no answer to check. Remove 'answer' or 'status'.")


@define(kw_only=True, eq=False)
class Turn:
    """A user's message, and all that followed until their next."""

    user: str = field()
    attachments: list[Attached] = field(factory=list)
    fork: bool = False
    """The session was forked before this message, which ends what was allowed for the session."""
    resumes: int = field(default=0, validator=validators.ge(0))
    """How often the user went on after a limit had stopped the turn."""
    cut_short: bool = False
    """It was cancelled, or it failed, so the recording ends before the agent did."""
    expect: Expected = field(factory=Expected)
    replies: list[Said] = field(factory=list)
    results: list[Call] = field(factory=list)
    """Recordings of calls that are in no reply."""
    asides: list[Said] = field(factory=list)
    """Replies to plugins' own requests, such as for a summary."""

    @user.validator
    def _is_said(self, _: object, user: str) -> None:
        if not user.strip():
            raise ValueError("user: the message is empty. Write what the user says.")

    def calls(self) -> list[Call]:
        """At every depth, each before those that it led to."""
        return [*_within([*calls_of(self.replies), *self.results])]


@define(kw_only=True)
class ToolRecord:
    server: str = ""
    name: str = ""
    """The server's own name for it, if the model's name does not show that."""
    description: str = ""
    effect: Literal["read-only", "write", "destructive"]
    gated: bool | None = None
    deferred: bool = False
    handed: bool = False
    """A program gave it to the session, so the case must."""
    parameters: Json = field(factory=dict)


@define(kw_only=True)
class Setup:
    """What one thread was given."""

    prompt: dict[str, str] = field(factory=dict)
    mounts: Json = field(factory=dict)
    tools: dict[str, ToolRecord] = field(factory=dict)


@define(kw_only=True)
class Case:
    version: int = field(default=1, validator=validators.ge(1))
    """A file that does not say is of the first, whatever `VERSION` has become."""
    agent: str | Json | None = None
    department: str | None = None
    project: str | None = None
    ignore_prompts: list[str] = field(factory=lambda: ["memory: *"])
    turns: list[Turn] = field(validator=validators.min_len(1))
    baseline: dict[str, Setup] = field(factory=dict)

    def calls(self) -> list[Call]:
        return [call for turn in self.turns for call in turn.calls()]


def calls_of(replies: Iterable[Said]) -> list[Call]:
    return [call for reply in replies for call in reply.calls]


def _within(calls: Iterable[Call]) -> Iterator[Call]:
    for call in calls:
        yield call
        yield from _within([*call.calls, *calls_of(call.replies)])
