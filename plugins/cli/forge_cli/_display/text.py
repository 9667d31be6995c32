"""Making outside text harmless to a terminal."""

import json
import re
from typing import Any

# Control characters but for tab and newline; line separators; and all that reorders text.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Prose, with what a terminal would obey spelt out."""
    return _UNSAFE.sub(lambda match: _spelt(match[0]), text.replace("\r\n", "\n"))


def one_line(text: str, limit: int | None = None) -> str:
    line = printable(" ".join(text.split()))
    return line if limit is None or len(line) <= limit else f"{line[: limit - 3]}..."


def exact_json(value: Any, indent: int | None = None) -> str:
    """JSON in which nothing can hide: even harmless invisible characters are spelt out."""
    return exact(json.dumps(value, ensure_ascii=False, indent=indent))


def exact(text: str) -> str:
    return re.sub(r"[^\n -~]", lambda match: match[0] if match[0].isprintable() else _spelt(match[0]), text)


def _spelt(character: str) -> str:
    return json.dumps(character)[1:-1]
