"""Real servers and workers on a real Postgres, with a model that does what each message says."""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import psycopg
import pytest
from trueforge_sdk import TrueForge

FORGE = str(Path(sys.executable).with_name("forge"))
LEASE_SECONDS = 60
"""So long that a busy machine is never taken for a frozen worker."""


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return value


class World(BaseHTTPRequestHandler):
    """A message is replies between bars: `!TOOL NAME` calls, and other words are streamed.

    A word or a NAME that ends with `?` waits at the gate of that name.
    """

    def do_POST(self):
        messages = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
        said = max(at for at, message in enumerate(messages) if message["role"] == "user")
        replies = sum(message["role"] == "assistant" for message in messages[said:])
        script = messages[said]["content"].split("|")
        words = script[min(replies, len(script) - 1)].split()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        with suppress(ConnectionError):
            if words[0].startswith("!"):
                function = {
                    "name": words[0][1:],
                    "arguments": json.dumps({"name": words[1].replace("?", "~")}),
                }
                self._send({"tool_calls": [{"index": 0, "id": f"c{len(messages)}", "function": function}]})
            else:
                for word in words:
                    self._wait(word[:-1]) if word.endswith("?") else self._send({"content": f"{word} "})
            self._send({}, finish_reason="stop")

    def do_GET(self):
        self.server.ledger.append(name := self.path.strip("/~"))
        if self.path.endswith("~"):
            self._wait(name)
        with suppress(ConnectionError):
            self.send_response(204)
            self.end_headers()

    def _wait(self, gate):
        self.server.arrivals.append(gate)
        self.server.gates[gate].wait(120)

    def _send(self, delta, **more):
        self.wfile.write(f"data: {json.dumps({'choices': [{'delta': delta, **more}]})}\n\n".encode())

    def log_message(self, *_):
        pass


class Process(subprocess.Popen):
    def __init__(self, arguments, folder, environment):
        self._log = folder / f"{arguments[0]}-{time.monotonic_ns()}.log"
        with self._log.open("w") as log:
            super().__init__([FORGE, *arguments], cwd=folder, env=environment, stderr=log)

    @property
    def said(self):
        return self._log.read_text()

    def ready(self):
        until(lambda: "Forge is" in self.said or self.poll() is not None)
        assert "Forge is" in self.said
        return self


class Server:
    def __init__(self, process, stack):
        self.process, self.url = process, process.ready().said.split("serving at ")[1].split()[0]
        self.http = stack.enter_context(httpx.Client(base_url=self.url, timeout=60, trust_env=False))
        self.sdk = TrueForge(base_url=self.url, max_retries=0, httpx_client=self.http)
        self.sessions = self.sdk.sessions

    def session(self, model="test/model"):
        return self.sessions.create(agent={"spec": {"model": {"name": model}}}).data.id

    def send(self, session, message, **options):
        given = {"type": "user.message", "content": message} if isinstance(message, str) else message
        return self.sessions.create_turn(session_id=session, input=[given], **options).data.id

    def stream(self, session, turn, after=None):
        stream = self.sessions.subscribe_to_turn(
            session_id=session, turn_id=turn, after_sequence_number=after
        )
        return ((int(event.id), event.data) for event in stream.with_metadata())

    def ending(self, session, turn):
        return [*self.stream(session, turn)][-1][1].state


class Cluster:
    until = staticmethod(until)

    def __init__(self, url, folder, world, stack):
        self.database, self.folder, self._stack, self._world = url, folder, stack, world
        self.url = f"{url}{'&' if '?' in url else '?'}lease_seconds={LEASE_SECONDS}"
        self.ledger, self.model_url = world.ledger, f"http://127.0.0.1:{world.server_port}"
        self.resources = {"providers": {"test": {"type": "openai", "base_url": self.model_url}}}
        self.processes, self.servers = [], []
        (folder / "forge.toml").write_text(
            f'[providers.test]\ntype = "openai"\nbase_url = "{self.model_url}"\n'
        )
        shutil.copy(Path(__file__).with_name("shop_plugin.py"), folder)
        (installed := folder / "shop-1.dist-info").mkdir()
        (installed / "METADATA").write_text("Name: shop\nVersion: 1\n")
        (installed / "entry_points.txt").write_text("[forge]\nshop = shop_plugin\n")

    def start(self, *arguments, **variables):
        environment = {
            "PATH": os.environ["PATH"],
            "PYTHONPATH": str(self.folder),
            "WORLD": self.model_url,
            "FORGE_HOME": str(self.folder / f"home-{len(self.processes)}"),
            "FORGE_DATABASE_URL": self.url,
            "FORGE_DISPATCH": "workers",
            "FORGE_SECRET_KEY": "k" * 32,
        }
        self.processes.append(Process(arguments, self.folder, environment | variables))
        self._stack.callback(_end, self.processes[-1])
        return self.processes[-1]

    def serve(self, count):
        started = [self.start("serve", "--port", "0") for _ in range(count)]
        self.servers = [Server(process, self._stack) for process in started]

    def worker(self, *arguments, **variables):
        return self.start("worker", *arguments, **variables).ready()

    def reached(self, gate, times=1):
        until(lambda: self._world.arrivals.count(gate) >= times)

    def open(self, gate):
        self._world.gates[gate].set()

    def query(self, query, *values):
        with psycopg.connect(self.database, autocommit=True) as connection:
            cursor = connection.execute(query, values or None)
            return cursor.fetchall() if cursor.description else None

    def jobs(self):
        return self.query("SELECT args->>'session', status::text FROM procrastinate_jobs ORDER BY id")

    def events(self, session):
        return self.servers[0].http.get(f"/api/forge/v1/sessions/{session}/log").json()["data"]

    def types(self, session):
        return [event["type"] for event in self.events(session)]

    def reset(self):
        """Leaves only the servers."""
        servers = [server.process for server in self.servers]
        for process in self.processes:
            if process not in servers:
                _end(process)
        with suppress(psycopg.Error):  # The test may have stopped its database.
            unfinished = self.jobs()
            for session, _ in unfinished if self.servers else ():
                self.servers[0].sessions.delete(session_id=session)
            self.query("DELETE FROM procrastinate_jobs; DELETE FROM procrastinate_workers")
        for gate in [*self._world.gates.values()]:
            gate.set()
        for record in (self._world.gates, self._world.arrivals, self.ledger):
            record.clear()
        assert not [process.said for process in self.processes if "Traceback" in process.said]


def _end(process):
    process.kill()
    process.wait()


@contextmanager
def _cluster(url, folder):
    with ExitStack() as stack:
        ThreadingHTTPServer.request_queue_size = 128
        world = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), World))
        world.ledger, world.arrivals, world.gates = [], [], defaultdict(threading.Event)
        threading.Thread(target=world.serve_forever, args=[0.05]).start()
        stack.callback(world.shutdown)
        yield (cluster := Cluster(url, folder, world, stack))
        cluster.reset()


@pytest.fixture(scope="session")
def _served(postgres, bubblewrap, tmp_path_factory):
    """They keep the PATH that they start with, so `bubblewrap` must come first."""
    with _cluster(postgres.new_database(), tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.serve(2)
        yield cluster


@pytest.fixture
def cluster(_served):
    """Two servers, which tests share, and no worker yet."""
    yield _served
    _served.reset()


@pytest.fixture
def own_cluster(tmp_path):
    """Gives a cluster with no process yet, for a database's URL."""
    with ExitStack() as stack:
        yield lambda url: stack.enter_context(_cluster(url, tmp_path))
