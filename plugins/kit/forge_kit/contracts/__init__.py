"""What each kind of plugin must do, as tests. Subclass a suite, and give it the fixtures that it names."""

from forge_kit.contracts._context_manager import ContextManagerContract
from forge_kit.contracts._http_provider import HttpProviderContract
from forge_kit.contracts._policy import PolicyContract
from forge_kit.contracts._provider import ProviderContract
from forge_kit.contracts._sandbox import IsolatedSandboxContract, SandboxContract
from forge_kit.contracts._skill_loader import SkillLoaderContract
from forge_kit.contracts._store import StoreContract
from forge_kit.contracts._tool_source import ToolSourceContract

__all__ = [
    "ContextManagerContract",
    "HttpProviderContract",
    "IsolatedSandboxContract",
    "PolicyContract",
    "ProviderContract",
    "SandboxContract",
    "SkillLoaderContract",
    "StoreContract",
    "ToolSourceContract",
]
