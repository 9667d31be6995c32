"""What the parts of a running turn share."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from attrs import define, field

from forge_core._data.secrets import Secrets
from forge_core._engine.services import Services
from forge_core._history.state import State, Thread
from forge_core._history.writer import Writer
from forge_core._values.tools import Tool
from forge_core.events import Event, Warned

if TYPE_CHECKING:
    from forge_core._runtime import Runtime
    from forge_core._wiring.contract import Contract


@define(eq=False)
class RunningTurn:
    """One turn, across its threads."""

    runtime: "Runtime"
    writer: Writer
    run_thread: Callable[["Frame"], Awaitable[object]]
    services: Services = field(factory=Services)
    thread_locks: defaultdict[str, asyncio.Lock] = field(factory=lambda: defaultdict(asyncio.Lock))
    warnings: set[str] = field(factory=set)
    live_waits: dict[str, asyncio.Event] = field(factory=dict)
    """By request: set when its answer has been logged."""
    stopping: bool = False
    explaining: bool = False
    between_steps: Callable[[], None] | None = None
    """Stops the turn, at the next moment when nothing would be lost."""

    async def stop_if_asked(self) -> None:
        calls = self.writer.log.state.open_calls.values()
        if self.between_steps and not any(call.running and not call.rerunnable for call in calls):
            self.between_steps()
            await self.checkpoint()

    async def checkpoint(self) -> None:
        """Goes before every effect: the log is stored, and the turn still wanted."""
        await self.writer.commit()
        if self.stopping:  # A tool or middleware may have swallowed the cancellation.
            raise asyncio.CancelledError


@define(eq=False)
class Frame:
    """One thread, within a turn."""

    turn: RunningTurn
    thread: Thread
    contract: "Contract"
    parent: "Frame | None" = None
    tools: dict[str, Tool] = field(factory=dict)
    disabled: list[Tool] = field(factory=list)

    @property
    def state(self) -> State:
        return self.turn.writer.log.state

    @property
    def secrets(self) -> Secrets:
        return self.turn.runtime.resources.secrets

    def warn(self, text: str) -> None:
        """Log a warning, unless this turn has it already."""
        if text not in self.turn.warnings:
            self.turn.warnings.add(text)
            self.add(Warned(text))

    def add(self, event: Event) -> None:
        self.turn.writer.add(event, self.thread.id)
