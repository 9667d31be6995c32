"""Mermaid as SVG. The renderer is native code and its input is a model's, so it gets a process of its own."""

import asyncio
import hashlib
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from forge_core import Runtime
from forge_server import Refusal

MAX_CHARACTERS, SECONDS = 50_000, 10
_AT_ONCE, _KEPT, _LARGEST_KEPT = 2, 16, 500_000
_PROGRAM = [sys.executable, "-P", str(Path(__file__).with_name("mermaid_process.py"))]


class _Renderer:
    """It keeps the last few, since a panel asks for one, and then its frame does."""

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._kept: dict[bytes, str] = {}

    async def svg(self, source: bytes) -> str:
        if kept := self._kept.get(key := hashlib.sha256(source).digest()):
            return kept
        async with self._turns:
            svg = await _rendered(source)
        if len(svg) <= _LARGEST_KEPT:
            self._kept = dict([*self._kept.items(), (key, svg)][-_KEPT:])
        return svg


@asynccontextmanager
async def _renderer(_: Runtime) -> AsyncIterator[_Renderer]:
    yield _Renderer()


async def diagram(runtime: Runtime, source: str) -> str:
    """It is not sanitised."""
    if len(source) > MAX_CHARACTERS:
        raise _refusal(f"It has {len(source):,} characters, and the limit is {MAX_CHARACTERS:,}.")
    try:
        async with asyncio.timeout(SECONDS):
            return await (await runtime.get(_renderer)).svg(source.strip().encode(errors="replace"))
    except TimeoutError:
        raise _refusal(f"Drawing it took over {SECONDS} seconds.") from None


async def _rendered(source: bytes) -> str:
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*_PROGRAM, stdin=pipe, stdout=pipe, stderr=pipe)
    try:
        svg, complaint = await process.communicate(source)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode:
        last = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise _refusal(last[:300] if process.returncode == 1 else "It is too large or too tangled.")
    return svg.decode()


def _refusal(reason: str) -> Refusal:
    return Refusal(422, f"{reason}\nAsk the agent to mend or simplify the diagram.")
