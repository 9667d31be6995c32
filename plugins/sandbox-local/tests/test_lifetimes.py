import asyncio
import fcntl
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from forge_core import Runtime
from forge_core.plugin import SandboxError, SandboxGone, SandboxOptions
from forge_kit.contracts.sandboxes import MB, PATIENCE, SandboxFixtures, bash, new_id


def processes_with(marker):
    found = []
    for listing in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if marker.encode() in listing.read_bytes():
                found.append(listing.parent.name)
    return found


def open_descriptors():
    return len(list(Path("/proc/self/fd").iterdir()))


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(("backend", "detach"), [("local", "setsid"), ("unisolated", "")])
def test_killing_forge_ends_every_descendant_and_removes_a_temporary_sandbox(
    start_host, tmp_path, backend, detach
):
    marker = new_id()
    script = f"trap '' HUP TERM; {detach} bash -c 'echo up; sleep 600; :' {marker} & sleep 600"
    host = start_host(script, backend=backend, temporary=True)
    assert host.stdout.readline() == "up\n"
    assert list(tmp_path.glob("tmp/*/*/workspace"))
    assert len(processes_with(marker)) > 1
    host.kill()
    wait_until(lambda: not processes_with(marker))
    wait_until(lambda: not any((tmp_path / "tmp").iterdir()))
    assert not (tmp_path / "forge-home").exists()


def test_a_command_does_not_start_if_forge_dies_during_set_up(start_host, bubblewrap, tmp_path):
    """A dying process holds its descriptors for a moment, as this stopped one does."""
    marker = new_id()
    wrapper = f'#!/bin/bash\n[[ $* = *{marker}* ]] && kill -STOP $PPID\nexec {bubblewrap} "$@"'
    (tmp_path / "bwrap").write_text(wrapper)
    (tmp_path / "bwrap").chmod(0o755)
    host = start_host(f"touch {marker}", env={"PATH": str(tmp_path)})
    wait_until(lambda: len(processes_with(marker)) >= 3)  # The host, bwrap and process 1.
    time.sleep(0.3)
    host.kill()
    wait_until(lambda: not processes_with(marker))
    [workspace] = tmp_path.glob("forge-home/sandboxes/*/workspace")
    assert not any(workspace.iterdir())


@pytest.mark.parametrize("temporary", [False, True])
def test_locked_and_deep_folders_are_removed(start_host, unprivileged, tmp_path, temporary):
    (tmp_path / "kept").mkdir(mode=0o500)
    deep = "import os\nfor _ in range(1500): os.mkdir('deep'); os.chdir('deep')"
    script = f'python3 -c "{deep}"; ln -s {tmp_path}/kept link; mkdir -p a/b/c ~/d/e; chmod 0 a/b a ~/d . ~'
    host = start_host(f"{script}; echo made", python=[*unprivileged, sys.executable], temporary=temporary)
    assert (host.stdout.read(), host.wait()) == ("made\n", 0)
    assert [*tmp_path.glob("tmp/*"), *tmp_path.glob("forge-home/sandboxes/*")] == []
    assert (tmp_path / "kept").stat().st_mode & 0o777 == 0o500


def test_a_command_cannot_lock_later_ones_out(start_host, unprivileged):
    host = start_host("touch file; chmod 0 .\n---\nls", python=[*unprivileged, sys.executable])
    assert host.stdout.read() == "file\n"


class TestProcesses(SandboxFixtures):
    async def test_all_have_ended_by_the_time_the_block_is_left(self, sandbox, tmp_path):
        script = "exec 9> lock; flock 9; for n in {1..50}; do setsid sleep 600 & done; echo up; wait"
        async with sandbox.spawn(["bash", "-c", script]) as process:
            await process.read()
        with next(tmp_path.rglob("lock")).open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)

    @pytest.mark.parametrize("backend", ["local", "unisolated"], indirect=True)
    async def test_a_cancel_at_any_moment_of_the_start_leaves_nothing(self, sandbox):
        marker, descriptors = new_id(), open_descriptors()
        for delay in range(40):
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(bash(sandbox, "sleep 600; :", marker), 1e-6 + delay / 2000)
        await asyncio.to_thread(wait_until, lambda: not processes_with(marker))
        assert open_descriptors() <= descriptors

    async def test_leaving_the_block_wakes_a_reader_and_a_writer(self, sandbox):
        async with sandbox.spawn(["sleep", "600"], stdin=True) as process:
            waiting = asyncio.gather(process.read(), process.write(bytes(MB)), process.wait())
            await asyncio.sleep(0.01)
        assert await waiting == [None, None, 137]


class TestFolders(SandboxFixtures):
    async def test_a_sandbox_is_in_the_data_folder_for_its_owner_alone(self, make_sandbox, tmp_path):
        await (await make_sandbox(id := new_id())).write("notes.txt", b"hello")
        folder = tmp_path / "forge-home/sandboxes" / id
        assert (folder / "workspace/notes.txt").read_text() == "hello"
        assert folder.stat().st_mode & 0o777 == 0o700

    async def test_providers_with_one_directory_share_sandboxes(self, local, tmp_path):
        settings, id = local.settings(directory=str(tmp_path / "shared/place")), new_id()
        async with (
            local.open(Runtime(discover=False), settings) as first,
            local.open(Runtime(discover=False), settings) as second,
        ):
            await first.create(id, SandboxOptions())
            async with second.attach(id, SandboxOptions()) as sandbox:
                await bash(sandbox, "touch made")
        assert (tmp_path / "shared/place" / id / "workspace/made").exists()
        assert not (tmp_path / "forge-home").exists()

    async def test_creating_again_keeps_the_files(self, provider, make_sandbox):
        await (sandbox := await make_sandbox(id := new_id())).write("notes.txt", b"hello")
        await provider.create(id, SandboxOptions())
        assert await sandbox.read("notes.txt", limit=MB) == b"hello"

    async def test_a_folder_removed_by_hand_is_gone(self, sandbox, tmp_path):
        shutil.rmtree(tmp_path / "forge-home")
        with pytest.raises(SandboxGone):
            await bash(sandbox, "true")

    @pytest.mark.parametrize("id", ["", "..", "../" + "a" * 32, "A" * 32, "a" * 32 + "\n"])
    async def test_only_an_id_names_a_folder(self, provider, id):
        with pytest.raises(SandboxError, match="32 hex digits"):
            await provider.destroy(id)
