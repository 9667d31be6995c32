"""One moment of a store that is in use, as a SQLite file."""

import json
import os
import sqlite3
from contextlib import AbstractAsyncContextManager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time
from typing import Protocol, runtime_checkable

from attrs import evolve

from forge_core import ConfigError, InputError, Runtime, Session, StoreError, ToolResult, event_json
from forge_core.events import Event, ModelReplied, ToolCalled, ToolFinished, Warned
from forge_core.plugin import LogEntry, Store
from forge_sql._admin import pages
from forge_sql._admin.copying import Counts, count, transfer
from forge_sql._store import SqliteStore, open_store

_WENT_ON = (
    "This session was restored from a backup that was made during this turn. "
    "The turn may have gone on and made more changes: check before asking for them again."
)
_UNKNOWN = ToolResult(
    "Outcome unknown: the session was restored from a backup, and this call and later ones may have run "
    "since that was made. Check before repeating any.",
    "unknown",
)


@runtime_checkable
class _HasSnapshots(Protocol):
    def snapshot(self) -> AbstractAsyncContextManager[pages.Readable]:
        """Reads that all see one moment."""


async def back_up(store: Store, file: Path, *, replace: bool) -> Counts:
    _check_place(store, file, replace)
    with TemporaryDirectory(prefix=f".{file.name}.", suffix=".partial", dir=file.parent) as folder:
        draft = Path(folder, "backup.db")
        draft.touch(mode=0o600)
        if isinstance(store, SqliteStore):
            await store.database.read(partial(_vacuum_into, draft))
        async with open_store(f"sqlite:///{draft}") as copy:
            if isinstance(store, _HasSnapshots):
                async with store.snapshot() as snapshot:
                    await transfer(snapshot, copy)
            await _end_running_turns(copy)
            counts = await count(copy)
        if Path(f"{draft}-wal").exists():  # Closing could not move it into the file, and does not say so.
            raise StoreError(f"The backup could not be finished. Free some disk space in {file.parent}.")
        _sync(draft)
        _check_place(store, file, replace)
        draft.replace(file)
    _sync(file.parent)
    return counts


def _check_place(store: Store, file: Path, replace: bool) -> None:
    if not isinstance(store, SqliteStore | _HasSnapshots):
        raise ConfigError("This kind of store gives no snapshot. Stop what uses it, and run `forge db copy`.")
    if not file.parent.is_dir():
        raise InputError(f"There is no folder {file.parent}. Make it first.")
    if Path(f"{file.resolve()}-wal").exists():
        raise InputError(f"{file} is a database that is in use. Choose another name.")
    if os.path.lexists(file) and not replace:
        raise InputError(f"{file} exists. Choose another name, or add --force.")


def _vacuum_into(draft: Path, db: sqlite3.Connection) -> None:
    try:
        db.execute("VACUUM INTO ?", [str(draft)])
    except sqlite3.OperationalError as error:  # The store would blame its own file.
        advice = f"Check the free disk space in {draft.parent.parent}."
        raise StoreError(f"The backup could not be written: {error}. {advice}") from error


async def _end_running_turns(copy: Store) -> None:
    """Once restored they would be resumed unasked, and would repeat what they did after the backup."""
    async with Runtime(discover=False, store=copy) as runtime:
        async for info in pages.sessions(copy, "running"):
            try:
                session = await runtime.session(info.id)
            except StoreError:  # Its log is damaged, so nothing can resume it.
                continue
            await _append(copy, session, [*_unknown_outcomes(session), Warned(_WENT_ON)])
            await session.cancel(reason="interrupted")


def _unknown_outcomes(session: Session) -> list[Event]:
    """Cancelling alone would say that a call never ran if it had not yet started."""
    closings: dict[str, Event] = {}
    for event in session.branch():
        match event:
            case ModelReplied() | ToolCalled():
                for call in event.reply.calls if isinstance(event, ModelReplied) else [event.call]:
                    result = evolve(_UNKNOWN, call_id=call.id, name=call.name)
                    closings[call.id] = ToolFinished(result, thread=event.thread)
            case ToolFinished(result):
                del closings[result.call_id]
    return [*reversed(closings.values())]  # A nested call ends before its caller.


async def _append(store: Store, session: Session, events: list[Event]) -> None:
    entries, turn = [], next(event.turn for event in reversed(session.branch()) if event.turn)
    for seq, event in enumerate(events, len(session.events) + 1):
        data = event_json(evolve(event, turn=turn, at=round(time(), 3)))
        del data["seq"]
        entries.append(LogEntry(seq, data.pop("type"), data.pop("version"), json.dumps(data)))
    claim = await store.claim(session.id, lambda _: None)
    try:
        await claim.append(entries, None)
    finally:
        await claim.release()


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
