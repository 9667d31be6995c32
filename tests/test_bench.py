"""The benchmark's cases on Forge's driver, at a tiny size. No figure here is compared with a time."""

import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support import ROOT

sys.path.append(str(ROOT / "contrib/bench"))

import server
from harness import chart, tables
from harness.cases import CASES, Sizes
from harness.processes import DRIVERS, Driver, DriverError, scripted_model
from harness.results import MEASURES, Results

TINY = Sizes(steps=3, chunks=5, paced_chunks=3, sessions=3, short=2, long=4, crash_step=2)


@pytest.fixture(scope="module")
def forge():
    with scripted_model(Path(sys.executable)) as port:
        yield Driver(DRIVERS / "forge.py", Path(sys.executable), port)


def test_forge_does_the_work_of_every_case(forge):
    results = Results()
    for case in CASES.values():
        results.add("forge", case(forge, TINY))
    assert results.forge("repeated") == 0
    assert set(MEASURES) <= set(results.samples)
    assert "Stored, without sending" in tables.markdown(results)


def test_the_disk_holds_less_than_twice_the_messages(forge):
    figures = CASES["stored"](forge, Sizes())
    assert figures["messages"] < figures["disk"] < 2 * figures["messages"]


@pytest.mark.parametrize(
    ("honest", "shortcut", "complaint"),
    [
        ("instructions=INSTRUCTION", "instructions='Hi.'", "whole_histories"),
        ("if options.store else None", "if False else None", "not in the store"),
    ],
)
def test_a_driver_that_does_less_is_refused(forge, tmp_path, honest, shortcut, complaint):
    source = forge.script.read_text()
    assert honest in source
    script = tmp_path / "lazy.py"
    script.write_text(f"import sys; sys.path.append({str(DRIVERS)!r})\n{source.replace(honest, shortcut)}")
    with pytest.raises(DriverError, match=complaint):
        CASES["stored"](Driver(script, forge.python, forge.port), TINY)


async def test_the_server_does_the_work_of_its_benchmark(forge):
    with server.serving(forge.port, keep_alive=0.05) as running:
        assert min(await server.many_sessions(running, forge.port, 3)) > 0
        held, _ = await server.many_streams(running, 2, seconds=2)
    assert held == 2 * server.READERS_A_TURN


def test_the_report_holds_the_median_to_the_best_peer():
    results = Results()
    for driver, value in [
        ("forge", 1),
        ("forge", 1.5),
        ("forge", 9),
        ("peer_a", 30),
        ("peer_b", 10),
        ("floor_c", 1),
    ]:
        results.add(driver, {"stored": value})
    assert "| 1.5 ms | 10 ms (b) | 0.150 | 1/5: met | 1/10: **missed** |" in tables.markdown(results)
    bars = ElementTree.fromstring(chart.svg(results)).findall(".//{*}rect")
    assert [float(bar.get("width")) / chart.BAR_WIDTH for bar in bars] == pytest.approx(
        [0.05, 1 / 3, 1], abs=0.001
    )
