"""The main job, with the starter model, real MCP servers and the real command."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest

from support import ROOT, code_blocks, git, run

pytestmark = [pytest.mark.live, pytest.mark.timeout(1800)]
FORGE = Path(sys.executable).with_name("forge")
SUPPORT = ROOT / "contrib/support"


def test_the_readmes_first_command_answers_from_the_data_file(clone, monkeypatch):
    monkeypatch.delenv("UV_PROJECT_ENVIRONMENT", raising=False)
    done = run("bash", "-c", code_blocks(clone / "README.md", "sh")[0], cwd=clone)
    assert "Denver" in json.loads((SUPPORT / "orders.json").read_text())["1042"]["location"]
    assert "Denver" in done.stdout
    assert "orders__get_order" in done.stderr
    assert done.stderr.count("a small model") == 1


def test_a_refund_pauses_and_a_new_process_makes_it_once(tmp_path, monkeypatch):
    monkeypatch.setenv("REFUNDS_FILE", str(ledger := tmp_path / "refunds.jsonl"))
    agent = ["--config", SUPPORT / "forge.toml", "-a", SUPPORT / "agent.yaml"]
    paused = run(FORGE, "run", *agent, "Refund order 1042.", status=3, cwd=tmp_path)
    assert not ledger.exists()

    advised = shlex.split(re.search(r"forge (resume .*--allow .*)", paused.stderr)[1])
    for _ in range(2):
        assert "refund" in run(FORGE, *advised, cwd=tmp_path).stdout.lower()
        assert [json.loads(line)["order_id"] for line in ledger.read_text().splitlines()] == [1042]


def test_the_model_reads_a_real_repository_through_a_third_partys_server(tmp_path):
    git(tmp_path, "init")
    git(tmp_path, "commit", "--allow-empty", "-m", "Teach the walrus to juggle")
    server = '[mcp_servers.git]\ncommand = "${FORGE_PYTHON}"\nargs = ["-m", "mcp_server_git"]'
    (tmp_path / "forge.toml").write_text(server)
    mount = "{name: git, enable_tools: [git_log], preload: true}"
    (tmp_path / "agent.yaml").write_text(f"model: default\nmcp_servers: [{mount}]")
    question = 'What is the message of the latest commit in the repository at path "."?'
    done = run(FORGE, "run", "-a", "agent.yaml", question, cwd=tmp_path)
    assert "git__git_log" in done.stderr
    assert "walrus" in done.stdout


def test_the_readmes_python_example_runs_with_no_key(tmp_path):
    [example] = code_blocks(ROOT / "README.md", "python")
    done = run(sys.executable, "-c", example.replace("openai/gpt-5.4-mini", "local/starter"), cwd=tmp_path)
    assert "5555" in done.stdout.replace(",", "")
