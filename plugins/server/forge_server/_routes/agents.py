"""Saved agents, in Forge's own spelling."""

from litestar import Router

from forge_registry import Library, Registry
from forge_server._routes.saved import SavedController


class AgentController(SavedController):
    def library(self, registry: Registry) -> Library:
        return registry.agents


router = Router("/agents", route_handlers=[AgentController], tags=["saved agents"])
