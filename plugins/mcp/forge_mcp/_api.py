"""What can be done with a server outside a turn."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from forge_core import ConfigError, ForgeError, Runtime
from forge_core.plugin import LOCAL_USER, Tool

from ._oauth.loopback import sign_in_on_loopback
from ._server import Server, get_server
from ._settings import SERVERS, no_such_server


async def list_tools(runtime: Runtime, name: str, user: str = LOCAL_USER) -> Sequence[Tool]:
    """The tools that can be offered. Raises `ToolError`, or its subclass `SignInRequired`."""
    async with reaching(runtime, name) as server:
        listing = await server.listing(user)
    return [tool for tool in listing.tools.values() if tool.name not in listing.faults]


async def sign_in(runtime: Runtime, name: str, user: str, show_url: Callable[[str], object]) -> None:
    async with reaching(runtime, name) as server:
        await sign_in_on_loopback(server.accounts, user, show_url)
        server.pool.retire(user)  # Its list of tools was for the old token.


async def sign_out(runtime: Runtime, name: str, user: str) -> bool:
    """Delete the user's tokens, and ask for them to be revoked. False if there were none."""
    async with reaching(runtime, name) as server:
        server.pool.retire(user)
        return await server.accounts.sign_out(user)


@asynccontextmanager
async def reaching(runtime: Runtime, name: str) -> AsyncIterator[Server]:
    """Outside a turn, nothing else keeps secrets out of errors, which quote what the server said."""
    resources = runtime.resources
    if name not in resources.names(SERVERS):
        raise ConfigError(f"{resources.origin}: {no_such_server(name, resources)}")
    try:
        yield await get_server(runtime, name, resources.entry(SERVERS, name))
    except ForgeError as error:
        error.args = (resources.secrets.clean(str(error)),)
        raise
