"""The commands and the server, on Postgres."""

import json
import os
import sys
import threading
from http.server import ThreadingHTTPServer
from pathlib import Path

from serving import servers
from slow_model import Latch, Slow
from support import run
from wire_formats import Scripted, chat

FORGE = Path(sys.executable).with_name("forge")


def test_the_commands_keep_everything_in_the_database_and_show_no_password(postgres, postgres_url, tmp_path):
    def forge(*words, url=postgres_url, status=0):
        done = run(FORGE, *words, cwd=tmp_path, env=os.environ | {"FORGE_DATABASE_URL": url}, status=status)
        assert postgres.password not in done.stdout + done.stderr
        return done.stdout + done.stderr

    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as model:
        model.bodies, model.format, model.script = [], chat, ["Noted.", "Again."]
        threading.Thread(target=model.serve_forever, daemon=True).start()
        (tmp_path / "forge.toml").write_text(
            f'[providers.test]\ntype = "openai"\nbase_url = "http://127.0.0.1:{model.server_port}"\n'
        )
        (tmp_path / "clerk.yaml").write_text("name: clerk\nbrief: Takes notes.\nmodel: test/model\n")
        forge("agents", "apply", "clerk.yaml")
        assert "Noted." in forge("run", "-a", "clerk", "-s", "first", "Order 7 is late.")
        assert "Noted." in forge("resume", "first")
        assert "Order 7 is late." in forge("sessions", "list")
        model.shutdown()
    assert "Create it with `createdb`" in forge("sessions", "list", url=postgres.url("absent"), status=1)
    assert not list(tmp_path.rglob("forge.db"))


def test_a_server_streams_anothers_turn_with_the_same_deltas_and_takes_its_tokens(postgres_url, tmp_path):
    def events(reply):
        number = None
        for line in reply.iter_lines():
            if line.startswith("id:"):
                number = line
            elif line.startswith("data:"):
                yield number, json.loads(line.removeprefix("data:"))

    def until(stream, text):
        seen = [next(stream)]
        while seen[-1][1].get("content") != text:
            seen.append(next(stream))
        return seen

    latch, options = Latch(), {"store": postgres_url, "resources": {"server": {"sign_in": True}}}
    with servers(tmp_path) as start:
        first = start(providers={"test": Slow(["It ", "is ", latch, "late."])}, **options)
        token = first.token_for("ada")
        here, there = first.http_as(token), start(**options).http_as(token)
        made = there.post("/api/v1/sessions", json={"agent": {"spec": {"model": {"name": "test/model"}}}})
        turns = f"/api/v1/sessions/{made.raise_for_status().json()['data']['id']}/turns"
        message = {"input": [{"type": "user.message", "content": "Where is 7?"}], "stream": True}
        with here.stream("POST", turns, json=message) as own:
            head = until(near := events(own), "is ")
            with there.stream("GET", f"{turns}/{head[0][1]['turn_id']}/subscribe") as watched:
                assert until(far := events(watched), "is ") == head
                latch.set()
                assert list(far) == (rest := list(near))
    assert rest[0][1]["content"] == "late."
