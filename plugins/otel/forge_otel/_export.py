"""Exporting over OTLP/HTTP, in the background. The SDK reads its own variables.

The providers are not made global. Other libraries' spans, such as the MCP client's, may quote content.
"""

import atexit
import logging
import threading
import time
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from math import inf
from uuid import uuid4

from opentelemetry import metrics, trace
from opentelemetry.exporter.otlp.proto.http.metric_exporter import OTLPMetricExporter
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import PeriodicExportingMetricReader
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

from forge_otel._logs import without_secrets
from forge_otel._settings import otlp

FLUSH_SECONDS = 2
QUIET_SECONDS = 300

logger = logging.getLogger("forge")


@cache
def tracer_provider() -> trace.TracerProvider:
    if not _can_export("TRACES"):
        return trace.NoOpTracerProvider()
    provider = TracerProvider(resource=_resource(), shutdown_on_exit=False)
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    _at_exit.flush(provider.shutdown)
    return provider


@cache
def meter_provider() -> metrics.MeterProvider:
    if not _can_export("METRICS"):
        return metrics.NoOpMeterProvider()
    reader = PeriodicExportingMetricReader(OTLPMetricExporter())
    provider = MeterProvider([reader], resource=_resource(), shutdown_on_exit=False)
    _at_exit.flush(provider.shutdown)
    return provider


def _can_export(signal: str) -> bool:
    """Other programs may share these variables, so one that does not suit stops no command."""
    if otlp(signal, "PROTOCOL").lower() not in ("", "http/protobuf"):
        _complaints.tell("nothing is sent. Set OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf, and use that port.")
    elif not otlp(signal, "ENDPOINT").lower().startswith(("http://", "https://")):
        _complaints.tell("nothing is sent. Begin OTEL_EXPORTER_OTLP_ENDPOINT with http:// or https://.")
    else:
        return True
    return False


@cache
def _resource() -> Resource:
    """Without an instance's id, the counters of two workers would overwrite each other."""
    service = {"name": "forge", "version": version("forge-agent-runtime"), "instance.id": str(uuid4())}
    defaults = Resource.create({f"service.{key}": value for key, value in service.items()})
    return defaults.merge(OTELResourceDetector().detect())


class _Complaints(logging.Handler):
    """The SDK logs every retry of every batch. One warning now and then says as much."""

    _last = -inf

    def emit(self, record: logging.LogRecord) -> None:
        if record.name == "opentelemetry.util.re":  # It would quote the header.
            self.tell("a header is left out. Write OTEL_EXPORTER_OTLP_HEADERS as NAME=VALUE,NAME=VALUE.")
        else:
            self.tell(f"{record.getMessage().rstrip('.')}. Check the collector and the OTEL_ variables.")

    def tell(self, problem: str) -> None:
        if time.monotonic() - self._last > QUIET_SECONDS:
            self._last = time.monotonic()
            logger.warning("Telemetry: %s", without_secrets(problem))


class _AtExit:
    """The SDK's own handlers would wait for a dead collector in turn, up to 30 seconds each."""

    def __init__(self) -> None:
        self._exiting = threading.Event()
        self._threads: list[threading.Thread] = []
        atexit.register(self._wait)

    def flush(self, shut_down: Callable[[], object]) -> None:
        def run() -> None:
            self._exiting.wait()
            shut_down()

        self._threads.append(threading.Thread(target=run, daemon=True))
        self._threads[-1].start()  # Now, since Python 3.12 starts none as it exits.

    def _wait(self) -> None:
        self._exiting.set()
        deadline = time.monotonic() + FLUSH_SECONDS
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))
        if any(thread.is_alive() for thread in self._threads):
            _complaints.tell(f"the collector did not answer in {FLUSH_SECONDS} seconds, so some is lost.")


_at_exit, _complaints = _AtExit(), _Complaints(logging.WARNING)
logging.getLogger("opentelemetry").addHandler(_complaints)
logging.getLogger("opentelemetry").propagate = False
