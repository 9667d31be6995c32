"""The end of a session's current branch, read without loading the rest of its log."""

from collections.abc import Sequence

from attrs import frozen

from forge_core import Runtime, events
from forge_core.events import MAIN, Event

SIZE = 120
"""In events: about 40 steps, or 25 short exchanges."""
_TURNS_A_READ = 100


@frozen
class Window:
    events: Sequence[Event]
    size: int
    has_earlier: bool
    lead_in: Sequence[Event] = ()
    """What the events need of those before them: how their exchange began, and what still waits."""


def is_anchor(event: Event) -> bool:
    """Every earlier call has finished by then, so what is shown of the earlier events can never change."""
    return isinstance(event, events.UserSaid | events.ModelReplied) and event.thread == MAIN


async def read_window(runtime: Runtime, session: str, size: int = SIZE) -> Window:
    found, has_earlier = await _read_branch(runtime, session, size)
    anchor = next((at for at, event in enumerate(found) if is_anchor(event)), None)
    if not has_earlier:
        return Window(found, size, has_earlier)
    if anchor is not None and anchor < size // 2:  # Or one long step is shown from its middle.
        found = found[anchor:]
    lead_in = await _lead_in(runtime, session, found[0], with_requests=anchor is None)
    return Window(found, size, has_earlier, lead_in)


async def _read_branch(runtime: Runtime, session: str, size: int) -> tuple[list[Event], bool]:
    """Backwards, from each turn to its parent. Also whether the branch has more."""
    found: list[Event] = []
    turn, before = "", None
    while batch := await runtime.events(session, before=before, last=size - len(found)):
        for event in reversed(batch):
            turn, before = turn or event.turn, event.seq
            if event.turn not in ("", turn):
                before = await _end_of(runtime, session, turn, event.seq + 1)
                break
            found.append(event)
            if isinstance(event, events.TurnStarted) and not (turn := event.parent):
                return found[::-1], False
        if len(found) >= size:
            return found[::-1], await _said_before(runtime, session, found[-1])
    return found[::-1], False


async def _said_before(runtime: Runtime, session: str, event: Event) -> bool:
    return bool(await runtime.events(session, events.UserSaid, before=event.seq, last=1))


async def _end_of(runtime: Runtime, session: str, turn: str, before: int) -> int:
    """The `seq` of the next turn's start, which skips the branches that were left."""
    while starts := await runtime.events(session, events.TurnStarted, before=before, last=_TURNS_A_READ):
        for started in reversed(starts):
            if started.turn == turn:
                return before
            before = started.seq
    return 0


async def _lead_in(runtime: Runtime, session: str, first: Event, *, with_requests: bool) -> list[Event]:
    """Only a message begins a branch, so all that follows the last message is on this one."""
    said = await runtime.events(session, events.UserSaid, before=first.seq + 1, last=1)
    if not said or said[0].seq == first.seq:
        return [*await runtime.events(session, events.TurnStarted, before=first.seq, last=1)]
    span = {"after": said[0].seq, "before": first.seq}
    turns = await runtime.events(session, events.TurnStarted, events.TurnEnded, **span, last=_TURNS_A_READ)
    beginning = [*said, *turns] if len(turns) < _TURNS_A_READ else []
    return [*beginning, *(await _still_open(runtime, session, **span) if with_requests else ())]


async def _still_open(runtime: Runtime, session: str, after: int, before: int) -> list[events.Asked]:
    kinds = (events.Asked, events.Answered, events.RequestClosed)
    waiting: dict[str, events.Asked] = {}
    for event in await runtime.events(session, *kinds, after=after, before=before):
        match event:
            case events.Asked(request):
                waiting[request.id] = event
            case events.Answered(answer):
                waiting.pop(answer.request, None)
            case events.RequestClosed(id):
                waiting.pop(id, None)
    oldest = min((asked.seq for asked in waiting.values()), default=before)
    results = await runtime.events(session, events.ToolFinished, after=oldest, before=before)
    finished = {event.result.call_id for event in results if isinstance(event, events.ToolFinished)}
    return [
        asked for asked in waiting.values() if not (asked.request.call and asked.request.call.id in finished)
    ]
