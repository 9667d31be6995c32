"""Each way of installing gives a command that runs an agent outside the checkout."""

import json
import re
import shutil
import sys
import threading
import tomllib
from http.server import BaseHTTPRequestHandler, HTTPServer
from zipfile import ZipFile

import pytest

from support import ROOT, git, run

pytestmark = [pytest.mark.packaging, pytest.mark.timeout(1200)]
UV = [sys.executable, "-m", "uv"]


class LookUpThenQuote(BaseHTTPRequestHandler):
    def do_POST(self):
        last = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][-1]
        call = {"id": "c1", "function": {"name": "orders__get_order", "arguments": '{"order_id": 1043}'}}
        delta = {"content": last["content"]} if last["role"] == "tool" else {"tool_calls": [call]}
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(f"data: {json.dumps({'choices': [{'delta': delta}]})}\n\ndata: [DONE]\n\n".encode())


@pytest.fixture
def model(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), LookUpThenQuote) as server:
        threading.Thread(target=server.serve_forever).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        yield
        server.shutdown()


@pytest.fixture
def check(tmp_path, model):
    def check(forge):
        example = shutil.copytree(ROOT / "contrib/support", tmp_path / "example")
        assert (
            "Oakland" in run(forge, "run", "-a", "agent.yaml", "-m", "openai/x", "1043?", cwd=example).stdout
        )
        listed = run(forge, "plugins", cwd=example).stdout
        for project in ROOT.glob("plugins/*/pyproject.toml"):
            entry_points = tomllib.loads(project.read_text())["project"].get("entry-points", {})
            assert all(name in listed for name in entry_points.get("forge", ()))
        assert "fail" not in listed.lower()

    return check


@pytest.fixture(scope="module")
def wheels(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheels")
    run(*UV, "build", "--all-packages", "--out-dir", folder, cwd=clone)  # Each wheel is built from its sdist.
    return sorted(folder.glob("*.whl"))


def pip_install(folder, *requirements):
    run(*UV, "venv", "--python", sys.executable, folder)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python"]
    log = folder / "pip.log"
    run(*pip, "install", "--log", log, "--no-compile", "-c", ROOT / "constraints.txt", *requirements)
    looked_up = re.findall(r"to search for versions of ([\w.-]+)", log.read_text())
    assert "attrs" in looked_up
    assert [name for name in looked_up if name.startswith("forge")] == []
    return folder / "bin"


def test_uv_tool_install_from_a_git_url(clone, tmp_path, monkeypatch, check):
    monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path / "tools"))
    monkeypatch.setenv("UV_TOOL_BIN_DIR", str(tmp_path / "bin"))
    requirement = f"forge-agent-runtime[all] @ git+{clone.as_uri()}"
    run(*UV, "tool", "install", "--python", sys.executable, requirement, cwd=tmp_path)
    check(tmp_path / "bin/forge")


def test_pip_from_wheels(wheels, tmp_path, check):
    check(pip_install(tmp_path / "env", *wheels) / "forge")


def test_the_core_alone_runs_an_agent_and_says_what_the_command_needs(wheels, tmp_path):
    scripts = pip_install(tmp_path / "env", wheels[0])
    imports = "from forge_core import Agent; from forge_core.testing import ScriptedModel"
    code = f"{imports}; print(Agent(ScriptedModel('Hi.')).run_sync('?').text)"
    assert run(scripts / "python", "-c", code, cwd=tmp_path).stdout == "Hi.\n"
    assert "pip install . plugins/*" in run(scripts / "forge", status=2).stderr


def test_each_wheel_has_every_file_of_its_package(wheels, clone):
    shipped = set()
    for wheel in wheels:
        with ZipFile(wheel) as archive:
            shipped |= {name for name in archive.namelist() if ".dist-info/" not in name}
    tracked = git(clone, "ls-files", "forge_core", "plugins/*/forge_*").stdout.splitlines()
    assert shipped == {re.sub(r"^plugins/[^/]+/", "", name) for name in tracked}


def with_what_it_needs(plugin):
    declared = (ROOT / "plugins" / plugin / "pyproject.toml").read_text()
    needs = re.findall(r'(?m)^ +"forge-agent-runtime-([\w-]+)', declared)
    return {plugin}.union(*map(with_what_it_needs, needs))


ALONE = """
import asyncio, sys
from forge_core import ForgeError, Runtime
from forge_core.testing import ScriptedModel

async def main(spec={}, **options):
    async with Runtime(providers={"test": ScriptedModel("Hi.")}, **options) as runtime:
        assert runtime.plugins.failures_note() == ""
        session = await runtime.session(spec={"model": "test/model"} | spec)
        result = await (await session.send("?"))
        print(result.text or result.error)

exec(f"from forge_{sys.argv[1]} import *")
try:
    asyncio.run(main(**eval(sys.argv[2])))
except ForgeError as error:
    print(error)
"""


@pytest.mark.parametrize("plugin", ["sql", "openai", "mcp", "postgres", "otel", "evals", "workers"])
def test_a_plugin_works_with_only_what_it_declares(plugin, wheels, tmp_path, request):
    names = {f"forge_agent_runtime_{name.replace('-', '_')}" for name in with_what_it_needs(plugin)}
    chosen = [wheels[0], *(wheel for wheel in wheels if wheel.name.partition("-")[0] in names)]
    run(*UV, "venv", "--python", sys.executable, tmp_path / "env")
    run(*UV, "pip", "install", "--python", tmp_path / "env", "-c", ROOT / "constraints.txt", *chosen)
    scripts = tmp_path / "env/bin"

    def said(**options):
        return run(scripts / "python", "-c", ALONE, plugin, repr(options), cwd=tmp_path).stdout

    match plugin:
        case "sql":
            assert said(store="sqlite:///forge.db") == "Hi.\n"
            assert "postgres" in said(store="postgresql:///none")
        case "postgres":
            assert said(store=request.getfixturevalue("postgres_url")) == "Hi.\n"
        case "openai":
            request.getfixturevalue("model")
            assert "No tool named" in said(spec={"model": "openai/x"})  # The model quotes its call's result.
        case "mcp":
            orders = {"command": "${FORGE_PYTHON}", "args": [str(ROOT / "contrib/support/orders.py")]}
            spec = {"mcp_servers": [{"name": "orders", "required": True}]}
            assert said(spec=spec, resources={"mcp_servers": {"orders": orders}}) == "Hi.\n"
        case "otel":
            assert said(resources={"otel": {}}) == "Hi.\n"
        case "evals":
            case = {"agent": {"model": "any/model"}, "turns": {"user": "?", "replies": "Hi."}}
            (tmp_path / "case.yaml").write_text(json.dumps(case))
            assert "1 passed" in run(scripts / "forge", "eval", "case.yaml", cwd=tmp_path).stdout
        case "workers":
            assert "Postgres" in run(scripts / "forge", "worker", status=2, cwd=tmp_path).stderr
