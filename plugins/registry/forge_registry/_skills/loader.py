"""The `fqn` skill loader. Who may use a skill is checked before, as a thread opens."""

from attrs import frozen

from forge_core import ConfigError, InputError, Runtime, StoreError
from forge_core.plugin import SkillFiles


@frozen
class PublishedSkill:
    fqn: str
    """A published skill: `agent-skill:TENANT/REPOSITORY/NAME:VERSION`."""


async def load(runtime: Runtime, settings: PublishedSkill, pin: str | None) -> SkillFiles:
    """A version never changes, so the pin adds nothing."""
    from forge_registry._skills.records import CONTENTS, find_version, parse_fqn

    try:
        skill = await find_version(runtime, settings.fqn)
    except InputError as error:
        raise ConfigError(str(error)) from error
    address, _ = parse_fqn(skill.fqn)
    if not (content := await runtime.records.get(CONTENTS, f"{address.tenant}/{skill.digest}")):
        raise StoreError(f"The database has lost the files of {skill.fqn}. Restore a backup.")
    return SkillFiles(
        skill.digest, content.decoded(), executable=frozenset(content.executable), source=str(address)
    )
