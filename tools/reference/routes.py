"""The HTTP API, from the OpenAPI document of a running server."""

import asyncio
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from forge_core import Runtime
from forge_server import serve

from . import schemas
from .markdown import code, page, prose, table
from .schemas import Schema
from .surface import Fact, Surface, key

_INTRODUCTION = """\
The routes of `forge serve`, which gives the same as OpenAPI at `/api/v1/openapi.json`. Any route can
also reply with an error. See [The server](../server.md) for turns and streams,
[Own routes](../http-routes.md) for errors and paging, and [Server security](../server-security.md) for
tokens."""


def document() -> Schema:
    async def fetch(folder: str) -> Any:
        async with (
            Runtime(store=f"sqlite:///{folder}/forge.db") as runtime,
            serve(runtime, port=0) as url,
            httpx.AsyncClient(trust_env=False, timeout=60) as client,
        ):
            return (await client.get(f"{url}/api/v1/openapi.json")).raise_for_status().json()

    with TemporaryDirectory() as folder:
        found: Schema = asyncio.run(fetch(folder))
    return found


def surface(api: Schema) -> Surface:
    """A named schema counts as a request's, a reply's or both, by where it is used."""
    facts: Surface = {}
    for route, operation in _operations(api):
        name = f"http {route}"
        facts[name] = Fact(form="public") if operation.get("security") == [] else Fact()
        for parameter in operation.get("parameters", ()):
            fact = schemas.taken(parameter["schema"], parameter.get("required", False))
            facts[key(name, f"{parameter['in']} {parameter['name']}")] = fact
        if "requestBody" in operation:
            facts[key(name, "body")] = Fact(required=operation["requestBody"].get("required", False))
        for media, schema in _contents(operation.get("requestBody", {})):
            facts |= schemas.surface(key(name, "body", media), schema)
        for status, reply in operation["responses"].items():
            facts[key(name, status)] = Fact()
            for media, schema in _contents(reply):
                facts |= schemas.surface(key(name, status, media), schema, reply=True)
    for side, part in ("request", "requestBody"), ("reply", "responses"):
        for name in _reached(api, [operation.get(part) for _, operation in _operations(api)], set()):
            if schema := api["components"]["schemas"].get(name):
                facts |= schemas.surface(f"http {side} {name}", schema, reply=side == "reply")
    return facts


def reference(api: Schema) -> str:
    groups: dict[str, list[str]] = {}
    for route, operation in _operations(api):
        groups.setdefault(operation["tags"][0], []).extend(_section(route, operation))
    parts = [part for tag in sorted(groups) for part in (f"## Routes: {tag}", *groups[tag])]
    parts.append("## Bodies")
    for name, schema in sorted(api["components"]["schemas"].items()):
        fields = schemas.key_table(list(schemas.keys(schema))) or schemas.type_text(schema)
        parts += [f"### {name}", prose(schema.get("description", "")), fields]
    return page("HTTP reference", _INTRODUCTION, *parts)


def _section(route: str, operation: Schema) -> list[str]:
    rows = [
        (
            f"{code(each['name'])} in the {each['in']}",
            schemas.type_text(each["schema"]),
            schemas.default_text(each["schema"], each.get("required", False)),
        )
        for each in operation.get("parameters", ())
        if each["in"] != "path"
    ]
    if body := operation.get("requestBody"):
        rows.append(("Body", _content_text(body), "required" if body.get("required") else ""))
    for status, reply in operation["responses"].items():
        if status != "default":
            rows.append((f"Reply {status}", _content_text(reply) or "empty", ""))
    public = " It needs no token." if operation.get("security") == [] else ""
    return [
        f"### `{route}`",
        prose(operation["description"]) + public,
        table(("Part", "Type", "Default"), rows),
    ]


def _content_text(body: Schema) -> str:
    return ", or ".join(
        schemas.type_text(schema) if media == "application/json" else code(media)
        for media, schema in _contents(body)
    )


def _contents(body: Schema) -> list[tuple[str, Schema]]:
    return [(media, content.get("schema", {})) for media, content in body.get("content", {}).items()]


def _operations(api: Schema) -> Iterator[tuple[str, Schema]]:
    for path, item in sorted(api["paths"].items()):
        for verb, operation in sorted(item.items()):
            yield f"{verb.upper()} {path}", operation


def _reached(api: Schema, node: Any, names: set[str]) -> set[str]:
    """Adds the components that a part of the document refers to, at any depth."""
    if isinstance(node, dict) and isinstance(node.get("$ref"), str):
        *_, kind, name = node["$ref"].split("/")
        if name not in names:
            names.add(name)
            _reached(api, api["components"][kind][name], names)
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        _reached(api, child, names)
    return names
