"""One connection's tool listing, kept until the server says that it changed."""

import asyncio
import contextvars
from collections.abc import Callable
from contextlib import suppress

from mcp import Client, MCPError, types
from mcp.client.oauth import OAuthError
from mcp.client.subscriptions import (
    ListenNotSupportedError,
    ResourcesListChanged,
    SubscriptionLost,
    ToolsListChanged,
)

from forge_core import ToolError

from ._listing import Listing
from ._resources import has_resources

MAX_PAGES = 100
RESOURCES_SECONDS = 5


class Catalog:
    def __init__(self, new_listing: Callable[[list[types.Tool], bool], Listing], timeout: float) -> None:
        self._new_listing, self._timeout = new_listing, timeout
        self._listing: Listing | None = None
        self._changes = 0
        self._lock = asyncio.Lock()
        self._listener: asyncio.Task[None] | None = None
        self._listening = asyncio.Event()

    async def listing(self, client: Client) -> Listing:
        try:
            async with asyncio.timeout(self._timeout), self._lock:
                if self._listing is None or self._listing.stale:
                    await self._subscribe(client)
                    changes = self._changes
                    tools = await _fetch(client)
                    resources = await has_resources(client, min(RESOURCES_SECONDS, self._timeout / 2))
                    self._listing = self._new_listing(tools, resources)
                    self._listing.stale = changes != self._changes
                return self._listing
        except TimeoutError:
            raise ToolError(
                f"it did not list its tools within its startup_timeout of {self._timeout:g} seconds"
            ) from None

    async def notice(self, message: object) -> None:
        lacks_resources = not (self._listing and self._listing.has_resources)
        if isinstance(message, types.ToolListChangedNotification | ToolsListChanged) or (
            isinstance(message, types.ResourceListChangedNotification | ResourcesListChanged)
            and lacks_resources
        ):
            self._changed()

    def close(self) -> None:
        if self._listener:
            self._listener.cancel()

    def _changed(self) -> None:
        self._changes += 1
        if self._listing:
            self._listing.stale = True

    async def _subscribe(self, client: Client) -> None:
        """Since protocol 2026-07-28, a server tells only those who ask."""
        lists = (client.server_capabilities.tools, client.server_capabilities.resources)
        if any(declared and declared.list_changed for declared in lists):
            if self._listener is None or self._listener.done():
                self._listening.clear()
                # It outlives the turn, so it must not carry the turn's trace.
                self._listener = asyncio.create_task(self._listen(client), context=contextvars.Context())
            await self._listening.wait()

    async def _listen(self, client: Client) -> None:
        try:
            with suppress(ListenNotSupportedError, MCPError, OAuthError, SubscriptionLost):
                async with client.listen(tools_list_changed=True, resources_list_changed=True) as changes:
                    self._listening.set()
                    with suppress(SubscriptionLost):
                        async for change in changes:
                            await self.notice(change)
                    self._changed()  # From here on, a change would go unheard.
        finally:
            self._listening.set()


async def _fetch(client: Client) -> list[types.Tool]:
    tools: list[types.Tool] = []
    cursor = None
    for _ in range(MAX_PAGES):
        try:
            page = await client.list_tools(cursor=cursor)
        except MCPError as error:
            if error.code == types.METHOD_NOT_FOUND and client.server_capabilities.tools is None:
                return []  # It may have only resources.
            raise
        tools += page.tools
        if not (cursor := page.next_cursor):
            return tools
    raise ToolError(f"its list of tools did not end after {MAX_PAGES} pages")
