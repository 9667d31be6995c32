"""Copying one store to another. It only adds, so a second run goes on where the first stopped."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from attrs import define

from forge_core import InputError, SessionBusy, SessionInfo, StoreError
from forge_core.plugin import LogQuery, Store
from forge_sql._admin import pages
from forge_sql._admin.pages import Readable

_PROBE = "forge db copy"


@define
class Counts:
    sessions: int = 0
    events: int = 0
    values: int = 0

    def __str__(self) -> str:
        return f"sessions: {self.sessions:,}, events: {self.events:,}, other records: {self.values:,}"


async def copy_installation(source: Store, target: Store) -> Counts:
    async with _apart(source, target):
        if await pages.is_empty(source):
            raise InputError("The source holds nothing. Check that it is the database that you mean.")
        await _require_idle(source)
        if stranger := await _first_unlike(target, source, whole=False):
            raise InputError(
                f"The target holds other data: its {stranger} is not the source's. Nothing was changed. "
                "Copy to an empty database."
            )
        await transfer(source, target)
        if unlike := await _first_unlike(target, source, whole=True):
            raise _changed(f"The {unlike} differs")
        if (counts := await count(target)) != await count(source):
            raise _changed("The source has more than the target")
        return counts


async def transfer(source: Readable, target: Store) -> None:
    async for page in pages.session_pages(source):
        copies = (_transfer_session(source, target, info) for info in page)  # They share disk syncs.
        for error in filter(None, await asyncio.gather(*copies, return_exceptions=True)):
            raise error
    async for values in pages.value_pages(source):
        if not await target.swap_values({key: (None, value) for key, value in values}):
            for key, value in values:  # An earlier run has copied some.
                await target.swap_values({key: (None, value)})


async def count(store: Readable) -> Counts:
    counts = Counts()
    async for info in pages.sessions(store):
        counts.sessions += 1
        counts.events += await pages.last_seq(store, info.id)
    async for values in pages.value_pages(store):
        counts.values += len(values)
    return counts


async def _transfer_session(source: Readable, target: Store, info: SessionInfo) -> None:
    claim = await target.claim(info.id, lambda _: None)
    try:
        copied = await pages.last_seq(target, info.id)
        async for entries in pages.entry_pages(source, info.id, copied):
            if not entries or entries[-1].seq != copied + len(entries):
                raise StoreError(
                    f"The session {info.id!r} lacks some events. Delete it from the source, and try again."
                )
            await claim.append(entries, info)
            copied += len(entries)
    finally:
        await claim.release()


async def _first_unlike(target: Store, source: Store, *, whole: bool) -> str | None:
    """Something of the target's that the source lacks. Unless `whole`, the start of a log will do."""
    async for info in pages.sessions(target):
        if whole and info != await pages.summary(source, info.id):
            return f"session {info.id!r}"
        async for entries in pages.entry_pages(target, info.id):
            same = entries and LogQuery(after=entries[0].seq - 1, before=entries[-1].seq + 1)
            if not same or [*entries] != [*await source.read(info.id, same)]:
                return f"session {info.id!r}"
    async for values in pages.value_pages(target):
        for key, value in values:
            if value != await source.get_value(key):
                return f"record {key!r}"
    return None


@asynccontextmanager
async def _apart(source: Store, target: Store) -> AsyncIterator[None]:
    """Two URLs can name one database, but one database gives a claim only once."""
    async with AsyncExitStack() as claims:
        try:
            for store in (source, target):
                claims.push_async_callback((await store.claim(_PROBE, lambda _: None)).release)
        except SessionBusy:
            raise InputError(
                "The source and the target are the same database, or another copy is using one of them."
            ) from None
        yield


async def _require_idle(source: Store) -> None:
    async for info in pages.sessions(source, "running"):
        try:
            await (await source.claim(info.id, lambda _: None)).release()
        except SessionBusy:
            raise InputError(
                f"The source is in use: the session {info.id!r} is running a turn. "
                "Stop its servers and workers first, or use `forge db backup`."
            ) from None


def _changed(difference: str) -> StoreError:
    return StoreError(
        f"{difference}, so the copy is not complete. Stop whatever uses either database, and copy again."
    )
