"""Reading one folder of a commit from git's objects. Nothing is checked out, so no filter runs."""

import io
import posixpath
from contextlib import suppress
from typing import NamedTuple

from forge_core import ConfigError
from forge_core.plugin import SkillFiles, suggest

from ._failures import TooMuchOutput
from ._repository import MIB, Repository

MAX_FILES = 1000
MAX_MIB = 20
_HEADER_BYTES = 100
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


class _Entry(NamedTuple):
    mode: str
    kind: str
    id: str
    name: str


async def read_folder(repository: Repository, commit: str, folder: str) -> SkillFiles:
    try:
        tree, entries = await _find(repository, commit, folder)
        if len(entries) > MAX_FILES:
            raise TooMuchOutput
        await repository.fetch_contents(tree)
        return await _read(repository, commit, tree, entries)
    except TooMuchOutput:
        raise ConfigError(
            f"The skill in {repository.address} has more than {MAX_FILES} files or {MAX_MIB} MiB. "
            "Set 'path' to the skill's own folder, or move its large files out."
        ) from None


async def _find(repository: Repository, commit: str, folder: str) -> tuple[str, list[_Entry]]:
    """The folder's tree, with all that is in it."""
    tree = f"{commit}^{{tree}}"
    if folder:
        found = [entry for entry in await _list(repository, commit, "--", folder) if entry.name == folder]
        if not found or found[0].kind != "tree":
            problem = "is a file, a link or a submodule, not a folder" if found else "does not exist"
            raise await _no_skill(repository, commit, folder, f"{folder!r} {problem}")
        tree = found[0].id
    if not any(entry.name.lower() == "skill.md" for entry in await _list(repository, tree)):
        raise await _no_skill(repository, commit, folder, f"{folder or '.'!r} has no SKILL.md")
    return tree, await _list(repository, "-r", tree)


async def _no_skill(repository: Repository, commit: str, folder: str, problem: str) -> ConfigError:
    hint = ""
    with suppress(TooMuchOutput):
        paths = [posixpath.split(entry.name) for entry in await _list(repository, "-r", commit)]
        hint = suggest(folder, [parent or "." for parent, name in paths if name.lower() == "skill.md"])
    return ConfigError(
        f"In {repository.address} at {commit[:12]}, {problem}. Set 'path' to a folder with a SKILL.md. {hint}"
    )


async def _list(repository: Repository, *arguments: str) -> list[_Entry]:
    listing = await repository.git("ls-tree", "-z", *arguments, limit=8 * MIB)
    rows = (row.partition("\t") for row in listing.decode(errors="surrogateescape").split("\0")[:-1])
    return [_Entry._make([*details.split(), name]) for details, _, name in rows]


async def _read(repository: Repository, commit: str, tree: str, entries: list[_Entry]) -> SkillFiles:
    left_out = {entry.name: "it is a submodule" for entry in entries if entry.kind == "commit"}
    left_out |= {entry.name: "its name is not printable" for entry in entries if not entry.name.isprintable()}
    wanted = [entry for entry in entries if entry.name not in left_out]
    # Asked by their paths in the skill's tree, git follows the links that stay inside it, and no others.
    output = await repository.git(
        "cat-file",
        "--batch",
        "--follow-symlinks",
        lines=[f"{tree}:{entry.name}".encode() for entry in wanted],
        limit=MAX_MIB * MIB + MAX_FILES * _HEADER_BYTES,
    )
    stream, files, executable = io.BytesIO(output), {}, set()
    programs = {entry.id for entry in entries if entry.mode == "100755"}
    for entry in wanted:
        header = stream.readline().decode().split()
        content = stream.read(int(header[-1]) + 1)[:-1] if header[-1].isdigit() else b""
        if header[1:-1] != ["blob"] or not header[-1].isdigit():
            left_out[entry.name] = "it is a link, and not to a file of the skill"
        elif content.startswith(_LFS_POINTER):
            left_out[entry.name] = "it is kept in Git LFS"
        else:
            files[entry.name] = content
            if entry.mode == "100755" or (entry.mode == "120000" and header[0] in programs):
                executable.add(entry.name)
    warnings = tuple(f"{name!r} was left out: {why}." for name, why in left_out.items())
    return SkillFiles(commit, files, executable=frozenset(executable), warnings=warnings)
