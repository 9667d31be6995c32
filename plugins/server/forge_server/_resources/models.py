"""The models that a spec can name, as far as the resources say. No provider is asked."""

from collections.abc import Iterator
from contextlib import suppress
from typing import get_args

from attrs import frozen

from forge_core import ConfigError, Runtime
from forge_registry import Registry
from forge_server._resources.kinds.model_providers import (
    VENDORS,
    ConfiguredModel,
    Effort,
    ModelProperties,
    ModelProvider,
    Vendor,
    is_path,
)
from forge_server._resources.service import Configured


@frozen
class ProviderName:
    name: str


@frozen
class AvailableModel:
    name: str
    model_id: str
    provider: ProviderName
    properties: ModelProperties


@frozen
class CatalogVendor:
    type: str
    models: list[ConfiguredModel]


@frozen
class CatalogCustom:
    type: str = "custom"
    supported_reasoning_efforts: tuple[Effort, ...] = get_args(Effort)


async def available_models(registry: Registry) -> list[AvailableModel]:
    """The default first."""
    runtime = registry.runtime
    listed = {
        f"{entry.name}/{model.name}": model
        for entry in await Configured(registry, ModelProvider).usable()
        for model in entry.manifest.models
    }
    found = []
    for name in dict.fromkeys([*_chosen(runtime), *listed, *_well_known(runtime)]):
        provider, _, own = name.partition("/")
        if not is_path(own) and _is_ready(runtime, name):
            model = listed.get(name) or ConfiguredModel(own, own)
            found.append(AvailableModel(name, model.model_id, ProviderName(provider), model.properties))
    return found


def provider_catalog(runtime: Runtime) -> list[CatalogVendor | CatalogCustom]:
    def models(vendor: Vendor) -> list[ConfiguredModel]:
        preset = runtime.providers.presets.get(vendor.preset)
        name = (preset and preset.default_model) or vendor.model
        return [ConfiguredModel(name, name)] if name else []

    return [
        *(CatalogVendor(name, models(vendor)) for name, vendor in VENDORS.items()),
        CatalogCustom(),
    ]


def _chosen(runtime: Runtime) -> Iterator[str]:
    for word in ("default", "generic", "fast", "coding"):
        with suppress(ConfigError):
            yield runtime.spec({"model": word}).model.name


def _well_known(runtime: Runtime) -> Iterator[str]:
    for name in runtime.providers.in_use():
        if (preset := runtime.providers.presets.get(name)) and preset.default_model:
            yield f"{name}/{preset.default_model}"


def _is_ready(runtime: Runtime, model: str) -> bool:
    try:
        runtime.providers.check(model)
    except (ValueError, ConfigError):
        return False
    return True
