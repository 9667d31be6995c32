"""A stand-in for E2B on a loopback port, which the real SDK talks to.

Each sandbox is one bubblewrap, which never has a network. Like E2B's daemon, envd, it lets a command outlive
its client, kills no children, and reports an exit only once the pipes have closed.
"""

import asyncio
import json
import os
import secrets
import socket
import subprocess
import sys
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
import uvicorn
from connectrpc.code import Code
from connectrpc.errors import ConnectError
from e2b.api.client.models import NewSandboxV2, SandboxNetworkUpdateConfig
from e2b.envd.process import process_pb as pb
from e2b.envd.process.process_connect import Process, ProcessASGIApplication
from protobuf import Oneof
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, Router

from forge_core import Runtime
from forge_core.plugin import SandboxOptions
from forge_sandbox_e2b.plugin import forge_sandbox_backends

collect_ignore = [] if os.environ.get("E2B_API_KEY") else ["test_hosted.py"]

KEY = "e2b_0123456789abcdef0123456789abcdef"
PYTHON = Path(sys.executable).resolve()
PATH = f"/opt/bin:{os.defpath}"


def refusal(status, message):
    return JSONResponse({"code": status, "message": message}, status, {"Retry-After": "0"})


def event(kind, value):
    return pb.StartResponse(event=pb.ProcessEvent(event=Oneof(kind, value)))


