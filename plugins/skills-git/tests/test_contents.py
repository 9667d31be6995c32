import pytest

from forge_core import ConfigError
from forge_skills_git import checkout
from support import run


@pytest.fixture
def trap(repo, git_config, tmp_path):
    """A file that appears if a hook or a filter of the user's runs."""
    repo.commit({".gitattributes": "* filter=trap\n", "skills/refunds/.gitattributes": "* export-ignore\n"})
    hooks = tmp_path / "hooks"
    hooks.mkdir()
    for name in ("post-checkout", "reference-transaction", "post-index-change"):
        (hooks / name).write_text(f"#!/bin/sh\ntouch {tmp_path}/sprung\n")
        (hooks / name).chmod(0o755)
    git_config.write_text(f'[core]\nhooksPath={hooks}\n[filter "trap"]\nsmudge={hooks}/post-checkout\n')
    return tmp_path / "sprung"


async def test_only_links_to_the_skills_own_files_are_followed(repo, load, tmp_path):
    folder = repo.folder / "skills/refunds"
    (tmp_path / "private").write_text("private")
    (folder / "run me.sh").write_text("echo é")
    (folder / "run me.sh").chmod(0o755)
    bad = {"host": tmp_path / "private", "up": "../../README.md", "loop": "loop", "gone": "x", "folder": "."}
    for name, target in (bad | {"zz-alias": "run me.sh"}).items():
        (folder / name).symlink_to(target)
    (repo.folder / "linked").symlink_to("skills/refunds")
    repo.commit()
    skill = await load()
    assert set(skill.files) == {"SKILL.md", "run me.sh", "zz-alias"}
    assert (skill.files["zz-alias"].decode(), skill.executable) == ("echo é", {"run me.sh", "zz-alias"})
    assert [warning.split("'")[1] for warning in skill.warnings] == sorted(bad)
    assert await load(skill.pin) == skill
    with pytest.raises(ConfigError, match="a link"):
        await load(path="linked")


async def test_submodules_lfs_files_and_odd_names_are_left_out_with_a_warning(repo, load):
    pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"
    repo.commit({"skills/refunds/model.bin": pointer, "skills/refunds/two\nlines": "x"})
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},skills/refunds/vendor")
    repo.git("commit", "--message=Submodule")
    skill = await load()
    assert list(skill.files) == ["SKILL.md"]
    assert skill.warnings == (
        "'vendor' was left out: it is a submodule.",
        "'two\\nlines' was left out: its name is not printable.",
        "'model.bin' was left out: it is kept in Git LFS.",
    )


async def test_no_hook_or_filter_runs(repo, load, runtime, trap, tmp_path):
    assert "SKILL.md" in (await load()).files
    async with checkout(runtime, repo.url) as folder:
        assert (folder / "README.md").read_text() == "Playbooks."
    assert not trap.exists()
    repo.git("clone", repo.url, str(tmp_path / "plain"))
    assert trap.exists()


async def test_inside_another_repositorys_hook_that_repository_is_untouched(
    new_repo, repo, load, monkeypatch
):
    other = new_repo("other")
    before = sorted(other.folder.rglob("*"))
    monkeypatch.setenv("GIT_DIR", str(other.folder / ".git"))
    assert (await load()).pin == repo.first
    assert sorted(other.folder.rglob("*")) == before


@pytest.mark.parametrize(("ref", "head"), [(None, "main"), ("main", "main"), ("v1", "HEAD")])
async def test_a_checkout_is_a_usable_repository_with_no_secret(repo, runtime, server, tmp_path, ref, head):
    last = repo.commit({"app.py": "print(1)"})
    repo.git("tag", "--annotate", "--message=One", "v1")
    server.login = "ada:s3cret-token"
    async with checkout(runtime, server.url, ref=ref, token=server.login) as folder:
        script = (
            "git status -s; git log --format=%H; git rev-parse --abbrev-ref HEAD; git remote get-url origin"
        )
        assert run("sh", "-c", script, cwd=folder).stdout.split() == [last, head, server.url]
        stored = b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())
        assert b"s3cret" not in stored
        assert bytes(tmp_path) not in stored
    assert not folder.exists()


async def test_the_users_attributes_do_not_change_a_checkout(repo, runtime, tmp_path, monkeypatch):
    repo.commit({"run.sh": "true\n"})
    (tmp_path / "git").mkdir(exist_ok=True)
    (tmp_path / "git" / "attributes").write_text("* text eol=crlf\n")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    async with checkout(runtime, repo.url) as folder:
        assert (folder / "run.sh").read_bytes() == b"true\n"


async def test_a_checkout_refuses_bad_input(repo, runtime):
    repo.commit({"zeros": bytes(2**21)})
    for options, said in [({"max_mb": 1}, "larger than 1 MiB"), ({"ref": "--all"}, "'ref' cannot be")]:
        with pytest.raises(ConfigError, match=said):
            await checkout(runtime, repo.url, **options).__aenter__()
