"""Every `sh` block that has no excuse is run. Loopback stands in for each host that a page names."""

import json
import os
import re
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from doc_scenes import ANSWER, SCENES, Scene
from manual import WRITTEN, blocks, name_of
from postgres_server import Postgres
from shell import run_blocks
from support import ROOT, run
from wire_formats import chat, messages

TUTORIAL = ROOT / "docs/tutorial.md"  # It has test_tutorial.py.
RUN = [page for page in WRITTEN if blocks(page, "sh") and page != TUTORIAL]
READY = """
ready() {
  until curl -fso /dev/null http://127.0.0.1:8790/readyz; do kill -0 $!; sleep 0.1; done
}
"""
pytestmark = pytest.mark.timeout(400)


class Outside(BaseHTTPRequestHandler):
    """The models, a telemetry collector, and a proxy that notes and refuses any other host."""

    def do_POST(self):
        if not self.path.startswith("/"):
            return self.refuse()
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        if self.path in ("/v1/traces", "/v1/metrics"):
            return self.end_headers()
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        history = json.loads(body)["messages"]
        last, step = json.dumps(history[-1]), ANSWER
        if not re.search("tool_call_id|tool_result", last):
            step = next((calls for cue, calls in self.server.calls.items() if cue in last), ANSWER)
        number = 1 + sum(message["role"] == "assistant" for message in history)
        for event in (messages if "/messages" in self.path else chat)(step, number):
            self.wfile.write(f"data: {json.dumps(event)}\n\n".encode())
        return None

    def do_GET(self):
        if not self.path.startswith("/v1/models"):
            return self.refuse()
        self.send_response(200)
        self.end_headers()
        return self.wfile.write(b'{"data": [{"id": "gpt-5.4-mini"}, {"id": "claude-sonnet-5-5"}]}')

    def refuse(self):
        if not self.path.startswith("/"):
            self.server.refused.append(self.path)
        self.send_error(403)

    do_CONNECT = refuse  # noqa: N815


@pytest.fixture
def outside():
    with ThreadingHTTPServer(("127.0.0.1", 0), Outside) as server:
        server.calls, server.refused = {}, []
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def tls_postgres(tmp_path_factory):
    """A server with a certificate, since a page asks for `sslmode=verify-full`."""
    with Postgres(tmp_path_factory.mktemp("postgres"), fsync="off") as server:
        subject = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
        files = ["-keyout", "server.key", "-out", "server.crt"]
        run("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, *files, cwd=server.data)
        shutil.chown(server.data / "server.key", server.data.stat().st_uid)
        shutil.chown(server.data / "server.crt", server.data.stat().st_uid)
        server.execute("ALTER SYSTEM SET ssl = on")
        server.restart()
        yield server


def staged(commands, scene):
    """The blocks, with the scene's own commands among them. What would never end goes to the background."""
    for cue in (*scene.before, *scene.swap):
        assert any(cue in block for block in commands), f"The page no longer has {cue!r}."
    waiting = dict(scene.before)
    for block in commands:
        lines = []
        for line in block.splitlines():
            for cue in [cue for cue in waiting if cue in line]:
                lines.append(f"{{\n{waiting.pop(cue)}\n}} >> ~/set-up.log 2>&1")
            for placeholder, value in scene.swap.items():
                line = line.replace(placeholder, value)
            line = re.sub(r"forge serve *(#.*)?$", "forge serve & ready", line)
            lines.append(re.sub(r"forge worker *(#.*)?$", "forge worker &", line))
        yield "\n".join(lines)


@pytest.fixture
def play(outside, bubblewrap, tmp_path, request):
    def play(commands, scene):
        outside.calls, url = scene.calls, f"http://127.0.0.1:{outside.server_port}"
        environment = {
            "CLONE": str(ROOT),
            "FORGE_HOME": str(tmp_path / "data"),
            "OPENAI_BASE_URL": f"{url}/v1",
            "OPENAI_API_KEY": "unused",
            "ANTHROPIC_BASE_URL": url,
            "http_proxy": url,
            "https_proxy": url,
            "no_proxy": "127.0.0.1",
        }
        script = [READY, *staged(commands, scene), scene.after]
        script = [block.replace("http://127.0.0.1:4318", url) for block in script]
        if scene.postgres:
            server = request.getfixturevalue("tls_postgres")
            server.execute("DROP DATABASE IF EXISTS forge WITH (FORCE)")
            environment |= {
                "PATH": f"{server.programs}{os.pathsep}{os.environ['PATH']}",
                "PGHOST": "127.0.0.1",
                "PGPORT": str(server.port),
                "PGUSER": "forge",
                "PGPASSWORD": server.password,
                "PGSSLROOTCERT": str(server.data / "server.crt"),
            }
            script = [block.replace("@db.example.com", f"@127.0.0.1:{server.port}") for block in script]
            script = [block.replace(":PASSWORD@", f":{server.password}@") for block in script]
        assert "example.com/" not in "".join(script), "Swap the host in the page's scene, or mark the block."
        try:
            printed = "".join(run_blocks(script, tmp_path, environment, timeout=300))
        finally:
            print(*(log.read_text() for log in tmp_path.glob("set-up.log")))
        assert outside.refused == []
        assert "Traceback" not in printed
        for text in scene.prints:
            assert text in printed

    return play


@pytest.mark.parametrize("page", RUN, ids=name_of)
def test_the_shell_examples_run(page, play, tmp_path):
    scene = SCENES.get(name_of(page), Scene())
    for name, cue in scene.files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(next(block.text for block in blocks(page) if cue in block.text))
    play([block.text for block in blocks(page, "sh")], scene)


def test_each_scene_has_a_page_that_is_run():
    assert set(SCENES) <= set(map(name_of, RUN))


@pytest.mark.parametrize(
    "block",
    [
        "forge sessions show nobody\ntrue",
        "false | cat",
        "false && true",
        "true  # exits with 3",
        "exit 0",
        "curl -s http://elsewhere.invalid",
    ],
)
def test_a_block_that_does_not_work_would_be_found(block, play):
    with pytest.raises(AssertionError):
        play([block], Scene())
