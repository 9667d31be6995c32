"""A runtime's servers: each connects on first use, and again after a failure."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, TypeVar

from mcp import MCPError, types
from mcp.client.oauth import OAuthError
from mcp.shared.exceptions import ConnectionClosedError

from forge_core import Runtime, ToolContext, ToolError, ToolResult
from forge_core.plugin import Context, Tool, outcome_unknown

from ._backoff import SLOW_SECONDS, Backoff
from ._calls import Call, CallTimedOut
from ._catalog import Catalog
from ._connection import Connection
from ._failures import NotAccepted, SignInRequired, cause_of, find
from ._listing import Listing
from ._oauth.accounts import Accounts
from ._pool import Pool
from ._settings import SERVERS, ServerSettings
from ._text import clause

T = TypeVar("T")
SIGN_IN = "sign_in"
# The SDK gives these codes to what is no answer at all: a web page, a redirect, a bare 202.
_NO_ANSWER = (types.PARSE_ERROR, types.INVALID_REQUEST)


class Server:
    def __init__(self, runtime: Runtime, name: str, settings: ServerSettings) -> None:
        self._name, self.settings = name, settings
        self.accounts = Accounts(runtime, name, settings)
        new_listing = partial(Listing, name, settings, self._run)
        new_catalog, resources = partial(Catalog, new_listing, settings.startup_timeout), runtime.resources
        # Nothing says when a live server is changed or deleted, so its connections all end when idle.
        lasting = name in resources.names(SERVERS) and not resources.is_live(SERVERS, name)
        self.pool = Pool(settings, resources.directory, new_catalog, lasting=lasting)
        self._backoffs: dict[str | None, Backoff] = {}

    async def listing(self, user: str, *, retry: bool = True) -> Listing:
        """The server's tools for a user. Raises `ToolError` if it cannot be reached."""
        owner, auth = await self.accounts.credentials(user)
        backoff, started = self._backoffs.get(owner), time.monotonic()
        if backoff and started < backoff.until:
            raise ToolError(backoff.failure)
        connection = self.pool.get(owner, auth)
        try:
            async with connection.use() as client:
                listing = await connection.catalog.listing(client)
        except Exception as error:
            slow = time.monotonic() - started >= min(SLOW_SECONDS, self.settings.startup_timeout / 2)
            if retry and not slow and isinstance(error, ConnectionClosedError):
                return await self.listing(user, retry=False)
            failure = await self._unavailable(connection, user, error)
            if slow:
                backoff = self._backoffs.setdefault(owner, Backoff())
                backoff.extend(failure, time.monotonic())
                failure = backoff.failure
            raise ToolError(failure) from error
        self._backoffs.pop(owner, None)
        return listing

    async def _run(self, offered: Listing, context: ToolContext, arguments: dict[str, Any]) -> ToolResult:
        try:
            return await signing_in(context, lambda: self._call(offered, context, arguments, retry=True))
        except ToolError as error:
            return ToolResult(f"The call did not run. {error}", "not_run")

    async def _call(
        self, offered: Listing, context: ToolContext, arguments: dict[str, Any], *, retry: bool
    ) -> ToolResult:
        """Raises `ToolError` only if the call did not run."""
        tool, user = context.tool, context.session.user
        connection = self.pool.get(*await self.accounts.credentials(user))
        call, sent = Call(context, self.settings), False
        try:
            async with connection.use() as client:
                listing = await connection.catalog.listing(client)
                if not listing.has(tool):
                    offered.stale = True
                    return ToolResult(
                        "The server changed or removed this tool, so it did not run.", "not_run"
                    )
                sent = True
                async with connection.calls.running(call):
                    return await listing.senders[tool.name](client, arguments, call)
        except Exception as error:
            refused = isinstance(error, OAuthError) or isinstance(error.__cause__, NotAccepted)
            may_have_run = call.begun or (sent and not refused)
            lost = isinstance(error, ConnectionClosedError)
            if retry and lost and not call.begun and (tool.rerunnable or not may_have_run):
                return await self._call(offered, context, arguments, retry=False)
            if not may_have_run:
                raise ToolError(await self._unavailable(connection, user, error)) from error
            return await self._failed(connection, tool, error)

    async def _failed(self, connection: Connection, tool: Tool, error: Exception) -> ToolResult:
        match error:
            case CallTimedOut():
                failure = f"MCP server {self._name!r} {error}"
            case MCPError() if not isinstance(error, ConnectionClosedError) and error.code not in _NO_ANSWER:
                return ToolResult(
                    f"MCP server {self._name!r} gave an error: {clause(error.message)}.", "error"
                )
            case _:
                failure = f"MCP server {self._name!r} failed: {cause_of(error)}. {await connection.advice()}"
        if tool.effect == "read-only":
            return ToolResult(failure, "error")
        return outcome_unknown(failure.removesuffix("."))

    async def _unavailable(self, connection: Connection, user: str, error: Exception) -> str:
        """Why, and how to mend it. Raises `SignInRequired` if that would."""
        if refusal := find(OAuthError, error):
            return f"MCP server {self._name!r} is unavailable: {await self.accounts.explain(user, refusal)}"
        return f"MCP server {self._name!r} is unavailable: {cause_of(error)}. {await connection.advice()}"


async def signing_in(context: Context, attempt: Callable[[], Awaitable[T]]) -> T:
    """Pause the turn each time that the attempt is refused for want of a sign-in."""
    while True:
        try:
            return await attempt()
        except SignInRequired as needed:
            try:
                await context.ask(str(needed), kind=SIGN_IN, details={"server": needed.server})
            except ToolError as declined:
                raise ToolError(f"{needed} {declined}") from None


async def get_server(runtime: Runtime, name: str, settings: ServerSettings) -> Server:
    """Live resources change, and a running turn keeps the settings that it began with."""
    versions = (await runtime.get(_open_servers)).setdefault(name, [])
    if not (server := next((each for each in versions if each.settings == settings), None)):
        versions.append(server := Server(runtime, name, settings))
    return server


@asynccontextmanager
async def _open_servers(runtime: Runtime) -> AsyncIterator[dict[str, list[Server]]]:
    await runtime.store()  # Opened first, so closed last: ending a session may take a token.
    servers: dict[str, list[Server]] = {}
    try:
        yield servers
    finally:
        await asyncio.gather(*(server.pool.aclose() for versions in servers.values() for server in versions))
