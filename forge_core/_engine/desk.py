"""Where one process takes turns at a session: its log, its lock and its running turn."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from forge_core._engine.closing import abandon
from forge_core._engine.supervisor import Supervisor
from forge_core._errors import SessionBusy, SessionNotFound
from forge_core._history.log import Log
from forge_core._history.store import session_busy
from forge_core._history.writer import Writer
from forge_core._values.requests import Answer

CANCEL_SECONDS = 30
_CANCEL_POLL_SECONDS = 0.1


class Desk:
    def __init__(self, log: Log, busy: set["Desk"]) -> None:
        self.log = log
        self.lock = asyncio.Lock()
        self._busy = busy
        self._supervisor: Supervisor | None = None

    @property
    def running(self) -> Supervisor | None:
        return self._supervisor if self._supervisor and not self._supervisor.task.done() else None

    async def refresh(self) -> None:
        """Take what other processes have appended. The caller holds the lock."""
        if not self.running:
            await self.log.catch_up()

    @asynccontextmanager
    async def claimed(self) -> AsyncIterator[Writer]:
        """Claim the session for the block, or until the end of a turn that the block hands to `watch`."""
        if self.running:
            raise session_busy(self.log.session)
        loop = asyncio.get_running_loop()

        def deliver(note: str) -> None:
            loop.call_soon_threadsafe(self._read_note, note)

        claim = await self.log.store.claim(self.log.session, deliver)
        try:
            await self.log.catch_up()
        except BaseException:
            await claim.release()
            raise
        writer = Writer(self.log, claim)
        try:
            yield writer
        finally:
            if not self.running:
                await writer.close()

    def watch(self, supervisor: Supervisor) -> None:
        self._supervisor = supervisor
        self._busy.add(self)
        supervisor.task.add_done_callback(self._on_turn_end)

    async def cancel(self, reason: str) -> bool:
        """Stop the holder, and then close whatever it left: it may have paused first. Hold the lock."""
        stopped: set[str] = set()
        for _ in range(round(CANCEL_SECONDS / _CANCEL_POLL_SECONDS)):
            if running := self.running:
                stopped.add(running.turn.id)
                await running.turn.cancel()
            with suppress(SessionBusy):
                async with self.claimed() as writer:
                    closed = abandon(writer, "the turn was cancelled", reason=reason)
                    return closed or (bool(stopped) and self.log.info.status == "cancelled")
            await self.refresh()
            if self.log.state.turn not in stopped:
                stopped.add(self.log.state.turn)
                await self.tell_holder(cancel=self.log.state.turn)
            await asyncio.sleep(_CANCEL_POLL_SECONDS)
        raise SessionBusy(f"The process that runs {self.log.session!r} has not stopped. End that process.")

    async def delete(self, clean_up: Callable[[str], Awaitable[None]]) -> None:
        """It loads nothing, so that a damaged log can be deleted."""
        store, session = self.log.store, self.log.session
        async with self.lock:
            claim = await store.claim(session, lambda _: None)
            try:
                await clean_up(session)
                existed = await claim.delete()
            finally:
                await claim.release()
            self.log.forget()
        if not existed:
            raise SessionNotFound(f"There is no session {session!r}.")

    async def tell_holder(self, **note: Any) -> None:
        """Reach the turn that another process is running, with a turn to `cancel` or a live `answer`."""
        await self.log.store.post(self.log.session, json.dumps(note))

    def _read_note(self, text: str) -> None:
        note = json.loads(text)
        if self.running and note.get("cancel") == self.running.turn.id:
            self.running.cancel()
        if self.running and "answer" in note:
            self.running.answer_live(Answer(**note["answer"]), note.get("by", ""))

    def _on_turn_end(self, _: object) -> None:
        if not self.running:
            self._supervisor = None
            self._busy.discard(self)
