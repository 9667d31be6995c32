"""What a plugin implements to have turns run by other processes."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, Protocol

from attrs import frozen

from forge_core._history.store import Claim, LogEntry, SessionInfo

if TYPE_CHECKING:
    from forge_core._runtime import Runtime


class Dispatcher(Protocol):
    queue: str
    """Logged with each turn, so that the log alone says which processes may run it."""

    async def hand_over(
        self, turn: str, claim: Claim, entries: Sequence[LogEntry], info: SessionInfo
    ) -> None:
        """Append the entries that begin a turn, release the claim and queue the turn: all, or none.

        Some process must then call `Session.take_up`, and do so again if it dies. Raises `StoreError`.
        """


@frozen
class DispatcherType:
    """What `Runtime(dispatch=name)` opens. That raises `ConfigError` if the store does not suit it."""

    name: str
    open: Callable[["Runtime"], AbstractAsyncContextManager[Dispatcher]]
