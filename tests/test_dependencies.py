"""Each package declares what it imports, and no command in the docs asks a registry for one of ours."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from support import ROOT, git

PROJECTS = [ROOT, *sorted(path.parent for path in ROOT.glob("plugins/*/pyproject.toml"))]
# Only its host calls such a hook, so the host is installed wherever the hook's code runs.
HOSTS = {"forge_commands": {"click", "forge_cli"}, "forge_routes": {"litestar", "forge_server"}}


def normalized(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imports_of(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


@pytest.fixture(scope="module")
def distributions():
    ours = {f"forge_{each.name.replace('-', '_')}": [f"forge-agent-runtime-{each.name}"] for each in PROJECTS}
    return packages_distributions() | ours | {"forge_core": ["forge-agent-runtime"]}


@pytest.mark.parametrize("folder", PROJECTS, ids=["core", *(each.name for each in PROJECTS[1:])])
def test_a_package_declares_all_that_it_imports(folder, distributions):
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    for_tests = project.get("optional-dependencies", {}).get("pytest", [])
    declared = {*map(normalized, [project["name"], *project["dependencies"], *for_tests])}
    sources = [path.read_text() for path in folder.glob("forge_*/**/*.py")]
    imported = {name for source in sources for name in imports_of(source)} - sys.stdlib_module_names
    for hook, names in HOSTS.items():
        if any(f"optionalhook=True)\ndef {hook}(" in source for source in sources):
            imported -= names
    assert imported
    assert {name for name in imported if not declared & {*map(normalized, distributions[name])}} == set()


def looks_us_up(text):
    """pip takes our name or an extra to a registry; so it does a plugin's needs, unless they come with it."""
    for arguments in re.findall(r"(?<!uv )pip3? install ([^`#&\n]*)", text.replace("\\\n", " ")):
        words = [word.strip("\"'") for word in arguments.split()]
        named = any(re.match(r"forge[-_]agent|\.\S*\[", word) for word in words)
        apart = any(re.search(r"(?<!contrib/)plugins/", word) for word in words)
        if named or (apart and "--no-deps" not in words and not {".", "plugins/*"} <= {*words}):
            yield arguments


def test_no_pip_command_looks_one_of_our_names_up():
    names = git(ROOT, "ls-files", "*.md", "*.md.txt", "*Dockerfile", ".ci").stdout.splitlines()
    assert "README.md" in names
    assert [(name, line) for name in names for line in looks_us_up((ROOT / name).read_text())] == []


@pytest.mark.parametrize("arguments", ["'.[all]'", "forge-agent-runtime", ". plugins/cli", "plugins/*"])
def test_such_a_command_is_noticed(arguments):
    assert [*looks_us_up(f"pip install {arguments}")] == [arguments]
