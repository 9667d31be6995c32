"""Servers on loopback, for the resources that tests set."""

import json
import os
import subprocess
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from anyio.from_thread import start_blocking_portal

from oauth_bank import serving
from wire_formats import FORMATS


class Git(BaseHTTPRequestHandler):
    """The repositories under the server's `root`."""

    def do_GET(self):
        path, _, query = self.path.partition("?")
        variables = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(self.server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers["Git-Protocol"] or "",
            "CONTENT_TYPE": self.headers["Content-Type"] or "",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
        }
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        done = subprocess.run(["git", "http-backend"], input=body, env=variables, capture_output=True)
        self.wfile.write(b"HTTP/1.0 200 OK\r\n" + done.stdout)

    def do_POST(self):
        self.do_GET()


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
        given = self.headers["Authorization"]
        if not self.path.startswith("/v1/") or self.server.models is None:
            self._answer(404, "application/json", "{}")
        elif given != f"Bearer {self.server.key}":
            self._answer(401, "application/json", json.dumps({"error": {"message": f"<b>Bad</b> {given}"}}))
        else:
            self._answer(
                200, "application/json", json.dumps({"data": [{"id": id} for id in self.server.models]})
            )

    def _answer(self, status, kind, text):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def serve_http():
    """Runs a handler of `http.server` until the test ends. The server has an `origin`."""
    with ExitStack() as stack:

        def serve(handler):
            server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
            server.origin = f"http://127.0.0.1:{server.server_port}"
            threading.Thread(target=server.serve_forever, args=[0.01]).start()
            stack.callback(server.shutdown)
            return server

        yield serve


@pytest.fixture
def serve_app(monkeypatch):
    """Runs the ASGI application that a function makes of its own address, until the test ends."""
    monkeypatch.setenv("no_proxy", "*")
    with start_blocking_portal() as portal, ExitStack() as stack:
        yield lambda make: stack.enter_context(portal.wrap_async_context_manager(serving(make)))


@pytest.fixture
def model_server(serve_http):
    """It lists its `models` to whoever has its `key`. `calls` has each call's path, key and model.

    A step of its `script` may be a function.
    """
    server = serve_http(_Models)
    server.url, server.key = f"{server.origin}/v1", "sk-first-0123456789"
    server.models, server.calls, server.script = [], [], []
    return server
