"""Where spans and metrics go: to the program's own providers, or else to a collector."""

from urllib.parse import unquote

from opentelemetry import metrics, trace

from forge_core.plugin import Resources
from forge_otel._settings import SIGNALS, is_exported, otlp

SCOPE = "forge"
SCHEMA = "https://opentelemetry.io/schemas/1.41.0"


def get_tracer() -> trace.Tracer:
    provider = trace.get_tracer_provider()
    if isinstance(provider, trace.ProxyTracerProvider) and is_exported("TRACES"):
        from forge_otel._export import tracer_provider

        provider = tracer_provider()
    return provider.get_tracer(SCOPE, schema_url=SCHEMA)


def get_meter() -> metrics.Meter:
    provider = metrics.get_meter_provider()
    is_unset = type(provider).__module__.startswith(metrics.__name__)  # The proxy's class is private.
    if is_unset and is_exported("METRICS"):
        from forge_otel._export import meter_provider

        provider = meter_provider()
    return provider.get_meter(SCOPE, schema_url=SCHEMA)


def hide_credentials(resources: Resources) -> None:
    for signal in SIGNALS:
        headers = (unquote(header).partition("=") for header in otlp(signal, "HEADERS").split(","))
        resources.secrets.learn({name.strip(): value.strip() for name, _, value in headers})
        resources.secrets.learn(otlp(signal, "ENDPOINT"))
