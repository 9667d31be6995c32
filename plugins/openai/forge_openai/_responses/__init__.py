"""The Responses wire format, used without any state on the server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from forge_core.plugin import Provider

from .._settings import ResponsesSettings


@asynccontextmanager
async def open_responses(settings: ResponsesSettings) -> AsyncIterator[Provider]:
    # Imported here, so that only a program that calls it pays for the HTTP client.
    from forge_model_http._client import Client

    from .provider import ResponsesProvider

    async with Client(settings) as client:
        yield ResponsesProvider(client, settings)
