"""What switches telemetry on: `[otel]` in the resources, and OpenTelemetry's own variables."""

import os

from attrs import field, frozen, validators

from forge_core.plugin import Resources, Section


@frozen
class Settings:
    content: bool = False
    """Whether spans hold messages, tools' arguments and results, and the text of errors."""
    content_limit: int = field(default=8_000, validator=[validators.ge(100), validators.le(100_000)])
    """Characters of content in one attribute."""


OTEL = Section("resources", "otel", Settings, "What telemetry holds.")
SIGNALS = ("TRACES", "METRICS")


def settings_if_on(resources: Resources) -> Settings | None:
    if variable("OTEL_SDK_DISABLED").lower() == "true":
        return None
    return resources.get(OTEL) or (Settings() if any(map(is_exported, SIGNALS)) else None)


def is_exported(signal: str) -> bool:
    """Only to an address that was given: the SDK's default is never used."""
    return bool(otlp(signal, "ENDPOINT")) and variable(f"OTEL_{signal}_EXPORTER").lower() != "none"


def otlp(signal: str, option: str) -> str:
    return variable(f"OTEL_EXPORTER_OTLP_{signal}_{option}") or variable(f"OTEL_EXPORTER_OTLP_{option}")


def variable(name: str) -> str:
    return os.environ.get(name, "").strip()
