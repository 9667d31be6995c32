"""The tutorial's commands, in order and in one shell. A script on loopback stands in for the model."""

import json
import re
import threading
from http.server import ThreadingHTTPServer

import pytest

from manual import blocks
from shell import run_blocks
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


@pytest.fixture
def model():
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.bodies, server.format, server.script = [], chat, SCRIPT
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.timeout(400)
def test_the_tutorial_runs_and_prints_what_it_says(model, tmp_path):
    commands, shown = [], []
    for block in blocks(ROOT / "docs/tutorial.md"):
        if block.language == "sh":
            commands.append(block.text)
            shown.append([])
        else:
            shown[-1] += block.text.splitlines()
    environment = {"OPENAI_BASE_URL": f"http://127.0.0.1:{model.server_port}/v1", "OPENAI_API_KEY": "unused"}
    for lines, printed in zip(shown, run_blocks(commands, tmp_path, environment, timeout=360), strict=True):
        for line in lines:
            assert re.search(".*".join(re.escape(part.strip()) for part in line.split("...")), printed), (
                printed
            )
    results = [json.loads(body)["messages"][-1]["content"] for body in model.bodies[1::2]]
    for result, word in zip(results, ["Denver", "Refunded", "unknown", "Oakland"], strict=True):
        assert word in result
