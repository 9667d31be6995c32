"""From a client's input to the turn that takes it."""

import asyncio
from collections.abc import Mapping, Sequence

from forge_core import Answer, InputError, Session, Turn
from forge_server._compatible.turns import inputs
from forge_server._compatible.turns.transcript import CONTINUES, ShownTurn, Transcript, is_sign_in
from forge_server._http.errors import Refusal
from forge_server._running.turns import KEY

Labels = Mapping[str, str]


async def begin(
    session: Session, items: Sequence[inputs.Message | inputs.Answering], previous: str, labels: Labels
) -> Turn:
    """Send the messages, or give the answers. With neither, go on after a sign-in or a failure."""
    inputs.check_count(items)
    said = [item for item in items if isinstance(item, inputs.Message)]
    answering = [item for item in items if not isinstance(item, inputs.Message)]
    if said and answering:
        raise Refusal(400, "input: give messages, or answers, and not both.")
    if said:
        return await _send(session, said, previous, labels)
    transcript = Transcript.of(session.id, session.events)
    given = [answer for item in answering for answer in inputs.read_answers(transcript, item)]
    answers = _in_order(given) or _going_on(session)
    if previous != "auto":
        _require_latest(transcript, None if previous == "none" else transcript.find(previous), answers)
    return await session.resume(*answers, labels=labels)


async def carry_on(session: Session, id: str, answers: Sequence[Answer], labels: Labels) -> Turn:
    """Give answers so that what follows is shown as the rest of the turn `id`."""
    transcript = Transcript.of(session.id, session.events)
    _require_latest(transcript, transcript.find(id), answers)
    return await session.resume(*_in_order(answers), labels={**labels, CONTINUES: ""})


async def _send(session: Session, said: Sequence[inputs.Message], previous: str, labels: Labels) -> Turn:
    parent = {"auto": None, "none": ""}.get(previous, previous)
    if parent:
        parent = Transcript.of(session.id, session.events).find(parent).last
    if any(isinstance(message.content, list) for message in said):  # Files take a while to decode.
        text, files = await asyncio.to_thread(inputs.read_message, said)
    else:
        text, files = inputs.read_message(said)
    return await session.send(
        text, attachments=files, branch_from=parent, interrupt=True, labels=labels, key=labels.get(KEY, "")
    )


def _in_order(answers: Sequence[Answer]) -> list[Answer]:
    """Those for the session first, so that allowing the same call once is only a repeat."""
    return sorted(answers, key=lambda answer: answer.kind != "allow_session")


def _going_on(session: Session) -> list[Answer]:
    signed_in = [request.reply(True) for request in session.requests if is_sign_in(request)]
    if not signed_in and session.info.status not in ("failed", "running"):
        wanted = "Answer its required_actions, or send" if session.requests else "Send"
        raise InputError(f"The session has nothing to go on with. {wanted} a user.message.")
    return signed_in


def _require_latest(transcript: Transcript, turn: ShownTurn | None, answers: Sequence[Answer]) -> None:
    repeats = answers and all(answer.request in transcript.answered for answer in answers)
    if turn is not transcript.latest and not repeats:
        raise InputError(
            "Only the session's last turn can be resumed, so that no approval is spent twice. "
            "To branch from an earlier one, send a user.message."
        )
