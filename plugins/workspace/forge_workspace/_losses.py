"""Telling the user and the model that a sandbox's files are lost."""

from collections.abc import Awaitable, Callable

from attrs import evolve

from forge_core import ToolContext, ToolResult
from forge_core.events import Event, SessionArchived, SessionForked, ToolFinished, TurnStarted, Warned
from forge_core.plugin import Context
from forge_workspace._elsewhere import CAUSE, FIX
from forge_workspace._events import SandboxOpened
from forge_workspace._keeper import Keeper
from forge_workspace._parking import parked
from forge_workspace._records import SandboxInfo

_CAUSES: dict[type[Event], str] = {
    SessionForked: "This session is a fork, so it has a new sandbox.",
    SessionArchived: "The sandbox was deleted when this session was archived, so a new one was made.",
}
_GONE = "The sandbox was gone, so a new one was made."
_LOSS = "It lacks every file made or changed before. Template files, attachments and skills are back."
_MOVED = f"{CAUSE} They are kept there, and a new sandbox was made here. {_LOSS} {FIX}"
_RETURNED = (
    "The latest sandbox is on another machine, so this is an earlier one again. "
    f"Its files are as they were when it was last used: they lack every change made since. {FIX}"
)


async def log_opening(context: Context, keeper: Keeper, info: SandboxInfo, *, replaced: bool) -> None:
    """`replaced` covers a named sandbox that was lost before this session ever used it."""
    name, owner = info.owner.name, info.owner.thread
    earlier = [event for event in context.events(SandboxOpened) if (event.name, event.owner) == (name, owner)]
    own = [event for event in earlier if event.thread == context.thread]
    known = (own or earlier)[-1:]
    # Those that the thread last knew, or that other threads have worked in since.
    others = [event for event in earlier if event.id != info.id and event.seq >= known[0].seq]
    if own and not others:
        return
    distant = {other.id for other in await parked(keeper, info.owner)}
    if others and others[-1].id in distant:
        was_here = any(event.id == info.id and event.seq < others[-1].seq for event in earlier)
        loss = _RETURNED if was_here else _MOVED
    elif others:
        loss = f"{_GONE if name else _cause(context, known[0])} {_LOSS}"
    else:
        loss = "" if not replaced else _MOVED if distant else f"{_GONE} {_LOSS}"
    if loss and not (earlier and earlier[-1].id == info.id):
        await context.emit(Warned(loss))
    await context.emit(SandboxOpened(info.id, name, owner, loss))


async def warn_once_a_turn(context: Context, text: str) -> None:
    turn = context.events(TurnStarted)[-1].turn
    if all((event.text, event.turn) != (text, turn) for event in context.events(Warned)):
        await context.emit(Warned(text))


def _cause(context: Context, last: SandboxOpened) -> str:
    for kind, text in _CAUSES.items():
        if any(event.seq > last.seq for event in context.events(kind)):
            return text
    return _GONE


async def tell_of_loss(context: ToolContext, proceed: Callable[[], Awaitable[ToolResult]]) -> ToolResult:
    """Head results with the loss until one is stored, so that no crash or pause can swallow it."""
    result = await proceed()
    losses = [
        event for event in context.events(SandboxOpened) if event.loss and event.thread == context.thread
    ]
    if context.nested or not losses:
        return result
    heading = f"[{losses[-1].loss}]\n"
    later = (event for event in context.events(ToolFinished) if event.seq > losses[-1].seq)
    if any(event.thread == context.thread and heading in event.result.text for event in later):
        return result
    return evolve(result, text=heading + result.text, structured=False)
