"""The tutorial's commands, in order and in one shell. A script on loopback stands in for the model."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest

from manual import blocks
from support import ROOT
from wire_formats import Scripted, chat

SCRIPT = [
    [("shop__get_order", {"order_id": 1042})],
    "Order 1042 is at the Denver depot.",
    [("shop__refund_order", {"order_id": 1042})],
    "It is refunded.",
    [("shop__refund_order", {"order_id": 1043})],
    "Please check with the bank.",
    [("shop__get_order", {"order_id": 1043})],
    "It is at the port of Oakland.",
]
NEXT_BLOCK = "-- next block --"


@pytest.fixture
def model():
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.bodies, server.format, server.script = [], chat, SCRIPT
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def as_script(commands):
    """Any other status than a comment gives stops it. Only the server's port is changed."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    script = f"\necho; echo '{NEXT_BLOCK}'\n".join(commands)
    script = re.sub(r" +# exits with (\d+)", r" && exit 1 || test $? = \1", script)
    return script.replace("forge serve", f"forge serve --port {port}").replace(":8790", f":{port}")


@pytest.mark.timeout(400)
def test_the_tutorial_runs_and_prints_what_it_says(model, tmp_path):
    commands, shown = [], []
    for block in blocks(ROOT / "docs/tutorial.md"):
        if block.language == "sh":
            commands.append(block.text)
            shown.append([])
        else:
            shown[-1] += block.text.splitlines()
    environment = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "HOME": str(tmp_path),
        "OPENAI_BASE_URL": f"http://127.0.0.1:{model.server_port}/v1",
        "OPENAI_API_KEY": "unused",
    }
    with (log := tmp_path / "log").open("w") as output:
        shell = subprocess.Popen(
            ["bash", "-eo", "pipefail", "-c", as_script(commands)],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env=environment,
            start_new_session=True,
        )
        try:
            assert shell.wait(360) == 0, log.read_text()
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)

    for lines, printed in zip(shown, log.read_text().split(NEXT_BLOCK), strict=True):
        for line in lines:
            assert re.search(".*".join(re.escape(part.strip()) for part in line.split("...")), printed), (
                printed
            )
    results = [json.loads(body)["messages"][-1]["content"] for body in model.bodies[1::2]]
    for result, word in zip(results, ["Denver", "Refunded", "unknown", "Oakland"], strict=True):
        assert word in result
