"""The three ways that a turn gets going. Each needs the desk's lock, and raises `SessionBusy` if one runs."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from forge_core._engine.closing import abandon, close_calls, close_live_requests, give_up, start_turn
from forge_core._engine.handle import Handle
from forge_core._engine.pausing import new_answers
from forge_core._engine.supervisor import Supervisor
from forge_core._engine.turn import OwnTurn, Turn
from forge_core._errors import ConfigError, InputError
from forge_core._history.store import session_busy
from forge_core._history.writer import Writer
from forge_core._values.messages import UserMessage
from forge_core._values.requests import Answer
from forge_core._wiring.contract import Contract
from forge_core._wiring.dispatch import Dispatcher
from forge_core.events import Answered, TurnResumed, TurnTaken, UserSaid

MAX_FRUITLESS_RESUMES = 5
"""A turn that gets no further in so many processes may be what stops them."""


@frozen
class Sending:
    """The arguments of `Session.send`."""

    message: UserMessage
    model: Any
    branch_from: str | None
    labels: Mapping[str, str] | None
    key: str

    def contract(self, handle: Handle) -> Contract:
        """Raises if this cannot start a turn."""
        handle.check_scope()
        spec = handle.spec if self.model is None else handle.runtime.spec(handle.spec, model=self.model)
        contract = handle.bind(spec)
        handle.check_turn(self.branch_from)
        return contract


async def send(handle: Handle, sending: Sending) -> Turn:
    log, dispatcher = handle.log, await handle.runtime.dispatcher()
    async with handle.desk.claimed() as writer:
        if sending.key in log.turns_by_key:
            handle.check_scope()
            return handle.join(log.turns_by_key[sending.key])
        if dispatcher and log.state.awaits_a_worker:
            raise session_busy(handle.id)
        contract = sending.contract(handle)
        handle.pin(writer, contract.spec.data)
        if log.state.unfinished:
            abandon(writer, "the process stopped", reason="interrupted")
        start_turn(writer, sending.branch_from, contract.labels(sending.labels), sending.key)
        elsewhere = () if sending.branch_from is None else log.calls_that_may_have_run()
        close_calls(writer, "the user sent a new message instead", elsewhere)
        writer.add(UserSaid(sending.message))
        turn = _start(handle, writer, contract, dispatcher)
    return await _once_stored(turn, writer)


async def resume(handle: Handle, answers: Sequence[Answer], labels: Mapping[str, str] | None) -> Turn:
    dispatcher = await handle.runtime.dispatcher()
    async with handle.desk.claimed() as writer:
        handle.require_stored()
        state, contract = handle.log.state, handle.bind(handle.spec)
        answered = [Answered(answer, handle.answerer) for answer in new_answers(state, answers)]
        if dispatcher and state.awaits_a_worker:
            writer.add_all(answered)
            return handle.join(state.turn)
        if state.unfinished:
            writer.add(TurnResumed())
        elif answered or (not answers and state.ending and state.ending.status == "failed"):
            start_turn(writer, labels=contract.labels(labels))
        elif state.ending:
            return OwnTurn.ended(handle.result_of(state))
        else:
            raise InputError(f"The session {handle.id!r} has no turn to resume. Send it a message.")
        writer.add_all(answered)
        close_live_requests(writer)
        turn = _start(handle, writer, contract, dispatcher)
    return await _once_stored(turn, writer)


async def take_up(handle: Handle, turn: str) -> Turn | None:
    async with handle.desk.claimed() as writer:
        state = handle.log.state
        if not state.is_unfinished(turn):
            return None
        if state.fruitless_resumes >= MAX_FRUITLESS_RESUMES:
            cause = f"Its process stopped {MAX_FRUITLESS_RESUMES + 1} times, and it got no further."
            give_up(writer, "crashes", f"{cause} See that process's log, then resume the session.")
            return None
        try:
            contract = handle.bind(handle.spec)
        except ConfigError as error:
            give_up(writer, "config", str(error))
            return None
        writer.add(TurnTaken() if state.dispatch == "queued" else TurnResumed())
        close_live_requests(writer)
        return _start(handle, writer, contract, None)


def _start(handle: Handle, writer: Writer, contract: Contract, dispatcher: Dispatcher | None) -> Turn:
    if dispatcher:
        writer.queue_turn(dispatcher.queue, dispatcher.hand_over)
        return handle.watch(handle.log.state.turn)
    supervisor = Supervisor(handle.runtime, writer, contract)
    handle.desk.keep_for(supervisor)
    return supervisor.turn


async def _once_stored(turn: Turn, writer: Writer) -> Turn:
    try:
        await writer.commit()
    except BaseException:  # The input was never acknowledged.
        await turn.cancel()  # Frees the session before the caller can try again.
        raise
    return turn
