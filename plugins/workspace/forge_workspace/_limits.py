"""What a server asks of the templates that its callers use."""

from forge_core import Runtime
from forge_core.plugin import Resources
from forge_workspace._keeper import Keeper
from forge_workspace._providers import pool_of


async def check_template(runtime: Runtime, resources: Resources, name: str) -> None:
    """Raise `ConfigError` if no sandbox may be made from a template of these resources."""
    (await Keeper.of(runtime, resources)).provider_for(name)


async def refuse_host_network(runtime: Runtime, reason: str) -> None:
    """From now on, no sandbox of this runtime gets this machine's network. `reason` ends each refusal."""
    (await runtime.get(pool_of)).host_network_refusal = reason
