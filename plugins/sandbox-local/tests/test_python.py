"""The sandbox's Python is Forge's own, wherever that is installed."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from forge_kit.contracts.sandboxes import SandboxFixtures, bash, python

STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
PACKAGES = STANDARD_LIBRARY.relative_to(sys.base_prefix) / "site-packages"
IMPORTABLE = os.pathsep.join(sys.path[1:])


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A home folder that is also a Python's prefix, with secrets wherever installers leave them."""
    home = tmp_path_factory.mktemp("home")
    unneeded = shutil.ignore_patterns("site-packages", "test", "config-*", "idlelib", "*.opt-?.pyc")
    shutil.copytree(STANDARD_LIBRARY, home / PACKAGES.parent, ignore=unneeded)
    (home / "bin").mkdir()
    shutil.copy(sys._base_executable, home / "bin/python3")
    for library in Path(sys.base_prefix).glob("lib/*.so*"):
        if library.is_file():
            shutil.copy(library, home / "lib")
    for options in (["project/.venv"], ["--copies", "lib/venv"]):
        subprocess.run([home / "bin/python3", "-m", "venv", "--without-pip", *options], cwd=home, check=True)
    places = (".", "conda-meta", "envs/other", "project", PACKAGES)
    for place in places:
        (home / place).mkdir(parents=True, exist_ok=True)
        (home / place / "secret.env").touch()
    return home


@pytest.mark.parametrize("interpreter", ["bin/python3", "project/.venv/bin/python", "lib/venv/bin/python"])
@pytest.mark.parametrize("linked", [False, True], ids=["direct", "linked"])
def test_a_python_in_a_home_folder_brings_nothing_else(start_host, home, tmp_path, interpreter, linked):
    (tmp_path / "link").symlink_to(home)
    secret = (home / interpreter).parent / "secret.env"
    secret.touch()
    start = tmp_path / "link" if linked else home
    script = f"""
        python3 -c 'import os, sqlite3, ssl, sys; print(os.path.samefile(sys.prefix, "{home}/lib/.."))'
        find {home} {tmp_path} -name 'secret.env' 2>/dev/null
    """
    env = {"HOME": str(start), "PYTHONPATH": IMPORTABLE}
    output = start_host(script, python=[start / interpreter], env=env).stdout.read()
    secret.unlink()
    assert output == "True\n"


def test_a_python_under_slash_workspace_moves_the_workspace(start_host, bubblewrap, home):
    """Cloud development machines install it there."""
    tops = [top for top in Path("/").iterdir() if top.is_dir() and top.name != "workspace"]
    machine = [bubblewrap, *(word for top in tops for word in ("--dev-bind", top, top))]
    start = [*machine, "--ro-bind", home, "/workspace", "/workspace/bin/python3"]
    script = "pwd; ls -A; python3 -c 'import sys; print(sys.prefix)'"
    host = start_host(script, python=start, env={"PYTHONPATH": IMPORTABLE})
    assert host.stdout.read() == "/forge/workspace\n/workspace\n"


class TestUse(SandboxFixtures):
    @pytest.mark.parametrize("backend", ["local", "unisolated"], indirect=True)
    async def test_it_is_forges_version(self, sandbox):
        assert await python(sandbox, "import sys; print(sys.version)") == f"{sys.version}\n"

    async def test_it_lacks_forges_packages(self, sandbox):
        assert (
            await python(sandbox, "from importlib.util import *; print(find_spec('forge_core'))") == "None\n"
        )

    async def test_a_templates_path_goes_first_and_python_is_still_found(self, make_sandbox):
        sandbox = await make_sandbox(variables={"PATH": "tools"})
        await sandbox.write("tools/ls", b"#!/bin/sh\npython -c 'print(6 * 7)'", executable=True)
        assert await bash(sandbox, "ls") == "42\n"

    async def test_processes_can_share_memory(self, sandbox):
        script = "import multiprocessing as m; print(m.get_context('fork').Pool(2).map(abs, [-1, -2]))"
        assert await python(sandbox, script) == "[1, 2]\n"

    async def test_what_pip_installs_lasts_and_stays_out_of_the_workspace(self, sandbox, tmp_path):
        with zipfile.ZipFile(wheel := tmp_path / "answer-1-py3-none-any.whl", "w") as archive:
            archive.writestr("answer.py", "def main(): print(42)")
            for name, text in {
                "METADATA": "Metadata-Version: 2.1\nName: answer\nVersion: 1",
                "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true",
                "entry_points.txt": "[console_scripts]\nanswer = answer:main",
                "RECORD": "",
            }.items():
                archive.writestr(f"answer-1.dist-info/{name}", text)
        await sandbox.write(wheel.name, wheel.read_bytes())
        await bash(sandbox, "pip install --no-index *.whl; rm *.whl")
        assert await bash(sandbox, "answer; ls -A") == "42\n"


class TestLentPackages(SandboxFixtures):
    @pytest.fixture
    def settings(self):
        return {"read_only": (sysconfig.get_path("purelib"), "/bin")}

    async def test_read_only_can_lend_packages_that_would_be_hidden(self, make_sandbox, settings):
        sandbox = await make_sandbox(variables={"PYTHONPATH": settings["read_only"][0]})
        assert await python(sandbox, "import pytest; print(pytest.__version__)") == f"{pytest.__version__}\n"
