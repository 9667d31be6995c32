import asyncio
from contextlib import suppress

import pytest

from forge_core.plugin import SandboxError, SandboxGone
from forge_kit.contracts._sandbox.samples import AWKWARD_TEXT, digest, noise
from forge_kit.contracts._suite import PATIENCE, async_fixture
from forge_kit.contracts.sandboxes import MB, SandboxFixtures, bash, read_line, run

SWAP_FOREVER = """
import os, sys
os.mkdir("real")
open("real/secret", "w").write("inside")
os.symlink(sys.argv[1], "link")
print("up", flush=True)
while True:
    for name in ("real", "link"):
        try:
            os.rename(name, "swapped")
        except OSError:  # A write has made the folder meanwhile.
            os.rename("swapped", os.urandom(8).hex())
        else:
            os.rename("swapped", name)
"""


class Files(SandboxFixtures):
    @async_fixture
    async def outside(self, sandbox, tmp_path):
        """A folder with a `secret`. It is on the host, and in the sandbox too if a command can make it."""
        (folder := tmp_path / "outside").mkdir()
        (folder / "secret").write_text("outside")
        await run(sandbox, "bash", "-c", 'mkdir -p "$0" && printf outside > "$0/secret"', str(folder))
        yield folder
        assert {path.name: path.read_text() for path in folder.iterdir()} == {"secret": "outside"}

    @pytest.mark.parametrize("size", [0, 5 * MB])
    async def test_a_file_makes_the_round_trip(self, sandbox, size):
        await sandbox.write("in/deep/data.bin", data := noise(size))
        await bash(sandbox, "cp in/deep/data.bin in/deep/copy.bin")
        assert digest(await sandbox.read("in/deep/copy.bin", limit=size)) == digest(data)

    async def test_names_are_only_names(self, sandbox):
        for name in filter(None, [*AWKWARD_TEXT, "~", "..."]):
            await sandbox.write(name, name.encode())
            assert await bash(sandbox, 'cat "./$1"', name) == name
            assert await sandbox.read(name, limit=MB) == name.encode()

    async def test_a_write_replaces_the_file_and_leaves_no_other(self, sandbox):
        await sandbox.write("folder/file", b"a longer text")
        await sandbox.write("folder/file", b"short")
        assert (
            await bash(sandbox, "ls -A folder; echo ' too' >> folder/file; cat folder/*")
            == "file\nshort too\n"
        )

    async def test_a_file_is_executable_if_asked_and_stays_so_when_edited(self, sandbox):
        await sandbox.write("script", b"#!/bin/sh\necho one")
        assert (await run(sandbox, "./script")).status == 126
        await sandbox.write("script", b"#!/bin/sh\necho two", executable=True)
        assert await bash(sandbox, "./script") == "two\n"
        await sandbox.write("script", b"#!/bin/sh\necho three")
        assert await bash(sandbox, "./script") == "three\n"

    async def test_a_file_over_the_readers_limit_is_refused(self, sandbox):
        await sandbox.write("file", b"12345")
        with pytest.raises(SandboxError, match="file") as caught:
            await sandbox.read("file", limit=4)
        assert caught.value.reason == "too_large"

    async def test_a_missing_file_is_named_and_is_not_a_missing_sandbox(self, sandbox):
        for path in ("absent.txt", "no/folder/absent.txt"):
            with pytest.raises(SandboxError, match=r"absent\.txt") as caught:
                await sandbox.read(path, limit=MB)
            assert not isinstance(caught.value, SandboxGone)
            assert caught.value.reason == "no_file"
        await bash(sandbox, "test ! -e no")

    async def test_what_is_not_a_regular_file_is_refused_without_waiting(self, sandbox):
        await bash(sandbox, "mkdir folder; mkfifo fifo; touch file; ln -s loop loop")
        await _refuses(sandbox, "", ".", "folder", "fifo", "fifo/x", "file/x", "loop", "a\0b", "x" * 5000)

    async def test_paths_and_links_that_stay_inside_work(self, sandbox):
        await sandbox.write("real/file", b"old")
        await bash(sandbox, 'ln -s real near; ln -s "$PWD/real" far; ln -s ../near/file real/alias')
        for path in ("./real//file", "real/../real/file", "near/file", "far/file", "real/alias"):
            await sandbox.write(path, path.encode())
            assert await sandbox.read(path, limit=MB) == path.encode()
            assert await sandbox.read("real/file", limit=MB) == path.encode()

    async def test_no_path_leads_outside(self, sandbox, outside):
        up = "../" * 40 + str(outside)
        await sandbox.write("folder/file", b"")
        await _refuses(sandbox, f"{outside}/secret", f"{outside}/new", f"{up}/secret", f"folder/{up}/new")
        await _refuses(sandbox, "..", "../beside", f"{sandbox.root}/../beside", f"{sandbox.root}-twin/file")

    async def test_no_link_leads_outside(self, sandbox, outside):
        script = """
            ln -s "$1" folder; ln -s "$1/secret" file; ln -s "$1/new" dangling; ln -s file second
            ln -s "$2$1" relative; ln -s .. parent; ln -s . here
        """
        await bash(sandbox, script, outside, "../" * 40)
        await _refuses(sandbox, "folder/secret", "folder/new/file", "file", "dangling", "second")
        await _refuses(sandbox, "relative/secret", "parent/beside", "here/../beside")

    async def test_no_swap_by_a_running_command_leads_outside(self, sandbox, outside, swap_attempts):
        async with sandbox.spawn(["python3", "-c", SWAP_FOREVER, str(outside)]) as process:
            await read_line(process)
            for _ in range(swap_attempts):
                with suppress(SandboxError):
                    assert await sandbox.read("swapped/secret", limit=MB) == b"inside"
                with suppress(SandboxError):
                    await sandbox.write("swapped/secret", b"inside")
            with pytest.raises(TimeoutError):  # It was swapping all along.
                await asyncio.wait_for(process.read(), 0.01)

    @pytest.fixture
    def swap_attempts(self):
        """Override it with a larger number if transfers are quick."""
        return 10


async def _refuses(sandbox, *paths):
    for path in paths:
        async with asyncio.timeout(PATIENCE):
            with pytest.raises(SandboxError) as reading:
                await sandbox.read(path, limit=MB)
            with pytest.raises(SandboxError) as writing:
                await sandbox.write(path, b"overwritten")
        assert SandboxGone not in (reading.type, writing.type), path
        assert (reading.value.reason, writing.value.reason) == ("bad_path", "bad_path"), path
