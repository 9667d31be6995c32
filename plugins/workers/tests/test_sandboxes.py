"""A session's sandbox, as its turns move between workers that each have a data folder of their own."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

SPEC = {"model": {"name": "test/model"}, "config": {"sandbox": {"enabled": True}}}


class Model(BaseHTTPRequestHandler):
    """Runs each message as a command."""

    def do_POST(self):
        last = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][-1]
        function = {"name": "exec", "arguments": json.dumps({"command": last["content"]})}
        calling = {"tool_calls": [{"index": 0, "id": "c", "function": function}]}
        choice = {
            "delta": calling if last["role"] == "user" else {"content": "Done."},
            "finish_reason": "stop",
        }
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(f"data: {json.dumps({'choices': [choice]})}\n\n".encode())


@pytest.fixture
def provider():
    with HTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield f'[providers.test]\ntype = "openai"\nbase_url = "http://127.0.0.1:{server.server_port}"\n'
        server.shutdown()


@pytest.mark.parametrize("shared", [True, False])
def test_files_follow_or_both_are_told(bubblewrap, cluster, provider, tmp_path, shared):
    resources, server = tmp_path / "forge.toml", cluster.servers[0]
    directory = f'[sandbox_providers.local]\ndirectory = "{tmp_path}/shared"\n'
    resources.write_text(provider + directory * shared)
    session = server.sessions.create(agent={"spec": SPEC}).data.id
    for command in ("touch first", "ls"):
        worker = cluster.worker("--config", resources)
        turn = server.send(session, command)
        assert server.ending(session, turn).status == "done"
        worker.terminate()
        worker.wait()
    log = cluster.events(session)
    warnings = [event["text"] for event in log if event["type"] == "warned"]
    seen = [event["result"]["text"] for event in log if event["type"] == "tool.finished"][-1]
    if shared:
        assert (seen, warnings) == ("first", [])
    else:
        assert seen == f"[{warnings[0]}]\n[No output.]"
        assert "on another machine" in seen
        assert [*cluster.folder.glob("home-*/sandboxes/*/workspace/first")]
        route = f"/api/v1/sessions/{session}/turns/{turn}/download-sandbox-file"
        reply = server.http.get(route, params={"path": "/workspace/first"})
        assert (reply.status_code, "on another machine" in reply.text) == (424, True)
