"""Models behind any Chat Completions or Responses endpoint."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from forge_core.plugin import Provider

from ._settings import ChatSettings

__all__ = ["ChatSettings", "open_chat"]


@asynccontextmanager
async def open_chat(settings: ChatSettings) -> AsyncIterator[Provider]:
    """A provider for one endpoint. Its connections are shared by every call, and closed on exit."""
    # Imported here, so that only a program that calls it pays for the HTTP client.
    from forge_model_http._client import Client

    from ._chat.provider import ChatProvider

    async with Client(settings) as client:
        yield ChatProvider(client, settings)
