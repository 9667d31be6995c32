"""Artifacts that look into a real sandbox."""

import pytest

from forge_core import ForgeError
from forge_core.testing import call
from forge_interaction import ArtifactSaved, Resolved
from forge_registry import Forbidden
from support import git

FILE, CHANGES = "application/vnd.markdown-file", "application/vnd.git-changes"
COMMIT = "git add -A && git -c user.name=T -c user.email=t@example.com commit -qm Save"
CLONE = f"""
git init -qb main origin && cd origin && echo one > a.txt && echo '*.log' > .gitignore && {COMMIT}
cd .. && git clone -q origin 'my repo' && cd 'my repo'
"""


@pytest.fixture(autouse=True)
def _sandbox(chat, bubblewrap):
    chat.spec["config"]["sandbox"] = {"enabled": True}


def bash(command):
    return call("exec", command=f"set -e; {command}")


def look(type, content):
    return call("artifacts", identifier="a", title="A", type=type, content=content)


async def test_a_file_is_shown_as_it_is_now_to_whoever_may_enter_the_sandbox(chat):
    chat.user = "ada"
    await chat.turn(bash("mkdir notes; echo '# Plan' > notes/plan.md; pwd"))
    await chat.turn(look(FILE, f"{chat.last.text.splitlines()[0]}/notes/./plan.md\n"))
    assert await chat.resolved() == Resolved(
        media_type="text/markdown", text="# Plan\n", caption="notes/plan.md"
    )
    await chat.turn(bash("echo Go. >> notes/plan.md"))
    assert (await chat.resolved(viewer="local")).text == "# Plan\nGo.\n"
    with pytest.raises(Forbidden):
        await chat.resolved(viewer="bob")
    await chat.turn(bash("rm notes/plan.md"))
    with pytest.raises(ForgeError, match="no such file"):
        await chat.resolved()


async def test_what_cannot_be_shown_is_refused_at_once(chat):
    await chat.turn(
        bash(r"mkdir d; touch d/a; printf '\xff' > bin; truncate -s 2M big; ln -s /usr/bin/env out")
    )
    for asked, complaint in [
        (look(FILE, "missing.md"), "no such file"),
        (look(FILE, "d"), "not a regular file"),
        (look(FILE, "bin"), "not UTF-8 text"),
        (look(FILE, "big"), "larger than 1 MiB"),
        (look(FILE, "out"), "outside the workspace"),
        (look(FILE, "../a.md"), "outside the workspace"),
        (look(FILE, "# Plan\nGo."), "give only a path"),
        (look(FILE, ""), "give only a path"),
        (look(CHANGES, "d"), "it is in no git repository"),
        (look(CHANGES, "$(touch ran)"), "there is no such folder"),
    ]:
        await chat.turn(asked)
        assert complaint in chat.error
    assert not chat.events(ArtifactSaved)


async def test_a_spec_that_keeps_its_files_in_shows_none(chat):
    chat.spec["config"]["sandbox"]["file_downloads"] = False
    await chat.turn(bash("git init -q; echo Hi > a.md"))
    for asked in (look(FILE, "a.md"), look(CHANGES, ".")):
        await chat.turn(asked)
        assert "file_downloads: false" in chat.error


async def test_changes_are_all_the_work_since_upstream(chat):
    await chat.turn(bash(CLONE), look(CHANGES, "my repo"))
    assert await chat.resolved() == Resolved(
        media_type="text/x-diff", text="", caption="No changes against origin/main"
    )
    work = f"""
        cd origin; echo theirs > theirs.txt; {COMMIT}; cd '../my repo'; git fetch -q
        git switch -qc topic; echo committed > b.txt; {COMMIT}
        echo edited > a.txt; echo untracked > 'né *.txt'; echo ignored > c.log; git init -q inner
    """
    await chat.turn(bash(work))
    seen = await chat.resolved()
    assert seen.caption == "Changes against origin/main"
    changed = [line for line in seen.text.splitlines() if line[0] in "+-" and line[1] not in "+-"]
    assert changed == ["-one", "+edited", "+committed", "+untracked"]
    assert "b/né *.txt" in seen.text


