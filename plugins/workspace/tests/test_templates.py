"""Providers and templates, and the specs that they refuse."""

import base64
import functools
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import forge_workspace.plugin
from forge_core import ConfigError, Runtime
from forge_core.plugin import SandboxBackend
from forge_core.testing import ScriptedModel, call
from forge_workspace import Sandboxes
from support import git, plugin

SECRET = "sk-live-0123456789"
SPEC = {"model": "test/model", "config": {"sandbox": {"enabled": True}}}
DEV = {"environment_name": "dev"}


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    (folder / "bin").mkdir(parents=True)
    (folder / "bin/hello").write_text("echo hello")
    (folder / "bin/hello").chmod(0o755)
    (tmp_path / "private").write_text("of the host")
    (folder / "link").symlink_to(tmp_path / "private")
    git(folder, "init", "-b", "main")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "First")
    return folder


def offered(site):
    return [tool.name for tool in site.model.requests[0].tools]


async def test_a_template_is_set_up_once_before_the_first_model_call(site, project, monkeypatch):
    monkeypatch.setenv("REGION", "north")
    setup = ["bin/hello >> log", "echo ${PWD} ${WHERE} >> log"]
    site.template("dev", files=str(project), setup=setup, variables={"WHERE": "${REGION}"})
    await site.turn(lambda _: site.file("log").read_text(), sandbox=DEV)
    assert site.result.text == "hello\n/workspace north\n"
    assert await site.turn(
        call("exec", command="wc -l < log; ls -A; cat link 2>/dev/null || echo $WHERE")
    ) == ["2\nbin\nlink\nlog\nnorth"]


async def test_the_default_template_waits_for_first_use_and_its_limits_stay_live(site):
    site.template(setup=["echo ready > f"])
    await site.turn()
    assert site.on_disk == []
    assert await site.turn(call("read_file", path="f")) == ["ready"]
    site.template(file_mb=1)
    await site.turn(call("exec", command="head -c 2000000 /dev/zero > big"))
    assert site.file("big").stat().st_size == 2**20


async def test_a_checkout_has_its_history_and_no_credential(site, project, monkeypatch):
    sent = []

    class Git(BaseHTTPRequestHandler):
        def do_GET(self):
            self.do_POST()

        def do_POST(self):
            sent.append(self.headers["Authorization"])
            if not sent[-1]:
                self.wfile.write(b"HTTP/1.0 401 Who?\r\nWWW-Authenticate: Basic\r\n\r\n")
                return
            path, _, query = self.path.partition("?")
            env = {"GIT_PROJECT_ROOT": project.parent, "GIT_HTTP_EXPORT_ALL": "1", "PATH_INFO": path}
            env |= {"REQUEST_METHOD": self.command, "QUERY_STRING": query}
            env |= {"CONTENT_TYPE": self.headers["Content-Type"] or ""}
            body = self.rfile.read(int(self.headers["Content-Length"] or 0))
            answer = subprocess.run(["git", "http-backend"], env=env, input=body, capture_output=True)
            self.wfile.write(b"HTTP/1.0 200 OK\r\n" + answer.stdout)

    monkeypatch.setenv("GIT_TOKEN", SECRET)
    with ThreadingHTTPServer(("127.0.0.1", 0), Git) as server:
        threading.Thread(target=functools.partial(server.serve_forever, 0.01), daemon=True).start()
        site.template("dev", git=f"http://127.0.0.1:{server.server_port}/project", token="${GIT_TOKEN}")
        try:
            command = "bin/hello; git log --format=%s; git status --short; env"
            (said,) = await site.turn(call("exec", command=command), sandbox=DEV)
        finally:
            server.shutdown()
    assert said.startswith("hello\nFirst\n")
    assert "redacted" not in said
    encoded = sent[-1].split()[-1].encode()
    assert SECRET.encode() in base64.b64decode(encoded)
    kept = b"".join(path.read_bytes() for path in site.on_disk[0].rglob("*") if path.is_file())
    assert SECRET.encode() not in kept
    assert encoded not in kept


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ({"setup": ["touch half", "echo no such package; exit 4"]}, "no such package\n[Exit status 4.]"),
        ({"setup": ["sleep 400"], "setup_timeout": 0.5}, "Raise its setup_timeout"),
        ({"files": "nowhere"}, "nowhere is not a folder"),
        ({"git": "--upload-pack=x"}, "is not the address of a repository"),
        ({"image": "ubuntu"}, "image"),
        ({"provider": "locl"}, "Did you mean 'local'?"),
    ],
)
async def test_a_failed_set_up_costs_no_model_call_and_leaves_nothing(site, table, said):
    site.template("dev", **table)
    await site.turn(sandbox=DEV, status="failed")
    assert said in site.result.error
    assert site.model.requests == site.on_disk == []
    site.template("dev", setup=["touch whole"])
    assert await site.turn(call("exec", command="ls")) == ["whole"]


