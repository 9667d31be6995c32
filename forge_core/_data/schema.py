"""JSON Schema for Python types: one description serves tools, specs and typed results."""

import dataclasses
import types
import typing
from collections import abc
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from pathlib import Path
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints
from uuid import UUID

import attrs

from forge_core._data.json import Json

_SCALARS: dict[Any, Json] = {
    Any: {},
    object: {},
    str: {"type": "string"},
    int: {"type": "integer"},
    float: {"type": "number"},
    bool: {"type": "boolean"},
    types.NoneType: {"type": "null"},
    Decimal: {"type": "number"},
    Path: {"type": "string"},
    date: {"type": "string", "format": "date"},
    datetime: {"type": "string", "format": "date-time"},
    UUID: {"type": "string", "format": "uuid"},
}
_ARRAYS = (list, tuple, set, frozenset, abc.Sequence, abc.Set)
_JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}


def json_schema(annotation: Any) -> Json:
    """Describe a type, or raise `TypeError` if JSON cannot carry it."""
    builder = SchemaBuilder()
    schema = builder.describe(annotation)
    return {**schema, "$defs": builder.definitions} if builder.definitions else schema


def is_union(annotation: Any) -> bool:
    return get_origin(annotation) in (Union, types.UnionType)


def is_pydantic(annotation: Any) -> bool:
    return isinstance(annotation, type) and hasattr(annotation, "model_json_schema")


def refuse_constraints(*notes: object) -> None:
    """Outside a pydantic model nothing would enforce them."""
    if any(type(note).__module__.startswith(("pydantic.", "annotated_types")) for note in notes):
        raise TypeError("Field() and constraints work only in a pydantic model. Take one as the argument")


class SchemaBuilder:
    def __init__(self) -> None:
        self.definitions: Json = {}
        self._open: list[type] = []
        self._recursive: set[type] = set()

    def describe(self, annotation: Any) -> Json:
        origin, arguments = get_origin(annotation) or annotation, get_args(annotation)
        if origin is Annotated:
            refuse_constraints(*arguments[1:])
            notes = [note for note in arguments[1:] if isinstance(note, str)]
            return self.describe(arguments[0]) | ({"description": " ".join(notes)} if notes else {})
        if origin in (typing.Required, typing.NotRequired):
            return self.describe(arguments[0])
        if alias := getattr(annotation, "__supertype__", None) or getattr(annotation, "__value__", None):
            return self.describe(alias)
        if origin in _SCALARS:
            return dict(_SCALARS[origin])
        if origin is Literal:
            return _choice(arguments)
        if is_union(annotation):
            return {"anyOf": [self.describe(member) for member in arguments]}
        if origin in _ARRAYS:
            return self._array(origin, arguments)
        if origin in (dict, abc.Mapping):
            values = self.describe(arguments[1]) if arguments else {}
            return {"type": "object"} | ({"additionalProperties": values} if values else {})
        return self._class(annotation)

    def _array(self, origin: type, arguments: tuple[Any, ...]) -> Json:
        if origin is not tuple or not arguments or arguments[-1] is ...:
            return {"type": "array", "items": self.describe(arguments[0]) if arguments else {}}
        members = [self.describe(argument) for argument in arguments]
        size = {"minItems": len(members), "maxItems": len(members)}
        # `items` can never apply here, but OpenAI refuses an array without it.
        return {"type": "array", "prefixItems": members, "items": members[-1], **size}

    def _class(self, cls: Any) -> Json:
        if isinstance(cls, type) and issubclass(cls, Enum):
            return _choice(tuple(cls))
        if is_pydantic(cls):
            schema: Json = cls.model_json_schema()
            self.definitions |= schema.pop("$defs", {})
            return schema
        if cls in self._open:
            self._recursive.add(cls)
            return {"$ref": f"#/$defs/{cls.__name__}"}
        self._open.append(cls)
        schema = self.describe_object(cls)
        self._open.pop()
        if cls in self._recursive:
            self.definitions[cls.__name__] = dict(schema)
        return schema

    def describe_object(self, cls: Any) -> Json:
        fields = _fields(cls)
        schema: Json = {
            "type": ["object", "string"] if getattr(cls, "bare_name", False) else "object",
            "properties": {name: self.describe(annotation) for name, annotation, _ in fields},
        }
        if required := [name for name, _, is_required in fields if is_required]:
            schema["required"] = required
        return schema | {"additionalProperties": False}


def _choice(options: tuple[Any, ...]) -> Json:
    values = [option.value if isinstance(option, Enum) else option for option in options]
    kinds = {_JSON_TYPES.get(type(value)) for value in values}
    return ({"type": kinds.pop()} if len(kinds) == 1 and None not in kinds else {}) | {"enum": values}


def _fields(cls: Any) -> list[tuple[str, Any, bool]]:
    """The name and type of each field, and whether it is required."""
    is_typed_dict = hasattr(cls, "__required_keys__")
    if not isinstance(cls, type) or not (is_typed_dict or attrs.has(cls) or dataclasses.is_dataclass(cls)):
        raise TypeError(
            f"{getattr(cls, '__name__', cls)} has no JSON form. Use str, int, float, bool, a list, a dict, "
            "an enum, a dataclass, an attrs class or a TypedDict"
        )
    hints = get_type_hints(cls, include_extras=True)
    if attrs.has(cls):
        return [
            (field.alias, hints.get(field.name, Any), field.default is attrs.NOTHING)
            for field in attrs.fields(cls)
            if field.init
        ]
    if dataclasses.is_dataclass(cls):
        return [
            (field.name, hints[field.name], field.default is field.default_factory is dataclasses.MISSING)
            for field in dataclasses.fields(cls)
            if field.init
        ]
    required = vars(cls)["__required_keys__"]
    return [
        (name, hint, name in required and get_origin(hint) is not typing.NotRequired)
        for name, hint in hints.items()
    ]
