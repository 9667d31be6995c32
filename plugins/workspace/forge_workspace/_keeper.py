"""Reaching and destroying sandboxes, with their records kept true."""

import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Self

from attrs import frozen

from forge_core import ConfigError, ForgeError, Runtime
from forge_core.plugin import (
    Resources,
    Sandbox,
    SandboxGone,
    SandboxOptions,
    SandboxProvider,
    Transaction,
)
from forge_workspace._elsewhere import SandboxElsewhere
from forge_workspace._providers import Providers, pool_of
from forge_workspace._records import IN_USE, LOOSE, PARKED, Loose, Owner, SandboxInfo
from forge_workspace._settings import PROVIDERS, TEMPLATES, Template
from forge_workspace._templates import read_template

logger = logging.getLogger("forge")


@frozen
class Keeper:
    runtime: Runtime
    providers: Providers

    @classmethod
    async def of(cls, runtime: Runtime, resources: Resources | None = None) -> Self:
        """A turn gives the `resources` that it began with."""
        return cls(runtime, (await runtime.get(pool_of)).providers(resources or runtime.resources))

    async def find(self, owner: Owner) -> SandboxInfo | None:
        return await self.runtime.records.get(IN_USE, owner._key)

    def provider_for(self, template: str) -> str:
        resources = self.providers.resources
        wanted = read_template(resources, template)
        provider = wanted.provider or self.providers.default
        self.providers.check_network(provider, wanted)
        if resources.is_live(TEMPLATES, template) and not self.providers.backend(provider).isolated:
            raise ConfigError(
                f"The sandbox provider {provider!r} isolates nothing, so it takes only the templates "
                f"of {resources.origin}, and not {template!r}."
            )
        return provider

    def provider_of(self, info: SandboxInfo) -> str:
        """Another provider of the same name would say that the sandbox is gone, when it is not."""
        entry, configured = self.providers.entries.get(info.provider), self.providers.configured
        if not entry or entry.type != info.backend or (info.configured and info.provider not in configured):
            raise ConfigError(
                f"The sandbox was made on [{PROVIDERS.name}.{info.provider}], of type {info.backend!r}, "
                f"which {self.providers.resources.origin} lacks. Use the resources that have it, "
                "or give the sandbox up with `forge sandboxes delete`."
            )
        return info.provider

    def template_of(self, info: SandboxInfo) -> Template:
        """As it is now, so that a tighter limit holds at once. One that was removed allows nothing."""
        resources = self.providers.resources
        known = info.template in resources.names(TEMPLATES)
        if resources.is_live(TEMPLATES, info.template):  # Its variables must not reach the host's commands.
            known = self.providers.backend(info.provider).isolated
        return read_template(resources, info.template) if known else Template()

    @asynccontextmanager
    async def attach(self, info: SandboxInfo) -> AsyncIterator[Sandbox]:
        """Raises `SandboxGone` or `SandboxElsewhere`."""
        provider, template = await self.open_provider(info), self.template_of(info)
        self.providers.check_network(info.provider, template)
        async with AsyncExitStack() as stack:
            try:
                sandbox = await stack.enter_async_context(provider.attach(info.id, self.options(template)))
            except SandboxGone:
                if await self.is_on_this_disk(info):
                    raise
                raise SandboxElsewhere from None
            yield sandbox

    async def is_on_this_disk(self, info: SandboxInfo) -> bool:
        """By its record. One that is not may still have been moved here."""
        return not info.storage or info.storage == await self.providers.storage(self.provider_of(info))

    async def discard(self, info: SandboxInfo) -> bool:
        """Take a sandbox out of use, and say whether it could be destroyed. If not, it is an orphan."""

        async def release(transaction: Transaction) -> None:
            if await transaction.get(IN_USE, info.owner._key) == info:
                await transaction.put(IN_USE, info.owner._key, None)
            await transaction.put(PARKED, info._parked_key, None)
            await transaction.put(LOOSE, info.id, Loose(info))

        await self.runtime.records.change(release)
        try:
            await self._destroy(info)
        except SandboxElsewhere:
            problem = f"on the disk of {info.host!r}. Run `forge sandboxes clean` there."
        except ForgeError as error:
            problem = f"on its provider. `forge sandboxes clean` tries again. {error}"
        else:
            await self.runtime.records.put(LOOSE, info.id, None)
            return True
        clean = self.providers.resources.secrets.clean
        logger.warning(clean(f"The sandbox {info.id} is out of use, but still {problem}"))
        return False

    async def sweep(self, abandoned: Callable[[SandboxInfo], bool], *, beside: SandboxInfo) -> None:
        """Destroy one provider's orphans on one disk, and those being made that are known `abandoned`."""
        for loose in (await self.runtime.records.list(LOOSE)).values():
            near = (loose.info.provider, loose.info.storage) == (beside.provider, beside.storage)
            if abandoned(loose.info) or (near and loose.deadline < time.time()):
                await self.discard_loose(loose)

    async def discard_loose(self, loose: Loose) -> bool:
        """Unless its maker has put it to use since."""

        async def condemn(transaction: Transaction) -> bool:
            if still_loose := bool(await transaction.get(LOOSE, loose.info.id)):
                await transaction.put(LOOSE, loose.info.id, Loose(loose.info))
            return still_loose

        return await self.runtime.records.change(condemn) and await self.discard(loose.info)

    async def _destroy(self, info: SandboxInfo) -> None:
        provider = await self.open_provider(info)
        if not await self.is_on_this_disk(info):  # Finding nothing here would count as destroying it.
            try:
                async with provider.attach(info.id, SandboxOptions()):
                    pass
            except SandboxGone:
                raise SandboxElsewhere from None
        await provider.destroy(info.id)

    async def open_provider(self, info: SandboxInfo) -> SandboxProvider:
        return await self.providers.open(self.provider_of(info))

    def options(self, template: Template) -> SandboxOptions:
        return SandboxOptions(
            network=template.network,
            variables=template.variables,
            memory_mb=template.memory_mb,
            file_mb=template.file_mb,
            image=template.image,
            temporary=not self.runtime.durable,
        )