async def test_a_file_with_a_secret_is_not_copied(site, project, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", SECRET)
    (project / "bin/.env").write_bytes(bytes(2**22 - 9) + SECRET.encode())
    site.template("dev", files=str(project))
    await site.turn(sandbox=DEV, status="failed")
    assert "'bin/.env' holds a configured secret" in site.result.error
    assert site.on_disk == []


@pytest.mark.parametrize(
    ("sandbox", "table", "said"),
    [
        ({"environment_name": "dve"}, {}, "environment_name: there is no sandbox template 'dve'. Did you"),
        ({"tools": ["exce"]}, {}, "Did you mean 'exec'?"),
        ({"name": "../x"}, {}, "cannot be named"),
        ({"file_download": False}, {}, "Did you mean 'file_downloads'?"),
        (DEV, {"variables": {"A": "x${OPENAI_API_KEY}"}}, "dev.variables.A: this holds a configured secret"),
        (DEV, {"variables": {"NPM_TOKEN": "npm_12345678"}}, "configured secret"),
        (DEV, {"setup": [f"login {SECRET}"]}, r"dev.setup\[0]: this holds"),
        (DEV, {"variables": {"A=B": "1"}}, "cannot be set"),
        (DEV, {"files": ".", "git": "."}, "not both"),
        (DEV, {"ref": "main"}, "Give its address"),
        (DEV, {"memory_mb": 0}, "memory_mb"),
        (DEV, {"netwrok": True}, "Did you mean 'network'?"),
    ],
)
async def test_a_wrong_spec_or_template_is_refused_at_once(site, monkeypatch, sandbox, table, said):
    monkeypatch.setenv("OPENAI_API_KEY", SECRET)
    site.template("dev", **table)
    with pytest.raises(ConfigError, match=said) as refused:
        await site.turn(sandbox=sandbox)
    assert SECRET not in str(refused.value)


@pytest.mark.parametrize(
    ("providers", "said"),
    [
        ({"box": {"type": "docker"}}, "no plugin gives the type 'docker'"),
        ({"box": {}}, "box.type: this key is required"),
        ({"local": {"directroy": "/"}}, "Did you mean 'directory'?"),
        ({"e2b": {}}, "E2B_API_KEY"),
    ],
)
async def test_a_provider_that_cannot_work_costs_no_model_call(site, providers, said):
    site.resources["sandbox_providers"] = providers
    await site.turn(status="failed")
    assert (site.result.reason, site.model.requests) == ("config", [])
    assert said in site.result.error


async def test_with_no_backend_installed_the_error_names_one():
    model = ScriptedModel()
    async with Runtime(
        plugins=[forge_workspace.plugin], discover=False, providers={"test": model}
    ) as runtime:
        result = await (await (await runtime.session(spec=SPEC)).send("Go."))
    assert "sandbox-local" in result.error
    assert model.requests == []


async def test_explaining_makes_no_sandbox_and_only_warns_of_a_failed_check(site):
    def refuse(runtime, settings):
        raise ValueError("Plug it in.")

    site.plugins = [
        plugin("x", sandbox_backends=[SandboxBackend(name="x", settings=dict, open=None, check=refuse)])
    ]
    site.resources["sandbox_providers"] = {"box": {"type": "x"}}
    site.template("dev", provider="local")
    async with site.runtime() as runtime:
        explained = await runtime.explain(SPEC | {"config": {"sandbox": {"enabled": True, **DEV}}})
        assert await Sandboxes(runtime).list() == site.on_disk == []
        assert (await runtime.explain(SPEC)).warnings == (
            "The sandbox provider 'box' cannot be used. Plug it in.",
        )
    rulings = {tool.name: tool.approval and tool.approval.value for tool in explained.tools}
    assert (rulings["exec"], rulings["delete_sandbox"]) == ("allow", None)


async def test_an_operator_can_replace_the_catalog(site, tmp_path):
    (tmp_path / "ours.toml").write_text(
        f'[[sandbox_providers]]\nname = "ours"\ntype = "local"\nsettings.directory = "{tmp_path}/boxes"\n'
    )
    site.resources["catalogs"] = {"sandbox_providers": [str(tmp_path / "ours.toml")]}
    await site.turn(call("write_file", path="f", content=""))
    assert len(list(tmp_path.glob("boxes/*/workspace/f"))) == 1
    site.template("dev", provider="unisolated")
    await site.turn(session="other", sandbox=DEV, status="failed")
    assert "Choose from: ours." in site.result.error


async def test_the_spec_selects_the_tools(site):
    await site.turn(sandbox={"environment_name": None, "file_downloads": None})
    assert offered(site) == ["run_code", "exec", "read_file", "write_file", "edit_file"]
    await site.turn(
        call("exec", command="true"), session="b", sandbox={"tools": ["*_file", "list_sandboxes"]}
    )
    assert offered(site) == ["read_file", "write_file", "edit_file", "list_sandboxes"]
    assert "No tool named 'exec'" in site.shown.text
    await site.turn(session="c", sandbox={"enabled": False, "environment_name": "unknown"})
    assert offered(site) == []


async def test_without_isolation_commands_need_approval_unless_a_rule_allows_them(site):
    site.resources["sandbox_providers"] = {"unisolated": {}}
    steps = (
        call("write_file", path="f", content="1"),
        call("exec", command="cat f"),
        call("run_code", code="1"),
    )
    assert (await site.turn(*steps))[1] == "1"
    assert site.asked == ["exec", "run_code"]
    await site.turn(*steps, session="b", spec={"approval_rules": [{"tool": "exec", "decision": "allow"}]})
    assert site.asked == ["run_code"]
