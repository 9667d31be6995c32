"""Replacing a thread's older steps with a summary."""

import json
from collections.abc import Sequence

from forge_context._events import Compacted, ResultOffloaded, of_thread
from forge_context._searching import SEARCH_TOOLS
from forge_context._sizes import abridge, whole_text
from forge_context._summary import summarize
from forge_context._view import View
from forge_core import Reply, ToolCall, ToolResult, UserMessage
from forge_core.plugin import Context, Message, estimate_tokens

_ROOM_AFTER_OVERFLOW = 4_000  # The window's size is unknown, and there is only one more try.
_CALL_TOKENS = 50
_REFS_KEPT = 10


async def compact(context: Context, view: View, threshold: int, *, overflowed: bool = False) -> bool:
    """Shrink the view to well under half. False if there is too little to gain."""
    start = view.compacted.cut
    size = view.tokens_from(start) + estimate_tokens(view.compacted.summary)
    room = min(size // 3, threshold // 2, _ROOM_AFTER_OVERFLOW if overflowed else size)
    cut = _cut(view, room // 2, overflowed)
    gain = view.totals[cut] - view.totals[start]
    if overflowed:  # The last summary may be what is too long, if it was made for a larger window.
        worthwhile = gain > 0 or estimate_tokens(view.compacted.summary) > _ROOM_AFTER_OVERFLOW // 2
    else:  # Otherwise a prompt that is near the threshold by itself would cost a summary at every step.
        worthwhile = gain > threshold // 4
    if not worthwhile:
        return False
    earlier = [UserMessage(view.compacted.summary)] if start else []
    summary = await summarize(context, [*earlier, *view.shown[start:cut]], room // 4, threshold)
    parts = [f"[Earlier messages were replaced by this summary.]\n{summary}"]
    parts += _essentials(view.shown[:cut], max(room // 2, 1_000))
    parts += _refs(context, view.shown[:cut])
    parts += _current_request(view.shown, cut, max(room // 4, 250))
    await context.emit(Compacted(cut, len(view.shown), "\n\n".join(parts)))
    view.restart_from(of_thread(context, Compacted)[-1])
    return True


def _cut(view: View, keep: int, overflowed: bool) -> int:
    """Where the kept messages start: between whole steps, and never after a user's unanswered message.

    Only an overflow takes the last step, because a model that never saw its results would ask again.
    """
    cut = len(view.shown) - (bool(view.shown) and isinstance(view.shown[-1], UserMessage))
    if cut == len(view.shown) and not overflowed:
        cut = view.last_reply
    for position in reversed(range(view.compacted.cut, cut)):
        if view.tokens_from(position) > keep:
            break
        if not isinstance(view.shown[position], ToolResult):
            cut = position
    return max(cut, view.compacted.cut)


def _essentials(messages: Sequence[Message], tokens: int) -> list[str]:
    """Essential results word for word. If not all fit, searches give way first, and then the oldest."""
    results = {m.text: m for m in messages if isinstance(m, ToolResult) and m.essential}.values()
    calls = _calls(messages)
    kept: list[str] = []
    for result in sorted(results, key=lambda result: result.name != SEARCH_TOOLS.name)[::-1]:
        asked = _asked(calls[result.call_id])
        if (size := estimate_tokens(result.text)) <= tokens:
            tokens -= size
            kept.append(f"[The result of {asked}, which still holds:]\n{result.text}")
        elif result.name != SEARCH_TOOLS.name:
            kept.append(f"[The result of {asked} no longer fits. Call it again before you rely on it.]")
    return kept[::-1]


def _refs(context: Context, messages: Sequence[Message]) -> list[str]:
    """A summary cannot be trusted to keep them, and without its ref a result must be fetched again."""
    calls = _calls(messages)
    refs = [event.call_id for event in of_thread(context, ResultOffloaded) if event.call_id in calls]
    lines = [f"{ref}: {_asked(calls[ref])}" for ref in refs[-_REFS_KEPT:]]
    return ["\n".join(["[Refs that read_result still has:]", *lines])] if lines else []


def _calls(messages: Sequence[Message]) -> dict[str, ToolCall]:
    return {call.id: call for message in messages if isinstance(message, Reply) for call in message.calls}


def _asked(call: ToolCall) -> str:
    return abridge(f"{call.name} {json.dumps(call.arguments, ensure_ascii=False)}", _CALL_TOKENS)


def _current_request(messages: Sequence[Message], cut: int, tokens: int) -> list[str]:
    """The user's last message, if it is among those that are cut."""
    asked = [message for message in messages[:cut] if isinstance(message, UserMessage)]
    if not asked or any(isinstance(message, UserMessage) for message in messages[cut:]):
        return []
    lines = ["[The user's latest message, which you are working on:]", abridge(whole_text(asked[-1]), tokens)]
    lines += [f"[{file.name} is no longer shown.]" for file in asked[-1].attachments if file.kind != "text"]
    return ["\n".join(lines)]
