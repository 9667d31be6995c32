"""JSON values from outside: bounded, finite and repaired."""

import hashlib
import json
import math
from collections.abc import Callable, Mapping
from datetime import date, time
from os import PathLike
from typing import Any

from forge_core._data.text import repair

Json = dict[str, Any]

MAX_DEPTH = 64
MAX_CHARACTERS = 4_000_000
_CHARACTERS_PER_VALUE = 16
_MAX_BITS = 14_284  # Python writes up to 4,300 digits, but reads any number of them in hex.
TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep"


class OverLimit(ValueError):
    """JSON data is too large or too deep."""


def plain(value: Any, *, limit: int = MAX_CHARACTERS) -> Any:
    """Copy a value as plain JSON data, or raise `ValueError` saying why it cannot be."""
    budget = limit  # Spent as we walk, so a YAML alias bomb is refused before it unfolds.

    def copy(value: Any, depth: int, key: str) -> Any:
        nonlocal budget
        budget -= _CHARACTERS_PER_VALUE + (len(value) if isinstance(value, str) else 0)
        if budget < 0:
            raise OverLimit(f"it is larger than {limit:,} characters")
        if depth > MAX_DEPTH:
            raise OverLimit(TOO_DEEP)
        match value:
            case int() | float():
                return _checked_number(value, key)
            case None:
                return None
            case str():
                return repair(value)
            case date() | time() | PathLike():
                return repair(str(value))
            case Mapping():
                return {
                    copy(str(name), depth, key): copy(item, depth + 1, name) for name, item in value.items()
                }
            case list() | tuple():
                return [copy(item, depth + 1, key) for item in value]
        raise ValueError(f"{key} holds a {type(value).__name__}, which is not JSON data")

    return copy(value, 0, "it")


def _checked_number(value: float, key: str) -> float:
    if isinstance(value, int) and value.bit_length() > _MAX_BITS:
        raise ValueError(f"{key} is a number with too many digits")
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"{key} is {value}, not a finite number")
    return value


def parse_json(text: str, *, limit: int = MAX_CHARACTERS) -> Any:
    """Parse JSON to plain data, or raise `ValueError`."""
    try:
        return plain(json.loads(text), limit=limit)
    except RecursionError:
        raise OverLimit(TOO_DEEP) from None


def map_text(value: Any, change: Callable[[str], str]) -> Any:
    """Copy JSON data with every string changed, keys too."""
    match value:
        case str():
            return change(value)
        case dict():
            return {map_text(key, change): map_text(item, change) for key, item in value.items()}
        case list() | tuple():
            return [map_text(item, change) for item in value]
    return value


def digest(*values: Any) -> str:
    """A stable fingerprint of JSON values, in 32 hex digits."""
    return hashlib.blake2b(json.dumps(values, sort_keys=True).encode(), digest_size=16).hexdigest()
