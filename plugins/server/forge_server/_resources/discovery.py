"""Asking a provider for its models before it is stored."""

import asyncio
from collections.abc import Sequence

from attrs import evolve

from forge_core import ConfigError
from forge_core.plugin import ModelLister, ProviderType, parse_as
from forge_registry import Registry
from forge_server._resources.kinds.model_providers import ConfiguredModel, ModelProvider
from forge_server._resources.service import Configured

_LISTING_SECONDS = 20


async def listed_by(provider: ModelLister, name: str) -> Sequence[str] | None:
    """None if it answers, but has no list."""
    try:
        async with asyncio.timeout(_LISTING_SECONDS):
            return await provider.list_models(name)
    except NotImplementedError:
        return None
    except TimeoutError:
        raise ConfigError(
            f"It did not answer within {_LISTING_SECONDS} seconds. Check its address."
        ) from None


async def discover_models(registry: Registry, given: ModelProvider) -> list[str]:
    """The manifest is checked as if it were to be stored, but for its `models`."""
    runtime, providers = registry.runtime, Configured(registry, ModelProvider)
    whole = await providers.with_stored_secrets(evolve(given, models=[ConfiguredModel("any", "any")]))
    settings = whole.checked_table(runtime)
    del settings["model_ids"]
    types = {kind.name: kind for kind in runtime.plugins.collect("forge_providers", ProviderType)}
    kind = types[settings.pop("type")]
    async with kind.open(parse_as(kind.settings, settings)) as provider:
        listed = await listed_by(provider, whole.key) if isinstance(provider, ModelLister) else None
    return [*(listed or ())]
