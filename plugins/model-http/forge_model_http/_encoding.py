"""A request's JSON, in parts that are each encoded once."""

import json
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

from attrs import field, frozen

from forge_core.plugin import Message, ToolDefinition

Json = dict[str, Any]

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def encode(value: Any) -> bytes:
    return to_json(value).encode(errors="replace")


def encode_once(message: Message, to_items: Callable[..., list[Json]], *arguments: Hashable) -> bytes:
    """The items of `to_items(message, *arguments)`, with commas between them."""
    key = (to_items, *arguments)
    encoded: bytes | None = message.memo.get(key)
    if encoded is None:
        encoded = message.memo[key] = encode(to_items(message, *arguments))[1:-1]
    return encoded


def encode_tools(
    tools: tuple[ToolDefinition, ...], to_tool: Callable[..., Json], *arguments: Hashable
) -> bytes:
    """Each `to_tool(tool, *arguments)`, with commas between them."""
    return _encode_tools(_ToolArray(tools), to_tool, *arguments)


@frozen
class _ToolArray:
    """Compared by identity: a thread passes the same tuple at every step."""

    tools: tuple[ToolDefinition, ...] = field(eq=id)


@lru_cache(maxsize=256)
def _encode_tools(array: _ToolArray, to_tool: Callable[..., Json], *arguments: Hashable) -> bytes:
    return encode([to_tool(tool, *arguments) for tool in array.tools])[1:-1]
