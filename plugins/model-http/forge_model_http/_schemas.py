"""A tool's input schema, in the form that every provider accepts."""

import json
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import unquote

from attrs import field, frozen

Schema = dict[str, Any]

_REFUSED_AT_ROOT = {
    "$ref": "fit the schema at",
    "allOf": "fit all of these schemas:",
    "anyOf": "fit at least one of these schemas:",
    "oneOf": "fit exactly one of these schemas:",
    "not": "not fit this schema:",
    "enum": "be one of:",
    "const": "be:",
}
_DEFINITIONS = ("$defs", "definitions")
_NAMED_SCHEMAS = (*_DEFINITIONS, "properties", "patternProperties", "dependentSchemas", "dependencies")
_INNER_SCHEMAS = (
    *("allOf", "anyOf", "oneOf", "not", "if", "then", "else", "propertyNames", "additionalProperties"),
    *("items", "prefixItems", "additionalItems", "contains", "unevaluatedItems", "unevaluatedProperties"),
)
_FLATTENED_WHOLE = {"type", "title", "description", "properties", "required", "additionalProperties"}
_MAX_DEPTH = 32
_MAX_VISITS = 1000


def object_schema(parameters: Schema) -> Schema:
    """A plain object schema that accepts all the arguments that `parameters` accepts, and perhaps more.

    What it cannot enforce, its description tells. The runtime checks arguments against the original.
    """
    schema: Schema = _rewrite(parameters, _give_items)
    if schema.get("type") != "object" or schema.keys() & _REFUSED_AT_ROOT:
        schema = _keep_references_valid(schema)
    if schema.keys() & _REFUSED_AT_ROOT:
        schema = _flatten(schema)
    return schema | {"type": "object", "properties": _typed(schema, "properties", dict)}


def _typed(schema: Schema, keyword: str, kind: type) -> Any:
    """Servers publish broken schemas, in which a keyword of the wrong type counts as absent."""
    return value if isinstance(value := schema.get(keyword), kind) else kind()


def _types(schema: Schema) -> list[Any]:
    return _typed(schema, "type", list) or ([schema["type"]] if schema.get("type") else [])


def _rewrite(schema: Any, change: Callable[[Schema], None]) -> Any:
    """Copy a schema, and change each one in the copy. Data, such as a `default`, is left alone."""
    if isinstance(schema, list):
        return [_rewrite(inner, change) for inner in schema]
    if not isinstance(schema, dict):
        return schema
    copy = dict(schema)
    for keyword, value in schema.items():
        if keyword in _INNER_SCHEMAS:
            copy[keyword] = _rewrite(value, change)
        elif keyword in _NAMED_SCHEMAS and isinstance(value, dict):
            copy[keyword] = {name: _rewrite(inner, change) for name, inner in value.items()}
    change(copy)
    return copy


def _give_items(schema: Schema) -> None:
    if "array" in _types(schema) and not isinstance(schema.get("items"), dict):
        if positions := _typed(schema, "items", list):  # How older drafts write a tuple.
            schema["prefixItems"] = positions
        schema["items"] = {"not": {}} if schema.get("items") is False else {}


def _keep_references_valid(schema: Schema) -> Schema:
    """The root is about to change, so references into it are pointed at a copy."""
    name, moved = "Arguments", False
    while name in _typed(schema, "$defs", dict):
        name += "_"

    def repoint(inner: Schema) -> None:
        nonlocal moved
        root, *path = _typed(inner, "$ref", str).split("/")
        if root == "#" and not (path and path[0] in _DEFINITIONS):
            inner["$ref"], moved = "/".join(["#/$defs", name, *path]), True

    result: Schema = _rewrite(schema, repoint)
    if moved:
        copy = {key: value for key, value in result.items() if key not in (*_DEFINITIONS, "$id", "$schema")}
        result["$defs"] = _typed(result, "$defs", dict) | {name: copy}
    return result


@frozen
class _Shape:
    """As much of a schema as a plain object schema can say."""

    properties: Schema = field(factory=dict)
    required: list[str] = field(factory=list)
    closed: bool = False
    description: str = ""
    exact: bool = False
    """Whether it says everything that the schema said."""


