"""The routes for resources, by where they are mounted."""

from litestar import Router

from forge_server._resources.routes import (
    absent,
    capabilities,
    mcp_servers,
    model_providers,
    sandboxes,
    sign_in,
    skills,
    trials,
)

COMPATIBLE = Router(
    "/",
    route_handlers=[
        absent.COMPATIBLE,
        capabilities.router,
        mcp_servers.router,
        model_providers.router,
        sandboxes.COMPATIBLE,
        sign_in.router,
        skills.router,
    ],
)
OWN = Router("/", route_handlers=[model_providers.OWN, sandboxes.OWN, trials.router])
INTERNAL = absent.internal
