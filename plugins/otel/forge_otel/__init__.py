"""OpenTelemetry spans and metrics, and structured logs."""

from forge_otel._logs import JsonFormatter

__all__ = ["JsonFormatter"]