async def test_changes_without_an_upstream_or_a_commit_or_in_one_folder(chat):
    await chat.turn(bash("git init -q; mkdir .forge; echo ours > .forge/x; echo one > a"), look(CHANGES, ""))
    seen = await chat.resolved()
    assert (seen.caption, seen.text.count("diff --git")) == ("Changes in a repository without commits", 1)
    await chat.turn(bash(f"{COMMIT}; echo two > a; mkdir src; echo new > src/b"), look(CHANGES, "src"))
    seen = await chat.resolved()
    assert seen.caption == "Changes since the last commit, as there is no upstream"
    assert ("+new" in seen.text, "+two" in seen.text) == (True, False)


async def test_commits_count_as_changes_in_a_templates_repository(chat, tmp_path):
    git(tmp_path, "init", "origin")
    for text in ("old", "one"):
        (tmp_path / "origin/a.txt").write_text(f"{text}\n")
        git(tmp_path / "origin", "add", ".")
        git(tmp_path / "origin", "commit", "-m", text)
    chat.resources = {"sandbox_templates": {"repo": {"git": (tmp_path / "origin").as_uri()}}}
    chat.spec["config"]["sandbox"]["environment_name"] = "repo"
    await chat.turn(bash(f"echo two > a.txt; {COMMIT}"), look(CHANGES, "."))
    seen = await chat.resolved()
    assert seen.caption.startswith("Changes against the fetched commit ")
    assert seen.text.endswith("-one\n+two\n")


async def test_a_long_diff_is_cut_at_a_line_and_says_so(chat):
    await chat.turn(bash("git init -q; seq 400000 > numbers"), look(CHANGES, "."))
    seen = await chat.resolved()
    assert seen.caption.endswith("only the first 1 MiB")
    assert 2**20 - 10 < len(seen.text) <= 2**20
    assert seen.text.endswith("\n")


async def test_looking_changes_nothing_and_runs_no_command_of_the_repository(chat):
    settings = ("core.fsmonitor", "diff.external", "diff.x.textconv", "filter.x.clean")
    trap = "".join(f"git config {key} 'touch ran; cat'; " for key in settings)
    listing = bash("find . -type f -not -path './.forge/*' | sort | xargs -d '\\n' cat | cksum")
    await chat.turn(
        bash(f"{CLONE} {trap} echo '* diff=x filter=x' > .gitattributes; echo two > a.txt"), listing
    )
    before = chat.last.text
    await chat.turn(look(CHANGES, "my repo"), bash("find . -name ran"))
    assert "ran" not in chat.last.text
    assert "+two" in (await chat.resolved()).text
    await chat.turn(listing)
    assert chat.last.text == before


async def test_git_does_not_run_unasked_where_it_could_reach_the_host(chat):
    chat.resources = {"sandbox_providers": {"unisolated": {}}}
    await chat.turn(call("write_file", path="a.md", content="Hi"), look(FILE, "a.md"), look(CHANGES, "."))
    assert "not isolated" in chat.error
    assert (await chat.resolved()).text == "Hi"


async def test_a_sub_agent_shows_a_file_and_asks_about_it(chat):
    chat.spec["config"]["dynamic_sub_agents"] = {}
    helper = [bash("echo Hi > a.md"), look(FILE, "a.md"), call("ask_user_question", question="Good?")]
    await chat.turn(call("create_sub_agent", task="Write."), *helper)
    [saved] = chat.events(ArtifactSaved)
    assert chat.request.threads == ("main", saved.thread)
    assert (await chat.resolved()).text == "Hi\n"
    await chat.resume(chat.request.reply("Yes."), steps=["Written."])
    assert (chat.result.text, chat.events(ArtifactSaved)) == ("Done.", [saved])


async def test_it_needs_no_database(chat):
    chat.store = None
    await chat.turn(bash("git init -q; echo Hi > a.md"), look(CHANGES, "."), look(FILE, "a.md"))
    assert [event.number for event in chat.events(ArtifactSaved)] == [1, 2]
