"""Writing JSON Schemas, and checking data against them."""

from collections.abc import Callable
from typing import Any, NoReturn

from forge_core.plugin import Tool

Json = dict[str, Any]
TEXT = {"type": "string"}


def record(required: Json, optional: Json | None = None) -> Json:
    """A mapping that has just these keys."""
    properties = required | (optional or {})
    return {
        "type": "object",
        "properties": properties,
        "required": [*required],
        "additionalProperties": False,
    }


def listing(items: Json, most: int, least: int = 1) -> Json:
    return {"type": "array", "items": items, "minItems": least, "maxItems": most}


def checker(schema: Json) -> Callable[[Json], None]:
    """Raises `ValueError` with a line for each problem, in the words that a tool's bad arguments get."""
    tool = Tool(name="check", parameters=schema, run=_never_runs)

    def check(value: Json) -> None:
        _check_sizes(value, schema, "")
        tool.check(value)

    return check


def require_object_schema(schema: Json) -> None:
    import jsonschema_rs

    if schema.get("type") != "object":
        raise ValueError("`parameters` is the JSON Schema of a mapping. Give it `type: object`.")
    try:
        jsonschema_rs.validator_for(schema, offline=True)
    except jsonschema_rs.ValidationError as error:
        where = ".".join(map(str, ["parameters", *error.instance_path]))
        raise ValueError(f"`{where}` is not valid JSON Schema: {error.message[:200]}") from error


def _check_sizes(value: Any, schema: Any, path: str) -> None:
    """The validator's own message quotes the value first, and is cut before it gives the limit."""
    match value, schema:
        case str(), {"maxLength": most} if len(value) > most:
            raise ValueError(f"{path}: it has {len(value):,} characters, and the limit is {most:,}.")
        case list(), {"maxItems": most} if len(value) > most:
            raise ValueError(f"{path}: it has {len(value):,} items, and the limit is {most:,}.")
        case list(), {"items": items}:
            for at, item in enumerate(value):
                _check_sizes(item, items, f"{path}[{at}]")
        case dict(), {"properties": properties}:
            for key, item in value.items():
                _check_sizes(item, properties.get(key), f"{path}.{key}".removeprefix("."))


def _never_runs(*_: object) -> NoReturn:
    raise AssertionError("This tool only checks.")
