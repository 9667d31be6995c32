"""A sandbox for each agent, with commands, files and Code Mode."""

from typing import TYPE_CHECKING

from forge_core.plugin import lazy_exports
from forge_workspace._api import open_sandbox
from forge_workspace._events import SandboxOpened, SandboxTransferred
from forge_workspace._hooks import Placement
from forge_workspace._settings import require_sandbox

if TYPE_CHECKING:
    from forge_workspace._limits import check_template, refuse_host_network
    from forge_workspace._offered import ProviderInfo, sandbox_providers
    from forge_workspace._records import SandboxInfo
    from forge_workspace._service import Sandboxes, SandboxNotFound, Workspace
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "_limits": ["check_template", "refuse_host_network"],
            "_offered": ["ProviderInfo", "sandbox_providers"],
            "_records": ["SandboxInfo"],
            "_service": ["Sandboxes", "SandboxNotFound", "Workspace"],
        },
    )

__all__ = [
    "Placement",
    "ProviderInfo",
    "SandboxInfo",
    "SandboxNotFound",
    "SandboxOpened",
    "SandboxTransferred",
    "Sandboxes",
    "Workspace",
    "check_template",
    "open_sandbox",
    "refuse_host_network",
    "require_sandbox",
    "sandbox_providers",
]
