"""The sandbox providers, as a program that shows them needs them."""

import asyncio

from attrs import frozen

from forge_core import ConfigError, Runtime
from forge_workspace._keeper import Keeper
from forge_workspace._providers import ProviderEntry, Providers


@frozen
class ProviderInfo:
    name: str
    type: str
    description: str
    default: bool
    isolated: bool
    problem: str | None
    """Why it cannot work here, for the operator. No sandbox is made to find out."""


async def sandbox_providers(runtime: Runtime) -> list[ProviderInfo]:
    """Those of the catalog and of the resources."""
    known = (await Keeper.of(runtime)).providers
    # A backend's first check may start a program.
    return await asyncio.to_thread(lambda: [_described(known, entry) for entry in known.entries.values()])


def _described(known: Providers, entry: ProviderEntry) -> ProviderInfo:
    isolated, problem = True, None
    try:
        isolated = known.backend(entry.name).isolated
        known.checked_settings(entry.name)
    except ConfigError as error:
        problem = str(error)
    return ProviderInfo(
        entry.name, entry.type, entry.description, entry.name == known.default, isolated, problem
    )
