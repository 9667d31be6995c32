"""The one way that a call runs: resolve, validate, authorize, log "started", run, log "finished"."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from forge_core._data.text import suggest
from forge_core._engine.approval import authorize
from forge_core._engine.closing import denied_by_user, finish, outcome_unknown
from forge_core._engine.context import Context, ToolContext
from forge_core._engine.frame import Frame
from forge_core._errors import ForgeError, Paused, describe
from forge_core._history.state import Call
from forge_core._values.messages import ToolCall, ToolResult
from forge_core._values.tools import Tool
from forge_core.events import ToolPaused, ToolStarted

logger = logging.getLogger("forge")


async def run_step(frame: Frame) -> None:
    """Run the last reply's calls side by side. A pause waits until the others have finished."""
    slots = asyncio.Semaphore(frame.contract.spec.limits.max_parallel_tools)

    async def run(call: Call) -> None:
        async with slots:
            await run_call(frame, call)

    ended = await asyncio.gather(*map(run, frame.thread.step), return_exceptions=True)
    if errors := [error for error in ended if error is not None]:
        raise min(errors, key=lambda error: isinstance(error, Paused))


async def run_call(frame: Frame, call: Call) -> ToolResult:
    """Bring a call to its result, from wherever the log left off, or raise `Paused`."""
    if call.result is None:
        if call.asleep:
            raise Paused
        try:
            result = await _traced(frame, call)()
        except Paused:
            frame.add(ToolPaused(call.id))
            raise
        finish(frame.turn.writer, call, result)
    assert call.result
    return call.result


def _traced(frame: Frame, call: Call) -> Callable[[], Awaitable[ToolResult]]:
    proceed: Callable[[], Awaitable[ToolResult]] = partial(_attempt, frame, call)
    for tracer in reversed(frame.contract.tracers):
        asked = ToolCall(call.id, call.name, call.arguments, problem=call.problem)
        proceed = partial(tracer.run_call, Context(frame), asked, proceed)
    return proceed


async def _attempt(frame: Frame, call: Call) -> ToolResult:
    if denial := denied_by_user(frame.state, call):
        return denial
    tool, interrupted = frame.tools.get(call.name), call.running
    if tool and (not interrupted or (call.rerunnable and tool.rerunnable)):
        context = ToolContext(frame, call, tool, run_call)
        async with context._nest.settled():
            if not (refusal := _invalid(frame, tool, call) or await authorize(frame, call, context)):
                await _log_start(frame, call, tool)
                return await _Execution(frame, context).wrapped()
    else:
        hint = suggest(call.name, [name for name, other in frame.tools.items() if not other.internal])
        refusal = ToolResult(f"No tool named {call.name!r} is available. {hint}", "error")
    # "It did not run" would be untrue of a call that a crash interrupted.
    return outcome_unknown("the process stopped before it finished") if interrupted else refusal


def _invalid(frame: Frame, tool: Tool, call: Call) -> ToolResult | None:
    try:
        if not (problem := call.problem):
            tool.check(call.arguments)
            for name in tool.needs(call.arguments) if tool.needs else ():
                if name not in frame.tools:
                    raise ValueError(f"No tool is named {name!r}. {suggest(name, frame.tools)}")
    except ValueError as error:
        problem = f"Invalid arguments:\n{error}"
    return ToolResult(f"The call did not run. {problem}", "error") if problem else None


async def _log_start(frame: Frame, call: Call, tool: Tool) -> None:
    first_time = not call.entered
    frame.add(ToolStarted(call.id, tool.rerunnable))
    try:
        await frame.turn.checkpoint()
    except asyncio.CancelledError:
        if first_time:  # Only we know that it never ran.
            finish(frame.turn.writer, call, ToolResult("This call never started: it was stopped.", "not_run"))
        raise


class _Execution:
    """One run of a tool inside its wrappers. Every failure becomes a result."""

    def __init__(self, frame: Frame, context: ToolContext) -> None:
        self._frame, self._context = frame, context
        self._ran = False

    async def wrapped(self) -> ToolResult:
        proceed: Callable[[], Awaitable[ToolResult]] = self._bare
        for wrapper in () if self._context.dry else reversed(self._frame.contract.wrappers):
            proceed = partial(wrapper, self._context, proceed)
        try:
            return _checked(await proceed())
        except Exception as error:
            logger.debug("A tool wrapper failed", exc_info=True)
            if self._ran:
                return outcome_unknown(f"a tool wrapper failed ({describe(error)})")
            return ToolResult(
                f"This call never started: a tool wrapper failed ({describe(error)}).", "not_run"
            )

    async def _bare(self) -> ToolResult:
        context, tool = self._context, self._context.tool
        if self._ran and not tool.rerunnable:
            raise ForgeError("it tried to run the call twice")
        self._ran = True
        seconds = tool.timeout or context.spec.limits.tool_timeout
        deadline = asyncio.timeout(None if seconds == float("inf") else seconds)
        try:
            async with deadline, context._nest.settled():
                return await self._body()
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            return outcome_unknown("the tool cancelled itself")
        except (Exception, SystemExit) as error:
            if not deadline.expired():
                logger.debug("The tool %s failed", tool.full_name, exc_info=True)
                return ToolResult(describe(error), "error")
            if tool.effect == "read-only":
                return ToolResult(f"The call timed out after {seconds:g} seconds.", "error")
            return outcome_unknown(f"it timed out after {seconds:g} seconds")

    async def _body(self) -> ToolResult:
        """Only a `Paused` that unwinds the tool says that it has done nothing yet."""
        context, tool = self._context, self._context.tool
        try:
            if (rehearsal := context.runtime._rehearsal) and not (tool.contained or tool.internal):
                result = await rehearsal.run_tool(context)
            else:
                result = await tool.run(context, context.arguments)
        except Exception:
            context._nest.spent = not tool.rerunnable
            raise
        context._nest.spent = not tool.rerunnable
        return _checked(result)


def _checked(result: object) -> ToolResult:
    if not isinstance(result, ToolResult):
        raise TypeError(f"expected a ToolResult, not {result!r}")
    return result
