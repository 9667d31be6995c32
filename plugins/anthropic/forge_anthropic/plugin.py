"""The provider type `anthropic`, and its entry in the catalog."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from forge_core import hookimpl
from forge_core.plugin import Provider, ProviderType
from forge_model_http._settings import require_key

from ._settings import MessagesSettings


@hookimpl
def forge_providers() -> list[ProviderType[MessagesSettings]]:
    catalog = Path(__file__).with_name("catalog.toml")
    return [
        ProviderType(
            name="anthropic", settings=MessagesSettings, open=_open, presets=[catalog], check=_require_key
        )
    ]


def _require_key(settings: MessagesSettings, model: str) -> None:
    """Someone else's server may need no key, but Anthropic's does."""
    if settings.is_anthropic:
        require_key(settings)


@asynccontextmanager
async def _open(settings: MessagesSettings) -> AsyncIterator[Provider]:
    # Imported here, so that only a program that calls this provider pays for the HTTP client.
    from forge_model_http._client import Client

    from ._provider import MessagesProvider

    async with Client(settings) as client:
        yield MessagesProvider(client, settings)
