"""From a sandbox provider's name to its backend: the catalog, under `[sandbox_providers]`."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen

from forge_core import ConfigError, Runtime
from forge_core.plugin import Resources, SandboxBackend, SandboxProvider, suggest
from forge_workspace._settings import PROVIDERS, Template


@frozen
class ProviderEntry:
    """Its variables are unread."""

    name: str
    type: str
    description: str = ""
    settings: dict[str, Any] = field(factory=dict, repr=False)


class Providers:
    """Those of one state of the resources. Each is opened on first use."""

    def __init__(self, runtime: Runtime, resources: Resources, pool: "Pool") -> None:
        self._runtime, self.resources, self._pool = runtime, resources, pool
        self._backends: dict[str, SandboxBackend[Any]] = {}
        for backend in runtime.plugins.collect("forge_sandbox_backends", SandboxBackend):
            self._backends.setdefault(backend.name, backend)
        self.configured = resources.names(PROVIDERS)
        self.entries, self._withheld = _entries(resources), resources.withheld(PROVIDERS)

    @property
    def default(self) -> str:
        """An operator who configured a provider does not expect files to go to another."""
        return next(iter(self.configured or self._withheld or self.entries), "")

    def backend(self, name: str) -> SandboxBackend[Any]:
        origin, failures = self.resources.origin, self._runtime.plugins.failures_note()
        if name in self._withheld:
            raise ConfigError(f"The sandbox provider {name!r} cannot be used. {self._withheld[name]}")
        if not (entry := self.entries.get(name)):
            raise ConfigError(
                f"There is no sandbox provider {name!r}. {suggest(name, self.entries)} "
                f"To add one, write [{PROVIDERS.name}.{name or 'NAME'}] in {origin}."
            )
        if entry.type not in self._backends:
            problem = (
                f"no plugin gives the type {entry.type!r}. Install one, such as sandbox-local or sandbox-e2b"
                if entry.type
                else "this key is required"
            )
            hint = suggest(entry.type, self._backends) if self._backends else ""
            raise ConfigError(f"{origin}: {PROVIDERS.name}.{name}.type: {problem}. {hint}{failures}".strip())
        return self._backends[entry.type]

    def checked_settings(self, name: str) -> Any:
        """Raises `ConfigError` unless the provider can work here."""
        backend, resources = self.backend(name), self.resources
        settings = resources.parse(backend.settings, self.entries[name].settings, PROVIDERS.name, name)
        try:
            if backend.check:
                backend.check(self._runtime, settings)
        except ValueError as error:
            raise ConfigError(f"The sandbox provider {name!r} cannot be used. {error}") from error
        return settings

    def check_network(self, name: str, template: Template) -> None:
        if (
            template.network
            and self.backend(name).shares_network
            and (why := self._pool.host_network_refusal)
        ):
            raise ConfigError(
                f"A sandbox on {name!r} cannot have the network, which is this machine's. {why}"
            )

    async def storage(self, name: str) -> str:
        """The disk that a new sandbox would be on; "" if that makes no difference to any machine."""
        if self._runtime.durable and (storage := self.backend(name).storage):
            return await asyncio.to_thread(storage, self._runtime, self.checked_settings(name))
        return ""

    async def open(self, name: str) -> SandboxProvider:
        backend = self.backend(name)
        return await self._pool.open(
            self.entries[name], lambda: backend.open(self._runtime, self.checked_settings(name))
        )


class Pool:
    """One runtime's open providers. One that has changed stays open for the turns that still use it."""

    def __init__(self, runtime: Runtime, stack: AsyncExitStack) -> None:
        self._runtime, self._stack = runtime, stack
        self._open: dict[str, SandboxProvider] = {}
        self._opening: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._last: Providers | None = None
        self.host_network_refusal = ""

    def providers(self, resources: Resources) -> Providers:
        if not (self._last and self._last.resources is resources):
            self._last = Providers(self._runtime, resources, self)
        return self._last

    async def open(
        self, entry: ProviderEntry, open: Callable[[], AbstractAsyncContextManager[SandboxProvider]]
    ) -> SandboxProvider:
        key = repr((entry.name, entry.type, entry.settings))
        async with self._opening[key]:
            if key not in self._open:
                self._open[key] = await self._stack.enter_async_context(open())
        return self._open[key]


@asynccontextmanager
async def pool_of(runtime: Runtime) -> AsyncIterator[Pool]:
    """For `runtime.get`."""
    async with AsyncExitStack() as stack:
        yield Pool(runtime, stack)


def _entries(resources: Resources) -> dict[str, ProviderEntry]:
    entries = dict[str, ProviderEntry]()
    for entry in resources.catalog(PROVIDERS.name, ProviderEntry, [Path(__file__).with_name("catalog.toml")]):
        entries.setdefault(entry.name, entry)
    for name, table in resources.written(PROVIDERS).items():
        settings, known = dict(table), entries.get(name, ProviderEntry(name, ""))
        if (kind := str(settings.pop("type", known.type))) != known.type or resources.is_live(
            PROVIDERS, name
        ):
            known = ProviderEntry(name, kind)
        entries[name] = evolve(known, settings=known.settings | settings)
    resources.secrets.learn([entry.settings for entry in entries.values()])
    return entries
