"""The rules that served turns run under, on the server or on a worker. It loads nothing of HTTP."""

import logging

from forge_core import Runtime, Session
from forge_registry import Registry
from forge_server._resources.live import follow_resources
from forge_server._security.models import ModelScreen
from forge_server._settings import settings_of
from forge_workspace import refuse_host_network

logger = logging.getLogger("forge")

_SELF_APPROVAL = (
    "Its commands could call this server as the operator, and approve their own calls. "
    "Set `sign_in = true` under [server], or turn the template's network off."
)


async def prepare(runtime: Runtime) -> None:
    """Limit what the runtime does for the server's callers, and give it the resources that admins set."""
    settings = settings_of(runtime)
    runtime.providers.screen = ModelScreen(runtime, settings)
    if not (settings.sign_in or settings.oidc):
        await refuse_host_network(runtime, _SELF_APPROVAL)
    await follow_resources(runtime)


async def may_take_up(runtime: Runtime, session: Session) -> bool:
    """If not, its turn is cancelled."""
    if (await Registry(runtime, session.info.user).me()).role != "removed":
        return True
    logger.warning("The turn of the session %r is cancelled, not resumed. Its user was removed.", session.id)
    await session.cancel(reason="interrupted")
    return False
