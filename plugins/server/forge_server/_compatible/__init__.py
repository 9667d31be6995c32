"""TrueForge's API, under `/api/v1`: a translation at the edge."""

from litestar.types import ControllerRouterHandler

from forge_server._compatible import agents, sandbox_files, sessions
from forge_server._compatible.turns import routes as turns
from forge_server._resources import routes as resources
from forge_server._security import auth_routes

ROUTES: list[ControllerRouterHandler] = [
    auth_routes.ROUTER,
    agents.router,
    resources.COMPATIBLE,
    sandbox_files.router,
    sessions.router,
    turns.router,
]
