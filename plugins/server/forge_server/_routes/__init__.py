"""Forge's own routes, under `/api/forge/v1`."""

from litestar.types import ControllerRouterHandler

from forge_server._agent_tools import route as agent_tools
from forge_server._resources import routes as resources
from forge_server._routes import agents, audit, explain, prompts, sandboxes, sessions, skills, usage, users
from forge_server._security import token_routes

ROUTES: list[ControllerRouterHandler] = [
    token_routes.ROUTER,
    agent_tools.router,
    agents.router,
    audit.router,
    explain.router,
    prompts.router,
    resources.OWN,
    sandboxes.router,
    sessions.router,
    skills.router,
    usage.router,
    users.router,
]
