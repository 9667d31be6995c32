"""Stopping, crashing and starting again."""

import json
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from trueforge_sdk import TrueForge

from forge_core._engine.starting import MAX_FRUITLESS_RESUMES
from forge_registry import Registry
from support import forever, run
from wire_formats import Scripted, chat

FORGE = str(Path(sys.executable).with_name("forge"))
TILL = """
import sys, time
from pathlib import Path
from mcp.server import MCPServer

server, folder = MCPServer("till"), Path(sys.argv[1])

@server.tool()
def charge() -> str:
    with (folder / "ledger").open("a") as ledger:
        print("charged", file=ledger)
    with (folder / "begun").open("w"):
        pass
    (folder / "release").read_text()
    return "Charged."

server.run()
"""


@pytest.fixture
def till(tmp_path, _strict_client):
    """The real command, with a real MCP server whose one write waits at two named pipes."""
    run("mkfifo", "begun", "release", cwd=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as model:
        model.bodies, model.format, model.script = [], chat, [[("till__charge", {})], "Done."]
        threading.Thread(target=model.serve_forever).start()
        (tmp_path / "forge.toml").write_text(
            f'[providers.test]\ntype = "openai"\nbase_url = "http://127.0.0.1:{model.server_port}"\n'
            f"[mcp_servers.till]\ncommand = {json.dumps(sys.executable)}\n"
            f"args = {json.dumps(['-c', TILL, str(tmp_path)])}\n"
        )

        @contextmanager
        def serving():
            command = [FORGE, "serve", "--port", "0"]
            with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
                try:
                    url = process.stderr.readline().split()[-1]
                    yield SimpleNamespace(
                        process=process, url=url, sdk=TrueForge(base_url=url, max_retries=0)
                    )
                finally:
                    process.kill()

        yield SimpleNamespace(serving=serving, model=model)
        model.shutdown()


def charging(kit, server, folder):
    """A stream whose turn is in the middle of an approved write."""
    chat = kit.Chat(server, mcp_servers=[{"name": "till", "preload": True}])
    [asked] = chat.turn("Charge it.")[-1].state.required_actions[0].tool_calls
    approval = {"type": "user.tool_approval", "thread_id": "main", "tool_call_id": asked.id}
    head = kit.read_until(stream := chat.stream(approval | {"approval": {"status": "allow"}}), "turn.created")
    (folder / "begun").read_text()
    return chat, head, stream


def test_after_a_kill_the_server_resumes_by_itself_and_repeats_no_write(till, kit, tmp_path):
    with till.serving() as server:
        chat, head, _ = charging(kit, server, tmp_path)
    with till.serving() as server:
        rest = chat.moved_to(server).subscribe(head[0][1].turn_id, after=head[-1][0])
        _, result, _, done = kit.merged([*head, *rest])
    assert (result.content.startswith("Outcome unknown"), done.state.output.content) == (True, "Done.")
    assert (tmp_path / "ledger").read_text() == "charged\n"


def test_sigterm_lets_a_turn_end_and_starts_no_other(till, kit, tmp_path):
    with till.serving() as server, httpx.Client(base_url=server.url, trust_env=False) as http:
        chat, head, stream = charging(kit, server, tmp_path)
        assert http.get("/readyz").status_code == 200
        server.process.send_signal(signal.SIGTERM)
        assert server.process.stderr.readline().startswith("Stopping")
        late = http.post(f"{chat.path}/turns", json={"input": [{"type": "user.message", "content": "Hi."}]})
        assert [reply.status_code for reply in (late, http.get("/readyz"), http.get("/healthz"))] == [
            503,
            503,
            200,
        ]
        (tmp_path / "release").write_text("")
        _, result, _, done = kit.merged([*head, *stream])
        assert (server.process.wait(), server.process.stderr.read()) == (0, "")
    assert ("Charged." in result.content, done.state.status) == (True, "done")


def test_a_second_signal_stops_at_once_and_leaves_the_turn_to_be_resumed(till, kit, tmp_path):
    with till.serving() as server:
        *_, stream = charging(kit, server, tmp_path)
        server.process.send_signal(signal.SIGINT)
        server.process.stderr.readline()
        server.process.send_signal(signal.SIGINT)
        assert (list(stream), server.process.wait(), server.process.stderr.read()) == ([], 0, "")
    assert json.loads(run(FORGE, "sessions", "list", "--json").stdout)[0]["status"] == "running"


def test_a_signal_is_heard_while_the_loop_is_flooded_with_wake_ups():
    program = """
import asyncio, os, signal, sys
from forge_cli._main import main
from forge_cli import _service

def flood(line):
    for _ in range(10_000 if "serving" in line else 0):
        asyncio.get_running_loop().call_soon_threadsafe(int)
    os.kill(os.getpid(), signal.SIGTERM) if "serving" in line else print(line)

_service.say, sys.argv = flood, ["forge", "serve", "--port=0"]
main()
"""
    assert run(sys.executable, "-c", program, timeout=60).stdout.startswith("Stopping")


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run(FORGE, "serve", "--port", str(taken.getsockname()[1]), status=2)
    assert "Change --host or --port" in done.stderr


def test_a_turn_that_never_gets_further_is_given_up(start, kit):
    chat = kit.Chat(server := start(lambda _: forever()))
    turn = chat.begin("Hi.")
    for _ in range(MAX_FRUITLESS_RESUMES + 1):
        assert chat.get(turn.id).state.status == "running"
        server.stop()
        chat.moved_to(server := start(lambda _: forever()))
    assert "got no further" in chat.get(turn.id).state.message


@pytest.mark.parametrize("lost", ["provider", "user"])
def test_a_turn_that_may_no_longer_run_is_ended_at_the_start(start, kit, lost):
    server = start(lambda _: forever(), resources={"server": {"sign_in": True}})
    chat = kit.Chat(server, server.sdk_as(server.token_for("ada")))
    turn = chat.begin("Hi.")
    if lost == "user":
        server.run(Registry(server.runtime).users.remove("ada"))
    server.stop()
    chat.moved_to(server := start("Hello.", **({"providers": {}} if lost == "provider" else {})))
    status = "cancelled" if lost == "user" else "error"
    assert (chat.get(turn.id).state.status, server.model.requests) == (status, [])


def test_a_turn_that_a_program_left_is_resumed_only_when_a_client_says(start, kit):
    server = start(lambda _: forever())
    chat = kit.Chat(server)
    turn = server.run(server.run(server.runtime.session(chat.id)).send("Hi."))
    server.stop()
    chat.moved_to(server := start("Hello."))
    assert server.run(server.runtime.session(chat.id)).running is None
    events = chat.turn()
    assert (events[0].turn_id, events[-1].state.output.content) == (turn.id, "Hello.")
