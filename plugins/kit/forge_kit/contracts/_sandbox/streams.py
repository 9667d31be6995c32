import asyncio
import tracemalloc

import pytest

from forge_kit.contracts._sandbox.samples import digest, noise
from forge_kit.contracts._suite import PATIENCE
from forge_kit.contracts.sandboxes import MB, SandboxFixtures, finish, read_line, run


class Streams(SandboxFixtures):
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
        assert (outcome.status, digest(outcome.stdout)) == (0, digest(data))

    async def test_writes_made_at_once_are_not_mixed(self, sandbox):
        blocks = [letter * 300_000 for letter in (b"a", b"b", b"c")]
        async with sandbox.spawn(["bash", "-c", "head -c 900000 | tr -s abc"], stdin=True) as process:
            *_, outcome = await asyncio.gather(*map(process.write, blocks), finish(process))
        assert sorted(outcome.stdout) == sorted(b"abc")

    async def test_output_is_whole_on_both_streams_up_to_the_exit(self, sandbox):
        await sandbox.write("data", data := noise(MB + 1))
        outcome = await run(sandbox, "bash", "-c", "cat data >&2 & cat data; wait")
        assert [digest(outcome.stdout), digest(outcome.stderr)] == [digest(data)] * 2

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
