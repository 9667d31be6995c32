"""The cli plugin's hooks. Only that plugin calls them, so each imports it when called."""

from typing import TYPE_CHECKING

from forge_core import Runtime, hookimpl

if TYPE_CHECKING:
    import click

    from forge_cli import Check, RequestHandler


@hookimpl(optionalhook=True)
def forge_commands() -> "list[click.Command]":
    from .group import mcp
    from .keys import keys

    return [mcp, keys]


@hookimpl(optionalhook=True)
def forge_checks(runtime: Runtime) -> "list[Check]":
    from .checks import key_checks, server_checks

    return [*key_checks(), *server_checks(runtime)]


@hookimpl(optionalhook=True)
def forge_request_handlers() -> "list[RequestHandler]":
    from forge_cli import RequestHandler

    from .signing_in import offer_sign_in

    return [RequestHandler("sign_in", offer_sign_in, accepts=lambda request: "server" in request.details)]
