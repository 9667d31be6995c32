"""Sandbox environments and providers. TrueForge's routes fit only Daytona, so Forge has its own too."""

from typing import Annotated, Any, Literal

from attrs import frozen
from litestar import Router, delete, get, post, put
from litestar.params import FromPath, QueryParameter

from forge_core import ConfigError
from forge_core.plugin import LOCAL_USER
from forge_registry import NotFound, Registry
from forge_server._http.bodies import Body
from forge_server._http.callers import Caller
from forge_server._http.replies import Data, Page, PageToken, timestamp
from forge_server._resources.kinds import Environment, SandboxProvider
from forge_server._resources.live import Entry
from forge_server._resources.routes.shared import Deleted, Force, Setting, setting
from forge_server._resources.sandboxes import ProviderState, provider_states, put_environment
from forge_server._resources.service import Configured

_ELSEWHERE = "Forge's sandboxes are local or on E2B: see /api/forge/v1/sandbox-providers."


@frozen
class EnvironmentChange:
    manifest: Environment


@frozen
class SandboxProviderChange:
    manifest: SandboxProvider


@frozen
class DaytonaChange:
    manifest: dict[str, Any]


@frozen(kw_only=True)
class ShownEnvironment:
    id: str
    name: str
    description: str
    manifest: Environment
    status: Literal["ready", "failed"]
    status_reason: str | None
    lifecycle_stage: Literal["active"] = "active"
    read_only: bool
    created_by_subject: dict[str, str]
    created_at: str
    updated_at: str


@get("/sandbox-environments")
async def list_environments(
    registry: Caller, limit: Annotated[int, QueryParameter(ge=1, le=1000)] = 25, page_token: PageToken = ""
) -> Page[ShownEnvironment]:
    """The environments, by name. Only admins see their scripts and variables."""
    environments, after = Configured(registry, Environment), Page.place(page_token, str) or ""
    found = sorted((entry for entry in await environments.list() if entry.name > after), key=_name)
    whole = await environments.is_admin()
    return Page.of(found, limit, place=_name, show=lambda entry: _shown(entry, whole))


@get("/sandbox-environments/{name:str}")
async def get_environment(registry: Caller, name: FromPath[str]) -> Data[ShownEnvironment]:
    """One environment. Only admins see its script and variables."""
    environments = Configured(registry, Environment)
    return Data(_shown(await environments.get(name), await environments.is_admin()))


@post("/sandbox-environments")
async def add_environment(registry: Caller, data: Body[EnvironmentChange]) -> Data[ShownEnvironment]:
    """Add an environment under a new name. For admins."""
    return Data(_shown(await put_environment(registry, data.manifest, replace=False), True))


@put("/sandbox-environments")
async def set_environment(registry: Caller, data: Body[EnvironmentChange]) -> Data[ShownEnvironment]:
    """Add or replace an environment. For admins."""
    return Data(_shown(await put_environment(registry, data.manifest, replace=True), True))


@delete("/sandbox-environments/{name:str}", status_code=200)
async def delete_environment(registry: Caller, name: FromPath[str], force: Force = False) -> Deleted:
    """Delete an environment that no saved agent names. For admins."""
    await Configured(registry, Environment).delete(name, force=force)
    return Deleted()


@get("/catalogs/sandbox-providers")
async def list_daytona_presets(registry: Caller) -> Data[list[dict[str, Any]]]:
    """Always empty: this list can hold only Daytona."""
    await registry.require("read", "resource")
    return Data([])


@get("/settings/sandbox-providers")
async def get_daytona(registry: Caller) -> None:
    """Always 404: this reply can describe only Daytona."""
    await _require_admin(registry)
    raise NotFound(f"No Daytona provider is set. {_ELSEWHERE}")


@put("/settings/sandbox-providers")
async def set_daytona(registry: Caller, data: Body[DaytonaChange]) -> None:
    """Always 422: Forge has no backend for Daytona."""
    await _require_admin(registry)
    raise ConfigError(f"This route sets Daytona, for which Forge has no backend. {_ELSEWHERE}")


@get("/")
async def list_sandbox_providers(registry: Caller) -> Data[list[ProviderState]]:
    """Every sandbox provider, and whether it can be used. For admins."""
    return Data(await provider_states(registry))


@put("/")
async def set_sandbox_provider(
    registry: Caller, data: Body[SandboxProviderChange]
) -> Data[Setting[SandboxProvider]]:
    """Set E2B's key. It becomes the default, unless forge.toml has a provider. For admins."""
    return Data(setting(await Configured(registry, SandboxProvider).put(data.manifest)))


@delete("/{name:str}")
async def delete_sandbox_provider(registry: Caller, name: FromPath[str]) -> None:
    """Delete a provider that was set here, which puts its sandboxes out of reach. For admins."""
    await Configured(registry, SandboxProvider).delete(name)


async def _require_admin(registry: Registry) -> None:
    await Configured(registry, SandboxProvider).require_admin()


def _name(entry: Entry[Environment]) -> str:
    return entry.name


def _shown(entry: Entry[Environment], whole: bool) -> ShownEnvironment:
    given, stored = entry.manifest, entry.stored
    brief = Environment(name=given.name, description=given.description, networking=given.networking)
    author = stored.author if stored else LOCAL_USER
    return ShownEnvironment(
        id=stored.id if stored else entry.name,
        name=entry.name,
        description=given.description or "",
        manifest=given if whole else brief,
        status="failed" if entry.problem else "ready",
        status_reason=entry.problem if whole else None,
        read_only=not stored,
        created_by_subject={"subject_id": author, "subject_type": "user", "subject_display_name": author},
        created_at=timestamp(stored.created if stored else 0),
        updated_at=timestamp(stored.updated if stored else 0),
    )


COMPATIBLE = Router(
    "/",
    tags=["sandbox settings"],
    route_handlers=[
        list_environments,
        get_environment,
        add_environment,
        set_environment,
        delete_environment,
        list_daytona_presets,
        get_daytona,
        set_daytona,
    ],
)
OWN = Router(
    "/sandbox-providers",
    tags=["sandbox settings"],
    route_handlers=[list_sandbox_providers, set_sandbox_provider, delete_sandbox_provider],
)
