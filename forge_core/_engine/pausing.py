"""Asking the user, and checking the answers."""

import secrets
from collections.abc import Iterable
from typing import Any

from forge_core._data.json import plain
from forge_core._data.text import suggest
from forge_core._engine.frame import Frame
from forge_core._errors import InputError, ToolError
from forge_core._history.state import Call, State
from forge_core._values.messages import ToolCall
from forge_core._values.requests import APPROVAL, QUESTION, Answer, Request
from forge_core.events import Asked


def can_pause(call: Call) -> bool:
    """Resuming runs each enclosing tool again from its start, so each must be safe to."""
    return all(ancestor.rerunnable for ancestor in call.ancestors())


def log_request(frame: Frame, call: Call | None, *, id: str, **fields: Any) -> None:
    """Log a request, unless it is already there."""
    if id not in frame.state.requests:
        links = [call, *call.ancestors()] if call else []
        threads = dict.fromkeys([*(link.thread.id for link in reversed(links)), frame.thread.id])
        asked = ToolCall(call.id, call.name, call.arguments) if call else None
        frame.add(
            Asked(Request(id=id, call=asked, threads=tuple(threads), seal=secrets.token_hex(4), **fields))
        )


def logged_reply(state: State, id: str) -> Any:
    """The value of a request's answer. Raises `ToolError` if it was declined or closed."""
    answer = state.answers.get(id)
    if answer is None or answer.kind == "deny":
        raise ToolError(f"The user declined to answer. {(answer and answer.value) or ''}".strip())
    return answer.value


def new_answers(state: State, answers: Iterable[Answer]) -> list[Answer]:
    """Those that are not repeats. Raises `InputError` if any of them cannot be taken."""
    new: dict[str, Answer] = {}
    for answer in (_checked(state, answer) for answer in answers):
        if earlier := state.answers.get(answer.request) or new.get(answer.request):
            if not _repeats(answer, earlier):
                raise InputError(f"The request {answer.request!r} already has the answer {earlier.kind!r}.")
        else:
            _check_fits(state, answer)
            new[answer.request] = answer
    allowed = {state.requests[id].fingerprint for id, answer in new.items() if answer.kind == "allow_session"}
    for request in state.open_requests.values():
        if request.kind == APPROVAL and request.fingerprint in allowed and not request.every_time:
            new.setdefault(request.id, request.allow())
    return list(new.values())


def _checked(state: State, answer: Answer) -> Answer:
    if not isinstance(answer, Answer):
        raise InputError(f"{answer!r} is not an answer. Use a request's allow(), deny() or reply().")
    request = state.requests.get(answer.request)
    if request and answer.seal not in ("", request.seal):
        raise InputError(f"That answer is for another session's request {request.id!r}. Check the session.")
    kind = "allow" if answer.allows and request and request.every_time else answer.kind
    try:
        return Answer(answer.request, kind, plain(answer.value))
    except ValueError as error:
        raise InputError(f"The answer to {answer.request!r} cannot be used: {error}.") from error


def _repeats(answer: Answer, earlier: Answer) -> bool:
    return (answer.allows and earlier.allows) or answer.kind == earlier.kind == "deny" or answer == earlier


def _check_fits(state: State, answer: Answer) -> None:
    request = state.open_requests.get(answer.request)
    if request is None and answer.request in state.requests:
        raise InputError(f"The request {answer.request!r} was closed unanswered. Ask the agent again.")
    if request is None:
        hint = suggest(str(answer.request), state.open_requests)
        raise InputError(f"No open request has the id {answer.request!r}. {hint}")
    if request.kind == APPROVAL and answer.kind == "reply":
        raise InputError(f"The request {request.id!r} is an approval. Allow it or deny it.")
    if request.kind == QUESTION and answer.allows:
        raise InputError(f"The request {request.id!r} is a question. Reply to it or deny it.")
