"""The calls in flight on a connection, and which of them a server's question belongs to."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from typing import Any

from mcp import types

from forge_core import ToolContext
from forge_core.events import TurnStarted

from ._elicitation import CANCEL, DECLINE, ask_user
from ._settings import ServerSettings
from ._text import shortened

# A flood of progress is thinned out after the first reports.
FREE_REPORTS = 100
REPORT_SECONDS = 0.1
MAX_REPORT_LENGTH = 500
_DEPTH = "forge/depth"
"""The label of a turn that an MCP call began. Passed on, it stops agents calling each other for ever."""

# The SDK carries this to the handler of a question that comes in the call's own response.
_current: ContextVar["Call | None"] = ContextVar("call", default=None)


class CallTimedOut(Exception):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"timed out after {seconds:g} seconds, and was told to stop.")


class Call:
    def __init__(self, context: ToolContext, settings: ServerSettings) -> None:
        self.session, self.nested = context.session.id, context.nested
        self.begun = False
        """The server has worked on it, so no later refusal makes it safe to send again."""
        depths = [turn.labels[_DEPTH] for turn in context.events(TurnStarted) if _DEPTH in turn.labels]
        self.meta: Any = {_DEPTH: int(depths[-1])} if depths else None
        self._context, self._patience = context, settings.elicitation_timeout
        self._seconds = settings.call_timeout or context.spec.limits.tool_timeout
        self._clock = asyncio.timeout(None)
        self._questions: set[asyncio.Task[types.ElicitResult]] = set()
        self._asking = asyncio.Lock()
        self._can_ask = True
        self._reports, self._reported_at = 0, 0.0

    @asynccontextmanager
    async def timed(self) -> AsyncIterator[None]:
        """Limit the block to the call's time, and let no question outlive it."""
        try:
            async with self._clock:
                self._allow(self._seconds)
                yield
        except TimeoutError:
            raise CallTimedOut(self._seconds) from None
        finally:
            self._can_ask = False
            for question in self._questions:
                question.cancel()
            await asyncio.gather(*self._questions, return_exceptions=True)

    async def report(self, progress: float, total: float | None, message: str | None) -> None:
        self._reports += 1
        if self._reports <= FREE_REPORTS or time.monotonic() >= self._reported_at + REPORT_SECONDS:
            self._reported_at = time.monotonic()
            self._context.progress(shortened(message or "", MAX_REPORT_LENGTH), done=progress, total=total)

    async def ask(self, params: types.ElicitRequestParams) -> types.ElicitResult:
        self.begun = True
        question = asyncio.create_task(self._ask(params))
        self._questions.add(question)
        try:
            await asyncio.wait([question])
        finally:
            question.cancel()  # The server may have withdrawn it.
        return CANCEL if question.cancelled() else question.result()

    async def _ask(self, params: types.ElicitRequestParams) -> types.ElicitResult:
        async with self._asking:
            if not self._can_ask or self._clock.expired():
                return CANCEL
            with self._clock_stopped():
                answer = await ask_user(self._context, params, self._patience)
            if answer is CANCEL:  # Or a server that keeps asking would stop the clock for ever.
                self._can_ask = False
            return answer

    @contextmanager
    def _clock_stopped(self) -> Iterator[None]:
        left = (self._clock.when() or math.inf) - asyncio.get_running_loop().time()
        self._allow(math.inf)
        try:
            yield
        finally:
            if self._can_ask:
                self._allow(left)

    def _allow(self, seconds: float) -> None:
        self._clock.reschedule(None if seconds == math.inf else asyncio.get_running_loop().time() + seconds)


class Calls:
    def __init__(self, retire_connection: Callable[[], None]) -> None:
        self._retire_connection = retire_connection
        self._running: set[Call] = set()
        self._abandoned_by: set[str] = set()
        """The sessions that gave up on a call. The server may still be working on it."""

    @asynccontextmanager
    async def running(self, call: Call) -> AsyncIterator[None]:
        self._running.add(call)
        token = _current.set(call)
        try:
            async with call.timed():
                yield
        except (asyncio.CancelledError, CallTimedOut):
            self._abandoned_by.add(call.session)
            raise
        finally:
            _current.reset(token)
            self._running.discard(call)

    async def elicit(self, context: object, params: types.ElicitRequestParams) -> types.ElicitResult:
        call = _current.get() or self._only_candidate()
        return await call.ask(params) if call else DECLINE

    def _only_candidate(self) -> Call | None:
        """Where questions come on a stream of their own, nothing says which call they are about."""
        if len(self._running) != 1:
            return None
        [call] = self._running
        if self._abandoned_by - {call.session}:
            self._retire_connection()  # Only a new one is free of that doubt.
            return None
        return call


async def note_rounds(message: Any, call_next: Any) -> dict[str, Any]:
    """Client middleware. Since protocol 2026-07-28, one call can take several requests."""
    result: dict[str, Any] = await call_next(message)
    if message.method == "tools/call" and (call := _current.get()):
        call.begun = True
    return result
