"""The routes, put together."""

from litestar import Litestar, Router
from litestar.datastructures import State

from forge_core import Runtime
from forge_server import _compatible, _routes
from forge_server._http import openapi
from forge_server._http.bodies import MAX_BODY_BYTES, CheckedRequest
from forge_server._http.callers import DEPENDENCIES
from forge_server._http.errors import error_reply
from forge_server._resources.routes import INTERNAL
from forge_server._routes import health
from forge_server._security.gate import Gate


def create_app(runtime: Runtime, gate: Gate) -> Litestar:
    return Litestar(
        [
            Router("/api/v1", route_handlers=_compatible.ROUTES),
            Router("/api/forge/v1", route_handlers=_routes.ROUTES),
            health.router,
            openapi.router(),
            INTERNAL,
            *runtime.plugins.collect("forge_routes", runtime=runtime),
        ],
        state=State({"runtime": runtime, "gate": gate}),
        middleware=list(runtime.plugins.collect("forge_http_middleware", runtime=runtime)),
        guards=[gate.admit],
        dependencies=DEPENDENCIES,
        request_class=CheckedRequest,
        request_max_body_size=MAX_BODY_BYTES,
        exception_handlers={Exception: error_reply},
        logging_config=None,
        openapi_config=openapi.config(),
    )
