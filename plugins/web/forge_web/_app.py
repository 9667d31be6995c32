"""The pages, put together."""

from litestar import Router
from litestar.di import Provide

from forge_server import LINKABLE
from forge_web import _assets, _chat, _settings
from forge_web._api import provide_api
from forge_web._library import routes as library
from forge_web._pages import error_page, provide_view
from forge_web._playground import routes as playground
from forge_web._rich import routes as artifacts


def router() -> Router:
    return Router(
        "/",
        route_handlers=[
            _assets.asset,
            _chat.router,
            _settings.router,
            artifacts.router,
            library.router,
            playground.router,
        ],
        dependencies={"api": Provide(provide_api), "view": Provide(provide_view)},
        exception_handlers={Exception: error_page},
        opt=LINKABLE,
        include_in_schema=False,
    )
