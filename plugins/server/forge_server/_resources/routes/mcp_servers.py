"""MCP servers, their tools and their catalog."""

from typing import Any, Literal

from attrs import asdict, frozen
from litestar import Request, Router, delete, get, post, put
from litestar.params import FromPath, FromQuery

from forge_server._http.bodies import Body
from forge_server._http.callers import Caller
from forge_server._http.replies import Data
from forge_server._resources.kinds import McpServer
from forge_server._resources.live import Entry
from forge_server._resources.mcp_servers import AuthStatus, McpServers, server_catalog
from forge_server._resources.routes.shared import Deleted, Force, Setting, setting


@frozen
class ServerChange:
    manifest: McpServer


@frozen(kw_only=True)
class ServerSetting(Setting[McpServer]):
    manifest: McpServer
    auth_status: AuthStatus


@frozen
class AuthType:
    type: Literal["dcr", "header"]


@frozen
class AvailableServer:
    name: str
    url: str
    description: str
    auth: AuthType | None
    auth_status: AuthStatus


@get("/mcp-servers")
async def list_available_servers(registry: Caller) -> Data[list[AvailableServer]]:
    """The servers that a spec can mount, and whether the caller is signed in to each."""
    servers = McpServers(registry)
    return Data([await _available(servers, entry) for entry in await servers.configured.usable()])


@get("/mcp-servers/{name:str}")
async def get_available_server(registry: Caller, name: FromPath[str]) -> Data[AvailableServer]:
    """One server, and whether the caller is signed in to it."""
    servers = McpServers(registry)
    return Data(await _available(servers, await servers.configured.get(name, usable=True)))


@get("/mcp-servers/{name:str}/tools")
async def list_server_tools(registry: Caller, name: FromPath[str]) -> Data[list[dict[str, Any]]]:
    """The tools that a server lists for the caller."""
    return Data(await McpServers(registry).tools(name))


@get("/mcp-servers/{name:str}/authorize")
async def authorize_server(
    request: Request[Any, Any, Any], registry: Caller, name: FromPath[str], return_to: FromQuery[str] = ""
) -> AuthStatus:
    """Whether the caller has to sign in, and if so a link. `return_to` is a path to land on afterwards."""
    return await McpServers(registry).authorize(name, request.app.state.gate.public_url, return_to)


@delete("/mcp-servers/{name:str}/authorize", status_code=200)
async def sign_out_of_server(registry: Caller, name: FromPath[str]) -> Data[ServerSetting]:
    """Delete the caller's tokens for a server, and ask for them to be revoked."""
    return Data(_with_status(*await McpServers(registry).sign_out(name)))


@get("/catalogs/mcp-servers")
async def list_known_servers(registry: Caller) -> Data[list[McpServer]]:
    """Well-known hosted servers, as manifests to add."""
    await registry.require("read", "resource")
    return Data(server_catalog(registry.runtime))


@get("/settings/mcp-servers")
async def list_server_settings(registry: Caller) -> Data[list[ServerSetting]]:
    """Every server, with its headers redacted. For admins."""
    servers = McpServers(registry)
    await servers.configured.require_admin()
    return Data([await _setting(servers, entry) for entry in await servers.configured.list()])


@get("/settings/mcp-servers/{name:str}")
async def get_server_setting(registry: Caller, name: FromPath[str]) -> Data[ServerSetting]:
    """One server, with its headers redacted. For admins."""
    servers = McpServers(registry)
    await servers.configured.require_admin()
    return Data(await _setting(servers, await servers.configured.get(name)))


@post("/settings/mcp-servers")
async def add_server(registry: Caller, data: Body[ServerChange]) -> Data[ServerSetting]:
    """Add a server under a new name. For admins."""
    servers = McpServers(registry)
    return Data(await _setting(servers, await servers.configured.put(data.manifest, replace=False)))


@put("/settings/mcp-servers")
async def set_server(registry: Caller, data: Body[ServerChange]) -> Data[ServerSetting]:
    """Add or replace a server. A redacted header keeps the stored one. For admins."""
    servers = McpServers(registry)
    return Data(await _setting(servers, await servers.configured.put(data.manifest)))


@delete("/settings/mcp-servers/{name:str}", status_code=200)
async def delete_server(registry: Caller, name: FromPath[str], force: Force = False) -> Deleted:
    """Delete a server that no saved agent mounts, with every user's tokens for it. For admins."""
    await McpServers(registry).delete(name, force=force)
    return Deleted()


async def _available(servers: McpServers, entry: Entry[McpServer]) -> AvailableServer:
    server = entry.manifest
    auth = AuthType(server.auth.type) if server.auth else None
    return AvailableServer(entry.name, server.url, server.description, auth, await servers.status(entry))


async def _setting(servers: McpServers, entry: Entry[McpServer]) -> ServerSetting:
    return _with_status(entry, await servers.status(entry))


def _with_status(entry: Entry[McpServer], status: AuthStatus) -> ServerSetting:
    return ServerSetting(**asdict(setting(entry), recurse=False), auth_status=status)


router = Router(
    "/",
    tags=["MCP servers"],
    route_handlers=[
        list_available_servers,
        get_available_server,
        list_server_tools,
        authorize_server,
        sign_out_of_server,
        list_known_servers,
        list_server_settings,
        get_server_setting,
        add_server,
        set_server,
        delete_server,
    ],
)
