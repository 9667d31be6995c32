"""Skills' files in the sandbox. They arrive by its next use, so merely reading a skill starts none."""

from collections import defaultdict
from collections.abc import Mapping
from hashlib import sha256

from forge_core.plugin import Context
from forge_workspace import Placement

from ._events import SkillLoaded
from ._reference import of_mount
from ._settings import Mount, mounts_of
from ._skill import Skill


async def place(context: Context, skill: Skill) -> str:
    """Give its folder. Each version has its own, because sessions with different pins can share a sandbox."""
    version = sha256(repr((skill.content.source, skill.content.pin)).encode()).hexdigest()[:8]
    folder = f".forge/skills/{version}/{skill.name}"
    await context.emit(SkillLoaded(skill.name, skill.content.pin, folder))
    return folder


def placements(context: Context) -> list[Placement]:
    mounts, loads = mounts_of(context.spec), defaultdict[str, list[SkillLoaded]](list)
    for event in context.events(SkillLoaded):
        if event.thread == context.thread and event.name in mounts:
            loads[event.folder].append(event)
    return [_placement(context, mounts[each[0].name], each[0], len(each)) for each in loads.values()]


def _placement(context: Context, mount: Mount, loaded: SkillLoaded, times: int) -> Placement:
    """Its key changes with each load, which thus restores files that a command has removed."""
    executable: set[str] = set()

    async def load() -> Mapping[str, bytes]:
        skill = await of_mount(context, mount).load(loaded.pin)
        executable.update(f"{loaded.folder}/{path}" for path in skill.content.executable)
        return {f"{loaded.folder}/{path}": data for path, data in skill.content.files.items()}

    return Placement(f"{loaded.folder} {times}", load, executable=executable)
