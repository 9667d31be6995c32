"""`forge plugins new`. tests/test_plugin_packages.py installs what it writes."""

import json
import shlex
import sys
import tomllib

import pytest

from forge_cli._scaffold import installing


def test_the_package_names_nothing_of_forges_as_a_requirement(forge):
    printed = forge("plugins new order-notes").stdout
    project = tomllib.loads((forge.folder / "forge-order-notes/pyproject.toml").read_text())["project"]
    assert project["entry-points"] == {"forge": {"order-notes": "forge_order_notes"}}
    assert project["dependencies"] == ["attrs"]
    assert "forge-agent-runtime" not in printed


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("Order Notes", "as in 'order-notes'"),
        ("order_notes", "as in 'order-notes'"),
        ("../up", "cannot name a plugin"),
        ("2fa", "starting with a letter"),
        ("", "cannot name a plugin"),
        ("x" * 41, "up to 40"),
        ("shop", "an installed plugin has that name"),
        ("model-http", "installed package forge_model_http"),
        ("sandbox", "already has that key"),
        ("agent-runtime-web", "reserved"),
    ],
)
def test_a_bad_name_writes_nothing(forge, name, complaint):
    assert complaint in forge("plugins new", name, status=2).stderr
    assert [path.name for path in forge.folder.iterdir()] == ["forge.toml"]


def test_an_existing_folder_is_left_alone(forge):
    forge.write("forge-notes/README.md", "Mine.")
    assert "forge-notes already exists" in forge("plugins new notes", status=2).stderr
    assert "cannot be made" in forge("plugins new notes --folder forge.toml/in", status=2).stderr
    assert [path.read_text() for path in (forge.folder / "forge-notes").iterdir()] == ["Mine."]
    printed = forge("plugins new notes --folder", "my plugins/it's").stdout
    assert shlex.split(printed.splitlines()[0]) == ["cd", str(forge.folder / "my plugins/it's")]


@pytest.mark.parametrize(
    ("origin", "kit"),
    [
        ({"url": "HERE/clone", "dir_info": {}}, "HERE/clone/plugins/kit"),
        ({"url": "HERE/moved", "dir_info": {}}, installing.UNKNOWN_KIT),
        ({"url": "HERE/forge_agent_runtime-1.whl", "archive_info": {}}, "HERE/forge_agent_runtime_kit-1.whl"),
        ({"url": "HERE/forge_agent_runtime-2.whl", "archive_info": {}}, installing.UNKNOWN_KIT),
        (
            {"url": "https://example.com/forge", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            "git+https://example.com/forge@abc#subdirectory=plugins/kit",
        ),
        ({}, installing.UNKNOWN_KIT),
    ],
)
def test_the_kit_comes_from_where_forge_did(origin, kit, tmp_path, monkeypatch):
    here = tmp_path / "my files"
    (here / "clone/plugins/kit").mkdir(parents=True)
    (here / "forge_agent_runtime_kit-1.whl").touch()
    (record := tmp_path / "forge_agent_runtime-1.dist-info").mkdir()
    (record / "METADATA").write_text("Name: forge-agent-runtime\nVersion: 1")
    (record / "direct_url.json").write_text(json.dumps(origin).replace("HERE", here.as_uri()))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(installing, "find_spec", lambda name: None)
    words = shlex.split(installing.next_commands(tmp_path)[2])
    assert words == [sys.executable, "-m", "pip", "install", "--no-deps", kit.replace("HERE", str(here))]
