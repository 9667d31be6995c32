"""One user's standing with one server, for a program that brings its own browser, such as a web server."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from mcp.client.oauth import OAuthError

from forge_core import ForgeError, Runtime

from ._api import reaching, sign_out
from ._failures import cause_of
from ._oauth.accounts import SignInState
from ._oauth.vault import Vault


class Account:
    """Each method raises `ForgeError`."""

    def __init__(self, runtime: Runtime, server: str, user: str) -> None:
        self._runtime, self._server, self._user = runtime, server, user

    async def tools(self) -> list[dict[str, Any]]:
        """Those that can be offered, as the server lists them. May raise `SignInRequired`."""
        async with reaching(self._runtime, self._server) as server:
            listing = await server.listing(self._user)
        return [
            self._runtime.resources.secrets.clean_data(
                tool.model_dump(mode="json", by_alias=True, exclude_none=True)
            )
            for tool in listing.definitions
            if tool.name not in listing.faults
        ]

    async def state(self) -> SignInState:
        """It asks no server, so one that has no `oauth` table needs no sign-in until it has refused."""
        async with reaching(self._runtime, self._server) as server:
            return await server.accounts.state(self._user)

    async def start_sign_in(self, browser: str, callback: str) -> tuple[str, str]:
        """The address to open, and its `state`. `browser` is a secret that finishing needs too.

        The browser comes back to `callback` if the server's table names its issuer, and otherwise to
        a path one step below, which differs for each issuer so that none can pose as another.
        """
        async with reaching(self._runtime, self._server) as server:
            redirect = callback if server.accounts.settings.issuer else f"{callback}/{{issuer_hash}}"
            with self._without_commands():
                request = await server.accounts.start(self._user, browser, redirect)
        return request.url, request.state

    async def finish_sign_in(self, browser: str, callback_url: str) -> None:
        async with reaching(self._runtime, self._server) as server:
            with self._without_commands():
                await server.accounts.finish(self._user, browser, callback_url)
            server.pool.retire(self._user)  # Its list of tools was for the old token.

    async def sign_out(self) -> bool:
        """False if the user had no tokens."""
        return await sign_out(self._runtime, self._server, self._user)

    @contextmanager
    def _without_commands(self) -> Iterator[None]:
        """The usual advice is for someone at the terminal."""
        try:
            yield
        except ForgeError as error:
            if not isinstance(cause := error.__cause__, OAuthError):
                raise
            raise ForgeError(f"Signing in to {self._server!r} failed: {cause_of(cause)}.") from cause


async def forget_tokens(runtime: Runtime, server: str, whose: Callable[[str], Awaitable[bool]]) -> None:
    """Delete the tokens for a server of this name, of each user that `whose` accepts. None is revoked."""
    await Vault(runtime).forget(server, whose)
