"""Paths, contents and listings of a sandbox's files."""

import base64
import json
from typing import Literal

from attrs import frozen

from forge_core import Attachment
from forge_core.plugin import Sandbox, SandboxError, parse_json
from forge_workspace._output import Output

MAX_LISTED = 10_000
_MAX_LISTING_BYTES = 2**24
_REASONS: dict[int, Literal["no_file", "bad_path"]] = {10: "no_file", 11: "bad_path"}
"""By the exit status of `_LIST`."""
_LIST = """
import json, os, stat, sys
def refuse(status, cause):
    sys.stderr.write(cause)
    sys.exit(status)
start, most = json.loads(sys.argv[1])
root, top, found = os.path.realpath("."), os.path.realpath(start), []
if os.path.commonpath([root, top]) != root:
    refuse(11, "it leads outside the workspace")
if not os.path.exists(top):
    refuse(10, "there is no such file or folder")
for folder, folders, names in os.walk(top) if os.path.isdir(top) else [(top, [], ["."])]:
    folders[:] = [name for name in folders if name not in (".forge", ".git")]
    for path in (os.path.normpath(os.path.join(folder, name)) for name in names):
        try:
            status = os.lstat(path)
        except OSError:
            continue
        if stat.S_ISREG(status.st_mode):
            found.append([os.path.relpath(path, root), os.path.relpath(path, top), status.st_size])
    if len(found) > most:
        refuse(11, "it has more than {:,} files. Name a folder inside it".format(most))
print(json.dumps(sorted(found)))
"""


@frozen
class FileInfo:
    path: str
    """From the workspace's root."""
    below: str
    """From what was listed; `.` if that was this file. Neither path can lead upwards."""
    size: int


def relative(sandbox: Sandbox, path: str) -> str:
    """Commands print absolute paths, and so models and people give them back."""
    return f"{path}/".removeprefix(f"{sandbox.root}/").removesuffix("/") or "."


def content_of(file: Attachment) -> bytes:
    return file.data.encode(errors="replace") if file.kind == "text" else base64.b64decode(file.data)


async def list_files(sandbox: Sandbox, path: str) -> list[FileInfo]:
    """The regular files at or under `path`, but for those in `.forge` and `.git` folders below it."""
    output, arguments = Output(limit=_MAX_LISTING_BYTES), json.dumps([relative(sandbox, path), MAX_LISTED])
    async with sandbox.spawn(["python3", "-I", "-c", _LIST, arguments]) as process:
        if status := await output.drain(process):
            said = output.text().splitlines() or [f"Python exited with status {status}"]
            raise SandboxError(f"Cannot list {path!r}: {said[-1][:200]}.", reason=_REASONS.get(status))
    try:  # A command may have replaced the sandbox's Python, so the listing is not trusted.
        files = [
            FileInfo(str(name), str(below), int(size)) for name, below, size in parse_json(output.text())
        ]
        if not any({"", ".."} & set(f"{file.path}/{file.below}".split("/")) for file in files):
            # Downloaded into a repository, a hook or a setting there would run on the host.
            return [file for file in files if ".git" not in file.below.lower().split("/")]
    except (TypeError, ValueError):
        pass
    raise SandboxError(f"Cannot list {path!r}: the sandbox's python3 gave something else than a listing.")
