"""Forge's own routes, under `/api/forge/v1`."""

from litestar.types import ControllerRouterHandler

from forge_server._agent_tools import route as agent_tools
from forge_server._resources import routes as resources
from forge_server._routes import (
    agents,
    answers,
    audit,
    explain,
    prompts,
    sandboxes,
    sessions,
    skills,
    usage,
    users,
)
from forge_server._security import browser_routes, token_routes

ROUTES: list[ControllerRouterHandler] = [
    browser_routes.ROUTER,
    token_routes.ROUTER,
    agent_tools.router,
    agents.router,
    answers.resume_session,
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
