"""Reading a session's events as they happen."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress

from forge_core import ForgeError
from forge_core.events import Event
from forge_server._running.turns import Turns

POLL_SECONDS = 0.2


async def follow(turns: Turns, id: str, seen: int) -> AsyncGenerator[Event]:
    """The stored events after the first `seen`, until no turn is unfinished.

    They end early if the turn is interrupted, the session is deleted, the store fails or the server stops.
    A turn that runs here gives its live events too, from its start. One that runs elsewhere is polled.
    """
    with suppress(ForgeError):
        while True:
            session = await turns.runtime.session(id)
            stored = session.events[seen:]
            if running := session.running:
                async for event in running:
                    if event.seq > seen + 1:  # Only the turn's first can leave a gap.
                        for earlier in stored[: event.seq - seen - 1]:
                            yield earlier
                    if event.seq == 0 or event.seq > seen:
                        yield event
                    seen = max(seen, event.seq)
                await running
                continue
            unfinished = session.info.status == "running"
            for event in stored:
                yield event
            if not unfinished or turns.stopped:
                return
            seen += len(stored)
            await asyncio.sleep(POLL_SECONDS)
