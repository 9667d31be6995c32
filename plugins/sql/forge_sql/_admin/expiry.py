"""Finding the sessions that are old, and holding them to that as they are deleted."""

from collections.abc import AsyncIterator, Callable
from typing import Any

from attrs import frozen

from forge_core import SessionInfo
from forge_core.plugin import Claim, Store, session_busy
from forge_sql._admin import pages


async def expired(store: Store, before: float) -> AsyncIterator[SessionInfo]:
    async for info in pages.sessions(store):
        if info.updated >= before:
            return
        if info.status != "running":
            yield info


@frozen
class OnlyExpired:
    """A store that lets only expired sessions be claimed. It looks under the claim, so no turn slips in."""

    _store: Store
    _before: float

    async def claim(self, session: str, deliver: Callable[[str], None]) -> Claim:
        claim = await self._store.claim(session, deliver)
        try:
            info = await pages.summary(self._store, session)
            if info and (info.updated >= self._before or info.status == "running"):
                raise session_busy(session)
        except BaseException:
            await claim.release()
            raise
        return claim

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)
