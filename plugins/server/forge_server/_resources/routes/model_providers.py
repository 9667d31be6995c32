"""Model providers, their catalog and their models."""

from attrs import frozen
from litestar import Router, delete, get, post, put
from litestar.params import FromPath

from forge_server._http.bodies import Body
from forge_server._http.callers import Caller
from forge_server._http.replies import Data
from forge_server._resources.discovery import discover_models
from forge_server._resources.kinds import ModelProvider
from forge_server._resources.models import (
    AvailableModel,
    CatalogCustom,
    CatalogVendor,
    available_models,
    provider_catalog,
)
from forge_server._resources.routes.shared import Deleted, Force, Setting, setting
from forge_server._resources.service import Configured


@frozen
class ProviderChange:
    manifest: ModelProvider


@get("/models")
async def list_models(registry: Caller) -> Data[list[AvailableModel]]:
    """The models that the resources name, the default first."""
    return Data(await available_models(registry))


@get("/catalogs/model-providers")
async def list_known_providers(registry: Caller) -> Data[list[CatalogVendor | CatalogCustom]]:
    """The types of provider that can be added."""
    await registry.require("read", "resource")
    return Data(provider_catalog(registry.runtime))


@get("/settings/model-providers")
async def list_providers(registry: Caller) -> Data[list[Setting[ModelProvider]]]:
    """Every provider, with its key redacted. For admins."""
    providers = Configured(registry, ModelProvider)
    await providers.require_admin()
    return Data([setting(entry) for entry in await providers.list()])


@post("/settings/model-providers")
async def add_provider(registry: Caller, data: Body[ProviderChange]) -> Data[Setting[ModelProvider]]:
    """Add a provider under a new name. For admins."""
    return Data(setting(await Configured(registry, ModelProvider).put(data.manifest, replace=False)))


@put("/settings/model-providers")
async def set_provider(
    registry: Caller, data: Body[ProviderChange], force: Force = False
) -> Data[Setting[ModelProvider]]:
    """Add or replace a provider. A redacted key keeps the stored one. For admins."""
    return Data(setting(await Configured(registry, ModelProvider).put(data.manifest, force=force)))


@delete("/settings/model-providers/{name:str}", status_code=200)
async def delete_provider(registry: Caller, name: FromPath[str], force: Force = False) -> Deleted:
    """Delete a provider whose models no saved agent uses. For admins."""
    await Configured(registry, ModelProvider).delete(name, force=force)
    return Deleted()


@post("/provider-models", status_code=200)
async def list_provider_models(registry: Caller, data: Body[ProviderChange]) -> Data[list[str]]:
    """Ask a provider for the ids of its models, and store nothing. For admins."""
    return Data(await discover_models(registry, data.manifest))


OWN = Router("/", tags=["models"], route_handlers=[list_provider_models])
router = Router(
    "/",
    tags=["models"],
    route_handlers=[
        list_models,
        list_known_providers,
        list_providers,
        add_provider,
        set_provider,
        delete_provider,
    ],
)
