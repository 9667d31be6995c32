"""Comparing what a case holds, which may have placeholders, with what happens now."""

import json
import re
from datetime import date
from typing import Any

from forge_evals._case import Call, ExpectedCall
from forge_evals._masking import REDACTED, masked

TODAY = "[today]"
_SHOWN = 160


def undated(text: str) -> str:
    """A prompt may state the day, which is no change to the agent."""
    return text.replace(date.today().isoformat(), TODAY)


def same(recorded: Any, actual: Any, *, partly: bool = False) -> bool:
    """Equal as JSON. With `partly`, the actual objects may have further keys."""
    match recorded, actual:
        case dict(), dict():
            keys_fit = recorded.keys() <= actual.keys() if partly else recorded.keys() == actual.keys()
            return keys_fit and all(same(item, actual[key], partly=partly) for key, item in recorded.items())
        case list(), list():
            pairs = zip(recorded, actual, strict=False)
            return len(recorded) == len(actual) and all(same(*pair, partly=partly) for pair in pairs)
        case str(), str():
            return recorded in (actual, REDACTED) or _fills(recorded, actual)
    return bool(recorded == actual) and isinstance(recorded, bool) == isinstance(actual, bool)


def _fills(recorded: str, actual: str) -> bool:
    """`[redacted]` stands for any word, and `[today]` for any date."""
    if REDACTED not in recorded and TODAY not in recorded:
        return False
    day = rf"(?:\d{{4}}-\d\d-\d\d|{re.escape(TODAY)})"
    first, *rest = (day.join(map(re.escape, part.split(TODAY))) for part in f"{recorded}\0".split(REDACTED))
    # Atomic groups, or several placeholders in one word would take exponential time.
    return re.fullmatch(first + "".join(rf"(?>\S+?{part})" for part in rest), f"{actual}\0") is not None


def shown(call: Call | ExpectedCall) -> str:
    arguments = ", ".join(f"{name}={quoted(value)}" for name, value in masked(call.arguments, str).items())
    return f"{call.tool}({arguments})"


def quoted(value: Any) -> str:
    """Masked first, since a credential that is escaped or cut is no longer recognized."""
    text = json.dumps(masked(value, str), ensure_ascii=False)
    return text if len(text) <= _SHOWN else re.sub(r"[\w.+/=~-]*$", "", text[:_SHOWN]) + "..."
