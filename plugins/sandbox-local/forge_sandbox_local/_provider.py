"""What both backends share. They differ only in their launcher."""

import asyncio
import errno
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Literal, Protocol, TypeVar

from attrs import frozen

from forge_core.plugin import Process, Sandbox, SandboxError, SandboxOptions

from . import _folders
from ._files import Files
from ._folders import Folder
from ._settings import Settings
from ._start_up import validate

T = TypeVar("T")
_REASONS: dict[int | None, Literal["no_file", "bad_path", "too_large"]] = {
    errno.ENOENT: "no_file",
    errno.EFBIG: "too_large",
    errno.EACCES: "bad_path",
    errno.EEXIST: "bad_path",
    errno.EISDIR: "bad_path",
    errno.ELOOP: "bad_path",
    errno.ENAMETOOLONG: "bad_path",
    errno.ENOTDIR: "bad_path",
    errno.ENXIO: "bad_path",  # A socket.
}


class Launcher(Protocol):
    """Starts the commands of one attached sandbox."""

    @property
    def root(self) -> str:
        """The workspace's path, as commands see it."""

    def launch(self, command: Sequence[str], *, stdin: bool) -> AbstractAsyncContextManager[Process]: ...


@frozen
class Provider:
    _settings: Settings
    _launcher: Callable[[Folder, SandboxOptions], Launcher]

    async def create(self, id: str, options: SandboxOptions) -> None:
        validate(options)
        _folders.create(id, self._settings, temporary=options.temporary)

    @asynccontextmanager
    async def attach(self, id: str, options: SandboxOptions) -> AsyncIterator[Sandbox]:
        validate(options)
        folder = _folders.find(id, self._settings)
        folder.unlock()
        yield _Sandbox(folder, options, self._launcher(folder, options))

    async def destroy(self, id: str) -> None:
        await asyncio.to_thread(_folders.find(id, self._settings).remove)


@frozen
class _Sandbox:
    _folder: Folder
    _options: SandboxOptions
    _launcher: Launcher

    @property
    def root(self) -> str:
        return self._launcher.root

    def spawn(self, command: Sequence[str], *, stdin: bool = False) -> AbstractAsyncContextManager[Process]:
        self._folder.unlock()
        return self._launcher.launch(command, stdin=stdin)

    async def read(self, path: str, *, limit: int) -> bytes:
        return await self._transfer("read", path, lambda files: files.read(path, limit))

    async def write(self, path: str, content: bytes, *, executable: bool = False) -> None:
        if len(content) > self._options.file_mb << 20:
            message = f"Cannot write {path!r}: a file can be at most {self._options.file_mb} MB."
            raise SandboxError(message, reason="too_large")
        await self._transfer("write", path, lambda files: files.write(path, content, executable))

    async def _transfer(self, verb: str, path: str, act: Callable[[Files], T]) -> T:
        self._folder.unlock()
        try:
            return await asyncio.to_thread(act, Files(self._folder.workspace, self.root))
        except OSError as error:
            message = f"Cannot {verb} {path[:200]!r}: {error.strerror}."
            raise SandboxError(message, reason=_REASONS.get(error.errno)) from error
        except ValueError as error:
            raise SandboxError(f"Cannot {verb} {path[:200]!r}: {error}.", reason="bad_path") from error
