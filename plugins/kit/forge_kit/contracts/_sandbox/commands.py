import asyncio
from contextlib import suppress

import pytest

from forge_core.plugin import SandboxError
from forge_kit.contracts._sandbox.samples import AWKWARD_TEXT
from forge_kit.contracts._suite import PATIENCE
from forge_kit.contracts.sandboxes import MB, SandboxFixtures, bash, finish, python, read_line, run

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


class Commands(SandboxFixtures):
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
