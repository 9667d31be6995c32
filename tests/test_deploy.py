"""The compose file's services, started without Docker: its commands, variables and resources, on loopback."""

import os
import re
import subprocess
import sys
import threading
from contextlib import ExitStack
from http.server import HTTPServer
from pathlib import Path

import httpx

from forge_core.plugin import read_document
from support import ROOT
from wire_formats import Scripted, chat

FORGE = str(Path(sys.executable).with_name("forge"))
DEPLOY = ROOT / "contrib/deploy"
DOT_ENV = {"POSTGRES_PASSWORD": "unused-password", "FORGE_SECRET_KEY": "k" * 64}


def substituted(value):
    return re.sub(r"\$\{(\w+):[-?](.*)\}", lambda found: DOT_ENV.get(found[1], found[2]), value)


def test_a_worker_runs_the_turn_that_the_server_takes(postgres_url, tmp_path):
    services = read_document(DEPLOY / "compose.yaml")["services"]
    config = tmp_path / "forge.toml"
    config.write_text((DEPLOY / "forge.toml").read_text().replace("/srv/sandboxes", str(tmp_path)))

    def environment(service):
        given = {name: substituted(value) for name, value in services[service]["environment"].items()}
        return os.environ | given | {"FORGE_DATABASE_URL": postgres_url, "FORGE_CONFIG": str(config)}

    def start(service, *more):
        command = [FORGE, *(word.replace("0.0.0.0", "127.0.0.1") for word in services[service]["command"])]
        process = subprocess.Popen(
            [*command, *more], env=environment(service), stderr=subprocess.PIPE, text=True
        )
        stack.enter_context(process)
        stack.callback(process.terminate)
        return next(line for line in process.stderr if "Forge is" in line)

    def forge(command):
        return subprocess.check_output(
            [FORGE, *command.split()], env=environment("server"), text=True
        ).strip()

    with ExitStack() as stack:
        url = re.search(r"http://[\d.:]+", start("server", "--port", "0"))[0]
        start("worker")
        forge("users add ada --role admin")
        headers = {"Authorization": f"Bearer {forge('tokens create ada')}"}
        http = stack.enter_context(httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=60))
        assert http.get("/readyz").is_success

        model = stack.enter_context(HTTPServer(("127.0.0.1", 0), Scripted))
        model.bodies, model.format, model.script = [], chat, ["Hello."]
        threading.Thread(target=model.serve_forever).start()
        stack.callback(model.shutdown)
        manifest = {
            "type": "custom",
            "name": "acme",
            "base_url": f"http://127.0.0.1:{model.server_port}/v1",
            "auth": {"api_key": "sk-0123456789"},
            "models": [{"name": "large", "model_id": "large", "properties": {}}],
        }
        http.put("/api/v1/settings/model-providers", json={"manifest": manifest}).raise_for_status()
        agent = {"spec": {"model": {"name": "acme/large"}}}
        session = http.post("/api/v1/sessions", json={"agent": agent}).json()["data"]["id"]
        message = {"type": "user.message", "content": "Hi."}
        assert "Hello." in http.post(f"/api/v1/sessions/{session}/turns", json={"input": [message]}).text
        assert "turn.taken" in forge(f"sessions export {session}")
