"""Real `forge serve` and `forge worker` processes, on a Postgres of their own."""

import asyncio
import importlib
import os
import re
import secrets
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg

from cluster.world import World
from forge_core import Runtime
from forge_core.events import Event
from forge_registry import Registry
from forge_server._security.tokens import Tokens

HERE = Path(__file__).resolve().parent
PATIENCE_SECONDS = 120
USERS = 8
_READY = re.compile(r"Forge is (?:serving at (\S+)|running).*\n")
RESOURCES = """
[server]
sign_in = true
keep_alive_seconds = {keep_alive}
requests_per_minute = 1_000_000
[providers.bench]
type = "openai"
base_url = "{url}"
api_key = "key-of-${{NODE}}"
max_retries = 1
retry_delay = 0.05
"""


class ClusterError(Exception):
    """The run could not be made."""


async def until(condition: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(0.02)
    return True


def cpu_seconds(pid: int, *, ended_children: bool = False) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11 : 15 if ended_children else 13])) / os.sysconf("SC_CLK_TCK")


class Node:
    """A server or a worker, through all its restarts."""

    process: subprocess.Popen[bytes]

    def __init__(self, name: str, arguments: Sequence[str], folder: Path, variables: dict[str, str]) -> None:
        self.name, self.log = name, folder / f"{name}.log"
        self.url = ""
        """A server's, while it lives: afterwards its port may be anyone's."""
        self._command = [str(Path(sys.executable).with_name("forge")), *arguments]
        self._variables = variables | {"NODE": name, "FORGE_HOME": str(folder / name)}

    async def start(self) -> None:
        offset = self._spawn()

        def said() -> str:
            return self.log.read_bytes()[offset:].decode(errors="replace")

        await until(lambda: _READY.search(said()) or self.process.poll() is not None)
        if not (ready := _READY.search(said())):
            raise ClusterError(f"{self.name} did not start:\n{said()[-2000:]}")
        self.url = ready[1] or ""

    def kill(self) -> None:
        self.url = ""
        self.process.kill()
        self.process.wait()

    def resident_mib(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) / 2**10

    def _spawn(self) -> int:
        """Gives the place in the log where its output begins."""
        with self.log.open("ab") as log:
            offset = log.tell()
            self.process = subprocess.Popen(
                self._command, cwd=self.log.parent, env=self._variables, stdout=log, stderr=log
            )
        return offset


class Cluster:
    def __init__(self, folder: Path, world: World, postgres: Any, query: str) -> None:
        self.folder, self.world, self.postgres = folder, world, postgres
        self.servers: list[Node] = []
        self.workers: list[Node] = []
        self.tokens: list[str] = []
        self._variables = {
            "PATH": os.defpath,
            "PYTHONPATH": f"{HERE / 'installed'}{os.pathsep}{folder}",
            "FORGE_DATABASE_URL": postgres.url() + query,
            "FORGE_DISPATCH": "workers",
            "FORGE_SECRET_KEY": secrets.token_hex(32),
        }

    @property
    def nodes(self) -> list[Node]:
        return self.servers + self.workers

    async def add(self, *, servers: int = 0, workers: int = 0, flags: Sequence[str] = ()) -> None:
        """`flags` are the workers'."""
        new = [self._node(self.servers, "serve", "--port=0") for _ in range(servers)]
        new += [self._node(self.workers, "worker", *flags) for _ in range(workers)]
        async with asyncio.TaskGroup() as starting:
            for node in new:
                starting.create_task(node.start())

    def worker(self, name: str) -> Node:
        return next(node for node in self.workers if node.name == name)

    def value(self, query: str) -> Any:
        with psycopg.connect(self.postgres.url(), autocommit=True) as connection:
            return connection.execute(query).fetchall()[0][0]

    async def logs(self) -> dict[str, Sequence[Event]]:
        async with Runtime(store=self.postgres.url()) as runtime:
            return {info.id: await runtime.events(info.id) for info in await runtime.sessions(limit=10**6)}

    def _node(self, peers: list[Node], *arguments: str) -> Node:
        name = f"{arguments[0]}-{len(peers) + 1}"
        variables = self._variables | {"LEDGER_URL": f"{self.world.url}/ledger?by={name}"}
        peers.append(Node(name, arguments, self.folder, variables))
        return peers[-1]

    async def _add_users(self) -> None:
        async with Runtime(store=self.postgres.url()) as runtime:
            registry = Registry(runtime)
            for number in range(USERS):
                await registry.users.add(user := f"user-{number}")
                self.tokens.append((await Tokens(registry).create(user))[1])

    def _end(self) -> None:
        for node in self.nodes:
            with suppress(AttributeError):  # It was never started.
                node.kill()


@asynccontextmanager
async def open_cluster(
    *, seed: int = 0, lease: float | None = None, fence: bool = True, keep: Path | None = None
) -> AsyncIterator[Cluster]:
    """With no server or worker yet. `keep` is a new folder for the processes' output."""
    sys.path.append(str(HERE.parents[2] / "tests"))
    postgres_class = importlib.import_module("postgres_server").Postgres
    async with AsyncExitStack() as stack:
        folder = keep.resolve() if keep else Path(stack.enter_context(TemporaryDirectory()))
        (plugins := folder / "bench-1.dist-info").mkdir(parents=True)
        (plugins / "METADATA").write_text("Name: bench\nVersion: 1\n")
        points = ["[forge]", "ledger = ledger_plugin", "" if fence else "unfenced = unfenced_plugin"]
        (plugins / "entry_points.txt").write_text("\n".join(points))
        world = await stack.enter_async_context(World(seed).serving())
        (folder / "forge.toml").write_text(RESOURCES.format(url=world.url, keep_alive=0.5 if lease else 15))
        postgres = stack.enter_context(postgres_class(folder / "postgres"))
        cluster = Cluster(folder, world, postgres, f"?lease_seconds={lease}" if lease else "")
        stack.callback(cluster._end)
        await cluster._add_users()
        yield cluster
