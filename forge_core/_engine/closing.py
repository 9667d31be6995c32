"""Giving every call a truthful result: denied, never started, or outcome unknown."""

import secrets
from collections.abc import Container, Mapping

from attrs import evolve

from forge_core._history.state import Call, State
from forge_core._history.writer import Writer
from forge_core._values.messages import ToolResult
from forge_core.events import MAIN, RequestClosed, ToolFinished, TurnEnded, TurnStarted

_LEFT_ELSEWHERE = ToolResult(
    "Outcome unknown: the conversation branched here, and the call may have run on the other branch. "
    "Check before repeating it.",
    "unknown",
)


def finish(writer: Writer, call: Call, result: ToolResult) -> None:
    """Log a call's result, after closing whatever it left open."""
    for other in reversed(list(writer.log.state.open_calls.values())):
        if other.parent is call and other.result is None:
            finish(writer, other, unfinished(writer.log.state, other, "its caller ended"))
    writer.add(ToolFinished(evolve(result, call_id=call.id, name=call.name)), call.thread.id)


def outcome_unknown(cause: str) -> ToolResult:
    """The result of a call that may have taken effect. `cause` completes "the call started, but"."""
    advice = "It may have taken effect. Check before repeating it."
    return ToolResult(f"Outcome unknown: the call started, but {cause}. {advice}", "unknown")


def denied_by_user(state: State, call: Call) -> ToolResult | None:
    answer = state.answers.get(call.id)
    if answer and answer.kind == "deny":
        return ToolResult(
            f"The user denied this call, so it did not run. {answer.value or ''}".strip(), "denied"
        )
    return None


def unfinished(state: State, call: Call, cause: str) -> ToolResult:
    """The result of a call that will not be carried on with."""
    if denial := denied_by_user(state, call):
        return denial
    if call.entered:
        paused = (request.call for request in state.open_requests.values() if not request.live)
        asked = any(asker and asker.id == call.id for asker in paused)
        return ToolResult(f"The user did not answer: {cause}.", "denied") if asked else outcome_unknown(cause)
    if call.id in state.open_requests:
        return ToolResult(f"This call was not approved, so it did not run: {cause}.", "denied")
    return ToolResult(f"This call never started: {cause}.", "not_run")


def close_calls(writer: Writer, cause: str, elsewhere: Container[str] = ()) -> None:
    """`elsewhere` has the ids of calls that another branch or session has run, or still may."""
    state = writer.log.state
    for call in reversed(list(state.open_calls.values())):  # Children come after their parents.
        finish(writer, call, _LEFT_ELSEWHERE if call.id in elsewhere else unfinished(state, call, cause))
    close_thread_requests(writer, MAIN)


def close_thread_requests(writer: Writer, thread: str) -> None:
    """Close the requests that belong to no call."""
    for request in list(writer.log.state.open_requests.values()):
        if request.call is None and request.threads[-1] == thread:
            writer.add(RequestClosed(request.id), thread)


def close_live_requests(writer: Writer) -> None:
    """Close what tools waited for when a crash ended them. One that runs again asks anew."""
    for request in list(writer.log.state.open_requests.values()):
        if request.live:
            writer.add(RequestClosed(request.id), request.threads[-1])


def start_turn(
    writer: Writer, parent: str | None = None, labels: Mapping[str, str] | None = None, key: str = ""
) -> None:
    parent = writer.log.state.turn if parent is None else parent
    writer.add(TurnStarted(parent, dict(labels or {}), key, turn=secrets.token_hex(6)))


def give_up(writer: Writer, reason: str, error: str) -> None:
    """End as failed a turn that no process is running. Its calls stay open, for the user to resume."""
    close_live_requests(writer)
    writer.add(TurnEnded("failed", reason, error, writer.log.state.usage))


def abandon(writer: Writer, cause: str, elsewhere: Container[str] = (), reason: str = "") -> bool:
    """End as cancelled whatever is running, interrupted or paused. False if nothing is."""
    state = writer.log.state
    if not state.unfinished:
        if not (state.open_calls or state.open_requests):
            return False
        start_turn(writer)
    close_calls(writer, cause, elsewhere)
    writer.add(TurnEnded("cancelled", reason, usage=state.usage))
    return True
