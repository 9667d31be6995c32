"""Stand-ins on loopback. No test lets a page reach an address of a catalog."""

import json
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from anyio.from_thread import start_blocking_portal

from oauth_bank import serving
from wire_formats import FORMATS


class _Models(BaseHTTPRequestHandler):
    def do_GET(self):
        given = self.headers["Authorization"]
        if self.path != "/v1/models" or self.server.models is None:
            self._answer(404, "application/json", "{}")
        elif given != f"Bearer {self.server.key}":
            self._answer(401, "application/json", json.dumps({"error": {"message": f"<b>Bad</b> {given}"}}))
        else:
            self._answer(
                200, "application/json", json.dumps({"data": [{"id": id} for id in self.server.models]})
            )

    def do_POST(self):
        self.server.asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["model"])
        events = FORMATS["openai"]("Hello from Acme.", 1)
        self._answer(200, "text/event-stream", "".join(f"data: {json.dumps(each)}\n\n" for each in events))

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
def serve_app():
    with start_blocking_portal() as portal, ExitStack() as stack:
        yield lambda make: stack.enter_context(portal.wrap_async_context_manager(serving(make)))


@pytest.fixture
def acme(serve_http):
    """A model server, with a `key` and `models`. It notes which it was `asked`."""
    server = serve_http(_Models)
    server.url, server.key, server.asked = f"{server.origin}/v1", "sk-first-0123456789", []
    server.models = ["acme-large", "acme-small", "text-embedding-3"]
    return server


@pytest.fixture
def agree():
    """Presses a button that asks first, and says yes."""

    def agree(page, label):
        page.get_by_role("button", name=label).click()
        page.get_by_role("dialog").get_by_role("button", name=label.split()[0]).click()

    return agree
