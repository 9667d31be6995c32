"""What every sandbox backend must do.

Subclass `SandboxContract` in a backend's tests, and give it a `provider` fixture: an open `SandboxProvider`.
A backend that claims isolation subclasses `IsolatedSandboxContract`, which adds to it.

No test measures time. A command that must be cut short would run for longer than any test may.
"""

import asyncio
import hashlib
import random
import secrets
import socket
import tracemalloc
from contextlib import AsyncExitStack, suppress
from typing import NamedTuple

import pytest

from forge_core.plugin import SandboxError, SandboxGone, SandboxOptions

MB = 1 << 20
PATIENCE = 60
AWKWARD_TEXT = ["two words", "", "$HOME `id` 'a' \"b\" \\ * ;", "line\nbreak\r\n", "-n", "é 漢 🙂"]

# The child holds a lock for as long as it lives, which any later command can see.
START_CHILD = """
import fcntl, subprocess, sys, time
lock = open("lock", "w")
fcntl.flock(lock, fcntl.LOCK_EX)
script = "trap '' HUP INT TERM; sleep 600 &"
subprocess.run(["bash", "-c", script], pass_fds=[lock.fileno()], start_new_session={detached})
lock.close()
print("up", flush=True)
time.sleep({linger})
"""
AWAIT_CHILD = "import fcntl; fcntl.flock(open('lock'), fcntl.LOCK_EX)"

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


class Outcome(NamedTuple):
    status: int
    stdout: bytes
    stderr: bytes


def new_id():
    return secrets.token_hex(16)


def noise(size):
    return random.Random(size).randbytes(size)


async def finish(process):
    output = {"stdout": bytearray(), "stderr": bytearray()}
    async with asyncio.timeout(PATIENCE):
        while chunk := await process.read():
            output[chunk[0]] += chunk[1]
        return Outcome(await process.wait(), bytes(output["stdout"]), bytes(output["stderr"]))


async def run(sandbox, *command):
    async with sandbox.spawn(command) as process:
        return await finish(process)


async def bash(sandbox, script, *arguments):
    """The output of a script that must succeed. Its arguments start at `$1`."""
    return _printed(await run(sandbox, "bash", "-ec", script, "bash", *map(str, arguments)))


async def python(sandbox, script, *arguments):
    return _printed(await run(sandbox, "python3", "-c", script, *map(str, arguments)))


def _printed(outcome):
    assert outcome.status == 0, outcome
    return outcome.stdout.decode()


async def read_line(process):
    line = b""
    async with asyncio.timeout(PATIENCE):
        while not line.endswith(b"\n"):
            chunk = await process.read()
            assert chunk, f"The command ended after {line!r}."
            assert chunk[0] == "stdout", chunk
            line += chunk[1]
    return line


class SandboxFixtures:
    """For tests that have a `provider`."""

    @pytest.fixture
    async def make_sandbox(self, provider):
        """Takes the fields of `SandboxOptions`, and gives an attached sandbox."""
        async with AsyncExitStack() as stack:

            async def make(id=None, **fields):
                id, options = id or new_id(), SandboxOptions(**fields)
                await provider.create(id, options)
                stack.push_async_callback(provider.destroy, id)
                return await stack.enter_async_context(provider.attach(id, options))

            yield make

    @pytest.fixture
    async def sandbox(self, make_sandbox):
        return await make_sandbox()


