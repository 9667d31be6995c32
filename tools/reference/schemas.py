"""JSON Schemas as rows of keys: for specs, `forge.toml` and HTTP bodies."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen

from .markdown import code, page, prose, table
from .surface import ANY, LOWER_BOUNDS, UPPER_BOUNDS, Fact, Surface, key

Schema = Mapping[str, Any]
_SIGNS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}
_SIGNS |= {"minLength": "length ≥", "maxLength": "length ≤", "minItems": "items ≥", "maxItems": "items ≤"}


@frozen
class Key:
    path: tuple[str, ...]
    """Names, `[]` for a list's items, `NAME` for a mapping's values and `(title)` for one kind of table."""
    schema: Schema
    required: bool = False


def members(schema: Schema) -> list[Schema]:
    """The alternatives of a union, or the schema itself."""
    options = schema.get("anyOf") or schema.get("oneOf")
    return [member for option in options for member in members(option)] if options else [schema]


def keys(schema: Schema, path: tuple[str, ...] = ()) -> Iterator[Key]:
    """Every key below a schema, parents first. References are not followed."""
    options = members(schema)
    for member in options:
        here = path
        if len(options) > 1 and "title" in member:
            yield Key(here := (*path, f"({member['title']})"), member)
        children = {"[]": member.get("items"), "NAME": member.get("additionalProperties")}
        for name, child in (children | member.get("properties", {})).items():
            if isinstance(child, dict):
                yield Key((*here, name), child, name in member.get("required", ()))
                yield from keys(child, (*here, name))


def types(schema: Schema) -> list[str]:
    found: list[str] = []
    for member in members(schema):
        if "$ref" in member:
            found.append(member["$ref"].rpartition("/")[2])
        elif "enum" in member or "const" in member:
            found += map(json.dumps, member.get("enum") or [member["const"]])
        else:
            kinds = member.get("type", ANY)
            found += [kinds] if isinstance(kinds, str) else kinds
    return list(dict.fromkeys(found))


def bounds(schema: Schema) -> dict[str, float]:
    names = (*LOWER_BOUNDS, *UPPER_BOUNDS)
    return {name: member[name] for member in members(schema) for name in names if name in member}


def taken(schema: Schema, required: bool = False) -> Fact:
    """The fact of something that a user gives."""
    fact = Fact(takes=sorted(types(schema)))
    if required:
        fact["required"] = True
    if not isinstance(schema.get("default", {}), dict):  # A table's defaults are those of its keys.
        fact["default"] = json.dumps(schema["default"])
    if limits := bounds(schema):
        fact["bounds"] = limits
    return fact


def given(schema: Schema, promised: bool = False) -> Fact:
    """The fact of something that a user gets."""
    return Fact(gives=sorted(types(schema)), promised=True) if promised else Fact(gives=sorted(types(schema)))


def surface(name: str, schema: Schema, *, reply: bool = False) -> Surface:
    fact = given if reply else taken
    below = {key(name, *each.path): fact(each.schema, each.required) for each in keys(schema)}
    return {name: fact(schema)} | below


def type_text(schema: Schema, *, nulls: bool = True) -> str:
    """A named schema is a link to its heading."""
    words = []
    for member in members(schema):
        for name in types(member):
            inner = member.get({"array": "items", "object": "additionalProperties"}.get(name, ""))
            if "$ref" in member:
                words.append(f"[{name}](#{name.lower()})")
            elif inner and isinstance(inner, dict):
                words.append(f"{'list' if name == 'array' else 'map'} of {type_text(inner, nulls=nulls)}")
            elif nulls or name != "null":
                words.append(code(name) if name.startswith('"') else name)
    limits = "".join(f", {_SIGNS[name]} {bound:.15g}" for name, bound in bounds(schema).items())
    return " or ".join(dict.fromkeys(words)) + limits


def default_text(schema: Schema, required: bool) -> str:
    default = schema.get("default")
    return "required" if required else "" if default in (None, "") else code(json.dumps(default))


def key_table(found: list[Key], skip: int = 0, *, nulls: bool = True) -> str:
    """The named ones of these keys, without the first `skip` parts of their paths."""
    rows = [
        (
            code(".".join(each.path[skip:]).replace(".[]", "[]")),
            type_text(each.schema, nulls=nulls),
            default_text(each.schema, each.required),
            prose(each.schema.get("description", "")),
        )
        for each in found
        if each.path[-1] not in ("[]", "NAME") and len(each.path) > skip
    ]
    return table(("Key", "Type", "Default", "Meaning"), rows)


def file_page(title: str, introduction: str, schema: Schema) -> str:
    """The top-level keys, then a section for each that has keys of its own."""
    found = list(keys(schema))
    parts = [introduction, key_table([each for each in found if len(each.path) == 1], nulls=False)]
    groups: dict[tuple[str, ...], list[Key]] = {}
    for each in found:
        kinds = [index + 1 for index, part in enumerate(each.path) if part.startswith("(")]
        depth = kinds[0] if kinds else 2 if each.path[1:2] in (("[]",), ("NAME",)) else 1
        groups.setdefault(each.path[:depth], []).append(each)
    for path, group in groups.items():
        if rows := key_table(group, len(path), nulls=False):
            heading = code(".".join(part for part in path if part[0] != "(").replace(".[]", "[]"))
            parts += [f"## {heading} {path[-1] if path[-1][0] == '(' else ''}".strip(), rows]
    return page(title, *parts)
