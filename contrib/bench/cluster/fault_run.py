"""Clients that converse while things break, and what came of it."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from cluster.chaos import KINDS, Chaos, Fault
from cluster.checker import Evidence, check
from cluster.clients import DROPPED_REPLY, DROPPED_STREAM, Client, Notebook, open_client
from cluster.nodes import PATIENCE_SECONDS, Cluster, open_cluster, until
from cluster.world import CUT_REPLY, MODEL_ERROR, Json, Plan
from forge_core.events import ToolFinished, TurnEnded, TurnResumed, TurnStarted, UserSaid

_EXTRA_ROUNDS = 4
_TOOLS = ["pay", "pay", "note", "note", "look_up"]


@dataclass(frozen=True)
class Report:
    evidence: Evidence
    findings: list[str]
    bites: dict[str, tuple[int, int]]
    """For each kind of fault: how many there were, and how many disturbed something."""
    refusals: Counter[int]

    def __str__(self) -> str:
        events = self.evidence.events
        figures: dict[str, Counter[Any]] = {
            "Turns": Counter(f"{it.status} {it.reason}".strip() for it in events(TurnEnded)),
            "Calls": Counter(it.result.outcome for it in events(ToolFinished)),
            "Refused requests": self.refusals,
        }
        lines = [f"{kind}: {dealt}, of which {bit} bit" for kind, (dealt, bit) in self.bites.items()]
        lines += [f"{name}: {counts.total()} {dict(counts)}" for name, counts in figures.items()]
        lines.append(
            f"Sessions: {len(self.evidence.logs)}. Take-overs: {len([*events(TurnResumed)])}. "
            f"Writes in the ledger: {self.evidence.ledger.total()}. Findings: {len(self.findings)}."
        )
        return "\n".join(lines + self.findings)


async def fault_run(
    *, turns: int, clients: int, seed: int, lease: float, fence: bool = True, keep: Path | None = None
) -> Report:
    """At least so many turns: they go on until each kind of fault has bitten."""
    async with open_cluster(seed=seed, lease=lease, fence=fence, keep=keep) as cluster:
        await cluster.add(servers=2, workers=3)
        cluster.world.failure_rate = 0.08
        notebook, chaos, calm, names = Notebook(), Chaos(cluster, seed, lease), asyncio.Event(), count()
        progress = (0, time.monotonic())

        def is_enough() -> bool:
            nonlocal progress
            if (begun := len(notebook.exchanges)) > progress[0]:
                progress = (begun, time.monotonic())
            return begun >= turns or time.monotonic() - progress[1] > PATIENCE_SECONDS

        async def rage() -> None:
            await chaos.rage(is_enough)
            for _ in range(_EXTRA_ROUNDS):
                bites = _bites(cluster, chaos, notebook, await _evidence(cluster, notebook))
                if not (toothless := [kind for kind in KINDS if not bites[kind][1]]):
                    break
                await chaos.rage(lambda: True, toothless)
            calm.set()

        async def converse(client: Client) -> None:
            while not calm.is_set():
                session = await client.begin()
                for _ in range(client.random.randint(1, 6)):
                    if not calm.is_set():
                        await _see_through(client, session, _plan(f"m{next(names)}", client.random))

        evidence = await _run(cluster, notebook, rage, converse, clients=clients, seed=seed, drop_rate=0.05)
        bites = _bites(cluster, chaos, notebook, evidence)
        idle = [f"toothless fault: {kind}" for kind, (_, bit) in bites.items() if not bit]
        return Report(
            evidence, [*check(evidence), *await _leftovers(cluster), *idle], bites, notebook.refusals
        )


async def unfenced_run(*, lease: float) -> Report:
    """One turn and one fault, with nothing left to chance: a worker wakes to a reply that makes it write."""
    async with open_cluster(lease=lease, fence=False) as cluster:
        await cluster.add(servers=1, workers=2)
        notebook, chaos = Notebook(), Chaos(cluster, 0, lease)

        async def freeze() -> None:
            await chaos.strike_worker("SIGSTOP before a write", Random(0))
            await until(lambda: cluster.world.ledger.total() > 1)

        async def converse(client: Client) -> None:
            await client.say(await client.begin(), Plan("only", [["note"]]))

        evidence = await _run(cluster, notebook, freeze, converse, clients=1, seed=0, drop_rate=0)
        return Report(evidence, check(evidence), {}, notebook.refusals)


async def _run(
    cluster: Cluster,
    notebook: Notebook,
    disturb: Callable[[], Awaitable[None]],
    converse: Callable[[Client], Coroutine[None, None, None]],
    *,
    clients: int,
    seed: int,
    drop_rate: float,
) -> Evidence:
    async with AsyncExitStack() as stack:
        opened = (open_client(cluster, notebook, n, seed=seed, drop_rate=drop_rate) for n in range(clients))
        crowd = [await stack.enter_async_context(client) for client in opened]
        with suppress(TimeoutError):  # The checker names what is stuck.
            async with asyncio.timeout(None) as deadline, asyncio.TaskGroup() as talking:
                for client in crowd:
                    talking.create_task(converse(client))
                await disturb()
                deadline.reschedule(asyncio.get_running_loop().time() + PATIENCE_SECONDS)
        await asyncio.gather(*(client.list_stored() for client in crowd))
    return await _evidence(cluster, notebook)


async def _evidence(cluster: Cluster, notebook: Notebook) -> Evidence:
    return Evidence(await cluster.logs(), cluster.world.ledger, notebook.exchanges)


def _plan(name: str, random: Random) -> Plan:
    steps = [random.choices(_TOOLS, k=random.randint(1, 3)) for _ in range(random.randint(0, 3))]
    return Plan(name, steps, words=random.randint(2, 8), seconds=random.uniform(0, 0.6))


async def _see_through(client: Client, session: str, plan: Plan) -> None:
    """Answers come some at a time. Now and then the user leaves a request open, and says something else."""
    random, state = client.random, await client.say(session, plan)
    while (actions := state.get("required_actions")) and random.random() < 0.95:
        calls = [call["id"] for action in actions for call in action["tool_calls"]]
        chosen = random.sample(calls, random.randint(1, len(calls)))
        state = await client.give(session, [_answer(call, random.random() < 0.7) for call in chosen])
    await asyncio.sleep(random.uniform(0, 1))


def _answer(call: str, allows: bool) -> Json:
    decision = {"status": "allow" if allows else "deny"}
    return {"type": "user.tool_approval", "thread_id": "main", "tool_call_id": call, "approval": decision}


def _bites(
    cluster: Cluster, chaos: Chaos, notebook: Notebook, evidence: Evidence
) -> dict[str, tuple[int, int]]:
    started = {event.turn: event.at for event in evidence.events(TurnStarted)}
    ended = {event.turn: event.at for event in evidence.events(TurnEnded)}
    resumes = [*_resumes(evidence)]

    def bit(fault: Fault) -> bool:
        if fault.kind.startswith("worker"):
            return any(plan in fault.plans and started[it.turn] < fault.began < it.at for plan, it in resumes)
        if fault.kind.startswith("server"):
            spans = ((start, end) for server, start, end in notebook.requests if server == fault.victim)
            return any(start < fault.began < end for start, end in spans)
        return any(at < fault.began < ended.get(turn, 0) for turn, at in started.items())

    bites = {kind: [bit(fault) for fault in chaos.faults if fault.kind == kind] for kind in KINDS}
    visits, failures = cluster.world.visits, cluster.world.failures
    for kind in (MODEL_ERROR, CUT_REPLY):
        bites[kind] = [
            any(later.step == visit.step and later.began > visit.began for later in visits[visit.plan.name])
            for failure, visit in failures
            if failure == kind
        ]
    bites |= {kind: [True] * notebook.drops[kind] for kind in (DROPPED_STREAM, DROPPED_REPLY)}
    return {kind: (len(each), sum(each)) for kind, each in bites.items()}


def _resumes(evidence: Evidence) -> Iterator[tuple[str, TurnResumed]]:
    """Each with the name of its plan."""
    for log in evidence.logs.values():
        for event in log:
            if isinstance(event, UserSaid):
                name = Plan.read(event.message.text).name
            elif isinstance(event, TurnResumed):
                yield name, event


async def _leftovers(cluster: Cluster) -> list[str]:
    drained = await until(lambda: not cluster.value("SELECT count(*) FROM procrastinate_jobs"))
    findings = [] if drained else ["stuck job: the queue never emptied"]
    for node in cluster.nodes:
        if node.process.poll() is not None:
            findings.append(f"dead process: {node.name} ended by itself")
        if trace := "".join(node.log.read_text().partition("Traceback")[1:]):
            findings.append(f"traceback: {node.name}: {trace[:3000]}")
    return findings
