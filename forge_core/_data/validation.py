"""Checking data against a JSON Schema, in words that a person or a model can act on."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from attrs import frozen

from forge_core._data.json import Json
from forge_core._data.plain_fit import plainly_fits
from forge_core._data.text import shorten, suggest

if TYPE_CHECKING:
    import jsonschema_rs

_MAX_PROBLEMS = 10
_NOUNS = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "null",
    "number": "a number",
    "object": "a mapping",
    "string": "text",
}


@frozen
class Problem:
    path: tuple[str | int, ...]
    message: str

    def __str__(self) -> str:
        field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in self.path)
        return f"{shorten(field.removeprefix('.'), 200)}: {self.message}" if field else self.message


class Invalid(ValueError):
    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class Validator:
    """A schema, which is checked at once unless it is `generated`. Remote references are never fetched."""

    def __init__(self, schema: Json, *, generated: bool = False, formats: bool | None = None) -> None:
        self._schema, self._generated, self._formats = schema, generated, formats
        if not generated:
            _ = self._compiled

    @cached_property
    def _compiled(self) -> "jsonschema_rs.Validator":
        import jsonschema_rs

        try:
            return jsonschema_rs.validator_for(self._schema, offline=True, validate_formats=self._formats)
        except jsonschema_rs.ValidationError as error:
            where = Problem(tuple(error.instance_path), shorten(error.message, 200))
            raise ValueError(f"not a valid JSON Schema: {where}") from error

    def accepts(self, value: Any) -> bool:
        return (self._generated and plainly_fits(value, self._schema)) or self._compiled.is_valid(value)

    def check(self, value: Any) -> None:
        if not self.accepts(value):
            errors = self._compiled.iter_errors(value)
            problems = (problem for error in errors for problem in self._explain(error))
            raise Invalid(list(islice(problems, _MAX_PROBLEMS)))

    def _explain(self, error: "jsonschema_rs.ValidationError") -> Iterator[Problem]:
        path = tuple(error.instance_path)
        details: Json = dict(error.kind.as_dict())
        found = shorten(json.dumps(error.instance, ensure_ascii=False), 80)
        match error.kind.name:
            case "additionalProperties":
                known = self._known_keys(error.schema_path[:-1])
                for key in details["unexpected"]:
                    yield Problem((*path, key), f"unknown key. {suggest(key, known)}")
            case "required":
                yield Problem((*path, details["property"]), "this key is required. Add it.")
            case "type":
                expected = " or ".join(_NOUNS[name] for name in details["types"])
                yield Problem(path, f"expected {expected}, not {found}.")
            case "enum":
                options = map(str, details["options"])
                yield Problem(path, f"{found} is not allowed. {suggest(str(error.instance), options)}")
            case "anyOf" if details["context"]:
                for inner in min(details["context"], key=lambda branch: _distance(branch, len(path))):
                    yield from self._explain(inner)
            case _:
                yield Problem(path, shorten(error.message, 300))

    def _known_keys(self, schema_path: Sequence[str | int]) -> list[str]:
        node: Any = self._schema
        try:
            for part in schema_path:
                node = node[int(part)] if isinstance(node, list) else node[str(part)]
            return list(node["properties"])
        except (LookupError, TypeError):  # No properties, or a path within a subschema that has its own $id.
            return []


def _distance(branch: "list[jsonschema_rs.ValidationError]", depth: int) -> tuple[bool, int]:
    """Orders a union's members by how near the value came to each."""
    wrong_type = any(error.kind.name == "type" and len(error.instance_path) == depth for error in branch)
    return wrong_type, len(branch)
