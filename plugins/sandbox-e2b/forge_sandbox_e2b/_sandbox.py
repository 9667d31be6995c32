"""An attached sandbox."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from typing import Literal

from attrs import frozen

from forge_core.plugin import Process, SandboxError, SandboxOptions

from ._guest import ROOT, python_command
from ._guest.files import BAD_PATH, NO_FILE, TOO_LARGE
from ._machine import Machine
from ._process import supervised

_COMPLAINT_BYTES = 2000
_REASONS: dict[int, Literal["no_file", "bad_path", "too_large"]] = {
    NO_FILE: "no_file",
    BAD_PATH: "bad_path",
    TOO_LARGE: "too_large",
}


@frozen
class E2BSandbox:
    """Files go through a program of ours: E2B's file API follows any link, and runs as root."""

    _machine: Machine
    _options: SandboxOptions

    @property
    def root(self) -> str:
        return ROOT

    def spawn(self, command: Sequence[str], *, stdin: bool = False) -> AbstractAsyncContextManager[Process]:
        return supervised(self._machine, command, self._options, stdin=stdin)

    async def read(self, path: str, *, limit: int) -> bytes:
        return await self._transfer("read", path, str(limit), limit=limit)

    async def write(self, path: str, content: bytes, *, executable: bool = False) -> None:
        if len(content) > self._options.file_mb << 20:
            message = f"Cannot write {path!r}: a file can be at most {self._options.file_mb} MB."
            raise SandboxError(message, reason="too_large")
        await self._transfer("write", path, str(len(content)), str(executable), content=content)

    async def _transfer(
        self, verb: str, path: str, *arguments: str, content: bytes = b"", limit: int = 0
    ) -> bytes:
        if "\0" in path:
            message = f"Cannot {verb} {path!r}: a path cannot hold a null character."
            raise SandboxError(message, reason="bad_path")
        command = python_command("files", verb, ROOT, path, *arguments)
        options = SandboxOptions(file_mb=self._options.file_mb)  # A template's variables are for commands.
        output, complaint = bytearray(), b""
        async with supervised(self._machine, command, options, stdin=bool(content)) as process:
            await process.write(content)
            while chunk := await process.read():
                stream, data = chunk
                if stream == "stderr":
                    complaint = (complaint + data)[-_COMPLAINT_BYTES:]
                    continue
                output += data
                if len(output) > limit:  # The guest checks too, but a command can replace its Python.
                    message = f"Cannot {verb} {path!r}: it is larger than {limit:,} bytes."
                    raise SandboxError(message, reason="too_large")
            if status := await process.wait():
                cause = complaint.decode(errors="replace").strip() or f"Python exited with status {status}"
                raise SandboxError(f"Cannot {verb} {path!r}: {cause}.", reason=_REASONS.get(status))
        return bytes(output)
