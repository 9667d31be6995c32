"""The server's span, which continues the caller's trace and is the parent of the turn."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from opentelemetry.context import Context
from opentelemetry.trace import SpanKind, StatusCode

from forge_otel._providers import get_tracer
from forge_otel._spans import W3C

Send: TypeAlias = Callable[[dict[str, Any]], Awaitable[None]]
App: TypeAlias = Callable[[dict[str, Any], Any, Send], Awaitable[None]]

_TRACED = ("POST", "PUT", "PATCH", "DELETE")
"""The rest start no turn, and are mostly health checks, pages and streams."""


def trace_requests(app: App) -> App:
    tracer = get_tracer()

    async def traced(scope: dict[str, Any], receive: Any, send: Send) -> None:
        if (method := scope.get("method")) not in _TRACED:
            return await app(scope, receive, send)

        async def send_noting_status(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                span.set_attribute("http.response.status_code", status := int(message["status"]))
                if status >= 500:
                    span.set_attribute("error.type", str(status))
                    span.set_status(StatusCode.ERROR)
            await send(message)

        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        route = scope["path_template"]
        with tracer.start_as_current_span(
            f"{method} {route}",
            W3C.extract(headers, Context()),
            SpanKind.SERVER,
            {"http.request.method": method, "http.route": route, "url.scheme": scope["scheme"]},
            record_exception=False,
            set_status_on_exception=False,
        ) as span:
            return await app(scope, receive, send_noting_status)

    return traced