def _flatten(root: Schema) -> Schema:
    shape = _ShapeReader(root).read(root)
    # `unevaluatedProperties` depends on the keywords that go.
    flat = {k: v for k, v in root.items() if k not in (*_REFUSED_AT_ROOT, "unevaluatedProperties")}
    rules = [
        f"The arguments must {words} {json.dumps(root[keyword], ensure_ascii=False)}"
        for keyword, words in _REFUSED_AT_ROOT.items()
        if keyword in root and not shape.exact
    ]
    optional = {
        "description": "\n".join(filter(None, [shape.description, *rules])),
        "required": shape.required,
    }
    flat |= {"properties": shape.properties} | {key: value for key, value in optional.items() if value}
    return flat | {"additionalProperties": False} if shape.closed else flat


class _ShapeReader:
    def __init__(self, root: Schema) -> None:
        self._root, self._visits = root, 0

    def read(self, schema: Any, within: tuple[int, ...] = ()) -> _Shape:
        self._visits += 1
        exhausted = len(within) > _MAX_DEPTH or self._visits > _MAX_VISITS
        if not isinstance(schema, dict) or id(schema) in within or exhausted:
            return _Shape()
        within = (*within, id(schema))
        parts = _typed(schema, "allOf", list) + ([self._resolve(schema)] if "$ref" in schema else [])
        shapes = [_own_shape(schema), *(self.read(part, within) for part in parts)]
        for keyword in ("anyOf", "oneOf"):
            if branches := list(filter(_may_be_object, _typed(schema, keyword, list))):
                shapes.append(_any_of([self.read(branch, within) for branch in branches]))
        return _all_of(shapes)

    def _resolve(self, schema: Schema) -> Any:
        root, *path = unquote(_typed(schema, "$ref", str)).split("/")
        found: Any = self._root if root == "#" else None
        for step in path:
            if isinstance(found, list):
                found = {str(index): item for index, item in enumerate(found)}
            found = found.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(found, dict) else None
        return found


def _may_be_object(schema: Any) -> bool:
    return "object" in (_types(schema) or ["object"]) if isinstance(schema, dict) else schema is not False


def _own_shape(schema: Schema) -> _Shape:
    others = schema.get("additionalProperties", True)
    return _Shape(
        _typed(schema, "properties", dict),
        [name for name in _typed(schema, "required", list) if isinstance(name, str)],
        others is False and "patternProperties" not in schema,
        _typed(schema, "description", str),
        isinstance(others, bool)
        and schema.keys() <= {*_FLATTENED_WHOLE, *_DEFINITIONS, "$ref", "allOf", "$schema"},
    )


def _all_of(shapes: list[_Shape]) -> _Shape:
    properties = {
        name: _join("allOf", (shape.properties[name] for shape in shapes if name in shape.properties))
        for name in _names(shapes)
    }
    return _Shape(
        properties,
        list(dict.fromkeys(name for shape in shapes for name in shape.required)),
        any(shape.closed for shape in shapes),
        next((shape.description for shape in shapes if shape.description), ""),
        all(shape.exact for shape in shapes),
    )


def _any_of(shapes: list[_Shape]) -> _Shape:
    def choices(name: str) -> list[Any]:
        named = [shape.properties[name] for shape in shapes if name in shape.properties]
        # An open branch that does not name the property allows it any value.
        free = any(name not in shape.properties and not shape.closed for shape in shapes)
        return [*named, {}] if free else named

    return _Shape(
        {name: _join("anyOf", choices(name)) for name in _names(shapes)},
        [name for name in shapes[0].required if all(name in shape.required for shape in shapes)],
        all(shape.closed for shape in shapes),
    )


def _names(shapes: list[_Shape]) -> Iterable[str]:
    return dict.fromkeys(name for shape in shapes for name in shape.properties)


def _join(keyword: str, schemas: Iterable[Any]) -> Any:
    # Compared as JSON, because to Python `true` is 1.
    distinct = list({json.dumps(schema, sort_keys=True): schema for schema in schemas}.values())
    return distinct[0] if len(distinct) == 1 else {keyword: distinct}
