"""A sandbox's files over HTTP. An agent wrote them, so no browser may take one for a page of ours."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import PurePosixPath
from tempfile import TemporaryFile
from typing import IO, Annotated, TypeAlias
from urllib.parse import quote

from litestar.params import QueryParameter
from litestar.response import Stream

from forge_core import Runtime
from forge_registry import Forbidden
from forge_server._http.operations import BYTES
from forge_workspace import Workspace

MAX_DOWNLOAD_BYTES = 100 * 2**20
MAX_UPLOAD_BYTES = 20 * 2**20
MAX_IN_MEMORY = 2
FilePath: TypeAlias = Annotated[str, QueryParameter(min_length=1, max_length=4096, pattern=r"^[^\x00]*$")]

_CHUNK_BYTES = 2**16
_INERT = {
    "Content-Security-Policy": "sandbox; default-src 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


async def download(runtime: Runtime, workspace: Workspace, path: str) -> Stream:
    """By way of a temporary file, so that a slow reader holds no more memory than a chunk."""
    if not workspace.downloads:
        raise Forbidden("The session's spec sets `file_downloads: false`, so its files stay where they are.")
    with ExitStack() as stack:
        file = stack.enter_context(TemporaryFile())
        async with await runtime.get(_room_in_memory):
            size = await asyncio.to_thread(
                file.write, await workspace.download(path, limit=MAX_DOWNLOAD_BYTES)
            )
        chunks = _chunks(file)
        await anext(chunks)
        stack.pop_all()
    headers = _INERT | {"Content-Disposition": _as_attachment(path), "Content-Length": str(size)}
    return Stream(chunks, media_type=BYTES, headers=headers)


async def upload(
    runtime: Runtime, workspace: Workspace, path: str, body: AsyncIterator[bytes], *, executable: bool
) -> None:
    """By way of a temporary file, so that a slow sender holds no memory, and keeps nobody waiting."""
    with TemporaryFile() as file:
        async for chunk in body:
            await asyncio.to_thread(file.write, chunk)
        file.seek(0)
        async with await runtime.get(_room_in_memory):
            await workspace.upload(path, await asyncio.to_thread(file.read), executable=executable)


@asynccontextmanager
async def _room_in_memory(_: Runtime) -> AsyncIterator[asyncio.Semaphore]:
    """A backend takes and gives a file whole."""
    yield asyncio.Semaphore(MAX_IN_MEMORY)


async def _chunks(file: IO[bytes]) -> AsyncIterator[bytes]:
    """The first is empty. Once that is taken, the file is closed even if nobody reads on."""
    with file:
        yield b""
        file.seek(0)
        while chunk := await asyncio.to_thread(file.read, _CHUNK_BYTES):
            yield chunk


def _as_attachment(path: str) -> str:
    """The name twice, as RFC 6266 has it: plain for old clients, and escaped in full."""
    name = "".join(each if each.isprintable() else "_" for each in PurePosixPath(path).name[-255:])
    plain = re.sub(r"[^A-Za-z0-9._ -]", "_", name)
    return f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"
