"""Sandboxes that nobody will use again."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from forge_core import Runtime, SessionBusy, SessionNotFound, StoreError
from forge_workspace._keeper import Keeper
from forge_workspace._records import IN_USE, LOOSE, PARKED, Loose, Owner, SandboxInfo, session_prefix

_EVERY = 2**31 - 1


async def clean_session(runtime: Runtime, session: str) -> None:
    dedicated = await _dedicated(runtime, session_prefix(session))
    loose = await runtime.records.list(LOOSE)
    for info in (*dedicated, *(each.info for each in loose.values())):
        if info.owner.session == session:
            await (await Keeper.of(runtime)).discard(info)


async def orphans(runtime: Runtime) -> list[SandboxInfo]:
    """Those that a crash or a failure left loose, and those of sessions that are archived or deleted."""
    found: list[SandboxInfo] = []
    for loose in (await runtime.records.list(LOOSE)).values():
        if loose.deadline < time.time() or await _is_abandoned(runtime, loose):
            found.append(loose.info)
    dedicated = await _dedicated(runtime, "session/")
    live = {(info.id, info.created) for info in await runtime.sessions(limit=_EVERY)} if dedicated else set()
    return found + [info for info in dedicated if (info.owner.session, info.owner.since) not in live]


async def destroy_orphan(keeper: Keeper, info: SandboxInfo) -> bool:
    """Looks again first, since its maker may have finished, or its session come back from the archive."""
    runtime = keeper.runtime
    if loose := await runtime.records.get(LOOSE, info.id):
        return await keeper.discard_loose(loose)
    with suppress(SessionBusy):
        if info.owner.session:
            async with claimed(runtime, info.owner.session):
                return await _has_ended(runtime, info.owner) and await keeper.discard(info)
    return False


@asynccontextmanager
async def claimed(runtime: Runtime, session: str) -> AsyncIterator[None]:
    """Keeps turns from starting. Raises `SessionBusy`."""
    claim = await (await runtime.store()).claim(session, lambda _: None)
    try:
        yield
    finally:
        await claim.release()


async def _dedicated(runtime: Runtime, prefix: str) -> list[SandboxInfo]:
    return [
        info for table in (IN_USE, PARKED) for info in (await runtime.records.list(table, prefix)).values()
    ]


async def _is_abandoned(runtime: Runtime, loose: Loose) -> bool:
    """A session's sandbox is made under its claim, which ends with the process."""
    with suppress(SessionBusy):
        if session := loose.info.owner.session:
            async with claimed(runtime, session):
                return await runtime.records.get(LOOSE, loose.info.id) is not None
    return False


async def _has_ended(runtime: Runtime, owner: Owner) -> bool:
    try:
        info = (await runtime.session(owner.session)).info
    except SessionNotFound:
        return True
    except StoreError:  # Its log is damaged, and may yet be restored.
        return False
    return info.archived or info.created != owner.since