class _Lifetimes(SandboxFixtures):
    @pytest.mark.parametrize("temporary", [False, True])
    async def test_files_outlast_an_attachment_until_the_sandbox_is_destroyed(self, provider, temporary):
        id, options = new_id(), SandboxOptions(temporary=temporary)
        await provider.create(id, options)
        try:
            async with provider.attach(id, options) as sandbox:
                await sandbox.write("notes.txt", b"kept")
                await bash(sandbox, "echo also > more.txt")
            async with provider.attach(id, options) as sandbox:
                assert await bash(sandbox, "cat notes.txt more.txt") == "keptalso\n"
        finally:
            await provider.destroy(id)
        with pytest.raises(SandboxGone):
            async with provider.attach(id, options):
                pass
        await provider.destroy(id)

    async def test_an_unknown_sandbox_is_gone_and_is_not_made(self, provider):
        id = new_id()
        for _ in range(2):
            with pytest.raises(SandboxGone):
                async with provider.attach(id, SandboxOptions()):
                    pass
            await provider.destroy(id)

    async def test_a_sandbox_destroyed_while_attached_is_gone_for_every_use(self, provider, make_sandbox):
        sandbox = await make_sandbox(id := new_id())
        await sandbox.write("notes.txt", b"lost")
        await provider.destroy(id)
        with pytest.raises(SandboxGone):
            await sandbox.write("notes.txt", b"again")
        with pytest.raises(SandboxGone):
            await sandbox.read("notes.txt", limit=MB)
        with pytest.raises(SandboxGone):
            await run(sandbox, "true")

    async def test_attachments_share_files_and_outlast_each_other(self, provider, make_sandbox):
        first = await make_sandbox(id := new_id())
        async with provider.attach(id, SandboxOptions()) as second:
            await second.write("shared", b"one")
            assert await first.read("shared", limit=MB) == b"one"
        assert await bash(first, "cat shared") == "one"

    async def test_sandboxes_have_their_own_files(self, make_sandbox):
        first, second = await make_sandbox(), await make_sandbox()
        await first.write("mine", b"one")
        with pytest.raises(SandboxError):
            await second.read("mine", limit=MB)

    async def test_read_only_folders_do_not_prevent_destruction(self, provider, make_sandbox):
        sandbox = await make_sandbox(id := new_id())
        await bash(sandbox, "mkdir -p a/b/c; touch a/b/c/file; chmod 0 a/b/c; chmod 500 a/b a .")
        await provider.destroy(id)
        with pytest.raises(SandboxGone):
            await run(sandbox, "true")


