"""Running a turn's work, and logging how it ended."""

import asyncio
import logging
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from forge_core._engine.closing import abandon
from forge_core._engine.frame import Frame, RunningTurn
from forge_core._engine.loop import run_thread
from forge_core._engine.turn import OwnTurn, TurnResult, result_of, runtime_closed
from forge_core._errors import ConfigError, LimitReached, ModelError, Paused, describe
from forge_core._history.writer import Writer
from forge_core._values.requests import Answer
from forge_core._wiring.contract import Contract
from forge_core.events import MAIN, Answered, Event, TurnEnded, Warned

if TYPE_CHECKING:
    from forge_core._runtime import Runtime

logger = logging.getLogger("forge")


class Supervisor:
    """Holds the session's claim until the turn ends."""

    def __init__(self, runtime: "Runtime", writer: Writer, contract: Contract) -> None:
        self._writer, self._contract = writer, contract
        self._running = RunningTurn(runtime, writer, run_thread)
        self._cancelled_for: str | None = None
        state = writer.log.state
        self._work = asyncio.create_task(run_thread(Frame(self._running, state.threads[MAIN], contract)))
        self.task = asyncio.create_task(self._supervise())
        # Reading the exception keeps asyncio from reporting one that a caller chose not to await.
        self.task.add_done_callback(lambda task: task.cancelled() or task.exception())
        self.turn = OwnTurn(state.turn, writer.feed, self.task, self.cancel)

    def cancel(self, reason: str = "") -> None:
        """End the turn as cancelled."""
        self._cancelled_for = reason
        self.interrupt()

    def add(self, event: Event) -> bool:
        """Log an event from outside the turn; False if the turn is too near its end for that."""
        if not self._work.done():
            self._writer.add(event)
        return not self._work.done()

    async def store(self, event: Event) -> bool:
        """`add`, and wait until it is stored."""
        added = self.add(event)
        await self._writer.commit()
        return added

    async def take_answers(self, answers: Iterable[Answer], by: str) -> bool:
        """Store those that running tools wait for; False if any must wait for the turn's end."""
        taken = [self.answer_live(answer, by) for answer in answers]
        await self._writer.commit()
        return all(taken)

    def answer_live(self, answer: Answer, by: str) -> bool:
        """Give an answer to the running tool that waits for it; False if none does."""
        waiting = self._running.live_waits.get(answer.request)
        if waiting is None or answer.request not in self._writer.log.state.open_requests:
            return False
        self._writer.add(Answered(answer, by))
        waiting.set()
        return True

    def interrupt(self) -> None:
        """Stop, and leave the turn to be resumed, as a crash would."""
        if not self._running.stopping:
            self._running.stopping = True
            self._work.cancel()

    def interrupt_between_steps(self) -> None:
        """`interrupt`, once that would leave no call's outcome unknown."""
        self._running.between_steps = self.interrupt

    async def _supervise(self) -> TurnResult[Any]:
        writer = self._writer
        try:
            try:
                await asyncio.wait([self._work])
                await self._close_services()
                self._log_ending()
            finally:
                await writer.close()
        finally:
            writer.feed.close()
        log, contract = writer.log, self._contract
        if log.state.unfinished:
            raise runtime_closed(log.session)
        return result_of(log.session, log.state, contract.spec.response_format, contract.output_type)

    async def _close_services(self) -> None:
        try:
            await self._running.services.aclose()
        except (Exception, asyncio.CancelledError) as error:
            if self.task.cancelling():
                raise
            self._writer.add(Warned(f"A service failed to close: {describe(error)}"))

    def _log_ending(self) -> None:
        error = asyncio.CancelledError() if self._work.cancelled() else self._work.exception()
        usage = self._writer.log.state.usage
        if error is None:
            self._writer.add(TurnEnded("done", usage=usage))
        elif self._cancelled_for is not None:
            abandon(self._writer, "the turn was cancelled", reason=self._cancelled_for)
        elif isinstance(error, Paused):
            self._writer.add(TurnEnded("paused", usage=usage))
        elif not self._running.stopping:
            logger.debug("The turn failed", exc_info=error)
            self._writer.add(TurnEnded("failed", _reason(error), describe(error), usage))


def _reason(error: BaseException) -> str:
    match error:
        case LimitReached():
            return error.reason
        case ModelError():
            return "model"
        case ConfigError():
            return "config"
    return "error"
