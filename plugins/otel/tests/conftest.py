import json
import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from opentelemetry import metrics, trace
from opentelemetry.proto.collector.metrics.v1.metrics_service_pb2 import ExportMetricsServiceRequest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import InMemoryMetricReader
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

import forge_otel.plugin
from forge_core.testing import ScriptedModel
from support import runtime_for

FORGE = str(Path(sys.executable).with_name("forge"))


class Program:
    """A Python program with providers of its own."""

    def __init__(self):
        self._exporter, self._reader = InMemorySpanExporter(), InMemoryMetricReader()
        self.tracers = TracerProvider(shutdown_on_exit=False)
        self.tracers.add_span_processor(SimpleSpanProcessor(self._exporter))
        self.meters = MeterProvider([self._reader], shutdown_on_exit=False)

    def runtime(self, *steps, plugins=(), resources=None, **options):
        plugins, resources = [forge_otel.plugin, *plugins], {"otel": {}} | (resources or {})
        return runtime_for(ScriptedModel(*steps), plugins=plugins, resources=resources, **options)

    def spans(self, name=""):
        found = [span for span in self._exporter.get_finished_spans() if span.name.startswith(name)]
        return sorted(found, key=lambda span: span.start_time)

    def tree(self, parent=None):
        return [
            (span.name, *self.tree(span.context.span_id))
            for span in self.spans()
            if (span.parent and span.parent.span_id) == parent
        ]

    def metrics(self):
        (resource,) = self._reader.get_metrics_data().resource_metrics
        return {metric.name: metric for scope in resource.scope_metrics for metric in scope.metrics}

    def points(self, name, *keys):
        """The value or sum of a metric's points, by these attributes."""
        return {
            tuple(map(point.attributes.get, keys)): point.sum if hasattr(point, "sum") else point.value
            for point in self.metrics()[name].data.data_points
        }


@pytest.fixture
def program(monkeypatch):
    """The real global providers can be set only once, so tests of those use a process."""
    program = Program()
    monkeypatch.setattr(trace, "get_tracer_provider", lambda: program.tracers)
    monkeypatch.setattr(metrics, "get_meter_provider", lambda: program.meters)
    return program


class Quiet(BaseHTTPRequestHandler):
    def body(self):
        return self.rfile.read(int(self.headers["Content-Length"]))

    def log_message(self, *_):
        pass


class Collector(Quiet):
    def do_POST(self):
        body, seen = self.body(), self.server
        seen.requests.append((self.path, self.headers))
        if self.path == "/v1/traces":
            for group in ExportTraceServiceRequest.FromString(body).resource_spans:
                seen.spans += [_span(span, group) for scope in group.scope_spans for span in scope.spans]
        else:
            for group in ExportMetricsServiceRequest.FromString(body).resource_metrics:
                seen.metrics |= {each.name: each for scope in group.scope_metrics for each in scope.metrics}
        self.send_response(seen.status)
        self.end_headers()


def _span(span, group):
    def plain(pairs):
        return {pair.key: getattr(pair.value, pair.value.WhichOneof("value")) for pair in pairs}

    ids = {"trace": span.trace_id.hex(), "id": span.span_id.hex(), "parent": span.parent_span_id.hex()}
    described = {"attributes": plain(span.attributes), "resource": plain(group.resource.attributes)}
    return SimpleNamespace(name=span.name, **ids, **described)


class Model(Quiet):
    """Chat Completions. It leaves its first `hangs` requests unanswered."""

    def do_POST(self):
        self.server.requests.append(self.body())
        if len(self.server.requests) <= self.server.hangs:
            self.rfile.read(1)
            return
        chunk = {"choices": [{"delta": {"content": "Hello."}, "finish_reason": "stop"}]}
        chunk["usage"] = {"prompt_tokens": 7, "completion_tokens": 2}
        with suppress(ConnectionError):
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self.wfile.write(f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode())


@contextmanager
def _serving(handler, **state):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        vars(server).update(state, requests=[], url=f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def collector():
    with _serving(Collector, spans=[], metrics={}, status=200) as server:
        yield server


class Forge:
    """The real command, whose default model is `model`."""

    def __init__(self, folder, model, stack):
        self.folder, self.model, self._stack = folder, model, stack
        self.env = {"PATH": os.environ["PATH"], "FORGE_HOME": str(folder / "home")}
        provider = f'[providers.acme]\ntype = "openai"\nbase_url = "{model.url}"\n'
        (folder / "forge.toml").write_text(f'default_model = "acme/large"\n{provider}')

    def __call__(self, *arguments, status=0, **env):
        process = self._start(arguments, env)
        assert process.wait(60) == status, process.said()
        assert "Traceback" not in process.said()
        return process.said()

    def service(self, *arguments, **env):
        process = self._start(arguments, env)
        self.until(lambda: "Forge is" in process.said() or process.poll() is not None)
        assert process.poll() is None, process.said()
        return process

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "It never happened."
            time.sleep(0.02)

    def _start(self, arguments, env):
        path = self.folder / f"{time.monotonic_ns()}.log"
        with path.open("w") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": log}
            process = subprocess.Popen([FORGE, *arguments], cwd=self.folder, env=self.env | env, **streams)
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        process.said = path.read_text
        return process


@pytest.fixture
def forge(tmp_path):
    with _serving(Model, hangs=0) as model, ExitStack() as stack:
        yield Forge(tmp_path, model, stack)
