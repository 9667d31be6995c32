"""CPU for each step with telemetry off and on: `python contrib/bench/telemetry.py`.

A step is a scripted reply and a tool call. The collector is in this process, and the agent in another.
"""

import asyncio
import os
import statistics
import subprocess
import sys
import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from forge_core import Runtime, ToolCall
from forge_core.testing import ScriptedModel, call

ROUNDS, TURNS, STEPS = 5, 100, 20
SPANS = (TURNS + 1) * (2 * STEPS + 3)
spans_received: list[int] = []


class Collector(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/v1/traces":
            for group in ExportTraceServiceRequest.FromString(body).resource_spans:
                spans_received.extend(len(scope.spans) for scope in group.scope_spans)
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_: object) -> None:
        pass


def add(a: int, b: int) -> int:
    return a + b


async def microseconds_a_step(content: bool) -> float:
    script: list[ToolCall | str] = [*[call("add", a=1, b=2)] * STEPS, "Done."]
    model = ScriptedModel(*script * (TURNS + 1))
    resources = {"otel": {"content": True}} if content else {}
    async with Runtime(providers={"test": model}, resources=resources) as runtime:

        async def turn() -> None:
            session = await runtime.session(spec={"model": "test/model"}, tools=[add])
            assert (await (await session.send("Add."))).text == "Done."
            model.requests.clear()

        await turn()
        began = time.process_time()
        for _ in range(TURNS):
            await turn()
        await asyncio.sleep(1)  # For the exporter's thread, whose CPU counts too.
        return (time.process_time() - began) / (TURNS * STEPS) * 1e6


def main() -> None:
    collector = ThreadingHTTPServer(("127.0.0.1", 0), Collector)
    threading.Thread(target=collector.serve_forever, daemon=True).start()
    off = {name: value for name, value in os.environ.items() if not name.startswith("OTEL_")}
    on = off | {"OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{collector.server_port}"}
    on |= {"OTEL_BSP_SCHEDULE_DELAY": "500"}
    cases = {"off": off, "metrics": on | {"OTEL_TRACES_EXPORTER": "none"}, "spans": on, "content": on}
    results = defaultdict(list)
    for _ in range(ROUNDS):
        for case, environment in cases.items():
            spans_received.clear()
            results[case].append(
                float(subprocess.check_output([sys.executable, __file__, case], env=environment))
            )
            assert sum(spans_received) == (SPANS if environment is on else 0), "Spans were lost."
    for case, costs in results.items():
        print(f"{case:8} {statistics.median(costs):6.0f} µs  ({min(costs):.0f} to {max(costs):.0f})")


if __name__ == "__main__":
    if sys.argv[1:]:
        print(asyncio.run(microseconds_a_step(content=sys.argv[1] == "content")))
    else:
        main()
