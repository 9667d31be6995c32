"""Skills, their versions and their catalog."""

from attrs import frozen
from litestar import Router, delete, get, post, put
from litestar.params import FromPath, FromQuery

from forge_server._http.bodies import Body
from forge_server._http.callers import Caller
from forge_server._http.replies import Data
from forge_server._resources.kinds.skills import GitSkill, RegistrySkill, as_git
from forge_server._resources.routes.shared import Deleted, Force, Setting, setting
from forge_server._resources.service import Configured
from forge_server._resources.skills import (
    AvailableSkill,
    AvailableVersion,
    available_skills,
    skill_catalog,
    versions_of,
)


@frozen
class SkillChange:
    manifest: GitSkill | RegistrySkill


@get("/skills")
async def list_available_skills(registry: Caller) -> Data[list[AvailableSkill]]:
    """The skills that the caller can mount. A published skill's name is its newest fqn."""
    return Data(await available_skills(registry))


@get("/skills/versions")
async def list_available_versions(registry: Caller, name: FromQuery[str]) -> Data[list[AvailableVersion]]:
    """A published skill's versions, the newest first."""
    return Data(await versions_of(registry, name))


@get("/catalogs/skills")
async def list_known_skills(registry: Caller) -> Data[list[GitSkill]]:
    """Well-known skills, as manifests to add."""
    await registry.require("read", "resource")
    return Data(skill_catalog(registry.runtime))


@get("/settings/skills")
async def list_skill_settings(registry: Caller) -> Data[list[Setting[GitSkill]]]:
    """Every skill of the resources. For admins."""
    skills = Configured(registry, GitSkill)
    await skills.require_admin()
    return Data([setting(entry) for entry in await skills.list()])


@post("/settings/skills")
async def add_skill(registry: Caller, data: Body[SkillChange]) -> Data[Setting[GitSkill]]:
    """Add a skill from a git repository under a new name. For admins."""
    skills = Configured(registry, GitSkill)
    await skills.require_admin()
    return Data(setting(await skills.put(as_git(data.manifest), replace=False)))


@put("/settings/skills")
async def set_skill(registry: Caller, data: Body[SkillChange]) -> Data[Setting[GitSkill]]:
    """Add or replace a skill from a git repository. For admins."""
    skills = Configured(registry, GitSkill)
    await skills.require_admin()
    return Data(setting(await skills.put(as_git(data.manifest))))


@delete("/settings/skills/{name:str}", status_code=200)
async def delete_skill(registry: Caller, name: FromPath[str], force: Force = False) -> Deleted:
    """Delete a skill that no saved agent mounts. For admins."""
    await Configured(registry, GitSkill).delete(name, force=force)
    return Deleted()


router = Router(
    "/",
    tags=["skills"],
    route_handlers=[
        list_available_skills,
        list_available_versions,
        list_known_skills,
        list_skill_settings,
        add_skill,
        set_skill,
        delete_skill,
    ],
)
