"""Appending to a claimed log, and showing readers what was stored."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence

from attrs import evolve

from forge_core._errors import StoreError, describe
from forge_core._history.log import ENTRIES_WITHOUT_A_BREAK, Log
from forge_core._history.store import Claim, LiveStore, LogEntry, SessionInfo
from forge_core.events import MAIN, Event, SessionEvent, TurnEnded, TurnQueued

HandOver = Callable[[str, Claim, Sequence[LogEntry], SessionInfo], Awaitable[None]]


class Feed:
    """One turn's events, live ones too. Readers share the list, so a slow one costs no memory."""

    def __init__(self) -> None:
        self._events: list[Event] = []
        self._changed = asyncio.Event()
        self._closed = False

    def publish(self, event: Event) -> None:
        self._events.append(event)
        self._changed.set()

    def close(self) -> None:
        self._closed = True
        self._changed.set()

    async def __aiter__(self) -> AsyncIterator[Event]:
        position = 0
        while True:
            while position < len(self._events):
                yield self._events[position]
                position += 1
            if self._closed:
                return
            self._changed.clear()
            await self._changed.wait()


class Writer:
    """`add` changes the state at once, and stores soon; `commit` waits, and goes before every effect.

    So no cancellation can part the state from the log, and neighbouring events share one disk sync.
    """

    def __init__(self, log: Log, claim: Claim, on_end: Callable[[TurnEnded], None] | None = None) -> None:
        self.log, self.claim, self.feed = log, claim, Feed()
        self._on_end, self._last_copied = on_end, 0
        self._queue: list[tuple[LogEntry, Event]] = []
        self._stored_info = log.info
        self._writing: asyncio.Task[None] | None = None
        self._failure: StoreError | None = None
        self._live_store = log.store if isinstance(log.store, LiveStore) else None
        self._held: list[Event] | None = None
        """During an append: the live events that wait for it, so that every process sees one order."""
        self._hand_over: HandOver | None = None

    def add(self, event: Event, thread: str = MAIN) -> None:
        turn = "" if isinstance(event, SessionEvent) else event.turn or self.log.state.turn
        self._enqueue(
            evolve(event, seq=len(self.log.events) + 1, turn=turn, thread=thread, at=round(time.time(), 3))
        )
        self._write_soon()

    def add_all(self, events: Iterable[Event]) -> None:
        for event in events:
            self.add(event)

    def show(self, event: Event) -> None:
        """Give readers a live event."""
        if self._held is not None:
            self._held.append(event)
            return
        self.feed.publish(event)
        if self._live_store:
            self._live_store.show(self.log.session, self.log.codec.encode(event)[0])

    def queue_turn(self, queue: str, hand_over: HandOver) -> None:
        """Store the events just added, which begin a turn, through a dispatcher. None can follow."""
        self._hand_over = hand_over
        self.add(TurnQueued(queue))

    async def copy(self, events: Iterable[Event]) -> None:
        """Another session's, with their own turns, threads and times. They are stored with the next `add`."""
        for seq, event in enumerate(events, len(self.log.events) + 1):
            self._enqueue(evolve(event, seq=seq))
            self._last_copied = seq
            if seq % ENTRIES_WITHOUT_A_BREAK == 0:
                await asyncio.sleep(0)

    async def commit(self) -> None:
        target = len(self.log.events)
        while self._writing and self.log.stored < target:
            await asyncio.shield(self._writing)
        if self._failure:
            raise self._failure

    async def close(self) -> None:
        """Store what is queued, and give up the claim."""
        try:
            await self.commit()
        finally:
            if self.log.stored != len(self.log.events):
                self.log.forget()
            await self.claim.release()

    def _enqueue(self, event: Event) -> None:
        entry, event = self.log.codec.encode(event)
        self.log.take(entry, event)
        self._queue.append((entry, event))

    def _write_soon(self) -> None:
        if self._queue and not self._writing and not self._failure:
            self._writing = asyncio.create_task(self._write())

    async def _write(self) -> None:
        await asyncio.sleep(0)  # Lets a reply's calls join it in one batch.
        batch, self._queue, info = self._queue, [], self.log.info
        entries, self._held = [entry for entry, _ in batch], []
        try:
            if self._hand_over:
                await self._hand_over(self.log.state.turn, self.claim, entries, info)
            else:
                await self.claim.append(entries, None if info is self._stored_info else info)
        except Exception as error:
            self._failure = StoreError(describe(error))
            self._failure.__cause__ = error
        else:
            self.log.stored, self._stored_info = batch[-1][0].seq, info
            for _, event in batch:
                self.feed.publish(event)
                if isinstance(event, TurnEnded) and self._on_end and event.seq > self._last_copied:
                    asyncio.get_running_loop().call_soon(self._on_end, event)  # Its failure is not ours.
        held, self._held, self._writing = self._held, None, None
        for event in held:
            self.show(event)
        self._write_soon()
