"""Models behind any Chat Completions or Responses endpoint."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from forge_core.plugin import Provider

from ._settings import ChatSettings, ResponsesSettings

__all__ = ["ChatSettings", "ResponsesSettings", "open_chat", "open_responses"]

# The functions import what they need, so that only a program that calls them pays for the HTTP client.


@asynccontextmanager
async def open_chat(settings: ChatSettings) -> AsyncIterator[Provider]:
    """A provider for one endpoint. Its connections are shared by every call, and closed on exit."""
    from forge_model_http._client import Client

    from ._chat.provider import ChatProvider

    async with Client(settings) as client:
        yield ChatProvider(client, settings)


@asynccontextmanager
async def open_responses(settings: ResponsesSettings) -> AsyncIterator[Provider]:
    """Like `open_chat`, for the Responses format."""
    from forge_model_http._client import Client

    from ._responses.provider import ResponsesProvider

    async with Client(settings) as client:
        yield ResponsesProvider(client, settings)
