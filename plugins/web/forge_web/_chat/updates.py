"""Bringing a page up to date, and keeping it so while a turn runs. `js/chat/updates.js` is the other end.

A stream begins with all that the page may have missed, read anew from the store. So it does not matter how
the last one ended.
"""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, suppress
from typing import Any

from attrs import evolve

from forge_core import ForgeError, events
from forge_core.events import Event
from forge_registry import Registry
from forge_server import follow_session
from forge_web._chat.chat import Chat
from forge_web._chat.parts import Part
from forge_web._chat.window import is_anchor
from forge_web._templates import off_the_loop

PAUSE_SECONDS = 0.06
Json = dict[str, Any]


async def updates(registry: Registry, chat: Chat, settled: int) -> AsyncGenerator[tuple[int, Json]]:
    """For a page that has all that comes before the anchor `settled`."""
    transcript, painter = chat.transcript, _Painter(chat)
    if not (transcript.is_running and chat.may_change):
        yield transcript.seen, await off_the_loop(painter.everything, settled)
        return
    inbox = _Inbox(follow_session(registry, chat.info.id, after=transcript.seen))
    try:
        await asyncio.sleep(PAUSE_SECONDS)  # For the text on its way, or that would vanish and come back.
        goes_on = _take(chat, inbox.take())
        yield transcript.seen, await off_the_loop(painter.everything, settled)
        while goes_on and await inbox.wait():
            goes_on = _take(chat, inbox.take())
            yield transcript.seen, await off_the_loop(painter.changes)
            await asyncio.sleep(PAUSE_SECONDS)
    finally:
        inbox.close()


def _take(chat: Chat, arrived: list[Event]) -> bool:
    """False if the session has moved to another branch, which takes a new stream."""
    for event in arrived:
        if isinstance(event, events.TurnStarted) and event.parent != chat.transcript.turn:
            return False
        if isinstance(event, events.SessionDescribed):
            given: Json = {"title": event.title, "shared": event.shared}
            chat.info = evolve(chat.info, **{key: new for key, new in given.items() if new is not None})
        chat.transcript.add(event)
    return True


class _Inbox:
    """Gathers events while the last update is on its way, so that a slow page gets fewer and larger ones."""

    def __init__(self, source: AsyncGenerator[Event]) -> None:
        self._events: list[Event] = []
        self._stirred = asyncio.Event()
        self._task = asyncio.create_task(self._gather(source))
        self._task.add_done_callback(lambda _: self._stirred.set())

    async def wait(self) -> bool:
        """False once no more can come."""
        while not (self._events or self._task.done()):
            self._stirred.clear()
            await self._stirred.wait()
        return bool(self._events)

    def take(self) -> list[Event]:
        taken, self._events = self._events, []
        return taken

    def close(self) -> None:
        self._task.cancel()

    async def _gather(self, source: AsyncGenerator[Event]) -> None:
        with suppress(ForgeError):  # The page asks again, and is then told why.
            async with aclosing(source):
                async for event in source:
                    self._events.append(event)
                    self._stirred.set()


class _Painter:
    def __init__(self, chat: Chat) -> None:
        self._chat, self._transcript = chat, chat.transcript
        self._regions: dict[str, object] = {}

    def everything(self, settled: int) -> Json:
        """The parts from `since` on, which replace the page's."""
        chat, transcript = self._chat, self._transcript
        joins = any(event.seq == settled and is_anchor(event) for event in chat.window.events)
        since = settled if joins else 0
        log = chat.draw_parts(part for part in transcript.parts if part.seq >= since)
        transcript.changed.clear()
        transcript.removed.clear()
        update: Json = self.changes() | {"since": since, "log": log}
        if not joins:
            update["regions"].append(chat.draw("earlier"))
        return update

    def changes(self) -> Json:
        transcript = self._transcript
        # A stored text takes over its draft's element, whose fold may be open. A new draft begins afresh.
        stored = {part.id for part in transcript.changed} - transcript.drafts.keys()
        update = {
            "state": self._chat.state,
            "removed": [part.id for part in transcript.removed if part.id not in stored],
            "parts": [*map(self._part, transcript.changed), *self._blocks()],
            "regions": [*self._changed_regions()],
        }
        transcript.changed.clear()
        transcript.removed.clear()
        return update

    def _part(self, part: Part) -> Json:
        inside = f"{part.parent.id}-parts" if part.parent else "chat-log"
        return {"inside": inside, "html": self._chat.draw("part", part=part, inside=None)}

    def _blocks(self) -> Iterator[Json]:
        for part in self._transcript.drafts.values():
            for block in part.draft.changes() if part.draft else ():
                id = f"{part.id}-{block.number}"
                if block.is_addition:
                    yield {"inside": id, "text": block.text}
                else:
                    html = self._chat.draw("block", id=id, part=part, text=block.text)
                    yield {"inside": f"{part.id}-parts", "html": html}

    def _changed_regions(self) -> Iterator[str]:
        transcript = self._transcript
        sources = {
            "header": (self._chat.info, transcript.has_sandbox),
            "now": (self._chat.cards, transcript.ending, transcript.retrying, self._chat.awaits_starter),
        }
        for name, source in sources.items():
            if self._regions.get(name) != source:
                self._regions[name] = source
                yield self._chat.draw(name)
