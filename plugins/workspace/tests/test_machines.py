"""Several machines on one database. Each has a data folder of its own."""

import shutil

import pytest

from forge_core import ToolContext, tool
from forge_core.plugin import SandboxError, SandboxGone
from forge_core.testing import call
from forge_workspace import Sandboxes

LOOK = call("exec", command="ls")
FIX = "one shared sandbox `directory`"


def touch(name):
    return call("exec", command=f"touch {name}; ls")


@tool(rerunnable=True)
async def delegate(context: ToolContext) -> str:
    spec = {"model": "test/model", "config": {"sandbox": {"enabled": True}}}
    return await context.run_thread("Help.", spec=spec)


@pytest.fixture
def on(site, monkeypatch):
    """Moves the site to a machine."""

    def on(machine):
        monkeypatch.setenv("FORGE_HOME", str(site.folder / machine))
        monkeypatch.setattr("socket.gethostname", lambda: machine)
        return site

    return on


async def test_files_follow_through_a_shared_directory_however_it_is_mounted(site, on):
    site.resources = {"sandbox_providers": {"local": {"directory": str(site.folder / "shared")}}}
    await on("a").turn(touch("first"))
    (site.folder / "shared").rename(mounted := site.folder / "mounted")
    site.resources = {"sandbox_providers": {"local": {"directory": str(mounted)}}}
    assert (await on("b").turn(LOOK), site.warnings) == (["first"], [])
    shutil.rmtree(*mounted.glob("[!.]*"))
    assert (await on("c").turn(LOOK))[0].startswith("[The sandbox was gone")
    async with on("a").runtime() as runtime:
        await runtime.delete_session("s")
        assert await Sandboxes(runtime).orphans() == [*mounted.glob("[!.]*")] == []


async def test_each_move_between_disks_is_told_to_both_and_no_file_is_destroyed(site, on):
    await on("a").turn(touch("first"))
    for machine, made, told, files in [
        ("b", "second", "a new sandbox was made here", "second"),
        ("a", "third", "this is an earlier one again", "first\nthird"),
        ("b", "fourth", "this is an earlier one again", "fourth\nsecond"),
    ]:
        seen, again = await on(machine).turn(touch(made), LOOK)
        (warning,) = site.warnings
        assert all(words in warning for words in ("on another machine", told, FIX))
        assert (seen, again, len(site.on_disk)) == (f"[{warning}]\n{files}", files, 1)
    assert (await site.turn(LOOK), site.warnings) == (["fourth\nsecond"], [])


@pytest.mark.parametrize(("machine", "told"), [("a", "an earlier one again"), ("b", "a new sandbox")])
async def test_a_parent_is_told_of_a_move_that_only_its_child_saw(site, on, machine, told):
    await on("a").turn(touch("first"), tools=[delegate])
    await on("b").turn(call("delegate"), touch("second"), "Done.", tools=[delegate])
    (seen,) = await on(machine).turn(LOOK, tools=[delegate])
    assert told in seen
    assert len(site.warnings) == (machine == "a")


async def test_an_upload_that_stayed_on_the_server_is_told_of(site, on):
    await on("worker").turn()
    async with on("server").runtime() as runtime:
        await (await Sandboxes(runtime).of_session("s", create=True)).upload("sent", b"")
    (seen,) = await on("worker").turn(LOOK)
    assert seen.startswith("[The sandbox's files are on another machine")


async def test_a_named_sandbox_on_another_disk_is_refused_and_kept(site, on):
    await on("a").turn(touch("first"), sandbox={"name": "ours"})
    for _ in range(2):
        seen = await on("b").turn(LOOK, LOOK, sandbox={"name": "ours"})
        (warning,) = site.warnings
        assert FIX in warning
        assert (seen, site.on_disk) == ([warning] * 2, [])
    assert await on("a").turn(LOOK, sandbox={"name": "ours"}) == ["first"]


async def test_a_server_without_the_disk_says_where_the_files_are(site, on):
    await on("worker").turn(touch("first"))
    async with on("server").runtime() as runtime:
        workspace = await Sandboxes(runtime).of_session("s")
        for use in (workspace.files(), workspace.download("first"), workspace.upload("sent", b"")):
            with pytest.raises(SandboxError, match=r"on another machine.*not deleted") as refused:
                await use
            assert (refused.value.reason, isinstance(refused.value, SandboxGone)) == (None, False)
        assert await Sandboxes(runtime).clean() == []
    assert (await on("worker").turn(LOOK), site.warnings) == (["first"], [])


@pytest.mark.parametrize("end", ["session", "sandbox"])
async def test_each_machine_destroys_only_its_own_and_no_record_is_dropped_before(site, on, caplog, end):
    for machine in "ab":
        await on(machine).turn(touch(machine))
    async with on("server").runtime() as runtime:
        ending = runtime.session("s") if end == "session" else Sandboxes(runtime).of_session("s")
        await (await ending).delete()
        assert "on the disk of 'a'. Run `forge sandboxes clean` there." in caplog.text
        assert sorted(info.host for info in await Sandboxes(runtime).clean()) == ["a", "b"]
    caplog.clear()
    await on("a").turn(LOOK, session="next")
    assert (len(site.on_disk), caplog.text) == (1, "")
    async with on("b").runtime() as runtime:
        assert [info.host for info in await Sandboxes(runtime).orphans()] == ["b"]
        assert await Sandboxes(runtime).clean() == site.on_disk == []


async def test_a_folder_that_is_moved_to_this_disk_is_used_and_destroyed_here(site, on):
    await on("b").turn(LOOK, session="other")
    await on("a").turn(touch("first"))
    (folder,) = site.on_disk
    moved = folder.rename(site.folder / "b/sandboxes" / folder.name)
    assert (await on("b").turn(LOOK), site.warnings) == (["first"], [])
    async with site.runtime() as runtime:
        await runtime.delete_session("s")
        assert await Sandboxes(runtime).orphans() == []
    assert not moved.exists()
