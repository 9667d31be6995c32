"""Where one process takes turns at a session: its log, its lock and its running turn."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from forge_core._engine.closing import abandon
from forge_core._engine.office import Office
from forge_core._engine.supervisor import Supervisor
from forge_core._errors import SessionBusy, SessionNotFound
from forge_core._history.codec import stored
from forge_core._history.log import Log
from forge_core._history.store import Claim, LogEntry, SessionQuery, session_busy
from forge_core._history.writer import Writer
from forge_core._values.requests import Answer
from forge_core.events import Event, SessionDescribed, TurnEnded, TurnStarted

HOLDER_SECONDS = 30
"""How long a running turn's process has to heed a note."""
BRIEF_CLAIM_SECONDS = 2
"""How long to wait for a claim that runs no turn, as just after one has ended."""


async def attempts(seconds: float) -> AsyncIterator[None]:
    """Goes round at once, and then ever more slowly, until it has slept for so long."""
    delay = 0.01
    yield
    while seconds > 0:
        await asyncio.sleep(delay)
        seconds, delay = seconds - delay, min(2 * delay, 0.1)
        yield


class Desk:
    def __init__(self, log: Log, office: Office) -> None:
        self.log, self.office = log, office
        self.lock = asyncio.Lock()
        self._supervisor: Supervisor | None = None

    @property
    def running(self) -> Supervisor | None:
        return self._supervisor if self._supervisor and not self._supervisor.task.done() else None

    async def refresh(self) -> None:
        """Take what other processes have appended. The caller holds the lock."""
        if not self.running:
            await self.log.catch_up()

    async def take(self, entry: LogEntry) -> Event:
        """The event of an entry that a watcher was given. It joins the log, if it is the next."""
        if entry.seq > self.log.stored:
            async with self.lock:
                if entry.seq == len(self.log.events) + 1 and not self.running:
                    return self.log.load(entry)
        if 0 < entry.seq <= self.log.stored:
            return self.log.events[entry.seq - 1]
        return self.log.codec.decode(entry)

    @asynccontextmanager
    async def claimed(self) -> AsyncIterator[Writer]:
        """Claim the session for the block, or until the end of a turn that the block hands to `keep_for`."""
        if self.running:
            raise session_busy(self.log.session)
        loop = asyncio.get_running_loop()

        def deliver(note: str) -> None:
            loop.call_soon_threadsafe(self._read_note, note)

        claim = await self._claim(deliver)
        try:
            await self.log.catch_up()
        except BaseException:
            await claim.release()
            raise
        writer = Writer(self.log, claim, self._tell_tracers if self.office.tracers else None)
        try:
            yield writer
        finally:
            if not self.running:
                await writer.close()

    def keep_for(self, supervisor: Supervisor) -> None:
        self._supervisor = supervisor
        self.office.busy.add(self)
        supervisor.task.add_done_callback(self._on_turn_end)

    async def cancel(self, reason: str, only: str = "") -> bool:
        """Stop the holder, and then close whatever it left: it may have paused first. Hold the lock.

        Given `only`, it leaves alone all but that turn, and that too once it has ended.
        """
        stopped: set[str] = set()
        async for _ in attempts(HOLDER_SECONDS):
            if only and not self.log.state.is_unfinished(only):
                return False
            if running := self.running:
                stopped.add(running.turn.id)
                running.cancel(reason)
                await asyncio.wait([running.task])
            with suppress(SessionBusy):
                async with self.claimed() as writer:
                    wanted = not only or self.log.state.is_unfinished(only)
                    closed = wanted and abandon(writer, "the turn was cancelled", reason=reason)
                    return closed or (bool(stopped) and self.log.info.status == "cancelled")
            await self.refresh()
            if (turn := only or self.log.state.turn) not in stopped:
                stopped.add(turn)
                await self.tell_holder(cancel=turn, reason=reason)
        raise holder_is_deaf(self.log.session)

    async def delete(self, clean_up: Callable[[str], Awaitable[None]]) -> None:
        """It loads nothing, so that a damaged log can be deleted."""
        session = self.log.session
        async with self.lock:
            claim = await self._claim(lambda _: None)
            try:
                await clean_up(session)
                existed = await claim.delete()
            finally:
                await claim.release()
            self.log.forget()
        if not existed:
            raise SessionNotFound(f"There is no session {session!r}.")

    async def tell_holder(self, **note: Any) -> None:
        """Reach the turn that another process is running. `_read_note` is the other end."""
        await self.log.store.post(self.log.session, json.dumps(note))

    def _read_note(self, text: str) -> None:
        note, running = json.loads(text), self.running
        if running and note.get("cancel") == running.turn.id:
            running.cancel(note.get("reason", ""))
        if running and "answer" in note:
            running.answer_live(stored.structure(note["answer"], Answer), note.get("by", ""))
        if running and note.get("describe") == running.turn.id:
            running.add(stored.structure(note["description"], SessionDescribed))

    async def _claim(self, deliver: Callable[[str], None]) -> Claim:
        store, session = self.log.store, self.log.session
        async for _ in attempts(BRIEF_CLAIM_SECONDS):
            with suppress(SessionBusy):
                return await store.claim(session, deliver)
            if await store.sessions(SessionQuery(id=session, archived=None, status="running")):
                break
        raise session_busy(session)

    def _tell_tracers(self, ended: TurnEnded) -> None:
        starts = (event for event in reversed(self.log.events) if isinstance(event, TurnStarted))
        started = next(event for event in starts if event.turn == ended.turn)
        for tracer in self.office.tracers:
            tracer.turn_ended(self.log.session, started, ended)

    def _on_turn_end(self, _: object) -> None:
        if not self.running:
            self._supervisor = None
            self.office.busy.discard(self)


def holder_is_deaf(session: str) -> SessionBusy:
    return SessionBusy(f"The process that runs {session!r} does not respond. End that process.")
