"""The faults that befall processes. Workers, servers and Postgres each have a lane, so faults overlap."""

import asyncio
import signal
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from random import Random

from cluster.nodes import PATIENCE_SECONDS, Cluster, ClusterError, Node, until
from cluster.world import Visit

LANES = {
    "worker": [
        "SIGKILL",
        "SIGKILL in a write",
        "SIGSTOP",
        "SIGSTOP before a write",
        "SIGSTOP in a write",
        "SIGTERM",
    ],
    "server": ["SIGKILL", "SIGSTOP"],
    "Postgres": ["fast", "immediate"],
}
KINDS = sorted({f"{lane} {blow}" for lane, blows in LANES.items() for blow in blows})
# In messages, and not in seconds, or a slow machine would do nothing but restart.
_LONGEST_PAUSE = {"worker": 10, "server": 30, "Postgres": 50}

Aim = Callable[[Visit, bool], bool]
_AIMS: dict[str, Aim] = {
    "in a write": lambda visit, is_write: is_write,
    # While it waits for a reply that makes it write unasked, which only the fence can then prevent.
    "before a write": lambda visit, is_write: not is_write and "note" in visit.tools,
}


@dataclass
class Fault:
    kind: str
    victim: str
    began: float = field(default_factory=time.time)
    ended: float = float("inf")
    plans: Collection[str] = ()
    """Those that this worker was the last to be seen with."""


class Chaos:
    def __init__(self, cluster: Cluster, seed: int, lease: float) -> None:
        self.faults: list[Fault] = []
        self._cluster, self._seed, self._lease = cluster, seed, lease
        self._rounds = 0
        self._restarting = asyncio.Lock()
        """A server or a worker exits if Postgres is down as it starts."""

    async def rage(self, is_enough: Callable[[], bool], kinds: Collection[str] = KINDS) -> None:
        """Each of these kinds at least once. Everything is running again afterwards."""
        self._rounds += 1
        async with asyncio.TaskGroup() as lanes:
            for lane, blows in LANES.items():
                if chosen := [blow for blow in blows if f"{lane} {blow}" in kinds]:
                    lanes.create_task(self._lane(lane, chosen, is_enough))

    async def strike_worker(self, blow: str, random: Random) -> None:
        """A blow is a signal, and perhaps the moment for it."""
        sent, _, moment = blow.partition(" ")
        if self._rounds > 1:  # Chance has missed once.
            moment = moment or "before a write"
        worker, visit = await self._signal_worker(signal.Signals[sent], _AIMS.get(moment), random)
        visits = self._cluster.world.visits
        held = [name for name, seen in visits.items() if seen[-1].worker == worker.name]
        self.faults.append(fault := Fault(f"worker {blow}", worker.name, plans=held))
        if visit:
            fault.began, fault.plans = visit.began, [*held, visit.plan.name]
        if visit and sent == "SIGSTOP":  # However slow the machine, it wakes to find its turn taken.
            await until(lambda: visits[visit.plan.name][-1].began > visit.began, 10 * self._lease)
        await self._heal(worker, sent, random)
        fault.ended = time.time()

    async def _lane(self, lane: str, blows: list[str], is_enough: Callable[[], bool]) -> None:
        random, dealt = Random(f"{self._seed} {self._rounds} {lane}"), 0
        while dealt < len(blows) or not is_enough():
            if dealt % len(blows) == 0:
                random.shuffle(blows)
            blow, dealt = blows[dealt % len(blows)], dealt + 1
            await self._pause(random.uniform(0.2, 1) * _LONGEST_PAUSE[lane])
            if lane == "worker":
                await self.strike_worker(blow, random)
            elif lane == "server":
                await self._strike_server(blow, random)
            else:
                async with self._restarting:
                    await self._restart_postgres(blow, random)

    async def _pause(self, messages: float) -> None:
        visits = self._cluster.world.visits
        enough = len(visits) + messages
        await until(lambda: len(visits) >= enough, PATIENCE_SECONDS / 3)

    async def _signal_worker(self, number: int, aim: Aim | None, random: Random) -> tuple[Node, Visit | None]:
        def spring(visit: Visit, is_write: bool) -> bool:
            if hits := bool(aim and aim(visit, is_write)):
                self._cluster.worker(visit.worker).process.send_signal(number)
            return hits

        if aim:
            await asyncio.wait([trap := self._cluster.world.trap(spring)], timeout=PATIENCE_SECONDS / 3)
            if not trap.cancel():
                return self._cluster.worker(trap.result().worker), trap.result()
        (worker := random.choice(self._cluster.workers)).process.send_signal(number)
        return worker, None

    async def _strike_server(self, blow: str, random: Random) -> None:
        server = random.choice(self._cluster.servers)
        self.faults.append(fault := Fault(f"server {blow}", server.name))
        server.process.send_signal(signal.Signals[blow])
        await self._heal(server, blow, random)
        fault.ended = time.time()

    async def _heal(self, node: Node, blow: str, random: Random) -> None:
        if blow == "SIGSTOP":
            await asyncio.sleep(random.uniform(1.2, 2) * self._lease)
            node.process.send_signal(signal.SIGCONT)
            return
        node.url = ""
        if not await until(lambda: node.process.poll() is not None):
            raise ClusterError(f"{node.name} outlived a {blow}.")
        async with self._restarting:
            await node.start()

    async def _restart_postgres(self, mode: str, random: Random) -> None:
        self.faults.append(fault := Fault(f"Postgres {mode}", "Postgres"))
        await _undisturbed(lambda: self._cluster.postgres.stop(mode))
        await asyncio.sleep(random.uniform(0, 1.5) * self._lease)
        await _undisturbed(self._cluster.postgres.start)
        fault.ended = time.time()


async def _undisturbed(work: Callable[[], object]) -> None:
    """In a thread, which a cancellation waits for: it could start a server after the last was stopped."""
    running = asyncio.create_task(asyncio.to_thread(work))
    try:
        await asyncio.shield(running)
    finally:
        await asyncio.wait([running])
