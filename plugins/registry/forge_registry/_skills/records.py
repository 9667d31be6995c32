"""What is stored about published skills, and how they are named."""

import json
import re
from base64 import b64decode, b64encode
from hashlib import sha256

from attrs import frozen

from forge_core import InputError, Runtime
from forge_core.plugin import SkillFiles, Table
from forge_registry._access import Audience, Thing
from forge_registry._errors import NotFound
from forge_registry._names import SLUG

_FQN = re.compile(rf"agent-skill:({SLUG})/({SLUG})/({SLUG})(?::(.{{0,64}}))?")
_LAST_VERSION = 10**9 - 1


@frozen(kw_only=True)
class Repository:
    name: str
    readers: Audience = Audience()
    publishers: Audience = Audience()
    """They may read too."""

    def _as_thing(self, tenant: str) -> Thing:
        return Thing("repository", tenant, self.name, readers=self.readers, writers=self.publishers)


@frozen(kw_only=True)
class SkillVersion:
    fqn: str
    name: str
    version: int
    description: str
    digest: str
    author: str
    at: float
    origin: str = ""
    """The git repository and commit, if it came from one."""


@frozen
class Content:
    files: dict[str, str]
    """In base64, by path."""
    executable: tuple[str, ...] = ()

    @classmethod
    def of(cls, given: SkillFiles) -> "Content":
        files = {path: b64encode(data).decode() for path, data in sorted(given.files.items())}
        return cls(files, tuple(path for path in files if path in given.executable))

    def digest(self) -> str:
        return sha256(json.dumps([self.files, self.executable]).encode()).hexdigest()

    def decoded(self) -> dict[str, bytes]:
        return {path: b64decode(text) for path, text in self.files.items()}


REPOSITORIES = Table("registry.repositories", Repository)
"""By tenant and name."""
NEWEST = Table("registry.skills", SkillVersion)
"""By `Address.key`."""
VERSIONS = Table("registry.skill_versions", SkillVersion)
"""By `Address.version_key`."""
CONTENTS = Table("registry.skill_contents", Content)
"""By tenant and digest."""


@frozen
class Address:
    """A skill, whatever its version."""

    tenant: str
    repository: str
    name: str

    def __str__(self) -> str:
        return f"agent-skill:{self.key}"

    @property
    def key(self) -> str:
        return f"{self.tenant}/{self.repository}/{self.name}"

    def version_key(self, version: int) -> str:
        """The newest sorts first."""
        return f"{self.key}/{max(_LAST_VERSION - version, 0):09d}"


def parse_fqn(fqn: str) -> tuple[Address, str]:
    """The version is as it was written."""
    if not (match := _FQN.fullmatch(fqn)):
        raise InputError(
            f"{fqn[:300]!r} names no skill. Write agent-skill:TENANT/REPOSITORY/NAME:VERSION, in lower case."
        )
    return Address(match[1], match[2], match[3]), match[4] or ""


def no_such_skill(fqn: str) -> NotFound:
    return NotFound(f"There is no skill {fqn}. `forge skills versions REPOSITORY` lists those you can use.")


async def find_version(runtime: Runtime, fqn: str) -> SkillVersion:
    """Its errors name the newest version, so check access first."""
    address, version = parse_fqn(fqn)
    is_number = re.fullmatch(r"[1-9][0-9]{0,8}", version)
    if is_number and (found := await runtime.records.get(VERSIONS, address.version_key(int(version)))):
        return found
    if not (newest := await runtime.records.get(NEWEST, address.key)):
        raise no_such_skill(fqn)
    advice = f"The newest is {newest.version}: write {newest.fqn}."
    if is_number:
        raise NotFound(f"{address} has no version {version}. {advice}")
    raise InputError(f"{fqn!r} needs a version's number, so that it always means the same. {advice}")
