"""Previews in place of large results. The log has each result whole, so nothing else is stored."""

import json
from collections.abc import Sequence
from itertools import islice
from typing import Any

from attrs import evolve

from forge_context._json_text import parse
from forge_context._settings import Offload
from forge_context._sizes import abridge, whole_text
from forge_core import ToolResult
from forge_core.plugin import Message, estimate_tokens

_PREVIEW_TOKENS = 300
_HEADING_TOKENS = 50
_KEYS_SHOWN = 25
_STRING_SHOWN = 60


def offload_step(results: Sequence[ToolResult], limits: Offload) -> list[Message]:
    """Offload what is too large alone, and then the largest of the rest until the step fits."""
    shown: list[Message] = list(results)
    sizes = [estimate_tokens(whole_text(result)) for result in results]
    total = sum(sizes)
    share = min(_PREVIEW_TOKENS, limits.max_step_tokens // len(results) - _HEADING_TOKENS)
    for position in sorted(range(len(results)), key=sizes.__getitem__, reverse=True):
        result, size = results[position], sizes[position]
        worthwhile = total > limits.max_step_tokens and size > max(share, 0) + _HEADING_TOKENS
        if size <= limits.max_tokens and not worthwhile:
            break
        if not result.essential:
            shown[position] = _preview_of(result, share)
            total -= size - estimate_tokens(shown[position].text)
    return shown


def _preview_of(result: ToolResult, tokens: int) -> ToolResult:
    if __name__ not in result.memo:
        text = whole_text(result)
        lines = [
            f'[Too large to show: {len(text):,} characters. Use read_result with ref "{result.call_id}".]'
        ]
        lines += [_preview(text, tokens)] if tokens > 0 else []
        others = tuple(file for file in result.attachments if file.kind != "text")
        result.memo[__name__] = evolve(result, text="\n".join(lines), attachments=others)
    preview: ToolResult = result.memo[__name__]
    return preview


def _preview(text: str, tokens: int) -> str:
    try:
        value = parse(text)
    except (ValueError, RecursionError):
        value = None
    if not (value and isinstance(value, dict | list)):
        lines = text.count("\n") + 1
        return f"Text of {lines:,} lines:\n{abridge(text, tokens)}"
    outlines = (_outline(value, depth) for depth in (5, 4, 3, 2))
    fitting = next((outline for outline in outlines if estimate_tokens(outline) <= tokens), None)
    return f"JSON of this shape:\n{fitting or abridge(_outline(value, 1), tokens)}"


def _outline(value: Any, depth: int) -> str:
    """JSON's keys, lengths and first items."""
    match value:
        case dict() if value and not depth:
            return f"{{… {len(value):,} keys}}"
        case dict():
            shown = islice(value.items(), _KEYS_SHOWN)
            parts = [f"{_outline(key, 0)}: {_outline(item, depth - 1)}" for key, item in shown]
            more = [f"… {len(value):,} keys in all"] if len(value) > _KEYS_SHOWN else []
            return "{" + ", ".join(parts + more) + "}"
        case [first, *_]:
            return f"[{_outline(first, depth - 1) + ', ' if depth else ''}… {len(value):,} items]"
        case str() if len(value) > _STRING_SHOWN:
            return f"{_outline(value[:_STRING_SHOWN], 0)}… ({len(value):,} characters)"
    return json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()
