"""From a skill's table, or its fqn, to the loader that serves it."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve, frozen

from forge_core import ConfigError, Runtime
from forge_core.plugin import Context, Resources, SkillLoader

from ._settings import SKILLS, Mount, no_such_skill
from ._skill import MAX_DESCRIPTION, Skill, read_skill


@frozen
class Reference:
    runtime: Runtime
    name: str
    loader: SkillLoader[Any]
    settings: object
    description: str = ""
    """Replaces the skill's own."""

    async def load(self, pin: str | None = None) -> Skill:
        """Raises `ForgeError`."""
        content = await self.loader.load(self.runtime, self.settings, pin)
        # Lessons are kept by source, so skills that name none must not share the empty one.
        skill = read_skill(
            self.name, evolve(content, source=content.source or f"{self.loader.name}:{self.name}")
        )
        return evolve(skill, description=self.description) if self.description else skill


def loaders_of(runtime: Runtime) -> dict[str, SkillLoader[Any]]:
    return {loader.name: loader for loader in runtime.plugins.collect("forge_skill_loaders", SkillLoader)}


def of_table(runtime: Runtime, name: str, table: Mapping[str, Any]) -> Reference:
    """Like the others here, it raises `ConfigError` and does no I/O."""
    loaders = loaders_of(runtime)
    if len(keys := [key for key in table if key in loaders]) != 1:
        lacks_git = "git" in table and "git" not in loaders
        advice = " For 'git', install forge-agent-runtime-skills-git." if lacks_git else ""
        raise ConfigError(
            f"{runtime.resources.origin}: {SKILLS.name}.{name}: give exactly one of the keys "
            f"{', '.join(map(repr, loaders))}.{advice}{runtime.plugins.failures_note()}"
        )
    loader, parse, source = loaders[keys[0]], runtime.resources.parse, dict(table)
    description = parse(str, source.pop("description", ""), SKILLS.name, name, "description")
    settings = parse(loader.settings, source, SKILLS.name, name)
    return Reference(runtime, name, loader, settings, " ".join(description.split())[:MAX_DESCRIPTION])


def of_name(runtime: Runtime, name: str, resources: Resources | None = None) -> Reference:
    resources = resources or runtime.resources
    if (table := resources.written(SKILLS).get(name)) is None:
        raise ConfigError(no_such_skill(name, resources))
    return of_table(runtime, name, table)


def of_mount(context: Context, mount: Mount) -> Reference:
    runtime = context.runtime
    if mount.name:
        return of_name(runtime, mount.name, context.resources)
    if "fqn" not in loaders_of(runtime):
        raise ConfigError(
            f"No installed plugin serves versioned skills, such as {mount.fqn}. Add a [skills.{mount.skill}] "
            f"to {runtime.resources.origin}, and mount it by its name.{runtime.plugins.failures_note()}"
        )
    return of_table(runtime, mount.skill, {"fqn": mount.fqn})
