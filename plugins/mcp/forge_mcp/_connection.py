"""One connection to a server, owned by a task of its own so that the SDK's cancel scopes reach no caller."""

import asyncio
import contextvars
import logging
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

import anyio
from mcp import Client, types
from mcp.client.oauth import OAuthError
from mcp.shared.exceptions import ConnectionClosedError

from forge_core import ToolError

from ._calls import Calls, note_rounds
from ._catalog import Catalog
from ._failures import cause_of, find
from ._screening import screen_tools
from ._transport import Transport

_CLIENT = types.Implementation(name="forge", title="Forge", version=version("forge-agent-runtime-mcp"))

# Without a handler, Python prints the SDK's logged tracebacks. Its session logs as "client".
for _name in ("mcp", "client"):
    logging.getLogger(_name).addHandler(logging.NullHandler())


class Connection:
    def __init__(
        self, transport: Transport, catalog: Catalog, startup_timeout: float, idle_timeout: float
    ) -> None:
        self.catalog = catalog
        self.calls = Calls(self.retire)
        self._transport, self._idle_timeout = transport, idle_timeout
        self._client: Client | None = None
        self._failure: Exception = ToolError("it closed the connection")
        self._users = 0
        self._retired = False
        self._settled = asyncio.Event()
        self._scope = anyio.CancelScope(deadline=anyio.current_time() + startup_timeout)
        # A context of its own, or all that it hears would seem to belong to the call that opened it.
        self.task = asyncio.create_task(self._own(startup_timeout), context=contextvars.Context())

    @property
    def usable(self) -> bool:
        return not (self._retired or self._scope.cancel_called)

    @asynccontextmanager
    async def use(self) -> AsyncIterator[Client]:
        """The client, once it is connected. Raises `ToolError` if it never is."""
        self._users += 1
        self._watch_idleness()
        try:
            await self._settled.wait()
            if self._client is None:
                raise ToolError(cause_of(self._failure)) from self._failure
            yield self._client
        except (ConnectionClosedError, ToolError):
            self._retired = True
            raise
        finally:
            self._users -= 1
            self._watch_idleness()
            if self._retired:
                self.retire()

    def retire(self) -> None:
        """Take no more calls. Those in flight get their own answers first: only those say if they ran."""
        self._retired = True
        if not self._users:
            self.close()

    def close(self) -> None:
        """Begin to close. `task` ends when that is done."""
        self._retired = True
        self._scope.cancel()

    async def advice(self) -> str:
        if self._scope.cancel_called:  # A process's last words are in only when it has ended.
            await asyncio.wait([self.task])
        return self._transport.advice()

    def _watch_idleness(self) -> None:
        if self._client:
            self._scope.deadline = math.inf if self._users else anyio.current_time() + self._idle_timeout

    async def _own(self, startup_timeout: float) -> None:
        try:
            with self._scope:
                await self._serve_with_fallback()
            if not self._settled.is_set():
                late = f"it did not answer within its startup_timeout of {startup_timeout:g} seconds"
                self._failure = ToolError(late)
        except Exception as error:
            self._failure = error
        finally:
            self._retired, self._client = True, None
            self._settled.set()

    async def _serve_with_fallback(self) -> None:
        try:
            await self._serve(self._transport)
        except Exception as first:
            if self._settled.is_set() or not (fallback := self._transport.fallback()):
                raise
            self._transport = fallback
            try:
                await self._serve(fallback)
            except Exception as second:
                if self._settled.is_set() or find(OAuthError, second):
                    raise
                raise first from None

    async def _serve(self, transport: Transport) -> None:
        async with Client(
            transport.open(self.retire),
            mode=transport.mode,
            client_info=_CLIENT,
            message_handler=self.catalog.notice,
            elicitation_callback=self.calls.elicit,
            middleware=[screen_tools, note_rounds],
            cache=None,
            validate_tool_results=False,  # A write that worked must not be reported as failed.
        ) as client:
            self._client = client
            self._watch_idleness()
            self._settled.set()
            try:
                await anyio.sleep_forever()
            finally:
                self.catalog.close()
