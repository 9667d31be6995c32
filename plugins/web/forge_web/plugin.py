"""The `web` plugin's hooks. Every runtime loads this module, so the rest waits for a server."""

from typing import TYPE_CHECKING

from forge_core import hookimpl

if TYPE_CHECKING:
    from litestar import Router


@hookimpl(optionalhook=True)
def forge_routes() -> "list[Router]":
    from forge_web._app import router

    return [router()]
