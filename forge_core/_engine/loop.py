"""The loop: look at the state, do the next unfinished thing, append.

It keeps nothing of its own, so starting, answering a pause and recovering from a crash are the same.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from forge_core._engine.context import Context
from forge_core._engine.frame import Frame
from forge_core._engine.opening import open_thread, refresh_tools
from forge_core._engine.output import read_output
from forge_core._engine.pipeline import run_step
from forge_core._engine.replies import ModelCaller
from forge_core._errors import LimitReached
from forge_core._values.messages import UserMessage
from forge_core.events import AnswerRejected

MAX_GARBLED_REPLIES = 3


async def run_thread(frame: Frame) -> Any:
    """Work until the thread has an answer, and return it. Raises `Paused` if it must wait for the user."""
    proceed: Callable[[], Awaitable[Any]] = partial(_work, frame)
    for tracer in reversed(frame.contract.tracers):
        proceed = partial(tracer.run_thread, Context(frame), proceed)
    return await proceed()


async def _work(frame: Frame) -> Any:
    thread, contract = frame.thread, frame.contract
    await open_thread(frame)
    model = ModelCaller(frame)
    while True:
        if thread.step:
            await frame.turn.stop_if_asked()
            await run_step(frame)
        elif thread.answer is None:
            await frame.turn.stop_if_asked()
            _check_limits(frame)
            await refresh_tools(frame)
            await model.get_reply()
        else:
            try:
                return read_output(thread.answer, contract.spec.response_format, contract.output_type)
            except ValueError as problems:
                _ask_for_correction(frame, problems)


def _check_limits(frame: Frame) -> None:
    iteration_limit = frame.contract.spec.limits.iteration_limit
    if frame.thread.replies >= iteration_limit:
        raise LimitReached(
            "iteration_limit",
            f"The model was called {iteration_limit} times without an answer. "
            "Resume to go on, or raise config.iteration_limit.",
        )
    if len(frame.thread.problems) >= MAX_GARBLED_REPLIES:
        raise LimitReached(
            "garbled_calls",
            f"The model made a call that cannot run {MAX_GARBLED_REPLIES} times in a row. "
            f"{frame.thread.problems[-1]} "
            "Use another model; or if it was cut off, raise model.params.max_tokens.",
        )


def _ask_for_correction(frame: Frame, problems: ValueError) -> None:
    if frame.thread.corrections >= frame.contract.spec.limits.format_retries:
        raise LimitReached("response_format", f"The answer does not fit response_format.\n{problems}")
    feedback = f"That answer does not fit the required format.\n{problems}\nAnswer again, with only the JSON."
    frame.add(AnswerRejected(UserMessage(feedback)))
