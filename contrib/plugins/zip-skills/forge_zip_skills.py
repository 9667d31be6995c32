"""Skills from zip files. A copy of each version is kept, so a session's pin outlasts the file."""

import asyncio
import hashlib
import re
import secrets
import zlib
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from attrs import frozen

from forge_core import ConfigError, Runtime, hookimpl
from forge_core.plugin import SkillFiles, SkillLoader, data_directory, user_path

MAX_FILES = 1000
MAX_BYTES = 20 * 2**20


@frozen
class ZippedSkill:
    zip: str


@hookimpl
def forge_skill_loaders() -> list[SkillLoader[ZippedSkill]]:
    return [SkillLoader(name="zip", settings=ZippedSkill, load=load)]


async def load(runtime: Runtime, settings: ZippedSkill, pin: str | None) -> SkillFiles:
    if pin and not re.fullmatch(r"[0-9a-f]{64}", pin):
        raise ConfigError("This skill did not come from a zip file when it was pinned. Start a new session.")
    path = runtime.resources.directory / user_path(settings.zip)
    try:
        return await asyncio.to_thread(_load, path, pin)
    except (BadZipFile, OSError, RuntimeError, ValueError, zlib.error) as error:
        raise ConfigError(f"The skill in {path} cannot be used: {error}.") from error


def _load(path: Path, pin: str | None) -> SkillFiles:
    copies = data_directory() / "zip-skills"
    is_kept = pin is not None and (copies / pin).exists()
    with (copies / pin if pin and is_kept else path).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"it is over {MAX_BYTES >> 20} MiB")
    digest = hashlib.sha256(data).hexdigest()
    if pin not in (None, digest):
        raise ValueError("it has changed since it was pinned. Start a new session")
    with ZipFile(BytesIO(data)) as archive:
        entries = _entries(archive)
        files = {name: archive.read(entry) for name, entry in entries.items()}
    if not is_kept:
        copies.mkdir(parents=True, exist_ok=True)
        (unfinished := copies / secrets.token_hex(8)).write_bytes(data)
        unfinished.replace(copies / digest)
    executable = frozenset(name for name, entry in entries.items() if entry.external_attr >> 16 & 0o100)
    return SkillFiles(digest, files, executable=executable, source=f"zip:{path}")


def _entries(archive: ZipFile) -> dict[str, ZipInfo]:
    """By path from SKILL.md's folder, since people zip a folder as often as its contents."""
    found = {PurePosixPath(entry.filename): entry for entry in archive.infolist() if not entry.is_dir()}
    if len(found) > MAX_FILES or sum(entry.file_size for entry in found.values()) > MAX_BYTES:
        raise ValueError(f"it holds more than {MAX_FILES} files or {MAX_BYTES >> 20} MiB")
    if any(path.is_absolute() or ".." in path.parts for path in found):
        raise ValueError("a path in it leads outside it")
    roots = [path.parent for path in found if path.name.lower() == "skill.md"]
    if len(roots) != 1:
        raise ValueError(f"it must hold one SKILL.md, not {len(roots)}")
    return {
        str(path.relative_to(roots[0])): entry for path, entry in found.items() if roots[0] in path.parents
    }
