"""What this server can do for the caller."""

from attrs import frozen
from litestar import Router, get

from forge_server._http.callers import Caller
from forge_server._http.replies import Data
from forge_server._resources.kinds import SandboxProvider
from forge_server._resources.routes.absent import NO_SCHEDULES, NO_WEB_SEARCH
from forge_server._resources.sandboxes import default_provider
from forge_server._resources.service import Configured

_NO_SANDBOX = "No sandbox provider works here. The operator can see why with `forge doctor`."


@frozen
class Capability:
    enabled: bool
    reason: str | None = None


@frozen(kw_only=True)
class Capabilities:
    sandbox: Capability
    skill: Capability
    settings: Capability
    web_search: Capability = Capability(False, NO_WEB_SEARCH)
    schedules: Capability = Capability(False, NO_SCHEDULES)


@get("/capabilities")
async def get_capabilities(registry: Caller) -> Data[Capabilities]:
    """Whether there are sandboxes and skills, and whether the caller may change the settings."""
    provider = await default_provider(registry.runtime)
    works = bool(provider and not provider.problem)
    is_admin = await Configured(registry, SandboxProvider).is_admin()
    return Data(
        Capabilities(
            sandbox=Capability(works, None if works else _NO_SANDBOX),
            skill=Capability(works, None if works else f"Skills need a sandbox. {_NO_SANDBOX}"),
            settings=Capability(is_admin, None if is_admin else "Only admins change the settings."),
        )
    )


router = Router("/", tags=["capabilities"], route_handlers=[get_capabilities])
