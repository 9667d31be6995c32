"""The kinds of resource that the API can set."""

from forge_server._resources.kinds.environments import Environment
from forge_server._resources.kinds.mcp_servers import McpServer
from forge_server._resources.kinds.model_providers import ModelProvider
from forge_server._resources.kinds.sandbox_providers import SandboxProvider
from forge_server._resources.kinds.skills import GitSkill
from forge_server._resources.manifests import Manifest

__all__ = ["KINDS", "Environment", "GitSkill", "McpServer", "ModelProvider", "SandboxProvider"]

KINDS: dict[str, type[Manifest]] = {
    kind.section.name: kind for kind in (ModelProvider, McpServer, GitSkill, SandboxProvider, Environment)
}
