import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from trueforge_sdk.core.api_error import ApiError

from wire_formats import FORMATS

KEY = "sk-first-0123456789"


class _Models(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        key = self.headers["x-api-key"] or (self.headers["Authorization"] or "").removeprefix("Bearer ")
        server.calls.append((self.path, key, body["model"]))
        step = server.script.pop(0) if server.script else "Done."
        wire = FORMATS["anthropic" if self.path.endswith("/messages") else "openai"]
        events = wire(step() if callable(step) else step, len(server.calls))
        self._answer(200, "text/event-stream", "".join(f"data: {json.dumps(each)}\n\n" for each in events))

    def do_GET(self):
        if (given := self.headers["Authorization"]) == f"Bearer {KEY}":
            return self._answer(200, "application/json", json.dumps({"data": [{"id": "acme-large-2026"}]}))
        return self._answer(401, "application/json", json.dumps({"error": {"message": f"Bad {given}"}}))

    def _answer(self, status, kind, text):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


class Acme(ThreadingHTTPServer):
    """A model server. `calls` has each call's path, key and model; a step of `script` may be a function."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Models)
        self.calls, self.script, self.key = [], [], KEY
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def manifest(self, key=KEY, **changes):
        model = {"name": "large", "model_id": "acme-large-2026", "properties": {"context_length": 8000}}
        manifest = {"type": "custom", "name": "acme", "base_url": self.url, "models": [model]}
        return manifest | {"auth": {"api_key": key}} | changes


@pytest.fixture
def in_thread():
    """Runs an `http.server` until the test ends."""
    servers = []

    def run(server):
        servers.append(server)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        return server

    yield run
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def acme(in_thread):
    return in_thread(Acme())


@pytest.fixture
def talk():
    """Gives the events of a turn: in a new session if it is given a spec, else in that session."""

    def talk(sdk, where, text="Go."):
        session = where if isinstance(where, str) else sdk.sessions.create(agent={"spec": where}).data.id
        said = [{"type": "user.message", "content": text}] if text else []
        return [*sdk.sessions.create_turn_stream(session_id=session, input=said)]

    return talk


@pytest.fixture
def refused():
    """Gives the message of a call that must fail with a status."""

    def refused(status, call, *arguments, **options):
        with pytest.raises(ApiError) as caught:
            call(*arguments, **options)
        body = caught.value.body
        message = body["error"]["message"] if isinstance(body, dict) else body.error.message
        assert caught.value.status_code == status, message
        return message

    return refused


@pytest.fixture
def database_text(tmp_path):
    return lambda: str(b"".join(file.read_bytes() for file in tmp_path.glob("forge.db*") if file.is_file()))
