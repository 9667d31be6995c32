"""Reads a file of the workspace to standard output, or writes one from standard input."""

import errno
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

CHUNK = 1 << 20
NO_FILE, BAD_PATH, TOO_LARGE = 10, 11, 12
"""Exit statuses that blame the request."""
STATUSES = {
    errno.ENOENT: NO_FILE,
    errno.EACCES: BAD_PATH,
    errno.EEXIST: BAD_PATH,
    errno.EISDIR: BAD_PATH,
    errno.ELOOP: BAD_PATH,
    errno.ENAMETOOLONG: BAD_PATH,
    errno.ENOTDIR: BAD_PATH,
    errno.ENXIO: BAD_PATH,  # A socket.
}


def read(root: Path, path: Path, limit: str) -> None:
    descriptor = open_inside(root, path, os.O_RDONLY | os.O_NONBLOCK)
    status = os.fstat(descriptor)
    require_regular(status)
    if status.st_size > int(limit):
        refuse(TOO_LARGE, f"it is larger than {int(limit):,} bytes")
    while data := os.read(descriptor, CHUNK):
        sys.stdout.buffer.write(data)


def write(root: Path, path: Path, size: str, executable: str) -> None:
    """The file has no name until it is whole, so a transfer that is cut off changes nothing."""
    mode = 0o644
    with suppress(FileNotFoundError):
        require_regular(status := path.stat())
        mode = status.st_mode & 0o777
    path.parent.mkdir(parents=True, exist_ok=True)
    folder = open_inside(root, path.parent, os.O_DIRECTORY)
    with os.fdopen(os.open(".", os.O_TMPFILE | os.O_WRONLY, dir_fd=folder), "wb") as file:
        while missing := int(size) - file.tell():
            file.write(sys.stdin.buffer.read(min(missing, CHUNK)) or sys.exit("its content was cut off"))
        file.flush()
        os.fchmod(file.fileno(), mode | 0o111 if executable == "True" else mode)
        staged = f".forge-{os.urandom(8).hex()}"
        os.link(f"/proc/self/fd/{file.fileno()}", staged, dst_dir_fd=folder)
    os.rename(staged, path.name, src_dir_fd=folder, dst_dir_fd=folder)


def resolve(root: Path, path: str) -> Path:
    resolved = Path(os.path.realpath(root / path))
    if root not in (resolved, *resolved.parents):
        refuse(BAD_PATH, "it leads outside the workspace")
    return resolved


def open_inside(root: Path, path: Path, flags: int) -> int:
    """Checks what was really opened, since a command may have swapped in a link meanwhile."""
    descriptor = os.open(path, flags)
    resolve(root, f"/proc/self/fd/{descriptor}")
    return descriptor


def require_regular(status: os.stat_result) -> None:
    if not stat.S_ISREG(status.st_mode):
        refuse(BAD_PATH, "it is a folder" if stat.S_ISDIR(status.st_mode) else "it is not a regular file")


def refuse(status: int, cause: str) -> NoReturn:
    sys.stderr.write(cause)
    sys.exit(status)


if __name__ == "__main__":
    verb, workspace, path, *arguments = sys.argv[1:]
    # A link above the workspace is the image's layout, but the workspace itself may not become one.
    root = Path(workspace).parent.resolve() / Path(workspace).name
    try:
        (read if verb == "read" else write)(root, resolve(root, path), *arguments)
    except OSError as error:
        refuse(STATUSES.get(error.errno or 0, 1), str(error.strerror))
