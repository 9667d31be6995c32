"""Reading and writing a workspace from the host, while commands may be changing it.

The kernel is never given more than one name, nor allowed to follow a link. So there is no moment between
a check and a use at which a swap could lead outside.
"""

import errno
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from attrs import frozen

_MAX_PATH = 4096
_MAX_DEPTH = 100
_MAX_LINKS = 40
_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW
_OUTSIDE = "it leads outside the workspace"


@frozen
class Files:
    """Raises `OSError`, or `ValueError` with what is wrong with the path."""

    _workspace: Path
    _root: str
    """The same folder as commands see it, and as their links name it."""

    def read(self, path: str, limit: int) -> bytes:
        with self._locate(path, make_folders=False) as (folder, name):
            # Without O_NONBLOCK, opening a FIFO waits for a writer.
            descriptor = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
        try:
            size = _regular(os.fstat(descriptor)).st_size
            if size > limit:
                raise OSError(errno.EFBIG, f"it is larger than {limit:,} bytes")
            with os.fdopen(descriptor, "rb", closefd=False) as file:
                return file.read(size)
        finally:
            os.close(descriptor)

    def write(self, path: str, content: bytes, executable: bool) -> None:
        """A reader sees the old file or the new one, whole. The new one has the old one's permissions."""
        with self._locate(path, make_folders=True) as (folder, name):
            mode = 0o644
            with suppress(FileNotFoundError):
                mode = _regular(os.lstat(name, dir_fd=folder)).st_mode & 0o777
            staged = f".forge-{secrets.token_hex(8)}"
            descriptor = os.open(staged, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600, dir_fd=folder)
            try:
                with os.fdopen(descriptor, "wb") as file:
                    file.write(content)
                    os.fchmod(descriptor, mode | 0o111 if executable else mode)
                os.rename(staged, name, src_dir_fd=folder, dst_dir_fd=folder)
            except OSError:
                os.unlink(staged, dir_fd=folder)
                raise

    @contextmanager
    def _locate(self, path: str, *, make_folders: bool) -> Iterator[tuple[int, str]]:
        """The open folder that holds the file, and the file's name in it."""
        if len(path) > _MAX_PATH:
            raise ValueError(f"a path can be at most {_MAX_PATH:,} characters")
        *parents, name = self._resolve(path) or ["."]
        with self._open_folder(parents, make=make_folders) as folder:
            yield folder, name

    def _resolve(self, path: str) -> list[str]:
        """The names that lead from the workspace to where `path` does, with no link or `..` among them."""
        names: list[str] = []
        ahead, links = self._steps(path), 0
        while ahead:
            name = ahead.pop()
            if name == "/":
                names.clear()
            elif name == "..":
                if not names:
                    raise ValueError(_OUTSIDE)
                names.pop()
            elif target := self._link_target(names, name):
                if (links := links + 1) > _MAX_LINKS:
                    raise ValueError("its links go round in a circle")
                ahead += self._steps(target)
            elif len(names) < _MAX_DEPTH:
                names.append(name)
            else:
                raise ValueError(f"it is more than {_MAX_DEPTH} folders deep")
        return names

    def _steps(self, path: str) -> list[str]:
        """Last first. The step `/` goes to the workspace."""
        pure = PurePosixPath(path)
        if not pure.is_absolute():
            return [*reversed(pure.parts)]
        if not pure.is_relative_to(self._root):
            raise ValueError(_OUTSIDE)
        return [*reversed(pure.relative_to(self._root).parts), "/"]

    def _link_target(self, parents: list[str], name: str) -> str | None:
        with suppress(OSError), self._open_folder(parents, make=False) as folder:
            return os.readlink(name, dir_fd=folder)
        return None

    @contextmanager
    def _open_folder(self, names: list[str], *, make: bool) -> Iterator[int]:
        folder = os.open(self._workspace, _FOLDER)
        try:
            for name in names:
                if make:
                    with suppress(FileExistsError):
                        os.mkdir(name, dir_fd=folder)
                parent, folder = folder, os.open(name, _FOLDER, dir_fd=folder)
                os.close(parent)
            yield folder
        finally:
            os.close(folder)


def _regular(status: os.stat_result) -> os.stat_result:
    if not stat.S_ISREG(status.st_mode):
        raise ValueError("it is a folder" if stat.S_ISDIR(status.st_mode) else "it is not a regular file")
    return status