class Machine(Process):
    """A sandbox, and its envd."""

    def __init__(self, request, home):
        self.request, self.home = request, home
        self.id, self.token, self.state = home.name, secrets.token_hex(), "running"
        self.renewals, self.started, self.bytes_sent = 0, [], 0
        self.internet = request.allow_internet_access
        self.input_error = self.start_error = None
        self.envd = ProcessASGIApplication(self)
        self._inputs, self._streams, self._tasks = {}, set(), set()
        home.mkdir(parents=True)
        system = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", sys.base_prefix]
        self._init, theirs = socket.socketpair()
        with theirs:
            self._bwrap = subprocess.Popen(
                [
                    *("bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"),
                    *("--clearenv", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"),
                    *(word for path in system for word in ("--ro-bind-try", path, path)),
                    *("--symlink", PYTHON, "/opt/bin/python3", "--bind", home, "/home/user"),
                    *("--chdir", "/home/user", PYTHON, "-ISc"),
                    Path(__file__).with_name("guest_init.py").read_text(),
                ],
                stdin=theirs,
            )

    def describe(self):
        return {
            "sandboxID": self.id,
            "templateID": self.request.template_id,
            "clientID": "stand-in",
            "envdVersion": "0.6.4",
            "envdAccessToken": self.token,
            "state": self.state,
            "startedAt": "2026-01-01T00:00:00Z",
            "endAt": "2026-01-01T00:05:00Z",
            "pausedRetentionSeconds": None,
            "expiresAt": None,
            "cpuCount": 2,
            "memoryMB": 2048,
            "diskSizeMB": 1024,
            "metadata": self.request.metadata,
        }

    async def time_out(self):
        """What E2B does when nothing has renewed the sandbox. Here its processes are not frozen."""
        assert self.request.auto_pause is True
        self.state = "paused"
        await self.drop_connections()

    async def drop_connections(self):
        for stream in list(self._streams):
            await stream.put(ConnectError(Code.UNAVAILABLE, "the connection ended before the stream did"))

    async def kill(self):
        self.state = "killed"
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._init.close()
        await asyncio.to_thread(self._bwrap.wait)
        await self.drop_connections()

    async def start(self, request, ctx):
        self.started.append(request.process)
        stream = asyncio.Queue(4)
        self._streams.add(stream)
        self._tasks.add(asyncio.create_task(self._run(request, stream)))
        try:
            while response := await stream.get():
                if isinstance(response, ConnectError):
                    raise response
                if error := self.start_error:
                    self.start_error = None
                    raise error
                yield response
        finally:
            self._streams.remove(stream)
            while not stream.empty():
                stream.get_nowait()

    async def send_input(self, request, ctx):
        if self.input_error:
            raise self.input_error
        if (pid := request.process.selector.value) not in self._inputs:
            raise ConnectError(Code.NOT_FOUND, f"process with pid {pid} not found")
        try:
            self._inputs[pid].write(request.input.input.value)
            await self._inputs[pid].drain()
        except (OSError, RuntimeError) as error:
            raise ConnectError(Code.INTERNAL, f"error writing to stdin: {error}") from None
        return pb.SendInputResponse()

    async def _run(self, request, stream):
        async def send(response):
            if stream in self._streams:
                await stream.put(response)

        async def relay(name, reader):
            while data := await reader.read(32_768):
                self.bytes_sent += len(data)
                await send(event("data", pb.ProcessEvent.DataEvent(output=Oneof(name, data))))

        config = request.process
        launch = {
            "args": [config.cmd, *config.args],
            "env": {"PATH": PATH, "HOME": "/home/user", **config.envs},
        }
        async with self._channels() as ((replies, orders), (_, stdin), (stdout, _), (stderr, _)):
            orders.write(f"{json.dumps(launch)}\n".encode())
            if not (said := (await replies.readline()).decode().strip()).isdigit():
                await send(ConnectError(Code.INVALID_ARGUMENT, f"error starting process: {said}"))
                return
            self._inputs[pid := int(said)] = stdin
            if not request.stdin:
                stdin.close()
            await send(event("start", pb.ProcessEvent.StartEvent(pid=pid)))
            await asyncio.gather(relay("stdout", stdout), relay("stderr", stderr))
            status = int(await replies.readline())
            del self._inputs[pid]
        await send(event("end", pb.ProcessEvent.EndEvent(exit_code=max(status, -1), exited=status >= 0)))
        await send(None)

    @asynccontextmanager
    async def _channels(self):
        """Our ends of a channel to the guest's first process, and of a command's three streams."""
        ours, theirs = zip(*(socket.socketpair() for _ in range(4)), strict=True)
        socket.send_fds(self._init, [b"."], [end.fileno() for end in theirs])
        with ExitStack() as stack:
            for end in theirs:
                end.close()
            channels = [await asyncio.open_connection(sock=stack.enter_context(end)) for end in ours]
            for _, writer in channels:
                stack.callback(writer.transport.abort)
            yield channels


class StandIn:
    """The control plane, and the proxy in front of each envd."""

    key = KEY

    def __init__(self, folder):
        self._folder = folder
        self.machines = []
        self.refusals = []
        """A status and message for each of the control plane's next requests, or None to serve it."""
        self.lists_to_miss, self.reachable = 0, True
        self._api = Router(
            [
                Route("/v2/sandboxes", self._create, methods=["POST"]),
                Route("/v2/sandboxes", self._list, methods=["GET"]),
                Route("/v2/sandboxes/{id}/connect", self._connect, methods=["POST"]),
                Route("/sandboxes/{id}/network", self._set_network, methods=["PUT"]),
                Route("/sandboxes/{id}", self._kill, methods=["DELETE"]),
            ]
        )

    @property
    def alive(self):
        return {machine.id: machine for machine in self.machines if machine.state != "killed"}

    async def __call__(self, scope, receive, send):
        await self._route(Request(scope))(scope, receive, send)

    def _route(self, request):
        if not self.reachable:
            return refusal(500, "no route")
        if id := request.headers.get("E2b-Sandbox-Id"):
            assert KEY not in str(request.headers)
            if (machine := self.alive.get(id)) is None or machine.state == "paused":
                return refusal(502, "The sandbox was not found")
            assert request.headers["X-Access-Token"] == machine.token
            return Response(status_code=204) if request.url.path == "/health" else machine.envd
        if (key := request.headers.get("X-API-Key")) != KEY:
            return refusal(401, f"Invalid API key {key}")
        refused = self.refusals.pop(0) if self.refusals else None
        return refusal(*refused) if refused else self._api

    async def _create(self, request):
        wanted = NewSandboxV2.from_dict(await request.json())
        if wanted.template_id not in ("code-interpreter-v1", "analytics"):
            return refusal(404, f"template '{wanted.template_id}' not found")
        self.machines.append(machine := Machine(wanted, self._folder / secrets.token_hex(10)))
        return JSONResponse(machine.describe(), 201)

    async def _list(self, request):
        if self.lists_to_miss:
            self.lists_to_miss -= 1
            return JSONResponse([])
        metadata = set(parse_qsl(request.query_params["metadata"]))
        return JSONResponse(
            [
                machine.describe()
                for machine in self.alive.values()
                if metadata <= machine.request.metadata.items()
                and machine.state in request.query_params["state"]
            ]
        )

    async def _connect(self, request):
        if not (machine := self.alive.get(request.path_params["id"])):
            return refusal(404, "sandbox not found")
        machine.state = "running"
        machine.renewals += 1
        return JSONResponse(machine.describe())

    async def _set_network(self, request):
        wanted = SandboxNetworkUpdateConfig.from_dict(await request.json())
        self.alive[request.path_params["id"]].internet = wanted.allow_internet_access
        return Response(status_code=204)

    async def _kill(self, request):
        if not (machine := self.alive.get(request.path_params["id"])):
            return refusal(404, "sandbox not found")
        await machine.kill()
        return Response(status_code=204)


@pytest.fixture(autouse=True)
async def stand_in(bubblewrap, _own_environment, monkeypatch, tmp_path):
    """Every test here has one, and the SDK's own variables point at it, so that none can reach E2B."""
    stand_in = StandIn(tmp_path / "e2b")
    config = uvicorn.Config(stand_in, lifespan="off", log_config=None, ws="none", timeout_keep_alive=600)
    config.load()
    server = uvicorn.Server(config)
    server.lifespan = config.lifespan_class(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for name in ("E2B_API_URL", "E2B_SANDBOX_URL"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{listener.getsockname()[1]}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("E2B_API_KEY", KEY)
        monkeypatch.setattr("forge_sandbox_e2b._temporary._doomed", {})  # The stand-in ends before pytest.
        await server.startup([listener])
        yield stand_in
        for machine in stand_in.alive.values():
            await machine.kill()
        await server.shutdown()


@pytest.fixture
def backend():
    [backend] = forge_sandbox_backends()
    return backend


@pytest.fixture
def open_provider(stand_in, backend):
    """Each provider stands for another process."""
    return lambda **settings: backend.open(Runtime(discover=False), backend.settings(**settings))


@pytest.fixture
async def provider(open_provider):
    async with open_provider() as provider:
        yield provider


@pytest.fixture
async def sandbox(provider):
    await provider.create(id := secrets.token_hex(16), SandboxOptions())
    async with provider.attach(id, SandboxOptions()) as sandbox:
        yield sandbox


@pytest.fixture
def machine(stand_in, sandbox):
    [machine] = stand_in.machines
    return machine


@pytest.fixture
def bash():
    """Runs a script that should succeed, and gives its output."""

    async def bash(sandbox, script):
        output = b""
        async with sandbox.spawn(["bash", "-c", script]) as process:
            while chunk := await process.read():
                output += chunk[1]
            assert await process.wait() == 0, output
        return output.decode()

    return bash
