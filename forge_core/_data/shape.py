"""Between JSON data and typed values. The schema refuses; cattrs then only converts."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import is_dataclass
from datetime import date, datetime
from decimal import Decimal
from functools import cache, cached_property
from typing import Any, Generic, TypedDict, TypeVar, cast, get_args, get_type_hints
from uuid import UUID

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn

from forge_core._data.json import Json
from forge_core._data.schema import is_pydantic, is_union, json_schema
from forge_core._data.validation import Invalid, Problem, Validator
from forge_core._errors import ConfigError

T = TypeVar("T")

converter = cattrs.Converter(use_alias=True)
converter.register_structure_hook(type(None), lambda value, _: None)
converter.register_structure_hook_func(lambda cls: cls is object, lambda value, _: value)
converter.register_structure_hook(date, lambda value, _: _canonical(date.fromisoformat(value), value))
converter.register_structure_hook(datetime, lambda value, cls: cls.fromisoformat(value))
converter.register_structure_hook(Decimal, lambda value, _: Decimal(str(value)))
converter.register_structure_hook(UUID, lambda value, _: _canonical(UUID(value), value))
converter.register_structure_hook_func(is_pydantic, lambda value, cls: cls.model_validate(value))
converter.register_unstructure_hook_func(is_pydantic, lambda value: value.model_dump(mode="json"))
converter.register_unstructure_hook(date, lambda value: value.isoformat())
converter.register_unstructure_hook(set, lambda value: [converter.unstructure(item) for item in value])


def _canonical(value: T, written: str) -> T:
    """Rules judge the text, so another spelling of the same value must not get past them."""
    if str(value) != written:
        raise ValueError(f"write it as {value}.")
    return value


def _first_member_that_fits(union: Any) -> Callable[[Any, Any], Any]:
    def structure(value: Any, _: Any) -> Any:
        fitting = (member for member in get_args(union) if shape_of(member).validator.accepts(value))
        return None if value is None else converter.structure(value, next(fitting))

    return structure


def _by_resolved_hints(cls: Any) -> Callable[[Any, Any], Any]:
    """cattrs leaves a forward reference such as `list["Folder"]` unresolved."""

    def field_of(hint: Any) -> Any:
        return cattrs.override(struct_hook=lambda value, _: converter.structure(value, hint))

    fields = {name: field_of(hint) for name, hint in get_type_hints(cls).items()}
    return make_dict_structure_fn(cls, converter, **fields)


converter.register_structure_hook_factory(is_union, _first_member_that_fits)
converter.register_structure_hook_factory(lambda cls: attrs.has(cls) or is_dataclass(cls), _by_resolved_hints)
converter.register_structure_hook_func(
    lambda alias: hasattr(alias, "__value__"),
    lambda value, alias: converter.structure(value, alias.__value__),
)


class Shape(Generic[T]):
    """A type with its schema."""

    def __init__(self, annotation: type[T]) -> None:
        self.annotation = annotation
        self.schema = json_schema(annotation)

    @cached_property
    def validator(self) -> Validator:
        return Validator(self.schema, generated=True)

    def parse(self, value: Any) -> T:
        """Convert plain JSON data, or raise `Invalid`."""
        self.validator.check(value)
        try:
            return converter.structure(value, self.annotation)
        except Exception as error:
            raise Invalid(list(_problems(error, ()))) from error

    def tidy(self, value: Any) -> Any:
        """Spell out the short forms of hand-written data: a bare name, and null for a key left out."""
        return _tidy(value, self.schema)


shape_of: Callable[[Any], Shape[Any]] = cache(Shape)


def parse_as(annotation: type[T], value: Any) -> T:
    """Plain JSON data as a type. Raises `ValueError`, which names each field that does not fit."""
    shape: Shape[T] = shape_of(annotation)
    return shape.parse(value)


def mapping_type(fields: Mapping[str, Any], *, total: bool = True) -> type[Json]:
    """A type for a mapping that has just these keys."""
    return _mapping_type(tuple(fields.items()), total)


@cache  # cattrs keeps generated code for each type, so every runtime must not make its own.
def _mapping_type(fields: tuple[tuple[str, Any], ...], total: bool) -> type[Json]:
    return cast(type[Json], cast(Any, TypedDict)("Record", dict(fields), total=total))


def refuse(origin: str, error: Invalid, *prefix: str) -> ConfigError:
    """Turn problems in a file's data into an error that names the file and each field."""
    problems = (Problem((*prefix, *problem.path), problem.message) for problem in error.problems)
    return ConfigError("\n".join(f"{origin}: {problem}{_plugin_hint(problem)}" for problem in problems))


def _plugin_hint(problem: Problem) -> str:
    """Plugins add keys at the top of a file, and under a spec's `config`."""
    is_unheard_of = problem.message.startswith("unknown key.") and "Did you mean" not in problem.message
    is_pluggable = problem.path[:-1] in ((), ("config",))
    return " If it is a plugin's, install that plugin." if is_unheard_of and is_pluggable else ""


def _problems(error: BaseException, path: tuple[str | int, ...]) -> Iterator[Problem]:
    if isinstance(error, cattrs.ClassValidationError | cattrs.IterableValidationError):
        placed, unplaced = error.group_exceptions()
        for inner, note in placed:
            part = note.name if isinstance(note, cattrs.AttributeValidationNote) else note.index
            yield from _problems(inner, (*path, part))
        for inner in unplaced:
            yield from _problems(inner, path)
    else:
        yield Problem(path, str(error.args[0] if error.args else error))


def _tidy(value: Any, schema: Json) -> Any:
    schema = _unless_null(schema)
    if isinstance(value, str) and schema.get("type") == ["object", "string"]:
        return {"name": value}
    if isinstance(value, list) and "items" in schema:
        return [_tidy(item, schema["items"]) for item in value]
    if not isinstance(value, dict):
        return value
    if (fields := schema.get("properties")) is None:
        return {key: _tidy(item, schema.get("additionalProperties", {})) for key, item in value.items()}
    tidied = {}
    for key, item in value.items():
        if item is not None or key not in fields:
            tidied[key] = _tidy(item, fields.get(key, {}))
        elif _unless_null(fields[key]).get("type") == "object" and not _unless_null(fields[key]).get(
            "properties"
        ):
            tidied[key] = {}  # As in YAML's `wordcount:`, a section with no settings.
    return tidied


def _unless_null(schema: Json) -> Json:
    members: list[Json] = schema.get("anyOf", [])
    return members[0] if members[1:] == [{"type": "null"}] else schema
