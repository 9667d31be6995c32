"""A result's text as JSON."""

import json
import re
from typing import Any

_SPACE = re.compile(r"[\s\ufeff]*+(?=\S)")


def parse(text: str) -> Any:
    """Values in a row are a list: that is JSON Lines, and how Python's MCP servers give a list.

    Raises `ValueError` or `RecursionError`.
    """
    decoder, values, end = json.JSONDecoder(), [], 0
    while space := _SPACE.match(text, end):
        value, end = decoder.raw_decode(text, space.end())
        values.append(value)
        if len(values) > 1 and not isinstance(value, dict | list):
            raise ValueError("a table of numbers is text")
    return values[0] if len(values) == 1 else values
