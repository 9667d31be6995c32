"""A session as TrueForge's clients read it."""

from collections.abc import Sequence
from typing import Any, Literal

from attrs import frozen

from forge_core import SessionInfo, SessionNotFound, Usage, events
from forge_server._compatible import specs
from forge_server._compatible.turns.transcript import CONTINUES
from forge_server._http.replies import timestamp

Json = dict[str, Any]


@frozen
class NamedAgent:
    name: str
    type: Literal["reference"] | None = None
    id: str | None = None


@frozen
class InlineAgent:
    spec: Json
    type: Literal["inline"] | None = None


@frozen
class Metrics:
    total_turns: int
    total_duration_ms: int
    total_cost_in_usd: float | None


@frozen
class Session:
    id: str
    agent: NamedAgent | InlineAgent
    title: str | None
    metadata: dict[str, str]
    shared: bool
    metrics: Metrics
    created_by_subject: dict[str, str]
    created_at: str
    updated_at: str


SUMMARY = (
    events.SessionStarted,
    events.SpecChanged,
    events.SessionForked,
    events.TurnStarted,
    events.TurnEnded,
)
"""All that `shown` reads."""


def shown(info: SessionInfo, log: Sequence[events.Event]) -> Session:
    spec = pinned(log)
    return Session(
        info.id,
        NamedAgent(info.agent, "reference", spec["saved"]["id"])
        if "saved" in spec
        else InlineAgent(specs.shown(spec), "inline"),
        info.title or None,
        info.metadata,
        info.shared,
        _metrics(log),
        {"subject_id": info.user, "subject_type": "user", "subject_display_name": info.user},
        timestamp(info.created),
        timestamp(info.updated),
    )


def pinned(log: Sequence[events.Event]) -> Json:
    for event in reversed(log):
        if isinstance(event, events.SessionStarted | events.SpecChanged):
            return event.spec
    raise SessionNotFound("The session was deleted.")


def _metrics(log: Sequence[events.Event]) -> Metrics:
    turns, seconds, started, usage = 0, 0.0, 0.0, Usage()
    for event in log:
        match event:
            case events.TurnStarted():
                turns, started = turns + (CONTINUES not in event.labels), event.at
            case events.TurnEnded():
                seconds, usage = seconds + event.at - started, usage + event.usage
            case events.SessionForked():
                usage = Usage()  # The original paid for those.
    return Metrics(turns, round(seconds * 1000), usage.cost)
