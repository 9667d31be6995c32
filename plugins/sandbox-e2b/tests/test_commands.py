"""What the backend adds to envd and the SDK."""

import asyncio

import pytest
from connectrpc.code import Code
from connectrpc.errors import ConnectError

from forge_core.plugin import SandboxError, SandboxOptions
from forge_sandbox_e2b._guest import files

ID, OPTIONS = "a" * 32, SandboxOptions()
SLEEPERS = "cat /proc/[0-9]*/comm 2>/dev/null | grep -c '^sleep$' || true"


async def test_a_flood_that_nobody_reads_is_held_back_and_can_be_stopped(sandbox, machine, bash):
    async with sandbox.spawn(["yes"]) as process:
        await process.read()
        sent = None
        while sent != machine.bytes_sent:
            sent = machine.bytes_sent
            assert sent < 64 << 20  # The sockets' buffers hold some megabytes.
            await asyncio.sleep(0.5)
    assert "yes" not in await bash(sandbox, "cat /proc/[0-9]*/comm 2>/dev/null || true")


async def test_a_command_that_is_cancelled_as_it_starts_is_still_stopped(sandbox, machine, bash):
    async def sleep():
        async with sandbox.spawn(["sleep", "600"]) as process:
            await process.read()

    sleeping = asyncio.create_task(sleep())
    await asyncio.sleep(0)
    sleeping.cancel()
    await asyncio.wait([sleeping])
    assert machine.started[0].args[-2:] == ["sleep", "600"]
    assert await bash(sandbox, SLEEPERS) == "0\n"


async def test_a_command_can_outlast_the_idle_timeout(open_provider, bash):
    async with open_provider(idle_timeout=4) as provider:
        await provider.create(ID, OPTIONS)
        async with provider.attach(ID, OPTIONS) as sandbox:
            assert await bash(sandbox, "sleep 4.5; echo done") == "done\n"


async def test_a_command_whose_host_is_cut_off_stops_itself(stand_in, open_provider, provider, bash):
    async with open_provider(idle_timeout=3) as first:
        await first.create(ID, OPTIONS)
        async with (
            first.attach(ID, OPTIONS) as sandbox,
            sandbox.spawn(["bash", "-c", "setsid sleep 600 & echo up; sleep 600"]) as process,
        ):
            await process.read()
            stand_in.reachable = False
            assert await process.read() is None
            assert await process.wait() == 137
    stand_in.reachable = True
    async with provider.attach(ID, OPTIONS) as sandbox:
        assert await bash(sandbox, SLEEPERS) == "0\n"


@pytest.mark.parametrize("mishap", ["drop_connections", "time_out"])
async def test_a_broken_connection_stops_the_command_and_says_to_check(sandbox, machine, bash, mishap):
    async with sandbox.spawn(["bash", "-c", "echo up; sleep 600"]) as process:
        await process.read()
        await getattr(machine, mishap)()
        with pytest.raises(SandboxError, match="The files are kept: check them"):
            await process.read()
    async with asyncio.timeout(60):
        while await bash(sandbox, SLEEPERS) != "0\n":
            pass


async def test_a_command_that_may_have_started_is_not_sent_again(sandbox, machine, bash):
    machine.start_error = ConnectError(Code.UNAVAILABLE, "the connection ended before the stream did")
    with pytest.raises(SandboxError, match="may have done some or all of its work"):
        await bash(sandbox, "true")
    assert len(machine.started) == 1


async def test_a_command_does_not_go_on_with_a_gap_in_its_input(sandbox, machine):
    async with sandbox.spawn(["cat"], stdin=True) as process:
        machine.input_error = ConnectError(Code.UNAVAILABLE, "upstream reset")
        await process.write(b"lost")
        machine.input_error = None
        await process.write(b"later")
        with pytest.raises(SandboxError, match="connection to the E2B sandbox broke"):
            await process.read()


async def test_an_upload_that_is_cut_off_leaves_the_old_file(sandbox, machine, bash):
    await sandbox.write("notes", b"old")
    machine.input_error = ConnectError(Code.UNAVAILABLE, "upstream reset")
    with pytest.raises(SandboxError, match="connection to the E2B sandbox broke"):
        await sandbox.write("notes", b"new")
    assert await bash(sandbox, "ls -A; cat notes") == "notes\nold"


async def test_a_workspace_that_became_a_link_leads_nowhere(sandbox, bash):
    await bash(sandbox, "echo private > ../outside; cd ..; rmdir workspace; ln -s . workspace")
    with pytest.raises(SandboxError, match="outside the workspace"):
        await sandbox.read("outside", limit=100)


def test_a_link_swapped_in_after_the_path_was_resolved_is_refused(tmp_path):
    """The contract's race seldom hits this gap, since each transfer starts a program."""
    (root := tmp_path / "workspace").mkdir()
    (outside := tmp_path / "outside").mkdir()
    (outside / "file").write_text("private")
    resolved = files.resolve(root, "folder/file")
    (root / "folder").symlink_to(outside)
    with pytest.raises(SystemExit, match=str(files.BAD_PATH)):
        files.read(root, resolved, "100")
    with pytest.raises(SystemExit, match=str(files.BAD_PATH)):
        files.write(root, resolved, "0", "False")
    assert (outside / "file").read_text() == "private"


async def test_a_templates_variables_do_not_break_file_transfers(provider):
    options = SandboxOptions(variables={"PATH": "/nowhere", "PYTHONHOME": "/nowhere"}, memory_mb=1)
    await provider.create(ID, options)
    async with provider.attach(ID, options) as sandbox:
        await sandbox.write("naïve.txt", b"kept")
        assert await sandbox.read("naïve.txt", limit=4) == b"kept"


async def test_a_templates_path_goes_before_the_images(provider, bash):
    await provider.create(ID, options := SandboxOptions(variables={"PATH": "/first"}))
    async with provider.attach(ID, options) as sandbox:
        assert (await bash(sandbox, "echo $PATH")).startswith("/first:/opt/bin:")


async def test_the_key_is_never_sent_to_the_sandbox(stand_in, sandbox, machine, bash):
    environment = await bash(sandbox, "env")
    assert "HOME=/home/user" in environment
    assert (
        stand_in.key not in f"{environment} {machine.request} {[each.to_json() for each in machine.started]}"
    )
