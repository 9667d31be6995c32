"""The support example's case, with the real command and a real MCP server."""

import shutil
import sys
from pathlib import Path

import pytest

from support import ROOT, code_blocks, run

FORGE = str(Path(sys.executable).with_name("forge"))


@pytest.fixture
def shop(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "contrib/support", tmp_path / "shop", ignore=shutil.ignore_patterns("*.jsonl"))
    monkeypatch.chdir(tmp_path / "shop")


def test_it_passes_offline_and_pays_nothing(shop):
    assert "1 passed" in run(FORGE, "eval").stdout
    assert not Path("refunds.jsonl").exists()


def test_a_servers_changed_tool_shows_unless_servers_are_left_out(shop):
    server = Path("orders.py")
    server.write_text(server.read_text().replace("(read_only_hint=False,", "(read_only_hint=True,"))
    report = run(FORGE, "eval", status=1).stdout
    assert "    - effect: write\n    + effect: read-only\n" in report
    assert "orders__refund_order(order_id=1042) did not ask for approval" in report

    Path("forge.toml").rename("other.toml").write_text('[mcp_servers.orders]\ncommand = "${NOT_SET}"\n')
    run(FORGE, "eval", "--config", "other.toml", "--no-servers")
    Path("agent.yaml").write_text(Path("agent.yaml").read_text() + "    require_approval_for_tools: []\n")
    assert "The mount orders differs" in run(FORGE, "eval", "--no-servers", status=1).stdout


def test_the_docs_cases_run(world):
    blocks = code_blocks(ROOT / "docs/evals.md", "yaml")
    assert blocks
    for at, block in enumerate(blocks):
        world.write(block, id=f"doc-{at}")
    world("-a agent.yaml")
