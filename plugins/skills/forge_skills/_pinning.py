"""One version of each skill for a session."""

from forge_core.events import Warned
from forge_core.plugin import Context

from ._events import SkillPinned
from ._reference import of_mount
from ._settings import Mount
from ._skill import Skill


async def pinned_skill(context: Context, mount: Mount) -> Skill:
    """The session's version, which is the current one if it has none yet. Raises `ForgeError`."""
    skill = await fetch(context, mount)
    await pin(context, mount, skill)
    return skill


async def fetch(context: Context, mount: Mount) -> Skill:
    pinned = _pin_of(context, mount)
    skill = await of_mount(context, mount).load(pinned.pin if pinned else None)
    # Another thread may have pinned it meanwhile.
    return skill if _pin_of(context, mount) == pinned else await fetch(context, mount)


async def pin(context: Context, mount: Mount, skill: Skill) -> None:
    pinned, content = _pin_of(context, mount), skill.content
    if pinned and (pinned.source, pinned.pin) == (content.source, content.pin):
        return
    await context.emit(SkillPinned(mount.key, content.source, content.pin))
    changed = ["It has changed since this session first read it."] if pinned else []
    for warning in (*changed, *skill.warnings):
        await context.emit(Warned(f"Skill {skill.name!r}: {warning}"))


def _pin_of(context: Context, mount: Mount) -> SkillPinned | None:
    return next((event for event in reversed(context.events(SkillPinned)) if event.name == mount.key), None)
