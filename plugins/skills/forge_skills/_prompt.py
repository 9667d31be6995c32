"""The skills' part of the system prompt."""

import asyncio
from collections.abc import Sequence

from forge_core import ConfigError, ForgeError
from forge_core.events import Warned
from forge_core.plugin import Context, ContextManager

from ._pinning import fetch, pin
from ._presenting import present
from ._reference import of_mount
from ._settings import Mount
from ._skill import Skill

_MAX_FETCHES = 8
_HEADING = "Before a task that one of these skills covers, call load_skill and follow what it says."


def prompt_parts(mounts: Sequence[Mount]) -> list[ContextManager]:
    """A part for each skill, so that `explain` shows what each costs."""
    heading = _Heading(mounts)
    return [heading, *(_Entry(heading, mount) for mount in sorted(mounts, key=lambda mount: mount.preloaded))]


class _Heading(ContextManager):
    """Comes first, and fetches the skills for all the parts at once."""

    def __init__(self, mounts: Sequence[Mount]) -> None:
        self._mounts = mounts
        self.entries: dict[Mount, str] = {}

    async def prompt(self, context: Context) -> str:
        for mount in self._mounts:  # A wrong table refuses the turn, where a broken skill only warns.
            of_mount(context, mount)
        limit = asyncio.Semaphore(_MAX_FETCHES)

        async def attempt(mount: Mount) -> Skill | ForgeError:
            try:
                async with limit:
                    return await fetch(context, mount)
            except ForgeError as error:
                return error

        outcomes = await asyncio.gather(*map(attempt, self._mounts))
        _refuse_namesakes(context, [outcome for outcome in outcomes if isinstance(outcome, Skill)])
        for mount, outcome in zip(self._mounts, outcomes, strict=True):
            self.entries[mount] = await _entry(context, mount, outcome)
        return _HEADING if any(text and not mount.preloaded for mount, text in self.entries.items()) else ""


class _Entry(ContextManager):
    def __init__(self, heading: _Heading, mount: Mount) -> None:
        self._heading, self._mount = heading, mount

    async def prompt(self, context: Context) -> str:
        return self._heading.entries[self._mount]


async def _entry(context: Context, mount: Mount, outcome: Skill | ForgeError) -> str:
    if isinstance(outcome, ForgeError):
        await context.emit(Warned(f"Skill {mount.skill!r} could not be loaded. {outcome}"))
        # The prompt is final, and a repository that is down may come back.
        return "" if isinstance(outcome, ConfigError) else f"- {mount.skill}: Out of reach; try load_skill."
    await pin(context, mount, outcome)
    if not mount.preloaded:
        return f"- {mount.skill}: {outcome.description}"
    text = await present(context, outcome)
    return f"Skill {mount.skill}, already loaded: {outcome.description}\n\n{text}"


def _refuse_namesakes(context: Context, skills: Sequence[Skill]) -> None:
    seen: dict[str, Skill] = {}
    for skill in skills:
        if (other := seen.setdefault(skill.declared_name.casefold(), skill)) is not skill:
            raise context.spec.error(
                "skills",
                f"two skills are named {skill.declared_name!r} in their SKILL.md: "
                f"{other.name!r} and {skill.name!r}. Keep one, or rename one.",
            )
