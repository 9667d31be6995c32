"""Dedicated sandboxes, their loss, and their orphans."""

import asyncio
import json
import shutil
import sys

import pytest

import forge_sql.plugin
from forge_core import Attachment, InputError, Runtime, SessionBusy, ToolContext, tool
from forge_core.plugin import SandboxGone
from forge_core.testing import ScriptedModel, call
from forge_workspace import Sandboxes, SandboxNotFound

WRITE = call("write_file", path="notes.txt", content="mine")
LOOK = call("exec", command="ls")
SPEC = {"model": "test/model", "config": {"sandbox": {"enabled": True, "environment_name": "slow"}}}
KILLABLE = """
import asyncio, json, sys
from forge_core import Runtime
from forge_core.testing import ScriptedModel
from forge_workspace import Sandboxes

async def main(resources, store, spec):
    async with Runtime(resources=resources, store=store, providers={"test": ScriptedModel()}) as runtime:
        if spec:
            await (await (await runtime.session("s", spec)).send("Go."))
        await Sandboxes(runtime).create("shared", "slow")

asyncio.run(main(*json.loads(sys.argv[1])))
"""


@tool(rerunnable=True)
async def delegate(context: ToolContext, template: str | None = None) -> str:
    sandbox = {"enabled": True, "environment_name": template}
    spec = {"model": "test/model", "config": {"sandbox": sandbox}}
    return await context.run_thread("Help.", spec=spec, thread=template, tools=[delegate])


async def half_made(site, count=1):
    while sum((folder / "workspace/half").exists() for folder in site.on_disk) < count:  # noqa: ASYNC110
        await asyncio.sleep(0.01)


@pytest.fixture
def slow(site):
    """A template whose set-up waits for the file `go`."""
    site.template("slow", setup=["touch half; until [ -e go ]; do sleep 0.02; done"])


@pytest.fixture
async def start(site, slow):
    """Another process, in the middle of a set-up."""
    children = []

    async def start(spec=None):
        arguments = json.dumps([site.resources, site.store, spec])
        command = sys.executable, "-c", KILLABLE, arguments
        children.append(await asyncio.create_subprocess_exec(*command, stderr=asyncio.subprocess.PIPE))
        await half_made(site, len(children))
        return children[-1]

    yield start
    for child in children:
        if child.returncode is None:
            child.kill()
        await child.communicate()


async def test_calls_side_by_side_make_one_sandbox(site):
    await site.turn([call("exec", command=f"touch {name}") for name in "abc"])
    assert await site.turn(LOOK) == ["a\nb\nc"]


async def test_a_sandbox_that_is_gone_is_made_anew_and_both_are_told_once(site):
    site.template(setup=["touch template"])
    await site.turn(WRITE, attachments=[Attachment.from_bytes(b"sent", "a.txt")])
    shutil.rmtree(site.file(""))
    lost, back = await site.turn(
        call("read_file", path="notes.txt"), call("exec", command="ls; cat .forge/attachments/*/a.txt")
    )
    (warning,) = site.warnings
    assert warning.startswith("The sandbox was gone")
    assert lost.startswith(f"[{warning}]\nCannot read")
    assert back == "template\nsent"
    assert (await site.turn(LOOK), site.warnings, len(site.on_disk)) == (["template"], [], 1)


@pytest.mark.parametrize("use", [LOOK, WRITE, call("run_code", code="")], ids=lambda use: use.name)
async def test_a_sandbox_that_goes_within_a_turn_fails_one_call(site, use):
    def remove(_):
        shutil.rmtree(site.on_disk[0])
        return use

    _, failed, anew = await site.turn(WRITE, remove, use)
    assert "Call again" in failed
    assert anew.startswith("[The sandbox was gone")


@pytest.mark.parametrize("end", ["archive", "delete"])
async def test_ending_a_session_deletes_its_sandboxes_and_no_other(site, end):
    site.template("own")
    await site.turn(WRITE, session="s2")
    others = site.on_disk
    await site.turn(WRITE, call("delegate", template="own"), "Done.", tools=[delegate])
    assert len(site.on_disk) == 3
    async with site.runtime() as runtime:
        await getattr(await runtime.session("s"), end)()
        assert [info.owner.session for info in await Sandboxes(runtime).list()] == ["s2"]
    assert site.on_disk == others
    (seen,) = await site.turn(LOOK)
    assert seen.endswith("[No output.]")
    assert ("was archived" in seen) == (end == "archive")


async def test_a_fork_gets_its_own_sandbox_and_a_branch_keeps_the_files(site):
    await site.turn(WRITE)
    async with site.runtime() as runtime:
        await (await runtime.session("s")).fork("copy")
    (seen,) = await site.turn(call("exec", command="touch other; ls"), session="copy")
    assert seen.startswith("[This session is a fork")
    assert seen.endswith("]\nother")
    async with site.runtime() as runtime:
        await runtime.delete_session("copy")
    assert await site.turn(LOOK, branch_from="") == ["notes.txt"]


