"""Real processes, which send real OTLP to a collector on loopback."""

import json
import socket
import sys

import httpx
import pytest

from support import ROOT, code_blocks, run

ENDPOINT = "OTEL_EXPORTER_OTLP_ENDPOINT"
TRACE, CALLER = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"


@pytest.mark.parametrize("disabled", [False, True])
def test_installed_is_not_enabled(collector, monkeypatch, disabled):
    if disabled:
        monkeypatch.setenv(ENDPOINT, collector.url)
        monkeypatch.setenv("OTEL_SDK_DISABLED", "True")
    program = """
import sys
from forge_core import Agent, Runtime
from forge_core.testing import ScriptedModel

Agent(ScriptedModel("Done.")).run_sync("Go.")
runtime = Runtime()
assert not list(runtime.plugins.collect("forge_tracers", resources=runtime.resources))
print(*sys.modules)
"""
    modules = run(sys.executable, "-c", program).stdout.split()
    assert "forge_otel.plugin" in modules
    assert "opentelemetry" not in modules


def test_a_command_exports_by_the_standard_variables_before_it_exits(forge, collector):
    standard = {"OTEL_SERVICE_NAME": "shop", "OTEL_EXPORTER_OTLP_HEADERS": "authorization=Bearer%20abc"}
    assert "Telemetry" not in forge("run", "Hi.", **{ENDPOINT: collector.url}, **standard)
    assert [span.name for span in collector.spans] == ["start_turn", "chat large", "invoke_agent"]
    assert collector.spans[1].attributes["gen_ai.usage.input_tokens"] == 7
    assert collector.spans[1].resource["service.name"] == "shop"
    assert collector.metrics["forge.turn.ended"].sum.data_points[0].as_int == 1
    assert {headers["Authorization"] for _, headers in collector.requests} == {"Bearer abc"}


@pytest.mark.parametrize(
    ("variables", "path"),
    [
        ({"OTEL_TRACES_SAMPLER": "always_off"}, "/v1/metrics"),
        ({"OTEL_METRICS_EXPORTER": "none"}, "/v1/traces"),
    ],
)
def test_either_signal_can_be_off(forge, collector, variables, path):
    forge("run", "Hi.", **{ENDPOINT: collector.url}, **variables)
    assert {sent for sent, _ in collector.requests} == {path}


def test_a_signal_with_no_address_has_no_exporter(collector, monkeypatch):
    from forge_otel._settings import is_exported

    monkeypatch.setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", f"{collector.url}/v1/traces")
    assert (is_exported("TRACES"), is_exported("METRICS")) == (True, False)


@pytest.mark.parametrize("listens", [False, True], ids=["refusing", "silent"])
def test_a_dead_collector_costs_one_warning_and_does_not_hold_the_exit(forge, listens):
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        if listens:
            dead.listen()
        variables = {
            ENDPOINT: f"http://127.0.0.1:{dead.getsockname()[1]}",
            "OTEL_EXPORTER_OTLP_TIMEOUT": "600",
        }
        said = forge("run", "Hi.", **variables)
    assert said.count("Telemetry: ") == 1
    assert len(said.splitlines()) == len(forge("run", "Hi.").splitlines()) + 1


@pytest.mark.parametrize(
    ("variables", "fix"),
    [
        ({"OTEL_EXPORTER_OTLP_PROTOCOL": "grpc"}, "http/protobuf"),
        ({"OTEL_EXPORTER_OTLP_HEADERS": "Authorization: hunter2"}, "NAME=VALUE"),
    ],
)
def test_a_variable_that_does_not_suit_stops_nothing(forge, collector, variables, fix):
    said = forge("run", "Hi.", **{ENDPOINT: collector.url}, **variables, FORGE_LOG_FORMAT="json")
    (warning,) = [line for line in map(json.loads, said.splitlines()) if line["level"] == "warning"]
    assert fix in warning["message"]
    assert "hunter2" not in said


def test_the_docs_program_gets_the_spans_in_its_own_provider(collector, monkeypatch):
    monkeypatch.setenv(ENDPOINT, collector.url)
    done = run(sys.executable, "-c", "\n".join(code_blocks(ROOT / "docs/telemetry.md", "python")))
    assert '"name": "invoke_agent"' in done.stdout
    assert [json.loads(line).get("outcome") for line in done.stderr.splitlines()] == [None, "done"]
    assert not collector.spans


def start_turn(server, trace):
    url = server.said().split("serving at ")[1].split('"')[0]
    with httpx.Client(base_url=f"{url}/api/v1", trust_env=False, timeout=60) as http:
        agent = {"spec": {"model": {"name": "acme/large"}}}
        session = http.post("/sessions", json={"agent": agent}).json()["data"]["id"]
        turn = {"input": [{"type": "user.message", "content": "Hi."}], "stream": False}
        headers = {"traceparent": f"00-{trace}-{CALLER}-01"}
        http.post(f"/sessions/{session}/turns", json=turn, headers=headers).raise_for_status()


def test_one_trace_goes_from_the_caller_through_the_server_to_a_worker_that_takes_over(
    forge, collector, postgres_url
):
    forge.model.hangs = 1
    forge.env |= {ENDPOINT: collector.url, "FORGE_LOG_FORMAT": "json", "FORGE_SECRET_KEY": "k" * 32}
    lease = f"{'&' if '?' in postgres_url else '?'}lease_seconds=3"
    forge.env |= {"FORGE_DISPATCH": "workers", "FORGE_DATABASE_URL": postgres_url + lease}
    server = forge.service("serve", "--port", "0", OTEL_SERVICE_NAME="server")
    doomed = forge.service("worker")
    start_turn(server, TRACE)
    forge.until(lambda: forge.model.requests)
    doomed.kill()
    heir = forge.service("worker")
    forge.until(lambda: "ended: done" in heir.said())
    start_turn(server, "1" * 32)
    forge.until(lambda: heir.said().count("ended: done") == 2)
    for process in (server, heir):
        process.terminate()
        assert process.wait(60) == 0

    spans = {span.name.split()[0]: span for span in collector.spans if span.trace == TRACE}
    request, agent, chat = spans["POST"], spans["invoke_agent"], spans["chat"]
    assert (request.parent, agent.parent, chat.parent) == (CALLER, request.id, agent.id)
    assert request.name == "POST /api/v1/sessions/{session_id}/turns"
    assert request.attributes["http.response.status_code"] == 200
    assert (request.resource["service.name"], agent.resource["service.name"]) == ("server", "forge")
    assert agent.attributes["forge.turn.resumed"]
    assert collector.metrics["forge.turn.queue.duration"].histogram.data_points[0].count == 1
    lines = [json.loads(line) for each in (server, doomed, heir) for line in each.said().splitlines()]
    of_the_turn = [line for line in lines if line["message"].startswith("Turn ")][:3]
    assert [line["message"].split()[-1] for line in of_the_turn] == ["started.", "resumed.", "done."]
    assert {line["trace_id"] for line in of_the_turn} == {TRACE}
