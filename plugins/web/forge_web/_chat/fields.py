"""A question's JSON Schema as the fields of a form, and a filled form as the reply."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from attrs import frozen
from litestar.datastructures import FormMultiDict

from forge_core import Answer, InputError
from forge_core.plugin import parse_json

_INPUTS = {"date": "date", "email": "email", "uri": "url"}


@frozen
class Field:
    """The schema comes from outside, so any part of it may have the wrong shape."""

    key: str
    name: str
    """In the form, where the schema's own key could clash with ours."""
    schema: dict[str, Any]
    required: bool

    @property
    def label(self) -> str:
        return str(self.schema.get("title") or self.key)

    @property
    def hint(self) -> str:
        return str(self.schema.get("description") or "")

    @property
    def options(self) -> list[tuple[Any, str]]:
        """Each allowed value, with its title."""
        single = _mapping(self.schema.get("items")) if self.schema.get("type") == "array" else self.schema
        values, titles = _list(single.get("enum")), _list(single.get("enumNames"))
        titled = map(_mapping, _list(single.get("oneOf") or single.get("anyOf")))
        return [
            *zip(values, map(_text, titles if len(titles) == len(values) else values), strict=True),
            *((part["const"], _text(part.get("title", part["const"]))) for part in titled if "const" in part),
        ]

    @property
    def control(self) -> str:
        match self.schema.get("type", "string"):
            case "array" if self.options:
                return "checkboxes"
            case _ if self.options:
                return "select"
            case "boolean":
                return "switch"
            case "integer" | "number":
                return "number"
            case "string":
                return _INPUTS.get(str(self.schema.get("format")), "text")
        return "textarea"

    @property
    def default(self) -> str:
        return "" if self.schema.get("default") is None else _text(self.schema["default"])

    def is_default(self, value: Any) -> bool:
        default = self.schema.get("default")
        return value == default or value in _list(default)

    @property
    def bounds(self) -> dict[str, Any]:
        """As an input's attributes."""
        names = {"minimum": "min", "maximum": "max", "minLength": "minlength", "maxLength": "maxlength"}
        given = {names[key]: bound for key, bound in self.schema.items() if key in names}
        step = {"step": "any"} if self.schema.get("type") == "number" else {}
        return given | step | ({"required": ""} if self.required else {})

    def value_of(self, sent: Sequence[str]) -> Any:
        """None if it was left empty. Whoever asked checks the rest, and asks again."""
        if self.control == "switch":
            return bool(sent)
        if self.options:
            chosen = [value for at, (value, _) in enumerate(self.options) if str(at) in sent]
            return chosen if self.control == "checkboxes" else next(iter(chosen), None)
        if not (text := typed("".join(sent))):
            return None
        if self.control not in ("number", "textarea"):
            return text
        return self._parsed(text)

    def _parsed(self, text: str) -> Any:
        if self.control == "number":
            with suppress(ValueError):  # A browser allows 007 and .5, and JSON does not.
                text = str(int(text) if text.lstrip("-").isdecimal() else float(text))
        try:
            return parse_json(text)
        except ValueError:
            raise InputError(
                f"{self.label}: write {'a number' if self.control == 'number' else 'JSON'}."
            ) from None


def fields_of(schema: Any) -> list[Field] | None:
    """None unless it describes a form."""
    if _mapping(schema).get("type") != "object":
        return None
    required, properties = _list(schema.get("required")), _mapping(schema.get("properties"))
    return [
        Field(key, f"field-{at}", _mapping(part), key in required)
        for at, (key, part) in enumerate(properties.items())
    ]


def values_of(fields: Sequence[Field], form: FormMultiDict) -> dict[str, Any]:
    values = {field.key: field.value_of([*map(str, form.getall(field.name, []))]) for field in fields}
    if empty := [field.label for field in fields if field.required and values[field.key] is None]:
        raise InputError(f"Fill in {', '.join(empty)}.")
    return {key: value for key, value in values.items() if value is not None}


def typed(text: object) -> str:
    """Without what browsers and clipboards add."""
    return str(text).replace("\r\n", "\n").strip().removeprefix("\ufeff").strip()


def reply_text(answer: Answer) -> str:
    """For the conversation."""
    if answer.kind == "deny":
        return "Declined"
    if isinstance(answer.value, dict):
        return "\n".join(f"{key}: {_in_words(value)}" for key, value in answer.value.items()) or "Done"
    return _in_words(answer.value)


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(_text, value)) if isinstance(value, list) else _text(value)


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
