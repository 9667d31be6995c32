"""`read_result`: paging, searching and picking from an offloaded result."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE
from contextlib import suppress
from typing import Any

from forge_context._builtin import TEXT, builtin
from forge_context._events import ResultOffloaded, of_thread
from forge_context._settings import SETTINGS, Settings
from forge_context._sizes import fit, whole_text
from forge_core import ToolContext, ToolError, ToolResult
from forge_core.events import ToolFinished
from forge_core.plugin import estimate_tokens, suggest

_AROUND_A_MATCH = 120
_MAX_MATCHES = 20


async def _read_result(context: ToolContext, arguments: dict[str, Any]) -> ToolResult:
    ref, offset = arguments["ref"], int(arguments.get("offset") or 0)
    found = (event.result for event in of_thread(context, ToolFinished) if event.result.call_id == ref)
    if (result := next(found, None)) is None:
        refs = [event.call_id for event in of_thread(context, ResultOffloaded)]
        raise ToolError(f"No result has the ref {ref!r}. {suggest(ref, refs)}")
    text = whole_text(result)
    if query := arguments.get("query"):
        text = await _pick(text, query)
    limits = (context.spec.get(SETTINGS) or Settings()).large_tool_response
    tokens = min(limits.max_tokens, limits.max_step_tokens) // 2  # So that it is not offloaded in turn.
    if needle := arguments.get("search"):
        return ToolResult(_search(text, needle, offset, tokens))
    return ToolResult(_page(text, offset, tokens))


async def _pick(text: str, query: str) -> str:
    program = (sys.executable, "-P", "-m", "forge_context._picking")
    child = await asyncio.create_subprocess_exec(*program, stdin=PIPE, stdout=PIPE, stderr=PIPE)
    try:
        picked, problem = await child.communicate(json.dumps([query, text]).encode())
    except asyncio.CancelledError:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
        raise
    if child.returncode:
        raise ToolError(problem.decode(errors="replace").strip() or "That query takes too long. Pick less.")
    return str(json.loads(picked))


def _search(text: str, needle: str, offset: int, tokens: int) -> str:
    """With `str.find`, whose time is linear for any needle, as a regular expression's is not."""
    folded = _folded(text)
    # JSON may spell Zürich as Z\u00fcrich, and each letter case has an escape of its own.
    escaped = (json.dumps(form)[1:-1] for form in (needle, needle.lower(), needle.title(), needle.upper()))
    spellings = set(map(_folded, (needle, *escaped)))
    lines: list[str] = []
    while found := [at for spelling in spellings if (at := folded.find(spelling, offset)) >= 0]:
        start, offset = max(min(found) - _AROUND_A_MATCH, 0), min(found) + 2 * _AROUND_A_MATCH
        line = f"[offset {start}] {text[start : offset + min(len(needle), _AROUND_A_MATCH)]}"
        tokens -= estimate_tokens(line)
        if len(lines) == _MAX_MATCHES or (lines and tokens < 0):
            return "\n".join([*lines, f"[More matches from offset {min(found)}.]"])
        lines.append(line)
    return "\n".join(lines) or "No match."


def _folded(text: str) -> str:
    """In lower case, with each character in its place."""
    return text.replace("İ", "i").lower().replace("ς", "σ")  # noqa: RUF001 - Greek is meant


def _page(text: str, offset: int, tokens: int) -> str:
    if offset and offset >= len(text):
        raise ToolError(f"There are only {len(text):,} characters.")
    end = offset + fit(text[offset:], tokens)
    more = f"\n[{len(text) - end:,} more characters from offset {end}.]" if end < len(text) else ""
    return text[offset:end] + more


READ_RESULT = builtin(
    "read_result",
    "Read part of a result that was too large to show.",
    _read_result,
    ref=TEXT,
    query=TEXT | {"description": "JMESPath to pick from JSON, e.g. rows[?n > `5`].id"},
    search=TEXT | {"description": "Text to find."},
    offset={"type": "integer", "minimum": 0, "description": "Character to start at."},
)
