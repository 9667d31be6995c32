"""What a question's `details` ask for: its `options`, or a `schema`'s fields, and their typed values."""

from contextlib import suppress
from typing import Any

from attrs import frozen

from forge_cli._display.text import exact_json, one_line
from forge_core import InputError, Request
from forge_core.plugin import QUESTION, Form, parse_json

CONFIRMED = "done"
_TRUTHS = {"y": True, "yes": True, "true": True, "n": False, "no": False, "false": False}
_HINTS = {"boolean": "y or n", "integer": "a whole number", "number": "a number", "object": "JSON"}


@frozen
class Field:
    """The schema comes from outside, so any part of it may have the wrong shape."""

    name: str
    schema: dict[str, Any]
    required: bool

    @property
    def title(self) -> str:
        return one_line(str(self.schema.get("title") or self.name))

    @property
    def description(self) -> str:
        return one_line(str(self.schema.get("description") or ""))

    @property
    def default(self) -> Any:
        return self.schema.get("default")

    @property
    def hint(self) -> str:
        """What can be typed."""
        is_list = self.schema.get("type") == "array"
        single = _mapping(self.schema.get("items")) if is_list else self.schema
        options = [
            _text(value) if title == _text(value) else f"{_text(value)} = {title}"
            for value, title in _options(single)
        ]
        parts = [
            " | ".join(options) or _HINTS.get(str(single.get("type"))) or str(single.get("format") or ""),
            "any number, with commas" if is_list else "",
            ("" if self.required else "optional")
            if self.default is None
            else f"default {_text(self.default)}",
        ]
        return one_line("; ".join(filter(None, parts)))

    def value_of(self, text: str) -> Any:
        """None if the field is left out. Raises `InputError` if the text does not fit."""
        if text := text.strip():
            alone = {"properties": {self.name: self.schema}, "required": [self.name] if self.required else []}
            return _filled(alone, {self.name: _value(text, self.schema)}).get(self.name)
        if self.required and self.default is None:
            raise InputError("This field is required.")
        return self.default


def fields_of(request: Request) -> list[Field] | None:
    """None unless the request is a form."""
    schema = _mapping(request.details.get("schema"))
    if request.kind != QUESTION or schema.get("type") != "object":
        return None
    required = _list(schema.get("required"))
    properties = _mapping(schema.get("properties"))
    return [Field(name, _mapping(part), name in required) for name, part in properties.items()]


def options_of(request: Request) -> list[str]:
    """The answers that a question suggests. Any other text answers it too."""
    options = _list(request.details.get("options")) if request.kind == QUESTION else []
    return options if all(isinstance(option, str) for option in options) else []


def is_confirmation(request: Request) -> bool:
    """Whether a question has nothing to fill in: it is a page to visit, or a form without fields."""
    fields = fields_of(request)
    return bool(request.details.get("url")) if fields is None else not fields


def reply_from(request: Request, text: str) -> Any:
    """The value of `--answer ID=TEXT`. A form takes a JSON object, or the value of its only field."""
    if (fields := fields_of(request)) is None:
        return text
    if not fields:
        if text.strip().lower() not in (CONFIRMED, "{}", "y", "yes"):
            raise InputError(f"{request.id!r} has nothing to fill in. Answer {CONFIRMED}, or use --deny.")
        return {}
    try:
        return _filled(request.details["schema"], _given(fields, text))
    except InputError as error:
        example = exact_json(dict.fromkeys((field.name for field in fields), "..."))
        raise InputError(
            f"The answer to {request.id!r} does not fit: {error} Give a JSON object, as in {example}."
        ) from None


def _given(fields: list[Field], text: str) -> dict[str, Any]:
    if isinstance(given := _json_or_text(text), dict):
        return given
    if len(fields) != 1:
        raise InputError(f"the form has {len(fields)} fields.")
    value = fields[0].value_of(text)
    return {} if value is None else {fields[0].name: value}


def _value(text: str, schema: dict[str, Any]) -> Any:
    """Text that is not of the type stays text, for the validator to refuse."""
    options = _options(schema)
    exact = [value for value, _ in options if _text(value) == text]
    alike = [
        value for value, title in options if text.casefold() in (title.casefold(), _text(value).casefold())
    ]
    if exact or alike:
        return (exact or alike)[0]
    match schema.get("type", "string"):
        case "string":
            return text
        case "boolean":
            return _TRUTHS.get(text.lower(), text)
        case "array" if not text.startswith("["):
            return [_value(item.strip(), _mapping(schema.get("items"))) for item in text.split(",")]
    return _json_or_text(text)


def _options(schema: dict[str, Any]) -> list[tuple[Any, str]]:
    """Each allowed value, with its title."""
    values, titles = _list(schema.get("enum")), _list(schema.get("enumNames"))
    titled = map(_mapping, _list(schema.get("oneOf") or schema.get("anyOf")))
    return [
        *zip(values, map(_text, titles if len(titles) == len(values) else values), strict=True),
        *((part["const"], _text(part.get("title", part["const"]))) for part in titled if "const" in part),
    ]


def _filled(schema: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    try:
        form = Form(schema)
    except ValueError:  # No answer could fit a broken schema, so whoever asked must judge.
        return given
    try:
        return form.fill(given)
    except ValueError as error:
        raise InputError(one_line(str(error), 400)) from None


def _json_or_text(text: str) -> Any:
    with suppress(ValueError):
        return parse_json(text)
    return text


def _text(value: Any) -> str:
    return value if isinstance(value, str) else exact_json(value)


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
