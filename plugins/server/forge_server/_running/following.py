"""Reading a session's events as they happen."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress

from forge_core import ForgeError, SessionNotFound
from forge_core.events import Event
from forge_server._running.turns import Turns

POLL_SECONDS = 0.2


async def follow(turns: Turns, id: str, seen: int) -> AsyncGenerator[Event]:
    """The stored events after the first `seen`, until no turn is unfinished or the server stops.

    A turn that runs here gives its live events too, from its start. One that runs elsewhere is polled.
    """
    with suppress(SessionNotFound):
        while True:
            session = await turns.runtime.session(id)
            if running := session.running:
                async for event in running:
                    if event.seq > seen + 1:
                        for earlier in session.events[seen : event.seq - 1]:
                            yield earlier
                    if event.seq == 0 or event.seq > seen:
                        yield event
                    seen = max(seen, event.seq)
                with suppress(ForgeError):  # `Turns` reports it.
                    await running
                continue
            unfinished, stored = session.info.status == "running", session.events
            for event in stored[seen:]:
                yield event
            if not unfinished or turns.stopped:
                return
            seen = len(stored)
            await asyncio.sleep(POLL_SECONDS)
