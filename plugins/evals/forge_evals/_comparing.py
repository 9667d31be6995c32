"""Comparing what a case holds, which may have placeholders, with what happens now."""

import json
import re
from datetime import date
from typing import Any

from forge_evals._case import Call, ExpectedCall
from forge_evals._masking import REDACTED

TODAY = "[today]"
_PLACEHOLDERS = {REDACTED: r"\S+", TODAY: r"\d{4}-\d\d-\d\d"}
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
    parts = re.split(f"({'|'.join(map(re.escape, _PLACEHOLDERS))})", recorded)
    pattern = (
        f"(?:{_PLACEHOLDERS[part]}|{re.escape(part)})" if at % 2 else re.escape(part)
        for at, part in enumerate(parts)
    )
    return len(parts) > 1 and re.fullmatch("".join(pattern), actual) is not None


def shown(call: Call | ExpectedCall) -> str:
    arguments = ", ".join(f"{name}={quoted(value)}" for name, value in call.arguments.items())
    return f"{call.tool}({arguments})"


def quoted(value: Any) -> str:
    """Cut only between words, so that a credential stays whole until it is masked."""
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN].rpartition(' ')[0]} ...".lstrip()
