"""`[skills.NAME]` in the resources, and `skills` in a spec."""

import re
from typing import Any, ClassVar

from attrs import frozen

from forge_core import AgentSpec
from forge_core.plugin import Resources, Section, suggest

_FQN = re.compile(r"agent-skill:[^/]+/[^/]+/(?P<name>[^/:]+):[^/:]+")


@frozen
class Mount:
    bare_name: ClassVar[bool] = True

    name: str = ""
    """A skill in the resources."""
    fqn: str = ""
    """In place of `name`, a published skill: `agent-skill:TENANT/REPOSITORY/NAME:VERSION`."""
    preload: bool = False
    """Whether the whole skill is in the system prompt."""
    preload_skill_md: bool = False
    """TrueForge's word for `preload`."""

    def __attrs_post_init__(self) -> None:
        if bool(self.name) == bool(self.fqn):
            raise ValueError("give a skill's 'name' or its 'fqn', and not both.")
        if self.fqn and not _FQN.fullmatch(self.fqn):
            raise ValueError("write 'fqn' as agent-skill:TENANT/REPOSITORY/NAME:VERSION.")
        check_name(self.skill)

    @property
    def skill(self) -> str:
        """The name that the model uses."""
        return match["name"] if (match := _FQN.fullmatch(self.fqn)) else self.name

    @property
    def key(self) -> str:
        """What a session pins. Two threads may mount different skills under one name."""
        return self.fqn or self.name

    @property
    def preloaded(self) -> bool:
        return self.preload or self.preload_skill_md


SKILLS = Section("resources", "skills", dict[str, dict[str, Any]], "Where each skill comes from, by name.")
MOUNTS = Section(
    "spec", "skills", tuple[Mount, ...], "The skills that the agent can load. They need the sandbox."
)


def mounts_of(spec: AgentSpec) -> dict[str, Mount]:
    return {mount.skill: mount for mount in spec.get(MOUNTS) or ()}


def check_mounts(spec: AgentSpec, resources: Resources) -> None:
    seen: set[str] = set()
    for index, mount in enumerate(spec.get(MOUNTS) or ()):
        if mount.skill.casefold() in seen:
            raise spec.error(f"skills[{index}]", f"two skills are named {mount.skill!r}. Keep one.")
        if mount.name and mount.name not in resources.names(SKILLS):
            raise spec.error(f"skills[{index}].name", no_such_skill(mount.name, resources))
        seen.add(mount.skill.casefold())


def check_name(name: str) -> None:
    """It names a folder in the sandbox."""
    if not re.fullmatch(r"\w[\w.-]{0,63}", name):
        advice = "Write {fqn: ...}." if _FQN.fullmatch(name) else "Use up to 64 letters, digits and hyphens."
        raise ValueError(f"a skill cannot be named {name!r}. {advice}")


def no_such_skill(name: str, resources: Resources) -> str:
    known = resources.names(SKILLS)
    advice = suggest(name, known) if known else "Add one with `forge skills add`."
    return f"{resources.origin} has no [skills.{name}]. {advice}"
