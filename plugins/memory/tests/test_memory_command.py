import asyncio
import json
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from forge_cli._main import forge as command
from forge_core import ForgeError
from support import ROOT, code_blocks


@pytest.fixture
def forge(tmp_path, monkeypatch):
    """`forge memory`, in this process. It gives its output, or the error that would be shown."""
    monkeypatch.chdir(tmp_path)

    def forge(line, input=None, *, user=None, fails=False):
        result = CliRunner().invoke(command, ["memory", *shlex.split(line)], input, {"FORGE_USER": user})
        assert bool(result.exit_code) == fails, (result.output, result.exception)
        return str(result.exception) if isinstance(result.exception, ForgeError) else result.output

    return forge


def text(forge, name="plan", project="p"):
    return json.loads(forge(f"read -p {project} {name} --json"))["text"]


def test_users_list_and_delete_their_own(forge):
    for fact in ("Tea.", "Oslo.", "Vim."):
        forge(f"remember {fact}", user="ada")
    assert "no memories" in forge("list")
    assert "no memory 1" in forge("forget 1", fails=True)
    forge("forget 2", user="ada")
    assert [each["text"] for each in json.loads(forge("list --json", user="ada"))] == ["Tea.", "Vim."]
    assert "Vim." in forge("list", user="ada")
    assert "--all" in forge("forget", user="ada", fails=True)
    assert forge("forget --all", user="ada") == "Forgot 2.\n"


def test_a_file_is_written_read_and_deleted(forge):
    forge("write -p p PLAN.md -", b"\xef\xbb\xbfOne.\r\n")
    forge("write -p p plan - --append", "Two.")
    assert text(forge) == "One.\nTwo.\n"
    (info,) = json.loads(forge("files -p p --json"))
    assert info["version"] in forge("files -p p")
    assert info["version"] in forge("write -p p plan -", "Three.", fails=True)
    forge(f"write -p p plan - --version {info['version']}", "Three.")
    assert forge("read -p p plan").endswith("\nThree.")
    assert "Three" not in forge("read -p p plan", user="guest", fails=True)
    forge("delete -p p plan")
    assert "no files" in forge("files -p p")


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), ("Hi".encode("utf-16"), "UTF-8"), (b"x" * 99_999, "larger than")]
)
def test_a_bad_source_is_refused_with_its_cause(forge, content, cause):
    assert cause in forge("write -p p plan -", content, fails=True)


def test_an_export_imports_again_and_loses_nobodys_change(forge):
    forge("write -p p plan -", "Plan.\n")
    forge("write -p p state -", "State.\n")
    forge("export -p p out")
    assert "Nothing" in forge("import -p p out")
    forge("write -p p state - --append", "Theirs.")
    for edit in (b"Mine.\r\n", b"Mine again.\r\n"):
        Path("out/plan.md").write_bytes(edit)
        assert "edits of its own" in forge("export -p p out", fails=True)
        assert forge("import -p p out") == "Imported plan.md.\n"
    assert (text(forge), text(forge, "state")) == ("Mine again.\n", "State.\nTheirs.\n")

    Path("out/plan.md").write_text("Last.")
    Path("out/state.md").write_text("Stale.")
    assert "state.md has changed" in forge("import -p p out", fails=True)
    assert text(forge) == "Mine again.\n"
    forge("export -p p out --force")
    forge("import -p q out")
    assert text(forge, "state", "q") == "State.\nTheirs.\n"


def test_a_plain_folder_adds_files_but_replaces_none(forge):
    Path("Plan.MD").write_text("One.")
    forge("import -p p .")
    Path("Plan.MD").write_text("Two.")
    assert "exists already" in forge("import -p p .", fails=True)
    Path(".versions.json").write_text("[]")
    assert "damaged" in forge("import -p p .", fails=True)


def test_the_docs_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (block,), namespace = code_blocks(ROOT / "docs/memory.md", "python"), {}
    exec(block, namespace)
    asyncio.run(namespace["main"]())
    assert Path("notes/plan.md").read_text() == "- [x] Build\n- [ ] Fly\n"
