"""What the decoders of both formats do alike."""

import json
from typing import Any, Literal

from forge_core import ToolCall
from forge_core.plugin import parse_json
from forge_model_http._failures import unreadable

Finish = Literal["stop", "length", "filtered"]


def arguments_text(arguments: object) -> str:
    """Some servers send an object in place of its text."""
    if arguments is None:
        return ""
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def make_call(id: str, name: str, arguments: str, cut_off: bool, opaque: dict[str, Any]) -> ToolCall:
    """No arguments mean `{}`, unless the reply ended before they could start."""
    if cut_off and not arguments.strip():
        return ToolCall(id, name, {}, problem="The reply was cut off before the arguments.", opaque=opaque)
    return ToolCall.parse(id, name, arguments, opaque=opaque)


def storable(opaque: dict[str, Any]) -> dict[str, Any]:
    """By the runtime's rules, which bound the size, depth and numbers of JSON."""
    try:
        if opaque:
            parse_json(json.dumps(opaque))
    except ValueError as error:
        raise unreadable("fields that cannot be stored as JSON") from error
    return opaque
