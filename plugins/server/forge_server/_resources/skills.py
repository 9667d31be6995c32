"""The skills that a user can mount: those of the resources, and those published where they may read."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from attrs import frozen

from forge_core import ForgeError, Runtime
from forge_registry import NotFound, Registry
from forge_server._resources.kinds.skills import GitSkill
from forge_server._resources.live import Entry
from forge_server._resources.service import Configured
from forge_skills import known_skills, load_named

T = TypeVar("T")
_FQN = re.compile(r"agent-skill:([^/]+)/([^/]+)/([^/:]+)(?::\d+)?")
_PAGE = 1000


@frozen
class AvailableSkill:
    name: str
    description: str
    metadata: dict[str, str] | None = None


@frozen
class AvailableVersion:
    name: str
    display_name: str
    description: str
    version: int


async def available_skills(registry: Registry) -> list[AvailableSkill]:
    found = [
        AvailableSkill(entry.name, await _description(registry.runtime, entry))
        for entry in await Configured(registry, GitSkill).usable()
    ]
    async for repository in _all(registry.skills.repositories, "name"):
        async for skill in _all(partial(registry.skills.list, repository.name), "name"):
            about = {"display_name": skill.name, "repository_name": repository.name}
            found.append(
                AvailableSkill(skill.fqn, skill.description, about | {"version": str(skill.version)})
            )
    return found


async def versions_of(registry: Registry, name: str) -> list[AvailableVersion]:
    """The newest first. A skill of the resources has none."""
    if not (match := _FQN.fullmatch(name)):
        await Configured(registry, GitSkill).get(name, usable=True)
        return []
    if match[1] != (await registry.me()).tenant:
        raise NotFound(f"There is no skill {name[:300]!r}.")
    return [
        AvailableVersion(skill.fqn, skill.name, skill.description, skill.version)
        async for skill in _all(partial(registry.skills.versions, match[2], match[3]), "version")
    ]


def skill_catalog(runtime: Runtime) -> list[GitSkill]:
    """Those that the API can add."""
    skills = (
        GitSkill.from_file(runtime, name, {"ref": "HEAD", "description": known.description} | known.skill)
        for name, known in known_skills(runtime.resources).items()
    )
    return [skill for skill in skills if skill.url]


async def _description(runtime: Runtime, entry: Entry[GitSkill]) -> str:
    """A listing fetches no repository."""
    is_fetched = entry.stored or "git" in runtime.resources.written(GitSkill.section)[entry.name]
    if not (entry.manifest.description or is_fetched):
        with suppress(ForgeError):
            return runtime.resources.secrets.clean((await load_named(runtime, entry.name)).description)
    return entry.manifest.description


async def _all(read: Callable[..., Awaitable[Sequence[T]]], place: str) -> AsyncIterator[T]:
    after: dict[str, Any] = {}
    while page := await read(limit=_PAGE, **after):
        for item in page:
            yield item
        if len(page) < _PAGE:
            return
        after = {"after": getattr(page[-1], place)}