class _Commands(SandboxFixtures):
    async def test_a_command_gives_its_two_streams_and_its_status(self, sandbox):
        async with sandbox.spawn(["bash", "-c", "echo out; echo err >&2; exit 3"]) as process:
            assert await finish(process) == (3, b"out\n", b"err\n")
            assert await finish(process) == (3, b"", b"")

    async def test_commands_start_in_the_root(self, sandbox):
        await bash(sandbox, "mkdir elsewhere; cd elsewhere")
        assert sandbox.root.startswith("/")
        assert await bash(sandbox, "pwd") == f"{sandbox.root}\n"

    async def test_python_has_its_standard_library(self, sandbox):
        script = "import asyncio, csv, sqlite3, ssl, zlib; print(asyncio.run(asyncio.sleep(0, 'é')))"
        assert await python(sandbox, script) == "é\n"

    async def test_arguments_arrive_as_they_are(self, sandbox):
        assert (await bash(sandbox, r'printf "%s\0" "$@"', *AWKWARD_TEXT)).split("\0")[:-1] == AWKWARD_TEXT

    async def test_variables_arrive_as_they_are(self, make_sandbox):
        variables = {f"V{index}": text for index, text in enumerate(AWKWARD_TEXT)}
        sandbox = await make_sandbox(variables=variables)
        script = r'for name; do printf "%s\0" "${!name?}"; done'
        assert (await bash(sandbox, script, *variables)).split("\0")[:-1] == AWKWARD_TEXT

    async def test_the_hosts_environment_stays_on_the_host(self, make_sandbox, monkeypatch):
        monkeypatch.setenv("CONTRACT_SECRET", "not-for-the-sandbox")
        environment = await bash(await make_sandbox(variables={"GIVEN": "yes"}), "env")
        assert "GIVEN=yes" in environment
        assert "not-for-the-sandbox" not in environment

    @pytest.mark.parametrize(("name", "status"), [("KILL", 137), ("TERM", 143), ("INT", 130)])
    async def test_a_signal_gives_128_and_its_number(self, sandbox, name, status):
        assert await run(sandbox, "bash", "-c", f"kill -{name} $$; sleep 600") == (status, b"", b"")

    async def test_a_missing_program_is_named(self, sandbox):
        outcome = await run(sandbox, "no-such-program")
        assert outcome.status == 127
        assert b"no-such-program" in outcome.stderr

    @pytest.mark.parametrize("argument", ["a\0b", "x" * (3 * MB)], ids=["null", "huge"])
    async def test_an_impossible_command_fails_and_the_next_one_runs(self, sandbox, argument):
        with suppress(SandboxError):
            assert (await run(sandbox, "true", argument)).status != 0
        assert await bash(sandbox, "echo next") == "next\n"

    async def test_a_writer_ends_quietly_when_its_reader_does(self, sandbox):
        assert await run(sandbox, "bash", "-c", "yes | head -1") == (0, b"y\n", b"")

    async def test_commands_run_side_by_side(self, sandbox):
        """Each waits for the others, and the end of one leaves the rest alone."""
        script = 'touch "$1"; until [ -e 0 -a -e 1 -a -e 2 ]; do sleep 0.02; done; sleep "0.$1"; echo "$1"'
        assert await asyncio.gather(*(bash(sandbox, script, n) for n in range(3))) == ["0\n", "1\n", "2\n"]

    @pytest.mark.parametrize("detach", ["", "setsid"], ids=["background", "setsid"])
    @pytest.mark.parametrize("child", ["tail -f held", "yes >&2"], ids=["silent", "flooding"])
    async def test_a_child_that_holds_the_pipes_does_not_hold_the_command(self, sandbox, detach, child):
        """Both children end when their pipes are closed, so a backend that lets them go leaves no litter."""
        assert await bash(sandbox, f"touch held; {detach} {child} & sleep 0.1; echo up") == "up\n"

    async def test_a_timeout_keeps_the_output_so_far(self, sandbox):
        async with sandbox.spawn(["bash", "-c", "echo partial; sleep 600 | cat"]) as process:
            assert await read_line(process) == b"partial\n"
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(process.read(), 0.1)
        assert await bash(sandbox, "echo next") == "next\n"

    @pytest.mark.parametrize("linger", [0, 600], ids=["exited", "running"])
    async def test_leaving_the_block_kills_a_child(self, sandbox, linger):
        await self._leave_a_child(sandbox, detached=False, linger=linger)

    @pytest.mark.parametrize("linger", [0, 600], ids=["exited", "running"])
    async def test_leaving_the_block_kills_a_detached_child(self, sandbox, linger):
        await self._leave_a_child(sandbox, detached=True, linger=linger)

    async def _leave_a_child(self, sandbox, *, detached, linger):
        script = START_CHILD.format(detached=detached, linger=linger)
        async with sandbox.spawn(["python3", "-c", script]) as process:
            assert await read_line(process) == b"up\n"
            if not linger:
                assert (await finish(process)).status == 0
        await python(sandbox, AWAIT_CHILD)

    async def test_cancelling_kills_the_command(self, sandbox):
        started = asyncio.Event()

        async def follow():
            async with sandbox.spawn(["python3", "-c", START_CHILD.format(detached=False, linger=600)]) as it:
                await read_line(it)
                started.set()
                await it.read()

        following = asyncio.create_task(follow())
        await asyncio.wait_for(started.wait(), PATIENCE)
        following.cancel()
        with pytest.raises(asyncio.CancelledError):
            await following
        await python(sandbox, AWAIT_CHILD)


