"""The example plugins, and what `forge plugins new` writes, are installed apart and pass their tests."""

import ast
import json
import os
import re
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

from support import ROOT, run

UV = [sys.executable, "-m", "uv"]
EXAMPLES = sorted(path.parent for path in ROOT.glob("contrib/plugins/*/pyproject.toml"))
PUBLIC = ("forge_core", "forge_core.events", "forge_core.plugin")
MAIN_HOOKS = {
    "forge_providers": "HttpProviderContract",
    "forge_tool_sources": "ToolSourceContract",
    "forge_skill_loaders": "SkillLoaderContract",
    "forge_sandbox_backends": "SandboxContract",
    "forge_approval_policies": "PolicyContract",
    "forge_context_managers": "ContextManagerContract",
}


def private_uses(source):
    """The imports of Forge that are not its public names, and the private attributes of others' objects."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name.startswith("forge"))
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("forge"):
            public = import_module(node.module).__all__ if node.module in PUBLIC else ()
            yield from (alias.name for alias in node.names if alias.name not in public)
        elif (
            isinstance(node, ast.Attribute)
            and node.attr.startswith("_")
            and ast.unparse(node.value) != "self"
        ):
            yield node.attr


@pytest.mark.parametrize("folder", EXAMPLES, ids=lambda folder: folder.name)
def test_an_example_uses_the_public_api_alone_and_requires_none_of_our_names(folder):
    [source] = folder.glob("*.py")
    assert list(private_uses(source.read_text())) == []
    assert "forge" not in str(
        tomllib.loads((folder / "pyproject.toml").read_text())["project"]["dependencies"]
    )


def test_a_private_use_is_noticed():
    source = "from forge_core import Agent, _runtime\nfrom forge_sql import store\nAgent()._runtime"
    assert list(private_uses(source)) == ["_runtime", "store", "_runtime"]


@pytest.mark.parametrize(("hook", "suite"), MAIN_HOOKS.items())
def test_each_main_hook_has_an_example_that_is_held_to_its_contract(hook, suite):
    [folder] = [each for each in EXAMPLES if f"def {hook}(" in next(each.glob("*.py")).read_text()]
    assert re.search(rf"class Test\w+\(\w*{suite}\)", next(folder.glob("tests/test_*.py")).read_text())


@pytest.mark.packaging
@pytest.mark.timeout(600)
def test_the_examples_install_and_pass_their_tests(tmp_path, monkeypatch, bubblewrap):
    run(
        *UV,
        "pip",
        "install",
        "--python",
        sys.executable,
        "--no-deps",
        "--target",
        tmp_path / "site",
        *EXAMPLES,
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    listed = json.loads(run(Path(sys.executable).with_name("forge"), "plugins", "--json").stdout)
    assert {folder.name for folder in EXAMPLES} <= {each["name"] for each in listed if not each["error"]}
    # With one example's settings in place of this project's, so in pytest-asyncio's strict mode.
    settings = [
        "-c",
        EXAMPLES[0] / "pyproject.toml",
        "--rootdir",
        EXAMPLES[0].parent,
        "-p",
        "no:cacheprovider",
    ]
    run(sys.executable, "-m", "pytest", "--noconftest", "-q", *settings, *EXAMPLES, cwd=tmp_path)


@pytest.mark.packaging
@pytest.mark.timeout(600)
def test_a_new_plugin_installs_passes_its_tests_and_is_listed(clone, tmp_path, monkeypatch):
    """By the commands that are printed, where there is only the core and the command: no kit, no pytest."""
    scripts = tmp_path / "env/bin"
    run(*UV, "venv", "--python", sys.executable, scripts.parent)
    forge = f"forge-agent-runtime[cli] @ git+{clone.as_uri()}"
    run(
        *UV,
        "pip",
        "install",
        "--python",
        scripts / "python",
        "-c",
        ROOT / "constraints.txt",
        forge,
        cwd=tmp_path,
    )
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, [scripts, Path(sys.executable).parent])), os.pathsep)
    monkeypatch.setenv("UV_CONSTRAINT", str(ROOT / "constraints.txt"))
    commands = run("forge", "plugins", "new", "order-notes", cwd=tmp_path).stdout
    output = run("sh", "-ec", commands, cwd=tmp_path).stdout
    assert re.search(r"= \d+ passed in", output)
    assert re.search(r"^order-notes +0\.1\.0 +forge_spec_sections, forge_tool_sources", output, re.MULTILINE)
    folder = tmp_path / "forge-order-notes"
    assert "count_words" in run("forge", "explain", "-a", "agent.yaml", "-m", "test/x", cwd=folder).stdout
    assert list(private_uses((folder / "forge_order_notes/__init__.py").read_text())) == []
