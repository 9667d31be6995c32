"""MCP servers as one user meets them: their tools, and the user's sign-in."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal

from attrs import evolve, frozen

import forge_mcp
from forge_core import ConfigError, ForgeError, InputError, Runtime
from forge_registry import Registry
from forge_server._http.redirects import own_path
from forge_server._resources.kinds.mcp_servers import HeaderAuth, McpServer
from forge_server._resources.live import Entry
from forge_server._resources.records import home_tenant
from forge_server._resources.service import Configured
from forge_server._resources.sign_in_links import sign_in_link

if TYPE_CHECKING:
    from forge_mcp import Account

_PROBE_SECONDS = 5


@frozen
class AuthStatus:
    status: Literal["authenticated", "auth_required", "not_required"]
    authorization_url: str | None = None


class McpServers:
    def __init__(self, registry: Registry) -> None:
        self._registry, self._runtime = registry, registry.runtime
        self.configured = Configured(registry, McpServer)

    async def status(self, entry: Entry[McpServer]) -> AuthStatus:
        """It asks no server. One whose settings cannot be read is shown by its manifest."""
        auth = entry.manifest.auth
        if entry.manifest.url:
            with suppress(ForgeError):
                match await (await self._account(entry)).state():
                    case "signed_in":
                        return AuthStatus("authenticated")
                    case "needed":
                        return AuthStatus("auth_required")
        if isinstance(auth, HeaderAuth):
            return AuthStatus("authenticated")
        return AuthStatus("auth_required" if auth else "not_required")

    async def authorize(self, name: str, public_url: str, return_to: str = "") -> AuthStatus:
        """With a link, if the user has to sign in."""
        if return_to and own_path(return_to) != return_to:
            raise InputError("return_to: give a path on this server in ASCII, such as /settings.")
        entry = await self.configured.get(name, usable=True)
        if (status := await self._probed(entry)).status != "auth_required":
            return status
        user, now = self._registry.user, time.time()
        link = sign_in_link(
            self._runtime, public_url, server=name, user=user, asked_at=now, return_to=return_to
        )
        return evolve(status, authorization_url=link)

    async def sign_out(self, name: str) -> tuple[Entry[McpServer], AuthStatus]:
        entry = await self.configured.get(name, usable=True)
        if entry.manifest.url and await (await self._account(entry)).sign_out():
            return entry, AuthStatus("auth_required")
        return entry, await self.status(entry)

    async def tools(self, name: str) -> list[dict[str, Any]]:
        entry = await self.configured.get(name, usable=True)
        account = await self._account(entry)
        try:
            return await account.tools()
        except forge_mcp.SignInRequired:
            route = f"/api/v1/mcp-servers/{name}/authorize"
            raise ConfigError(f"MCP server {name!r} needs you to sign in. {route} gives a link.") from None
        except ForgeError as error:
            raise ForgeError(await self.configured.told(entry, error)) from None

    async def delete(self, name: str, *, force: bool = False) -> None:
        """With the tenant's tokens for it. Another tenant may have a server of that name."""
        await self.configured.delete(name, force=force)
        await _load_client()
        try:
            await forge_mcp.forget_tokens(self._runtime, name, self._is_of_tenant)
        except ForgeError as error:  # The server is gone, so the reply must not be an error.
            logging.getLogger("forge").warning(f"The tokens for MCP server {name!r} were kept: {error}")

    async def _is_of_tenant(self, user: str) -> bool:
        return (await Registry(self._runtime, user).me()).tenant == home_tenant(self._runtime)

    async def _probed(self, entry: Entry[McpServer]) -> AuthStatus:
        """A server with no `auth` may use OAuth all the same, which only its refusal shows."""
        if (status := await self.status(entry)).status != "not_required" or not entry.manifest.url:
            return status
        with suppress(ForgeError, TimeoutError):
            async with asyncio.timeout(_PROBE_SECONDS):
                await (await self._account(entry)).tools()
        return await self.status(entry)

    async def _account(self, entry: Entry[McpServer]) -> "Account":
        return await account_of(self._runtime, entry.name, self._registry.user)


async def account_of(runtime: Runtime, server: str, user: str) -> "Account":
    await _load_client()
    return forge_mcp.Account(runtime, server, user)


def server_catalog(runtime: Runtime) -> list[McpServer]:
    """Those that the API can add: none that is a program."""
    servers = (
        evolve(McpServer.from_file(runtime, name, known.server), description=known.description)
        for name, known in forge_mcp.known_servers(runtime.resources).items()
        if "${" not in str(known.server.get("url"))
    )
    return [server for server in servers if server.url]


async def _load_client() -> None:
    """Importing the MCP client takes a second, in which the loop must go on."""
    await asyncio.to_thread(getattr, forge_mcp, "Account")
