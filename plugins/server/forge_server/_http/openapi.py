"""`/api/v1/openapi.json`: Litestar's document, with our sign-in and errors, and readable names."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from importlib.metadata import version
from threading import Lock
from typing import Any, TypeAlias

from litestar import Litestar, MediaType, Request, Router, get
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.routes import HTTPRoute
from litestar.serialization import encode_json

Json: TypeAlias = dict[str, Any]
_SCHEMAS = "#/components/schemas/"
_WORDS = {"Data": "Reply", "list": "List", "Any": "Object", "None": "Optional"}
_ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["message", "type"],
            "properties": {
                "message": {"type": "string", "description": "The cause and the fix, for people."},
                "type": {"type": "string", "description": "The status in words, as `not_found`."},
            },
        }
    },
}
_FAILURE = {
    "description": "An error",
    "content": {"application/json": {"schema": {"$ref": f"{_SCHEMAS}Error"}}},
}
_BEARER = {"type": "http", "scheme": "bearer", "description": "A server without sign-in needs none."}


class _NoPages(Router):
    """Litestar would answer each unknown path beside its document with a page of HTML."""

    def register(self, value: object) -> list[Any]:
        return []


def config() -> OpenAPIConfig:
    return OpenAPIConfig(
        "Forge",
        version("forge-agent-runtime-server"),
        description="`/api/v1` is the API that TrueForge's client uses. `/api/forge/v1` is Forge's own.",
        openapi_router=_NoPages("/", route_handlers=[]),
        render_plugins=[JsonRenderPlugin()],
        use_handler_docstrings=True,
    )


def router() -> Router:
    built, building = lru_cache(_document), Lock()

    @get("/openapi.json", media_type=MediaType.JSON, include_in_schema=False, sync_to_thread=True)
    def get_document(request: Request[Any, Any, Any]) -> bytes:
        with building:
            return built(request.app)

    return Router("/api/v1", route_handlers=[get_document])


def _document(app: Litestar) -> bytes:
    # A value may fit several members of a union.
    document = json.loads(encode_json(app.openapi_schema.to_schema()).replace(b'"oneOf":[', b'"anyOf":['))
    components, namesakes = document["components"], defaultdict[str, list[tuple[list[str], Json]]](list)
    for route in app.routes:
        for method, operation in document["paths"].get(route.path_format, {}).items():
            assert isinstance(route, HTTPRoute)
            handler, _ = route.route_handler_map[method.upper()]
            _describe(operation, handler.handler_name, public=bool(handler.opt.get("public")))
            _refuse_unknown_keys(operation.get("requestBody"), components["schemas"])
            namesakes[operation["operationId"]].append((_words(f"{method} {route.path_format}"), operation))
    for operations in namesakes.values():
        for words, operation in operations:
            own = [word for word in words if any(word not in others for others, _ in operations)]
            operation["operationId"] = "_".join([operation["operationId"], *own])
    _rename_schemas(document, reserved="Error")
    components["schemas"] = dict(sorted((components["schemas"] | {"Error": _ERROR}).items()))
    components |= {"responses": {"Error": _FAILURE}, "securitySchemes": {"bearer": _BEARER}}
    return json.dumps(document | {"security": [{"bearer": []}]}).encode()


def _describe(operation: Json, name: str, *, public: bool) -> None:
    operation["tags"] = [tag[:1].upper() + tag[1:] for tag in operation.get("tags", ())]
    group = "_".join(_words(" ".join(operation["tags"])))
    operation["operationId"] = f"{group}.{name}".removeprefix(".")
    operation["summary"] = name.replace("_", " ").capitalize()
    operation["responses"].pop("400", None)  # In Litestar's shape, which is never sent.
    operation["responses"].get("204", {}).pop("content", None)
    operation["responses"]["default"] = {"$ref": "#/components/responses/Error"}
    if public:
        operation["security"] = []


def _refuse_unknown_keys(body: Json | None, schemas: Json) -> None:
    for reference in _references(body):
        schema = schemas[reference["$ref"].removeprefix(_SCHEMAS)]
        if "properties" in schema and "additionalProperties" not in schema:
            schema["additionalProperties"] = False
            _refuse_unknown_keys(schema, schemas)


def _rename_schemas(document: Json, *, reserved: str) -> None:
    schemas = document["components"]["schemas"]
    wanted = {old: _readable(old) for old in schemas}
    uses = Counter([reserved, *wanted.values()])
    names = {old: new if uses[new] == 1 else f"{old}_" for old, new in wanted.items()}
    for reference in _references(document):
        reference["$ref"] = _SCHEMAS + names[reference["$ref"].removeprefix(_SCHEMAS)]
    document["components"]["schemas"] = {new: schemas[old] | {"title": new} for old, new in names.items()}


def _readable(name: str) -> str:
    """`Data[list[some.module.Agent]]` is an `AgentListReply`."""
    words = [word for word in re.split(r"[._]", name) if word[:1].isupper() or word == "list"]
    return "".join(_WORDS.get(word, word) for word in reversed(words)) if len(words) > 1 else name


def _references(value: object) -> Iterator[Json]:
    if isinstance(value, dict) and str(value.get("$ref")).startswith(_SCHEMAS):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _references(inner)


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", text.lower())
