"""Reading a session's events as they happen."""

from collections.abc import AsyncGenerator
from contextlib import suppress

from forge_core import ForgeError
from forge_core.events import Event
from forge_server._running.turns import Turns


async def follow(turns: Turns, id: str, seen: int) -> AsyncGenerator[Event]:
    """The stored events after the first `seen`, until no turn is unfinished.

    They end early if the session is deleted, the store fails or the server stops. A turn gives its
    live events too, from its start, unless it runs in another process and the store cannot show them.
    """
    with suppress(ForgeError):
        while True:
            session = await turns.runtime.session(id)
            stored = session.events[seen:]
            if not session.running and (session.info.status != "running" or turns.stopped):
                for event in stored:
                    yield event
                return
            turn = session.turn()
            async for event in turn:
                if event.seq > seen + 1:  # Only the turn's first can leave a gap.
                    for earlier in stored[: event.seq - seen - 1]:
                        yield earlier
                if event.seq == 0 or event.seq > seen:
                    yield event
                seen = max(seen, event.seq)
            await turn