async def test_a_child_shares_its_parents_sandbox_unless_it_names_a_template(site):
    site.template("own", setup=["touch own"])
    look = call("exec", command="ls -A | grep -v forge; ls .forge/attachments/* 2>/dev/null; true")
    said = await site.turn(
        *(WRITE, call("delegate"), look, "Done."),
        *(call("delegate", template="own"), look, call("delegate"), look, "Done.", "Done."),
        tools=[delegate],
        attachments=[Attachment.from_bytes(b"1", "a.txt")],
    )
    assert [text for text in said[1:] if text != "Done."] == ["notes.txt\na.txt", "own", "own"]
    async with site.runtime() as runtime:
        files = await (await Sandboxes(runtime).of_session("s", thread="own")).files()
    assert [file.path for file in files] == ["own"]


async def test_a_cancelled_set_up_leaves_nothing(site, slow):
    async with site.runtime() as runtime:
        turn = await (await runtime.session("s", SPEC)).send("Go.")
        await half_made(site)
        assert await Sandboxes(runtime).clean() == []
        with pytest.raises(SessionBusy):
            await Sandboxes(runtime).of_session("s", create=True)
        assert site.file("half").exists()
        await turn.cancel()
        assert await Sandboxes(runtime).orphans() == await Sandboxes(runtime).list() == site.on_disk == []


@pytest.mark.parametrize("then", ["resume", "clean", "delete"])
async def test_a_set_up_that_is_killed_is_never_used_and_is_cleaned_up(site, start, then):
    child = await start(SPEC)
    child.kill()
    await child.wait()
    (half,) = site.on_disk
    site.template("slow")
    async with site.runtime(ScriptedModel("Done.")) as runtime:
        session, sandboxes = await runtime.session("s"), Sandboxes(runtime)
        assert [info.id for info in await sandboxes.orphans()] == [half.name]
        if then == "resume":
            assert (await (await session.resume())).status == "done"
        else:
            await (sandboxes.clean() if then == "clean" else session.delete())
        assert await sandboxes.orphans() == []
    assert not half.exists()


async def test_a_named_sandbox_whose_maker_was_killed_goes_after_its_deadline(site, start, monkeypatch):
    child = await start()
    child.kill()
    await child.wait()
    (half,) = site.on_disk
    async with site.runtime() as runtime:
        await Sandboxes(runtime).create("shared")
        assert half.exists()
        monkeypatch.setattr("time.time", lambda: 2e10)
        await Sandboxes(runtime).create("another")
    assert not half.exists()


async def test_of_two_processes_that_make_one_name_the_first_to_finish_keeps_it(site, start):
    loser = await start()
    (losing,) = site.on_disk
    winner = await start()
    (winning,) = set(site.on_disk) - {losing}
    (winning / "workspace/go").touch()
    assert await winner.wait() == 0
    (losing / "workspace/go").touch()
    assert b"There is already a sandbox 'shared'" in (await loser.communicate())[1]
    assert site.on_disk == [winning]


@pytest.mark.parametrize("end", ["archive", "delete"])
async def test_a_session_that_ended_without_this_plugin_leaves_an_orphan(site, end):
    await site.turn(WRITE, session="live")
    kept = site.on_disk
    await site.turn(WRITE)
    async with Runtime(plugins=[forge_sql.plugin], discover=False, store=site.store) as runtime:
        await getattr(await runtime.session("s"), end)()
    if end == "delete":
        assert await site.turn(LOOK, user="stranger") == ["[No output.]"]
        kept += [folder for folder in site.on_disk if not (folder / "workspace/notes.txt").exists()]
    async with site.runtime() as runtime:
        assert len(await Sandboxes(runtime).orphans()) == 1
        assert await Sandboxes(runtime).clean() == []
    assert site.on_disk == sorted(kept)


async def test_other_resources_neither_lose_a_sandbox_nor_leak_it(site, tmp_path, caplog):
    ours = site.resources = {"sandbox_providers": {"local": {"directory": str(tmp_path / "boxes")}}}
    await site.turn(WRITE)
    site.resources = {}
    await site.turn(LOOK, status="failed")
    assert "Use the resources that have it" in site.result.error
    async with site.runtime() as runtime:
        await runtime.delete_session("s")
        assert len(await Sandboxes(runtime).clean()) == 1
    assert "forge sandboxes clean" in caplog.text
    site.resources = ours
    async with site.runtime() as runtime:
        assert await Sandboxes(runtime).clean() == []
    assert list((tmp_path / "boxes").glob("[!.]*")) == []


async def test_files_are_downloaded_only_by_their_user_and_if_the_spec_allows(site):
    await site.turn(WRITE, user="ada")
    await site.turn(session="unused")
    await site.turn(WRITE, session="closed", sandbox={"file_downloads": False})
    async with site.runtime() as runtime:
        sandboxes = Sandboxes(runtime)
        workspace = await sandboxes.of_session("s", user="ada")
        assert await workspace.download("/workspace/notes.txt") == b"mine"
        with pytest.raises(InputError, match="another user"):
            await sandboxes.of_session("s", user="bob")
        with pytest.raises(SandboxNotFound):
            await sandboxes.of_session("unused")
        closed = await sandboxes.of_session("closed")
        for refused in (closed.download("notes.txt"), closed.run(["cat", "notes.txt"], print)):
            with pytest.raises(InputError, match="file_downloads"):
                await refused
        await workspace.delete()
        with pytest.raises(SandboxGone):
            await workspace.download("notes.txt")
