"""For a backend's own tests, beside `SandboxContract`: sandboxes to use, and ways to run commands in them."""

import asyncio
import secrets
from contextlib import AsyncExitStack
from typing import NamedTuple

from forge_core.plugin import SandboxOptions
from forge_kit.contracts._suite import PATIENCE, async_fixture

__all__ = ["MB", "PATIENCE", "SandboxFixtures", "bash", "finish", "new_id", "python", "read_line", "run"]

MB = 1 << 20


class Outcome(NamedTuple):
    status: int
    stdout: bytes
    stderr: bytes


def new_id():
    return secrets.token_hex(16)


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

    @async_fixture
    async def make_sandbox(self, provider):
        """Takes the fields of `SandboxOptions`, and gives an attached sandbox."""
        async with AsyncExitStack() as stack:

            async def make(id=None, **fields):
                id, options = id or new_id(), SandboxOptions(**fields)
                await provider.create(id, options)
                stack.push_async_callback(provider.destroy, id)
                return await stack.enter_async_context(provider.attach(id, options))

            yield make

    @async_fixture
    async def sandbox(self, make_sandbox):
        return await make_sandbox()
