"""A user's reply, as the values of the form that a server asked for."""

from contextlib import suppress
from typing import Any

from forge_core.plugin import parse_json

_YES_OR_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


def agrees(reply: Any) -> bool:
    """For a question with nothing to fill in. Raises `ValueError` if the reply is neither yes nor no."""
    word = str(reply).strip().lower()
    if _parsed(reply) in ({}, None) or word in ("done", "ok"):
        return True
    if word not in _YES_OR_NO:
        raise ValueError("answer done, or no.")
    return _YES_OR_NO[word]


def values_in(reply: Any, fields: dict[str, Any]) -> dict[str, Any]:
    """Raises `ValueError` if the reply does not say which fields it is for."""
    if isinstance(parsed := _parsed(reply), dict):
        return parsed
    if reply in (None, ""):
        return {}
    if len(fields) > 1:
        raise ValueError(f"give a JSON object with these keys: {', '.join(fields)}.")
    [(name, field)] = fields.items()
    kind = field.get("type", "string") if isinstance(field, dict) else "string"
    if kind == "boolean":
        return {name: _YES_OR_NO.get(str(reply).strip().lower(), reply)}
    return {name: reply if kind == "string" else parsed}


def _parsed(reply: Any) -> Any:
    if isinstance(reply, str):
        with suppress(ValueError):
            return parse_json(reply)
    return reply
