"""Many turns: how fast they go, what each costs, and what they leave in memory."""

import asyncio
import statistics
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from cluster.clients import Notebook, open_client
from cluster.figures import Figure
from cluster.nodes import Cluster, cpu_seconds, open_cluster
from cluster.world import Plan

MAX_GROWTH_MIB = 5
CLIENTS, TURNS_A_SESSION, STEPS = 32, 5, 5
SLOTS, SLOW_REPLY_SECONDS = 8, 0.5
DELTAS_A_SECOND, LONG_REPLY_SECONDS = 50, 4
_STORED_BYTES = "SELECT pg_total_relation_size('forge_events') + pg_total_relation_size('forge_sessions')"
_COUNTERS = {
    ("Transactions", ""): "SELECT sum(xact_commit + xact_rollback) FROM pg_stat_database",
    ("Transactions that write", ""): "SELECT pg_current_xact_id()::text::bigint",
    ("Stored, with indexes", "bytes"): _STORED_BYTES,
    ("Write-ahead log", "bytes"): "SELECT pg_current_wal_insert_lsn() - '0/0'",
}


async def throughput(turns: int) -> list[Figure]:
    """Turns of two steps. With a model that answers at once CPU is the limit; with a slow one, the slots."""
    figures = []
    slots = [f"--concurrency={SLOTS}", "--reserve=0"]
    cases = [
        ("an instant model", [], 0.0, turns),
        (f"{SLOTS} slots each and {SLOW_REPLY_SECONDS} s a reply", slots, SLOW_REPLY_SECONDS, turns // 10),
    ]
    for case, flags, seconds, each in cases:
        async with open_cluster() as cluster:
            await cluster.add(servers=1)
            for workers, name in enumerate(["One worker", "Two workers"], 1):
                await cluster.add(workers=1, flags=flags)
                await _run(cluster, min(turns, CLIENTS), steps=2, seconds=seconds / 5)
                began = time.monotonic()
                await _run(cluster, each * workers, steps=2, seconds=seconds)
                figures.append(
                    Figure(f"{name}, {case}", each * workers / (time.monotonic() - began), "turns/s")
                )
    return figures


async def costs(turns: int) -> list[Figure]:
    """Of a turn that only answers, of each further step, and of each delta that comes at a model's pace."""
    talks, words = turns // 5, DELTAS_A_SECOND * LONG_REPLY_SECONDS
    async with open_cluster() as cluster:
        await cluster.add(servers=1, workers=1)
        await _run(cluster, min(turns, CLIENTS), steps=STEPS)
        start = await _counters(cluster)
        await _run(cluster, turns, steps=0)
        plain = await _counters(cluster)
        await _run(cluster, turns, steps=STEPS)
        long = await _counters(cluster)
        await _run(cluster, talks, steps=0, seconds=LONG_REPLY_SECONDS, words=Plan.words + words)
        talked = await _counters(cluster)
    figures = []
    for name, unit in start:
        first, second, third = (counters[name, unit] / turns for counters in (start, plain, long))
        figures.append(Figure(f"{name}, a turn", second - first, unit))
        figures.append(Figure(f"{name}, a step", ((third - second) - (second - first)) / STEPS, unit))
        if unit == "ms":
            a_talk = (talked[name, unit] - long[name, unit]) / talks
            figures.append(Figure(f"{name}, a delta", (a_talk - (second - first)) / words * 1e3, "µs"))
    return figures


async def memory(turns: int) -> list[Figure]:
    async with open_cluster() as cluster:
        await cluster.add(servers=1, workers=1)
        samples: list[list[float]] = []
        await _run(
            cluster, turns, 1, after_each=lambda: samples.append([it.resident_mib() for it in cluster.nodes])
        )
    figures = []
    for name, series in zip(["server", "worker"], zip(*samples, strict=True), strict=True):
        figures.append(Figure(f"The {name}'s memory after {turns:,} turns", series[-1], "MiB"))
        figures.append(Figure(f"The {name}'s growth", growth(series), "MiB", MAX_GROWTH_MIB))
    return figures


def growth(series: Sequence[float]) -> float:
    """From the median of the second tenth, when the caches are full, to that of the last."""
    tenth = len(series) // 10
    return statistics.median(series[-tenth:]) - statistics.median(series[tenth : 2 * tenth])


async def _run(
    cluster: Cluster,
    turns: int,
    steps: int,
    seconds: float = 0,
    words: int = Plan.words,
    after_each: Callable[[], None] = lambda: None,
) -> None:
    left = iter(range(turns))

    async def converse(number: int) -> None:
        async with open_client(cluster, notebook := Notebook(), number) as client:
            for done, _ in enumerate(left):
                if done % TURNS_A_SESSION == 0:
                    session = await client.begin()
                plan = Plan(uuid4().hex, [["look_up"]] * steps, words, seconds)
                await client.finish(session, plan)
                del cluster.world.visits[plan.name], notebook.exchanges[:]
                after_each()

    async with asyncio.TaskGroup() as clients:
        for number in range(CLIENTS):
            clients.create_task(converse(number))


async def _counters(cluster: Cluster) -> dict[tuple[str, str], float]:
    await asyncio.sleep(2)  # Each connection reports its transactions at most once a second.
    cpu = {
        "The server's CPU": cpu_seconds(cluster.servers[0].process.pid),
        "The worker's CPU": cpu_seconds(cluster.workers[0].process.pid),
        "Postgres's CPU": _family_cpu_seconds(cluster.postgres.process.pid),
    }
    counted = {key: float(cluster.value(query)) for key, query in _COUNTERS.items()}
    return {(name, "ms"): seconds * 1e3 for name, seconds in cpu.items()} | counted


def _family_cpu_seconds(parent: int) -> float:
    seconds = cpu_seconds(parent, ended_children=True)
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):  # It has just ended.
            if f"\nPPid:\t{parent}\n" in status.read_text():
                seconds += cpu_seconds(int(status.parent.name))
    return seconds
