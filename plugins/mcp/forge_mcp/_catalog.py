"""One connection's tool listing, kept until the server says that it changed, or its lifetime ends."""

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
MIN_LIFETIME_MS, MAX_LIFETIME_MS = 1000, 86_400_000


class Catalog:
    def __init__(self, new_listing: Callable[[list[types.Tool], bool], Listing], timeout: float) -> None:
        self._new_listing, self._timeout = new_listing, timeout
        self._listing: Listing | None = None
        self._changes = 0
        self._lock = asyncio.Lock()
        self._listener: asyncio.Task[None] | None = None
        self._listening = asyncio.Event()
        self._expiry: asyncio.TimerHandle | None = None

    async def listing(self, client: Client) -> Listing:
        try:
            async with asyncio.timeout(self._timeout), self._lock:
                if self._listing is None or self._listing.stale:
                    await self._subscribe(client)
                    changes = self._changes
                    pages = await _fetch(client)
                    resources = await has_resources(client, min(RESOURCES_SECONDS, self._timeout / 2))
                    self._listing = self._new_listing([t for page in pages for t in page.tools], resources)
                    self._listing.stale = changes != self._changes
                    self._expire_with(pages)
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
        self._expire_with([])

    def _expire_with(self, pages: list[types.ListToolsResult]) -> None:
        """A lifetime of 0 is not heeded: it is every SDK's default, and would cost each step a listing."""
        if self._expiry:
            self._expiry.cancel()
        if lifetimes := [page.ttl_ms for page in pages if page.ttl_ms]:
            seconds = min(max(min(lifetimes), MIN_LIFETIME_MS), MAX_LIFETIME_MS) / 1000
            self._expiry = asyncio.get_running_loop().call_later(seconds, self._changed)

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


async def _fetch(client: Client) -> list[types.ListToolsResult]:
    pages: list[types.ListToolsResult] = []
    cursor = None
    for _ in range(MAX_PAGES):
        try:
            page = await client.list_tools(cursor=cursor)
        except MCPError as error:
            if error.code == types.METHOD_NOT_FOUND and client.server_capabilities.tools is None:
                return []  # It may have only resources.
            raise
        if cursor == "" and page.tools == pages[0].tools:
            return pages  # An empty cursor is valid, but this server meant "no more", and has started again.
        pages.append(page)
        if (cursor := page.next_cursor) is None:
            return pages
    raise ToolError(f"its list of tools did not end after {MAX_PAGES} pages")
