"""What `forge serve` costs beside the bare aiohttp loop, and whether many open streams hold. Linux only.

The exit status is 1 if a target is missed.
"""

import argparse
import asyncio
import json
import os
import platform
import resource
import statistics
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import aiohttp
from harness.cases import STEPS_A_SESSION, Sizes, stored
from harness.processes import DRIVERS, Driver, DriverError, scripted_model

sys.path.append(str(DRIVERS))
from workload import INSTRUCTION, PROMPT

MAX_RATIO, MAX_MIB = 8, 200
READERS_A_TURN = 5
RESOURCES = """
[server]
sign_in = true
keep_alive_seconds = {keep_alive}
[providers.bench]
type = "openai"
base_url = "http://127.0.0.1:{port}/v1"
[mcp_servers.bench]
command = {python}
args = [{script}]
"""


@dataclass(frozen=True)
class Server:
    pid: int
    url: str
    token: str

    def cpu_seconds(self) -> float:
        """Of all its threads, but not of the MCP server."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_mib(self) -> float:
        return int(Path(f"/proc/{self.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 2**10

    @asynccontextmanager
    async def client(self) -> AsyncIterator[aiohttp.ClientSession]:
        async with aiohttp.ClientSession(
            f"{self.url}/api/v1/",
            headers={"Authorization": f"Bearer {self.token}"},
            connector=aiohttp.TCPConnector(limit=0),
            raise_for_status=True,
        ) as client:
            yield client


@contextmanager
def serving(model_port: int, keep_alive: float = 15) -> Iterator[Server]:
    forge = str(Path(sys.executable).with_name("forge"))
    with TemporaryDirectory() as home:
        paths = {
            "python": json.dumps(sys.executable),
            "script": json.dumps(str(DRIVERS / "lookup_server.py")),
        }
        Path(home, "forge.toml").write_text(RESOURCES.format(port=model_port, keep_alive=keep_alive, **paths))
        place: dict[str, Any] = {"cwd": home, "env": {"FORGE_HOME": home, "PATH": os.defpath}, "text": True}
        subprocess.run([forge, "users", "add", "ada"], check=True, capture_output=True, **place)
        token = subprocess.check_output(
            [forge, "tokens", "create", "ada"], stderr=subprocess.DEVNULL, **place
        )
        with subprocess.Popen([forge, "serve", "--port=0"], stderr=subprocess.PIPE, **place) as process:
            try:
                assert process.stderr
                yield Server(process.pid, process.stderr.readline().split()[-1], token.strip())
            finally:
                process.terminate()
                try:
                    process.wait(60)
                finally:
                    process.kill()


async def begin(client: aiohttp.ClientSession, model: str) -> str:
    spec = {"model": {"name": f"bench/{model}"}, "instructions": INSTRUCTION}
    agent = {"spec": spec | {"mcp_servers": [{"name": "bench", "preload": True}]}}
    async with client.post("sessions", json={"agent": agent}) as reply:
        return f"sessions/{(await reply.json())['data']['id']}/turns"


async def read(reply: aiohttp.ClientResponse, results: int) -> int:
    """The number of keep-alives in a stream, which must hold the results and the answer."""
    lines = [line async for line in reply.content]
    events = [json.loads(line[5:]) for line in lines if line.startswith(b"data:")]
    answer = (events[-1]["state"].get("output") or {}).get("content")
    if (answer, sum(event["type"] == "tool.response" for event in events)) != ("done", results):
        raise DriverError(f"a turn ended with {events[-1]}")
    return sum(line.startswith(b":") for line in lines)


async def converse(client: aiohttp.ClientSession, steps: int) -> None:
    turns = await begin(client, f"steps-{steps}")
    async with client.post(turns, json={"input": [{"type": "user.message", "content": PROMPT}]}) as reply:
        await read(reply, steps)


async def many_sessions(server: Server, model_port: int, sessions: int) -> tuple[float, float]:
    """CPU a step in ms, with each session's creation and its last reply; and peak memory."""
    async with server.client() as client, aiohttp.ClientSession(f"http://127.0.0.1:{model_port}") as model:
        await converse(client, 1)
        await model.delete("/counts")
        before = server.cpu_seconds()
        await asyncio.gather(*(converse(client, STEPS_A_SESSION) for _ in range(sessions)))
        cpu = server.cpu_seconds() - before
        counts = await (await model.delete("/counts")).json()
    if (counts["requests"], counts["whole_histories"]) != (sessions * (STEPS_A_SESSION + 1), sessions):
        raise DriverError(f"the model saw {counts}")
    return cpu * 1e3 / (sessions * STEPS_A_SESSION), server.peak_mib()


async def many_streams(server: Server, sessions: int, seconds: int) -> tuple[int, float]:
    """How many streams were kept alive while the model was silent, and then ended well; and peak memory."""
    body = {"input": [{"type": "user.message", "content": PROMPT}], "stream": False}

    async def subscribe(path: str) -> int:
        async with client.get(path) as reply:
            return await read(reply, 0)

    async def watch() -> list[int]:
        turns = await begin(client, f"held-{seconds}")
        async with client.post(turns, json=body) as reply:
            path = f"{turns}/{(await reply.json())['data']['id']}/subscribe"
        return await asyncio.gather(*(subscribe(path) for _ in range(READERS_A_TURN)))

    async with server.client() as client:
        watched = await asyncio.gather(*(watch() for _ in range(sessions)))
    return sum(keep_alives >= 2 for turn in watched for keep_alives in turn), server.peak_mib()


def bare_sessions(floor: Driver, sessions: int) -> float:
    with TemporaryDirectory() as store:
        report = floor.run(f"steps-{STEPS_A_SESSION}", f"--sessions={sessions}", f"--store={store}")
    return float(report["cpu"] * 1e3 / (sessions * STEPS_A_SESSION))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--sessions", type=int, default=200)
    options = parser.parse_args()
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65_536), hard))
    samples = []
    with scripted_model(Path(sys.executable)) as port:
        floor = Driver(DRIVERS / "floor_aiohttp.py", Path(sys.executable), port)
        for _ in range(options.repeats):
            with serving(port) as server:
                served = asyncio.run(many_sessions(server, port, options.sessions))
            samples.append(
                (*served, stored(floor, Sizes())["stored"], bare_sessions(floor, options.sessions))
            )
            print(samples[-1], file=sys.stderr)
        with serving(port) as server:
            held, streams_mib = asyncio.run(many_streams(server, options.sessions, seconds=45))
    cpu, mib, one_session, same_work = map(statistics.median, zip(*samples, strict=True))
    streams = options.sessions * READERS_A_TURN
    print(f"Medians of {options.repeats}. Python {platform.python_version()}, {os.cpu_count()} cores.")
    print(f"The server: {cpu:.2f} ms a step, and {mib:.0f} MiB at its peak.")
    print(f"The bare loop, one stored session: {one_session:.3f} ms a step ({cpu / one_session:.1f} times).")
    print(
        f"The bare loop, the same sessions, stored: {same_work:.3f} ms a step ({cpu / same_work:.1f} times)."
    )
    print(f"{held} of {streams} streams held through 45 s of silence, in {streams_mib:.0f} MiB.")
    return int(cpu > MAX_RATIO * min(one_session, same_work) or mib > MAX_MIB or held < streams)


if __name__ == "__main__":
    sys.exit(main())
