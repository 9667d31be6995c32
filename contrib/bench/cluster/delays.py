"""How long a turn waits for a worker: for its first, and for the next when that one goes."""

import asyncio
import signal
import statistics
import time
from collections.abc import Sequence

from cluster.clients import Notebook, open_client
from cluster.figures import Figure
from cluster.nodes import Cluster, ClusterError, open_cluster, until
from cluster.world import Plan, Visit
from forge_core.events import TurnStarted, TurnTaken

MAX_DISPATCH_MS, MAX_TAKE_OVER_SECONDS = 50, 15
_WARM_UP = 5


async def dispatch(turns: int) -> list[Figure]:
    """One turn at a time, each the first of its session."""
    async with open_cluster() as cluster, open_client(cluster, Notebook(), 0) as client:
        await cluster.add(servers=1, workers=2)
        sessions, to_model = [], []
        for number in range(_WARM_UP + turns):
            sessions.append(await client.begin())
            await asyncio.sleep(0.02)  # The workers go idle.
            sent = time.time()
            await client.finish(sessions[-1], Plan(name := f"m{number}"))
            to_model.append(cluster.world.visits[name][0].began - sent)
        logs = await cluster.logs()
    times = [{type(event): event.at for event in logs[session]} for session in sessions]
    to_worker = [at[TurnTaken] - at[TurnStarted] for at in times]
    return [
        *_spread("From `turn.started` to `turn.taken`", to_worker[_WARM_UP:]),
        *_spread("From the client's POST to the model's request", to_model[_WARM_UP:]),
    ]


def _spread(name: str, seconds: Sequence[float]) -> list[Figure]:
    return [
        Figure(f"{name}, median", statistics.median(seconds) * 1e3, "ms", MAX_DISPATCH_MS),
        Figure(f"{name}, p95", statistics.quantiles(seconds, n=20, method="inclusive")[-1] * 1e3, "ms"),
    ]


async def take_over(repeats: int, lease: float | None = None) -> list[Figure]:
    figures = []
    async with open_cluster(lease=lease) as cluster:
        await cluster.add(servers=1, workers=2)
        for sent in (signal.SIGKILL, signal.SIGSTOP):
            times = [await _gap(cluster, sent, f"{sent.name}{number}") for number in range(repeats)]
            name = f"Take-over after {sent.name}, the slowest of {repeats}"
            figures.append(Figure(name, max(times), "s", MAX_TAKE_OVER_SECONDS))
        times = [await _gap(cluster, signal.SIGTERM, f"SIGTERM{number}") for number in range(repeats)]
    return [*figures, Figure(f"Hand-over on SIGTERM, the slowest of {repeats}", max(times) * 1e3, "ms")]


async def _gap(cluster: Cluster, sent: signal.Signals, name: str) -> float:
    """Until another worker asks the model: from the signal, or after a SIGTERM from the last reply's end."""

    def spring(visit: Visit, is_write: bool) -> bool:
        cluster.worker(visit.worker).process.send_signal(sent)
        return True

    async with open_client(cluster, Notebook(), 0) as client:
        trap = cluster.world.trap(spring)
        await client.finish(await client.begin(), Plan(name, [["look_up"]] * 3, seconds=0.3))
    victim, visits = cluster.worker(trap.result().worker), cluster.world.visits[name]
    if not (later := [visit.began for visit in visits if visit.worker != victim.name]):
        raise ClusterError(f"No other worker went on with the turn after a {sent.name}.")
    if sent == signal.SIGTERM:
        await until(lambda: victim.process.poll() is not None)
    victim.kill()
    await victim.start()
    replied = max(visit.ended for visit in visits if visit.worker == victim.name)
    return later[0] - (replied if sent == signal.SIGTERM else trap.result().began)
