"""The `directory` loader. A folder has no history, so it is read as it is now, whatever the pin."""

import os
from asyncio import to_thread
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from attrs import field, frozen

from forge_core import ConfigError, Runtime
from forge_core.plugin import SkillFiles, suggest, user_path

MAX_FILES = 1000
MAX_MIB = 20
_LITTER = (".DS_Store", ".git", ".venv", "__pycache__")
_PRIVATE = (".env", ".env.local", "forge.toml")


@frozen
class DirectorySkill:
    directory: str = field()
    """The skill's folder, from that of `forge.toml`."""

    @directory.validator
    def _is_a_path(self, _: object, directory: str) -> None:
        if not directory or "\0" in directory:
            raise ValueError("'directory' must name the folder that holds SKILL.md.")


async def load(runtime: Runtime, settings: DirectorySkill, pin: str | None) -> SkillFiles:
    path = runtime.resources.directory / user_path(settings.directory)
    try:
        return await to_thread(_read, folder_of(path))
    except OSError as error:
        raise ConfigError(f"{error.filename or path}: {error.strerror}. Check 'directory'.") from error


def folder_of(path: Path) -> Path:
    """People also give the file in place of its folder."""
    return path.parent if path.name.lower() == "skill.md" else path


def skill_folders(folder: Path) -> list[Path]:
    """The folder, if it is a skill; else the skills that it holds in the usual places."""
    for place in ("", "*/", "skills/*/", ".agents/skills/*/", ".claude/skills/*/"):
        if found := {file.parent for file in folder.glob(f"{place}[Ss][Kk][Ii][Ll][Ll].[Mm][Dd]")}:
            return sorted(found)
    return []


def _read(given: Path) -> SkillFiles:
    root = Path(os.path.realpath(given, strict=True))
    if (found := skill_folders(root)) != [root]:
        inner = [str(folder.relative_to(root)) for folder in found]
        hint = f" {suggest('', inner)}" if inner else ""
        raise ConfigError(f"{given} has no SKILL.md. Set 'directory' to a folder that has one.{hint}")
    files: dict[str, bytes] = {}
    executable, warnings, room = set(), [], MAX_MIB * 2**20
    for count, path in enumerate(_entries(root), 1):
        name = path.relative_to(root).as_posix()
        if why := _why_left_out(path, name, root):
            warnings.append(f"{name!r} was left out: {why}.")
        else:
            with path.open("rb") as file:
                files[name] = file.read(room + 1)
            room -= len(files[name])
            executable |= {name} if path.stat().st_mode & 0o100 else set()
        if count > MAX_FILES or room < 0:
            raise ConfigError(f"{given} has more than {MAX_FILES} files or {MAX_MIB} MiB. Move some out.")
    digests = [(name, sha256(data).hexdigest(), name in executable) for name, data in sorted(files.items())]
    repository = next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), root)
    return SkillFiles(
        sha256(repr(digests).encode()).hexdigest()[:32],
        files,
        executable=frozenset(executable),
        source=str(root),
        path="/".join(root.relative_to(repository).parts),
        warnings=tuple(warnings),
    )


def _entries(root: Path) -> Iterator[Path]:
    """All but folders. No link is followed."""
    folders = [root]
    while folders:
        for path in sorted(folders.pop().iterdir()):
            if path.name in _LITTER:
                continue
            if path.is_dir() and not path.is_symlink():
                folders.append(path)
            else:
                yield path


def _why_left_out(path: Path, name: str, root: Path) -> str:
    target = Path(os.path.realpath(path))
    if not name.isprintable():
        return "its name is not printable"
    if not (target.is_relative_to(root) and target.is_file()):
        return (
            "it is a link, and not to a file of the skill" if path.is_symlink() else "it is not a plain file"
        )
    if {*_PRIVATE, *_LITTER} & set(target.relative_to(root).parts):
        return "it may hold secrets"
    return ""
