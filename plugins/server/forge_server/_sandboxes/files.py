"""A sandbox's files over HTTP. An agent wrote them, so no browser may take one for a page of ours."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import Annotated, TypeAlias
from urllib.parse import quote

from litestar.params import QueryParameter
from litestar.response import Stream

from forge_core.plugin import SandboxError
from forge_registry import Forbidden
from forge_server._http.errors import Refusal
from forge_workspace import Workspace

MAX_DOWNLOAD_BYTES = 100 * 2**20
MAX_UPLOAD_BYTES = 20 * 2**20
BYTES = "application/octet-stream"
FilePath: TypeAlias = Annotated[str, QueryParameter(min_length=1, max_length=4096, pattern=r"^[^\x00]*$")]

_CHUNK_BYTES = 2**16
_INERT = {
    "Content-Security-Policy": "sandbox; default-src 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_CAUSES = {
    404: r"No such file or directory|there is no such file or folder",
    413: r"it is larger than [\d,]+ bytes|a file can be at most \d+ MB",
    400: (
        r"it is a folder|it is not a regular file|it leads outside the workspace"
        r"|it is more than \d+ folders deep|it has more than [\d,]+ files\. Name a folder inside it"
        r"|its links go round in a circle|File name too long|File exists|Not a directory"
        r"|Permission denied|Too many levels of symbolic links"
    ),
}
"""Backends raise one kind of error, and end its message with the cause. Any other is the sandbox's fault."""


@contextmanager
def blaming_the_path() -> Iterator[None]:
    try:
        yield
    except SandboxError as error:
        for status, causes in _CAUSES.items():
            if re.search(rf": ({causes})\.\Z", str(error)):
                raise Refusal(status, str(error)) from error
        raise


async def download(workspace: Workspace, path: str) -> Stream:
    if not workspace.downloads:
        raise Forbidden("The session's spec sets `file_downloads: false`, so its files stay where they are.")
    with blaming_the_path():
        content = await workspace.download(path, limit=MAX_DOWNLOAD_BYTES)
    headers = _INERT | {"Content-Disposition": _as_attachment(path), "Content-Length": str(len(content))}
    return Stream(_chunks(content), media_type=BYTES, headers=headers)


async def _chunks(content: bytes) -> AsyncIterator[bytes]:
    """By way of a temporary file, so that a slow reader holds no more memory than a chunk."""
    with SpooledTemporaryFile(_CHUNK_BYTES) as file:
        await asyncio.to_thread(file.write, content)
        del content
        file.seek(0)
        while chunk := await asyncio.to_thread(file.read, _CHUNK_BYTES):
            yield chunk


def _as_attachment(path: str) -> str:
    """The name twice, as RFC 6266 has it: plain for old clients, and escaped in full."""
    name = "".join(each if each.isprintable() else "_" for each in PurePosixPath(path).name[-255:])
    plain = re.sub(r"[^A-Za-z0-9._ -]", "_", name)
    return f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"
