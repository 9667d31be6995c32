"""For plugins that keep skills. Every runtime imports this, so what reads a skill loads on first use."""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from forge_core import ConfigError, Runtime
from forge_core.plugin import SkillFiles


class CheckedSkill(NamedTuple):
    name: str
    description: str
    warnings: tuple[str, ...]


async def load_files(runtime: Runtime, table: Mapping[str, Any]) -> SkillFiles:
    """The current files of a source that is written as a `[skills.NAME]` table. Raises `ForgeError`."""
    from ._reference import of_table

    try:
        reference = of_table(runtime, "source", table)
    except ConfigError as error:  # The fault is not in the resources.
        raise ConfigError(str(error).removeprefix(f"{runtime.resources.origin}: skills.")) from error
    return await reference.loader.load(runtime, reference.settings, None)


async def load_named(runtime: Runtime, name: str) -> CheckedSkill:
    """A skill of the resources, as a new session would read it. Raises `ForgeError`."""
    from ._reference import of_name

    skill = await of_name(runtime, name).load()
    return CheckedSkill(skill.name, skill.description, skill.warnings)


def check_files(content: SkillFiles, name: str = "") -> CheckedSkill:
    """Read files from anywhere as the skill `name`, or as the one they declare. Raises `ConfigError`."""
    from ._directory import MAX_FILES, MAX_MIB
    from ._skill import read_skill

    files = content.files
    if not all(isinstance(path, str) and isinstance(data, bytes) for path, data in files.items()):
        raise ConfigError("Give a skill's files as bytes, by path.")
    if len(files) > MAX_FILES or sum(map(len, files.values())) > MAX_MIB * 2**20:
        raise ConfigError(
            f"{content.source} has more than {MAX_FILES} files or {MAX_MIB} MiB. Move some out."
        )
    for path in files:
        fits = path.isprintable() and len(path) <= 4096
        if not fits or any(str(folder) in files for folder in PurePosixPath(path).parents):
            raise ConfigError(f"{content.source} cannot have a file named {path[:200]!r}. Rename it.")
    skill = read_skill(name or read_skill("", content).declared_name, content)
    return CheckedSkill(skill.name, skill.description, skill.warnings)
