"""Publishing skills, granting their repositories, and checking who may use them."""

import asyncio
import builtins
import time
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from attrs import asdict, evolve, frozen

from forge_core import AgentSpec, InputError
from forge_core.plugin import SkillFiles, Transaction, suggest
from forge_registry._access import Action, Audience, User, allows, enforce, missing
from forge_registry._errors import NotFound
from forge_registry._names import checked_limit, checked_slug
from forge_registry._settings import MARKER
from forge_registry._skills.mounts import fqns_of
from forge_registry._skills.records import (
    CONTENTS,
    NEWEST,
    REPOSITORIES,
    VERSIONS,
    Address,
    Repository,
    SkillVersion,
    find_version,
    no_such_skill,
    parse_fqn,
)
from forge_skills import load_files

if TYPE_CHECKING:
    from forge_registry._registry import Registry

Right = Literal["read", "publish"]
_HOLDERS = {"read": "readers", "publish": "publishers"}


@frozen
class Published:
    skill: SkillVersion
    is_new: bool
    """False if the files are those of the newest version, which `skill` then is."""
    warnings: tuple[str, ...]


class Skills:
    def __init__(self, registry: "Registry") -> None:
        self._registry, self._runtime, self._records = registry, registry.runtime, registry.runtime.records

    async def publish(
        self, repository: str, files: Mapping[str, bytes], *, executable: Iterable[str] = (), name: str = ""
    ) -> Published:
        """Publish files, by path, under `name` or else the name in their SKILL.md."""
        await self._repository(repository, "change", may_be_new=True)
        given = SkillFiles("", files, executable=frozenset(executable), source="The skill")
        return await self._publish(repository, given, name, "")

    async def publish_from(self, repository: str, source: Mapping[str, Any], *, name: str = "") -> Published:
        """`source` is as a `[skills.NAME]` table. It reads this machine, so take none from a request."""
        await self._repository(repository, "change", may_be_new=True)
        if "fqn" in source:
            await self.require([source["fqn"]])
        given = await load_files(self._runtime, source)
        origin = f"{given.source} at {given.pin}" if "git" in source else ""
        return await self._publish(repository, given, name, origin)

    async def repositories(self, *, after: str = "", limit: int = 50) -> builtins.list[Repository]:
        """Those that the user may read, by name."""
        asker = await self._registry.me()
        prefix, limit = f"{asker.tenant}/", checked_limit(limit)
        found = (await self._records.list(REPOSITORIES, prefix, after=prefix + after)).values()
        return [each for each in found if allows(asker, "read", each._as_thing(asker.tenant))][:limit]

    async def list(self, repository: str, *, after: str = "", limit: int = 50) -> builtins.list[SkillVersion]:
        """The newest version of each skill, by name."""
        asker, _ = await self._repository(repository, "read")
        prefix = f"{asker.tenant}/{repository}/"
        page = await self._records.list(NEWEST, prefix, after=prefix + after, limit=checked_limit(limit))
        return [*page.values()]

    async def versions(
        self, repository: str, name: str, *, after: int | None = None, limit: int = 50
    ) -> builtins.list[SkillVersion]:
        """The newest first. For the next page, give the last one's number as `after`."""
        asker, _ = await self._repository(repository, "read")
        address = Address(asker.tenant, repository, checked_slug("skill", name))
        if not await self._records.get(NEWEST, address.key):
            known = [skill.name for skill in await self.list(repository, limit=200)]
            raise NotFound(f"The repository {repository!r} has no skill {name!r}. {suggest(name, known)}")
        start = "" if after is None else address.version_key(max(after, 0))
        page = await self._records.list(VERSIONS, f"{address.key}/", after=start, limit=checked_limit(limit))
        return [*page.values()]

    async def grant(self, repository: str, right: Right, audience: Audience) -> Repository:
        """Add to those who have a right. The repository is made if it is new."""
        await self._repository(repository, "share", may_be_new=True)
        for user in audience._checked().users:
            await self._registry.users.get(user)
        return await self._regrant("grant", repository, right, audience, Audience._plus)

    async def revoke(self, repository: str, right: Right, audience: Audience) -> Repository:
        """Take back just these grants. Someone whom another grant includes keeps the right."""
        await self._repository(repository, "share")
        return await self._regrant("revoke", repository, right, audience, Audience._minus)

    async def require(self, fqns: Iterable[str], action: Action = "read") -> None:
        """Raise unless each is a version in a repository that the user may read, or else change."""
        asker = await self._registry.me()
        for fqn in fqns:
            address, _ = parse_fqn(fqn)
            found = await self._records.get(REPOSITORIES, f"{address.tenant}/{address.repository}")
            if not (found and allows(asker, "read", found._as_thing(address.tenant))):
                raise no_such_skill(fqn)
            enforce(asker, action, found._as_thing(address.tenant))
            await find_version(self._runtime, fqn)

    async def _require_mounts(self, spec: AgentSpec, *, known: Iterable[str] = ()) -> None:
        """`require` for a spec's skills. Whoever may read a saved agent may use those saved with it."""
        attached = (await self._registry.agents._attached(spec.get(MARKER))).skills
        usable = {*known, *attached}
        await self.require(fqn for fqn in fqns_of(spec) if fqn not in usable)

    async def _repository(
        self, name: str, action: Action, *, may_be_new: bool = False, within: Transaction | None = None
    ) -> tuple[User, Repository]:
        asker = await self._registry.me()
        found = await (within or self._records).get(
            REPOSITORIES, f"{asker.tenant}/{checked_slug('repository', name)}"
        )
        if not (found or may_be_new):
            raise missing(asker, "repository", name)
        found = found or Repository(name=name)  # It has no grants, so only an admin can make it.
        enforce(asker, action, found._as_thing(asker.tenant))
        return asker, found

    async def _publish(self, repository: str, given: SkillFiles, name: str, origin: str) -> Published:
        from forge_registry._skills.vetting import vet

        vetted = await asyncio.to_thread(vet, self._runtime.resources, given, name)

        async def work(transaction: Transaction) -> Published:
            asker, found = await self._repository(repository, "change", may_be_new=True, within=transaction)
            address = Address(asker.tenant, repository, vetted.name)
            newest = await transaction.get(NEWEST, address.key)
            if newest and newest.digest == vetted.digest:
                return Published(newest, False, vetted.warnings)
            number = newest.version + 1 if newest else 1
            skill = SkillVersion(
                fqn=f"{address}:{number}",
                name=vetted.name,
                version=number,
                description=vetted.description,
                digest=vetted.digest,
                author=asker.id,
                at=time.time(),
                origin=origin,
            )
            await transaction.put(REPOSITORIES, f"{asker.tenant}/{repository}", found)
            await transaction.put(CONTENTS, f"{asker.tenant}/{vetted.digest}", vetted.content)
            await transaction.put(VERSIONS, address.version_key(number), skill)
            await transaction.put(NEWEST, address.key, skill)
            await self._registry.record(
                transaction, "publish", "skill", f"{repository}/{skill.name}", version=number
            )
            return Published(skill, True, vetted.warnings)

        return await self._records.change(work)

    async def _regrant(
        self,
        action: str,
        repository: str,
        right: Right,
        audience: Audience,
        combine: Callable[[Audience, Audience], Audience],
    ) -> Repository:
        if right not in _HOLDERS:
            raise InputError(f"There is no right {right!r}. Choose 'read' or 'publish'.")
        if (audience := audience._checked()) == Audience():
            raise InputError("That names nobody. Name everyone, or some users, departments or projects.")
        holders, named = _HOLDERS[right], asdict(audience, filter=lambda _, value: bool(value))

        async def work(transaction: Transaction) -> Repository:
            asker, before = await self._repository(repository, "share", may_be_new=True, within=transaction)
            change: dict[str, Any] = {holders: combine(getattr(before, holders), audience)}
            if (after := evolve(before, **change)) != before:
                await transaction.put(REPOSITORIES, f"{asker.tenant}/{repository}", after)
                await self._registry.record(
                    transaction, action, "repository", repository, right=right, **named
                )
            return after

        return await self._records.change(work)
