"""A runtime's part that cannot cross event loops. Each blocking call has a loop of its own."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from attrs import define, field

from forge_core._engine.services import Services

if TYPE_CHECKING:
    from forge_core._engine.desk import Desk
    from forge_core._engine.supervisor import Supervisor
    from forge_core._wiring.extensions import Tracer

_RECENT_LOGS, _RECENT_SIZE = 32, 2**26


@define(eq=False)
class Office:
    tracers: Sequence["Tracer"] = ()
    services: Services = field(factory=Services)
    desks: WeakValueDictionary[str, "Desk"] = field(factory=WeakValueDictionary)
    busy: set["Desk"] = field(factory=set)
    interruptions: int = 0
    """Whoever watches another process's turn stops when this changes."""
    _recent: list["Desk"] = field(factory=list)

    def keep(self, desk: "Desk") -> None:
        """The logs last used stay in memory, so that their next turn need not load them."""
        kept = self._recent = [*(other for other in self._recent if other is not desk), desk]
        while kept[1:] and (len(kept) > _RECENT_LOGS or sum(each.log.size for each in kept) > _RECENT_SIZE):
            del kept[0]

    async def interrupt(self, within: float) -> None:
        self.interruptions += 1
        if within > 0 and (running := self._running()):
            for supervisor in running:
                supervisor.interrupt_between_steps()
            await asyncio.wait([supervisor.task for supervisor in running], timeout=within)
        while running := self._running():
            for supervisor in running:
                supervisor.interrupt()
            await asyncio.wait([supervisor.task for supervisor in running])

    def _running(self) -> list["Supervisor"]:
        return [desk.running for desk in self.busy if desk.running]
