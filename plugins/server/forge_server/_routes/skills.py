"""Skill repositories: publishing, versions and grants."""

import asyncio
import base64
from datetime import UTC, datetime
from functools import partial
from typing import Literal

from attrs import field, frozen, validators
from litestar import Router, get, post
from litestar.params import FromPath

from forge_core import InputError
from forge_registry import Audience, Registry, Repository, SkillVersion
from forge_server._http.bodies import Body
from forge_server._http.callers import Caller
from forge_server._http.errors import fit_to_show
from forge_server._http.replies import Data, Limit, Page, PageToken

MAX_PUBLISH_BYTES = 8 * 2**20


@frozen
class SkillFile:
    path: str = field(validator=validators.max_len(512))
    text: str | None = None
    base64: str | None = None
    executable: bool = False

    def __attrs_post_init__(self) -> None:
        if (self.text is None) == (self.base64 is None):
            raise ValueError("give a file's 'text' or its 'base64', and not both.")


@frozen
class NewSkill:
    files: list[SkillFile]
    name: str = ""


@frozen
class Grant:
    right: Literal["read", "publish"]
    audience: Audience


@frozen(kw_only=True)
class SkillInfo:
    fqn: str
    name: str
    version: int
    description: str
    digest: str
    author: str
    origin: str
    created_at: datetime


@frozen
class Publication:
    skill: SkillInfo
    is_new: bool
    warnings: tuple[str, ...]


@get()
async def list_repositories(
    registry: Caller, limit: Limit = 50, page_token: PageToken = ""
) -> Page[Repository]:
    """List the repositories that you may read, with their grants."""
    found = await registry.skills.repositories(after=Page.place(page_token, str) or "", limit=limit + 1)
    return Page.of(found, limit, place=lambda repository: repository.name, show=lambda repository: repository)


@get("/{repository:str}/skills")
async def list_skills(
    registry: Caller, repository: FromPath[str], limit: Limit = 50, page_token: PageToken = ""
) -> Page[SkillInfo]:
    """List the newest version of each skill."""
    found = await registry.skills.list(repository, after=Page.place(page_token, str) or "", limit=limit + 1)
    return Page.of(found, limit, place=lambda skill: skill.name, show=partial(_info, registry))


@post("/{repository:str}/skills", status_code=200, request_max_body_size=MAX_PUBLISH_BYTES)
async def publish_skill(
    registry: Caller, repository: FromPath[str], data: Body[NewSkill]
) -> Data[Publication]:
    """Publish files as a skill's next version, unless they are those of its newest."""
    files = await asyncio.to_thread(_decoded, data.files)
    executable = [file.path for file in data.files if file.executable]
    published = await registry.skills.publish(repository, files, executable=executable, name=data.name)
    return Data(Publication(_info(registry, published.skill), published.is_new, published.warnings))


@get("/{repository:str}/skills/{skill:str}/versions")
async def list_skill_versions(
    registry: Caller,
    repository: FromPath[str],
    skill: FromPath[str],
    limit: Limit = 50,
    page_token: PageToken = "",
) -> Page[SkillInfo]:
    """List a skill's versions, the newest first."""
    after = Page.place(page_token, int)
    found = await registry.skills.versions(repository, skill, after=after, limit=limit + 1)
    return Page.of(found, limit, place=lambda each: each.version, show=partial(_info, registry))


@post("/{repository:str}/grant", status_code=200)
async def grant(registry: Caller, repository: FromPath[str], data: Body[Grant]) -> Data[Repository]:
    """Add to those who have a right. The repository is made if it is new."""
    return Data(await registry.skills.grant(repository, data.right, data.audience))


@post("/{repository:str}/revoke", status_code=200)
async def revoke(registry: Caller, repository: FromPath[str], data: Body[Grant]) -> Data[Repository]:
    """Take just these grants back."""
    return Data(await registry.skills.revoke(repository, data.right, data.audience))


def _decoded(files: list[SkillFile]) -> dict[str, bytes]:
    contents: dict[str, bytes] = {}
    for at, file in enumerate(files):
        if file.path in contents:
            raise InputError(f"files[{at}]: {file.path!r} is given twice. Keep one.")
        try:
            lines = "".join((file.base64 or "").split())  # The `base64` command wraps its output.
            contents[file.path] = file.text.encode() if file.text else base64.b64decode(lines, validate=True)
        except ValueError:
            raise InputError(f"files[{at}].base64: this is not Base64. Encode it, or give 'text'.") from None
    return contents


def _info(registry: Registry, skill: SkillVersion) -> SkillInfo:
    return SkillInfo(
        fqn=skill.fqn,
        name=skill.name,
        version=skill.version,
        description=skill.description,
        digest=skill.digest,
        author=skill.author,
        origin=fit_to_show(registry.runtime, skill.origin),  # The operator may publish from a local clone.
        created_at=datetime.fromtimestamp(skill.at, UTC),
    )


router = Router(
    "/repositories",
    route_handlers=[list_repositories, list_skills, publish_skill, list_skill_versions, grant, revoke],
    tags=["skill repositories"],
)
