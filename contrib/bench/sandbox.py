"""What the local sandbox adds to a command. The exit status is 1 if that is over the target."""

import argparse
import asyncio
import os
import platform
import secrets
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence

from forge_core import Runtime
from forge_core.plugin import Sandbox, SandboxBackend, SandboxOptions

TARGET_MS = 25
ANSWER = b"42\n"
COMMANDS = {
    "bash": ["/bin/bash", "-c", "echo 42"],
    "Python": [os.path.realpath(sys.executable), "-IS", "-c", "print(42)"],
}


def bare(command: Sequence[str]) -> float:
    start = time.perf_counter()
    output = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env={}).stdout
    return _milliseconds_since(start, output)


async def sandboxed(sandbox: Sandbox, command: Sequence[str]) -> float:
    start, output = time.perf_counter(), b""
    async with sandbox.spawn(command) as process:
        while chunk := await process.read():
            output += chunk[1]
        await process.wait()
    return _milliseconds_since(start, output)


def _milliseconds_since(start: float, output: bytes) -> float:
    if output != ANSWER:
        sys.exit(f"The command printed {output!r}.")
    return (time.perf_counter() - start) * 1000


async def measure(sandbox: Sandbox, repeats: int) -> float:
    """Print the table, and give the worst median overhead. The two ways take turns, after a warm-up."""
    print("| Command | Bare | Sandboxed | Overhead | Overhead, 95th percentile |\n|---|---|---|---|---|")
    medians: list[float] = []
    for name, command in COMMANDS.items():
        pairs = [(bare(command), await sandboxed(sandbox, command)) for _ in range(1 + repeats)][1:]
        overheads = [inside - outside for outside, inside in pairs]
        figures = [statistics.median(each) for each in (*zip(*pairs, strict=True), overheads)]
        medians.append(figures[-1])
        figures.append(statistics.quantiles(overheads, n=20)[-1])
        print(f"| {name} | {' | '.join(f'{figure:.1f} ms' for figure in figures)} |")
    return max(medians)


async def main(repeats: int) -> int:
    async with Runtime() as runtime:
        backends = runtime.plugins.collect("forge_sandbox_backends", SandboxBackend)
    local = next(backend for backend in backends if backend.name == "local")
    id, options = secrets.token_hex(16), SandboxOptions(temporary=True)
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Medians of {repeats}. {machine}, load average {os.getloadavg()[0]:.1f}.\n")
    async with local.open(runtime, local.settings()) as provider:
        await provider.create(id, options)
        async with provider.attach(id, options) as sandbox:
            overhead = await measure(sandbox, repeats)
    print(f"\nThe target of {TARGET_MS} ms is {'missed' if overhead > TARGET_MS else 'met'}.")
    return overhead > TARGET_MS


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=200, choices=range(2, 100_001), metavar="N")
    sys.exit(asyncio.run(main(parser.parse_args().repeats)))