class _Streams(SandboxFixtures):
    async def test_without_input_a_command_reads_the_end_at_once(self, sandbox):
        assert await run(sandbox, "cat") == (0, b"", b"")

    async def test_input_and_output_take_turns(self, sandbox):
        async with sandbox.spawn(["bash", "-c", 'while read line; do echo "$line!"; done'], stdin=True) as it:
            for word in (b"one", b"two", b"three"):
                await it.write(word + b"\n")
                assert await read_line(it) == word + b"!\n"

    async def test_every_byte_goes_in_and_comes_back(self, sandbox):
        data = noise(5 * MB)
        async with sandbox.spawn(["head", "-c", str(len(data))], stdin=True) as process:
            _, outcome = await asyncio.gather(process.write(data), finish(process))
        assert (outcome.status, _digest(outcome.stdout)) == (0, _digest(data))

    async def test_writes_made_at_once_are_not_mixed(self, sandbox):
        blocks = [letter * 300_000 for letter in (b"a", b"b", b"c")]
        async with sandbox.spawn(["bash", "-c", "head -c 900000 | tr -s abc"], stdin=True) as process:
            *_, outcome = await asyncio.gather(*map(process.write, blocks), finish(process))
        assert sorted(outcome.stdout) == sorted(b"abc")

    async def test_output_is_whole_on_both_streams_up_to_the_exit(self, sandbox):
        await sandbox.write("data", data := noise(MB + 1))
        outcome = await run(sandbox, "bash", "-c", "cat data >&2 & cat data; wait")
        assert [_digest(outcome.stdout), _digest(outcome.stderr)] == [_digest(data)] * 2

    async def test_a_read_that_timed_out_loses_nothing(self, sandbox):
        async with sandbox.spawn(["head", "-1"], stdin=True) as process:
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(process.read(), 0.05)
            await process.write(b"late\n")
            assert await finish(process) == (0, b"late\n", b"")

    async def test_input_that_is_never_read_is_dropped_at_the_exit(self, sandbox):
        async with sandbox.spawn(["sleep", "0.2"], stdin=True) as process:
            await asyncio.wait_for(process.write(bytes(2 * MB)), PATIENCE)
            assert (await finish(process)).status == 0
            await process.write(b"too late")

    async def test_a_flood_does_not_starve_a_timeout(self, sandbox):
        async def drain(process):
            async with asyncio.timeout(0.3):
                while await process.read():
                    pass

        async with sandbox.spawn(["yes"]) as process:
            assert await process.read()
            with pytest.raises(TimeoutError):
                await drain(process)

    async def test_a_huge_line_does_not_gather_in_memory(self, sandbox):
        async with sandbox.spawn(["head", "-c", str(100 * MB), "/dev/zero"]) as process:
            tracemalloc.start()
            try:
                assert await process.read()
                await asyncio.sleep(0.5)  # The reader falls behind.
                while await process.read():
                    pass
                peak = tracemalloc.get_traced_memory()[1]
            finally:
                tracemalloc.stop()
            assert await process.wait() == 0
        assert peak < 40 * MB


class _Files(SandboxFixtures):
    @pytest.fixture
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
        assert _digest(await sandbox.read("in/deep/copy.bin", limit=size)) == _digest(data)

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


class _Limits(SandboxFixtures):
    async def test_memory_is_limited(self, make_sandbox):
        sandbox = await make_sandbox(memory_mb=200)
        await python(sandbox, f"bytearray({20 * MB})")
        outcome = await run(sandbox, "python3", "-c", f"bytearray({300 * MB})")
        assert b"MemoryError" in outcome.stderr or outcome.status == 137

    async def test_file_size_is_limited(self, make_sandbox):
        sandbox = await make_sandbox(file_mb=1)
        assert (await run(sandbox, "bash", "-c", f"head -c {2 * MB} /dev/zero > big")).status != 0
        assert len(await sandbox.read("big", limit=2 * MB)) == MB
        with pytest.raises(SandboxError, match="1 MB") as caught:
            await sandbox.write("big", bytes(MB + 1))
        assert caught.value.reason == "too_large"


class SandboxContract(_Lifetimes, _Commands, _Streams, _Files, _Limits):
    """The `Sandbox`, `Process` and `SandboxProvider` protocols."""


class IsolatedSandboxContract(SandboxContract):
    """The same, and commands cannot reach the machine that runs the tests."""

    async def test_the_hosts_files_cannot_be_read_or_changed(self, sandbox, tmp_path):
        (secret := tmp_path / "secret").write_text("not-for-the-sandbox")
        outcome = await run(sandbox, "bash", "-c", 'cat "$0"; echo changed > "$0"; echo ran', str(secret))
        assert outcome.stdout == b"ran\n"
        assert secret.read_text() == "not-for-the-sandbox"

    async def test_there_is_no_route_to_the_host(self, sandbox):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            script = "import socket, sys; print(socket.socket().connect_ex(('127.0.0.1', int(sys.argv[1]))))"
            assert await python(sandbox, script, listener.getsockname()[1]) != "0\n"
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                listener.accept()


async def _refuses(sandbox, *paths):
    for path in paths:
        async with asyncio.timeout(PATIENCE):
            with pytest.raises(SandboxError) as reading:
                await sandbox.read(path, limit=MB)
            with pytest.raises(SandboxError) as writing:
                await sandbox.write(path, b"overwritten")
        assert SandboxGone not in (reading.type, writing.type), path
        assert (reading.value.reason, writing.value.reason) == ("bad_path", "bad_path"), path


def _digest(data):
    """A failed comparison of megabytes would take pytest minutes to explain."""
    return len(data), hashlib.sha256(data).hexdigest()
