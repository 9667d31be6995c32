"""A sign-in to an MCP server, from the opening of its link to the browser's return."""

import hashlib
import json
import secrets
import time

from attrs import astuple, frozen

from forge_core import InputError, Runtime
from forge_core.plugin import Table
from forge_mcp import Keyring
from forge_registry import Registry
from forge_server._resources.kinds.mcp_servers import McpServer
from forge_server._resources.mcp_servers import account_of
from forge_server._resources.service import Configured
from forge_server._resources.sign_in_links import PATH, Ticket

BROWSER_SECONDS = 900
_FINISHED = Table("server.mcp_sign_ins", float)
"""When a user last signed in to a server, by a digest of the two. That spends each earlier link."""


@frozen
class Attempt:
    """What the browser keeps, sealed, so that only it can finish and any server can serve it."""

    ticket: Ticket
    browser: str


class BrowserSignIn:
    def __init__(self, runtime: Runtime, public_url: str) -> None:
        self._runtime, self._public_url, self._keyring = runtime, public_url, Keyring()

    async def start(self, ticket: Ticket) -> tuple[str, str, str]:
        """The address to open, its `state`, and the text for the browser to keep."""
        await self._require_good(ticket)
        account, browser = await account_of(self._runtime, ticket.server, ticket.user), secrets.token_hex(16)
        url, state = await account.start_sign_in(browser, f"{self._public_url}{PATH}/callback")
        kept = json.dumps([browser, *astuple(ticket)], ensure_ascii=False)
        return url, state, self._keyring.seal(f"mcp-sign-in/{state}", kept, BROWSER_SECONDS)

    def attempt(self, state: str, kept: str) -> Attempt:
        if not (text := self._keyring.open(f"mcp-sign-in/{state}", kept)):
            raise InputError(
                "This browser began no such sign-in, or took too long. Open the sign-in link again."
            )
        browser, *ticket = json.loads(text)
        return Attempt(Ticket(*ticket), browser)

    async def finish(self, attempt: Attempt, target: str) -> None:
        """`target` is the path and query that the browser came back to."""
        ticket = attempt.ticket
        await self._require_good(ticket)
        account = await account_of(self._runtime, ticket.server, ticket.user)
        await account.finish_sign_in(attempt.browser, self._public_url + target)
        await self._runtime.records.put(_FINISHED, _key(ticket), time.time())

    async def _require_good(self, ticket: Ticket) -> None:
        """The user may have been removed since, or the server."""
        await Configured(Registry(self._runtime, ticket.user), McpServer).get(ticket.server, usable=True)
        if (await self._runtime.records.get(_FINISHED, _key(ticket)) or 0) > ticket.asked_at:
            raise InputError(
                "A sign-in has been finished since this link was made. Go on, or ask for a new one."
            )


def _key(ticket: Ticket) -> str:
    return hashlib.sha256(json.dumps([ticket.server, ticket.user]).encode()).hexdigest()
