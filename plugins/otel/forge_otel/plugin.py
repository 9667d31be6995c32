"""The `otel` plugin's hooks. Nothing of OpenTelemetry is imported unless it is switched on."""

import logging
from collections.abc import Callable
from typing import Any

from forge_core import Runtime, hookimpl
from forge_core.plugin import Resources, Section, Tracer
from forge_otel._logs import JsonFormatter, log_tracers
from forge_otel._settings import OTEL, settings_if_on


@hookimpl
def forge_spec_sections() -> list[Section[Any]]:
    return [OTEL]


@hookimpl
def forge_tracers(resources: Resources) -> list[Tracer]:
    if (settings := settings_if_on(resources)) is None:
        return log_tracers(resources)
    from forge_otel._spans import SpanTracer

    return [SpanTracer(resources, settings), *log_tracers(resources)]


@hookimpl(optionalhook=True)
def forge_http_middleware(runtime: Runtime) -> list[Callable[..., Any]]:
    if settings_if_on(runtime.resources) is None:
        return []
    from forge_otel._requests import trace_requests

    return [trace_requests]


@hookimpl(optionalhook=True)
def forge_log_formatters(name: str) -> list[logging.Formatter]:
    return [JsonFormatter()] if name == "json" else []
