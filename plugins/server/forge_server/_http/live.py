"""For plugins' routes: a session as it runs, and streams within the server's limits."""

from collections import defaultdict
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

from litestar import Response

from forge_core.events import Event, ModelReplied, ReasoningDelta, ReplyRestarted, TextDelta
from forge_registry import Registry
from forge_server._http.streams import EventStream, Streams
from forge_server._running.following import follow
from forge_server._running.turns import Turns


async def follow_session(registry: Registry, id: str, *, after: int = 0) -> AsyncGenerator[Event]:
    """The events that follow the `seq` given as `after`, until no turn is unfinished or the server stops.

    A reply that is on its way comes from its first delta. The user must be able to change the session.
    """
    await registry.sessions.info(id, action="change")
    on_their_way, caught_up = defaultdict[str, list[Event]](list), not after
    async with aclosing(follow(await Turns.of(registry.runtime), id, 0)) as events:
        async for event in events:
            if caught_up:
                yield event
            elif isinstance(event, TextDelta | ReasoningDelta | ReplyRestarted):
                on_their_way[event.reply].append(event)
            elif isinstance(event, ModelReplied):
                on_their_way.pop(event.reply.id, None)
            if caught_up := caught_up or event.seq == after:
                for reply in [*on_their_way]:
                    for delta in on_their_way.pop(reply):
                        yield delta


async def event_stream(registry: Registry, events: AsyncGenerator[tuple[int, Any]]) -> Response[Any]:
    """A reply of server-sent events, from each one's id and JSON data. It counts as one of the user's."""
    streams = await Streams.of(registry.runtime)
    streams.quota.require_room(registry.user)
    return EventStream(streams, events)
