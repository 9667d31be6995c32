"""The `server` plugin's hooks. Every runtime loads this module, so the rest waits for first use."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any

from forge_core import Runtime, hookimpl
from forge_core.plugin import Section, hookspec
from forge_server._settings import SERVER, WEB_SEARCH

if TYPE_CHECKING:
    import click
    from litestar.types import ControllerRouterHandler, Middleware


class ServerHooks:
    @hookspec
    def forge_routes(self, runtime: Runtime) -> "Sequence[ControllerRouterHandler] | None":
        """Further Litestar routes of `forge serve`. Each needs a signed-in caller, unless it is `PUBLIC`."""

    @hookspec
    def forge_http_middleware(self, runtime: Runtime) -> "Sequence[Middleware] | None":
        """ASGI middleware around each route, outermost first. It runs before the caller is signed in."""


@hookimpl
def forge_hookspecs() -> Sequence[object]:
    return [ServerHooks]


@hookimpl
def forge_spec_sections() -> list[Section[Any]]:
    return [SERVER, WEB_SEARCH]


@hookimpl(optionalhook=True)
def forge_preparations() -> list[Callable[[Runtime], Awaitable[None]]]:
    """Commands see the resources that were set through the API."""
    from forge_server._resources.records import load_if_any

    return [load_if_any]


@hookimpl(optionalhook=True)
def forge_employers(runtime: Runtime) -> list[object]:
    """Workers run turns as this server would."""
    from forge_server._running.employer import Employer

    return [Employer(runtime)]


@hookimpl(optionalhook=True)
def forge_commands() -> "list[click.Command]":
    from forge_server._agent_tools.command import mcp
    from forge_server._command import serve
    from forge_server._security.commands import tokens

    return [mcp, serve, tokens]
