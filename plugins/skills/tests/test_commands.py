import asyncio
import json
import shlex
import sys
import tomllib
from pathlib import Path

import pytest
import tomlkit
from click.testing import CliRunner

from forge_cli import CheckWarning, open_runtime
from forge_cli._main import forge as command
from forge_core import ForgeError
from support import git, run


@pytest.fixture
def forge(playbooks, tmp_path, monkeypatch):
    """The command, in this process. It gives its output, or the error that would be shown."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FORGE_DATABASE_URL", playbooks.store)

    def forge(line, status=0):
        if playbooks.tables:
            Path("forge.toml").write_text(tomlkit.dumps({"skills": playbooks.tables}))
        result = CliRunner().invoke(command, shlex.split(line))
        if isinstance(result.exception, ForgeError):
            assert status, result.exception
            return str(result.exception)
        assert result.exit_code == status, (result.output, result.exception)
        return result.stdout_bytes.decode()

    return forge


def written(path="forge.toml"):
    return tomllib.loads(Path(path).read_text())["skills"]


def record(playbooks, lesson="", **more):
    result = asyncio.run(playbooks.call("record_lesson", name="refunds", lesson=lesson, **more))
    assert result.outcome == "ok"


def test_a_skill_is_added_listed_and_checked(playbooks, forge):
    commit = playbooks.commit({"skills/refunds/SKILL.md": playbooks.skill_md("refunds", "")})
    Path("forge.toml").write_text("# Ours.\n")
    line = "skills add refunds --git playbooks --path skills/refunds --ref main"
    assert (
        "To try it: forge skills check refunds"
        in run(Path(sys.executable).with_name("forge"), *line.split()).stderr
    )
    assert Path("forge.toml").read_text().startswith("# Ours.\n\n[skills.refunds]\n")
    assert forge("skills list").split()[5:] == ["refunds", "git", "playbooks", "skills/refunds", "main"]
    assert forge("skills check") == f"refunds: ok, 1 file at {commit[:12]}\n  All about refunds.\n"
    forge(line)
    assert "--replace" in forge("skills add refunds --git playbooks", 2)
    forge("skills add refunds --git playbooks --replace")
    assert written() == {"refunds": {"git": "playbooks"}}


def test_a_folder_of_skills_is_added_relative_to_the_file(playbooks, forge, monkeypatch):
    playbooks.write({f".agents/skills/{name}/SKILL.md": playbooks.skill_md(name, "") for name in "ab"})
    monkeypatch.setenv("FORGE_CONFIG", "../forge.toml")
    monkeypatch.chdir(playbooks.folder)
    assert "has no skill 'c'" in forge("skills add c --directory .", 2)
    forge("skills add --directory .")
    forge("skills add c --directory .agents/skills/a/SKILL.md")
    folders = {name: table["directory"] for name, table in written("../forge.toml").items()}
    assert folders == {name: f"playbooks/.agents/skills/{folder}" for name, folder in ("aa", "bb", "ca")}
    assert forge("skills check").count(": ok") == 3


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("", "Give the skill's NAME"),
        ("typo", "Did you mean 'typer'"),
        ("../x --git https://a.invalid/r", "cannot be named"),
        ("x --git=--upload-pack=x", "not the address"),
        ("x --git https://a.invalid/r --ref=-b", "'ref' cannot be"),
        ("x --git https://u:s3cret@a.invalid/r", "must hold no user"),
        ("x --git 'a\x1b'", "control character"),
        ("x --directory nowhere", "no SKILL.md in nowhere"),
    ],
)
def test_a_wrong_skill_is_not_written(forge, line, said):
    assert said in forge(f"skills add {line}", 2)
    assert not Path("forge.toml").exists()


@pytest.mark.parametrize(
    ("token", "private"), [("${TOKEN}", False), ("ada:${TOKEN}", False), ("s3cret", True)]
)
def test_a_literal_token_makes_the_file_private_and_is_not_listed(forge, token, private):
    Path("forge.toml").write_text('[skills.old]\ngit = "https://u:s3cret@a.invalid/r?key=s3cret"\n')
    Path("forge.toml").chmod(0o644)
    forge(f"skills add x --git https://a.invalid/r --token '{token}'")
    assert written()["x"]["token"] == token
    assert Path("forge.toml").stat().st_mode & 0o777 == (0o600 if private else 0o644)
    assert [row["location"] for row in json.loads(forge("skills list --json"))] == ["https://a.invalid/r"] * 2


def test_every_entry_of_the_catalog_can_be_added(forge):
    names = [row["name"] for row in json.loads(forge("skills list --catalog --json"))]
    for name in names:
        forge(f"skills add {name} --ref v1")
    assert len(names) == 8
    assert {name: (table["path"].rpartition("/")[2], table["ref"]) for name, table in written().items()} == {
        name: (name, "v1") for name in names
    }


def test_an_operator_replaces_the_catalog(forge):
    Path("forge.toml").write_text('[catalogs]\nskills = ["ours.toml"]\n')
    Path("ours.toml").write_text('[[skills]]\nname = "refunds"\nskill = { git = "${REPOSITORY}" }\n')
    assert "Choose from: refunds." in forge("skills add typer", 2)
    forge("skills add refunds")
    assert written() == {"refunds": {"git": "${REPOSITORY}"}}


def test_the_first_catalog_with_a_name_counts(forge):
    Path("forge.toml").write_text('[catalogs]\nskills = ["ours.toml", "built-in"]\n')
    Path("ours.toml").write_text('[[skills]]\nname = "typer"\nskill = { git = "${MIRROR}" }\n')
    forge("skills add typer")
    assert written() == {"typer": {"git": "${MIRROR}"}}


def test_check_reports_every_skill_and_fails_if_one_is_broken(playbooks, forge):
    for name in ("broken", "slip"):
        playbooks.add(name)
    playbooks.write({"broken/SKILL.md": "Nothing.", "slip/SKILL.md": "---\ndescription: A: \\e\n---"})
    for targets in ("", "playbooks", "broken playbooks/slip/SKILL.md"):
        broken, slip = json.loads(forge(f"skills check --json {targets}", 2))
        assert "broken/SKILL.md, line 1" in broken["error"]
        assert (slip["name"], slip["description"], len(slip["warnings"])) == ("slip", "A: \\e", 2)
    assert "Did you mean 'slip'" in forge("skills check slop", 2)


def test_doctor_checks_each_skill(playbooks, forge):
    playbooks.add("refunds")
    forge("skills list")
    runtime = open_runtime()
    (check,) = runtime.plugins.collect_from("skills", "forge_checks", runtime=runtime)
    assert asyncio.run(check.run()).startswith("1 file at ")
    playbooks.write({"refunds/SKILL.md": "---\ndescription: Refunds.\n---"})
    with pytest.raises(CheckWarning, match="no 'name'"):
        asyncio.run(check.run())


@pytest.mark.parametrize(
    ("folder", "file", "before", "after"),
    [
        ("skills/refunds", "LESSONS.md", None, "- Née.\n"),
        (".", "LESSONS.md", "", "- Née.\n"),
        ('my "café" skill', "LESSONS.md", None, "- Née.\n"),
        ("my skill", "lessons.md", "- Old.\n- Page\fbreak\u2028", "- Page\fbreak\u2028\n- Née.\n"),
        ("s", "LESSONS.md", "\ufeff# Lessons\r\n- Old.\r\n", "\ufeff# Lessons\r\n- Née.\r\n"),
    ],
)
@pytest.mark.parametrize("loader", ["git", "directory"])
def test_git_applies_the_patch_and_nothing_is_then_doubled(
    playbooks, forge, tmp_path, loader, folder, file, before, after
):
    playbooks.write({} if before is None else {f"{folder}/{file}": before})
    playbooks.commit({f"{folder}/SKILL.md": playbooks.skill_md("refunds", "")})
    playbooks.tables["refunds"] = {
        "git": {"git": str(playbooks.folder), "path": folder},
        "directory": {"directory": str(playbooks.folder / folder)},
    }[loader]
    assert forge("skills lessons refunds --patch") == ""
    record(playbooks, "Née.", remove=["Old."] if before else [])
    (tmp_path / "patch").write_bytes(forge("skills lessons refunds --patch").encode())
    git(playbooks.folder, "apply", tmp_path / "patch")
    assert (playbooks.folder / folder / file).read_bytes().decode() == after
    playbooks.commit()
    assert (forge("skills lessons refunds"), forge("skills lessons refunds --patch")) == (after, "")


def test_an_operator_removes_a_lesson_and_lets_merged_ones_go(playbooks, forge):
    playbooks.add("refunds")
    for lesson in ("Merged.", "Wrong.", "Later."):
        record(playbooks, lesson)
    playbooks.write({"refunds/LESSONS.md": "- Merged.\n"})
    assert forge("skills lessons refunds --merged --remove Wro") == "- Merged.\n- Later.\n"
    playbooks.write({"refunds/LESSONS.md": "- Reworded.\n"})
    assert forge("skills lessons refunds") == "- Reworded.\n- Later.\n"
