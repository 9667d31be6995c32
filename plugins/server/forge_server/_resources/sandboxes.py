"""What depends on the sandbox providers: their own listing, and whether environments can be set."""

from attrs import frozen

from forge_core import Runtime
from forge_registry import Registry
from forge_server._resources.kinds import Environment, SandboxProvider
from forge_server._resources.live import Entry
from forge_server._resources.service import Configured
from forge_workspace import ProviderInfo, check_template, sandbox_providers


@frozen(kw_only=True)
class ProviderState:
    name: str
    type: str
    description: str
    default: bool
    isolated: bool
    usable: bool
    read_only: bool
    manifest: SandboxProvider | None
    """None if it is only in the catalog."""
    problem: str | None
    """Why one that was set through the API is not in use. For the others, `forge doctor` says."""


async def default_provider(runtime: Runtime) -> ProviderInfo | None:
    return next((provider for provider in await sandbox_providers(runtime) if provider.default), None)


async def provider_states(registry: Registry) -> list[ProviderState]:
    configured = Configured(registry, SandboxProvider)
    await configured.require_admin()
    entries = {entry.name: entry for entry in await configured.list()}

    def state(info: ProviderInfo, entry: Entry[SandboxProvider] | None) -> ProviderState:
        return ProviderState(
            name=info.name,
            type=info.type,
            description=info.description,
            default=info.default,
            isolated=info.isolated,
            usable=not info.problem,
            read_only=bool(entry and not entry.stored),
            manifest=entry.manifest if entry else None,
            problem=entry.problem if entry else None,
        )

    return [state(info, entries.get(info.name)) for info in await sandbox_providers(registry.runtime)]


async def put_environment(registry: Registry, given: Environment, *, replace: bool) -> Entry[Environment]:
    environments = Configured(registry, Environment)
    await environments.require_admin()
    runtime, section = registry.runtime, Environment.section
    resources = runtime.resources.with_live({section.name: {given.name: given.filled().table(runtime)}})
    if resources.is_live(section, given.name):
        await check_template(runtime, resources, given.name)
    return await environments.put(given, replace=replace)
