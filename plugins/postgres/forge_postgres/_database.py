"""Connections, and riding out their loss."""

import asyncio
import json
import logging
import os
import socket
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import psycopg
from psycopg import AsyncConnection
from psycopg_pool import AsyncConnectionPool, PoolClosed, PoolTimeout
from tenacity import AsyncRetrying, retry_if_exception, stop_after_delay, wait_random_exponential

from forge_core import StoreError
from forge_postgres._errors import closed, explain, unstorable
from forge_postgres._settings import Settings

T = TypeVar("T")
Row = tuple[Any, ...]
BRIEF_SECONDS = 2
"""For what can be left undone, such as a release that the heartbeat will make up for."""
_POOL_NAME = "forge"

# Or the pool logs each attempt to reconnect. The store reports an outage once.
logging.getLogger("psycopg").addHandler(logging.NullHandler())
logging.getLogger("psycopg.pool").addFilter(lambda record: _POOL_NAME not in (record.args or ()))

as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

# The functions rely on each statement seeing what was committed before it, and callers on a synced commit.
# Plans are kept, and one made while a table was empty would scan all of it for each watcher in a burst.
_CONFIGURE = """
    SELECT set_config('default_transaction_isolation', 'read committed', false),
        set_config('idle_in_transaction_session_timeout', %s, false),
        set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false),
        set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false)
"""


class Database:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.refusal: psycopg.Error | None = None
        """Why the server cannot be reached just now. The pool says only that it has no connection."""
        self.pool: AsyncConnectionPool = AsyncConnectionPool(
            settings.conninfo,
            kwargs={"autocommit": True},
            configure=self._configure,
            min_size=1,
            max_size=settings.pool_size,
            timeout=settings.outage_seconds,
            reconnect_timeout=1,  # The next request tries again. The pool's own pauses would grow long.
            name=_POOL_NAME,
            open=False,
        )

    async def connect(self) -> AsyncConnection:
        """A connection outside the pool."""
        try:
            connection = await AsyncConnection.connect(self.settings.conninfo, autocommit=True)
            await self._configure(connection)
        except psycopg.Error as error:
            self.refusal = error
            raise
        self.refusal = None
        return connection

    @asynccontextmanager
    async def apart(self) -> AsyncIterator[AsyncConnection]:
        with self.explained():
            connection = await self.connect()
            try:
                yield connection
            finally:
                await connection.close()

    @asynccontextmanager
    async def lent(self) -> AsyncIterator[AsyncConnection]:
        """It waits for a pool that is busy, but not for a server that is down."""
        seconds = self.settings.outage_seconds
        tries = AsyncRetrying(
            retry=retry_if_exception(lambda error: isinstance(error, PoolTimeout) and not self.refusal),
            stop=stop_after_delay(seconds),
            reraise=True,
        )
        with self.explained():
            async with AsyncExitStack() as stack:
                async for attempt in tries:
                    with attempt:
                        connection = await stack.enter_async_context(self._borrowed(BRIEF_SECONDS))
                with cut_off(connection, seconds):
                    yield connection

    async def fetch(self, sql: str, values: Sequence[object] = (), *, within: float = 0) -> list[Row]:
        """Run a statement that it is harmless to repeat."""
        return await self.run(lambda connection, _: fetch(connection, sql, values), within=within)

    async def run(self, work: Callable[[AsyncConnection, bool], Awaitable[T]], *, within: float = 0) -> T:
        """Do `work`, on another connection if one is lost. It is told if an earlier try may have worked."""
        within = within or self.settings.outage_seconds
        deadline, again = time.monotonic() + within, False
        tries = AsyncRetrying(
            retry=retry_if_exception(_may_pass),
            wait=wait_random_exponential(0.01, max=0.25),
            stop=stop_after_delay(within),
            reraise=True,
        )
        with self.explained():
            async for attempt in tries:
                with attempt:
                    async with self._borrowed(min(within, BRIEF_SECONDS)) as connection:
                        is_repeat, again = again, True
                        with cut_off(connection, deadline - time.monotonic()):
                            return await work(connection, is_repeat)
        raise AssertionError

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except PoolClosed:
            raise closed() from None
        except PoolTimeout as error:
            if self.refusal:
                raise explain(self.refusal, self.settings.place) from error
            raise StoreError(
                f"Postgres at {self.settings.place} gave no connection in time. "
                "Check that it is running and has connections to spare, or raise pool_size in the URL."
            ) from error
        except psycopg.Error as error:
            raise explain(error, self.settings.place) from error
        except UnicodeEncodeError:
            raise unstorable() from None

    @asynccontextmanager
    async def _borrowed(self, timeout: float) -> AsyncIterator[AsyncConnection]:
        # The pool waits with `wait_for`, which before Python 3.12 loses a cancellation that comes as it ends.
        task = asyncio.current_task()
        assert task
        cancellations = task.cancelling()
        async with self.pool.connection(timeout) as connection:
            if task.cancelling() > cancellations:
                raise asyncio.CancelledError
            yield connection

    async def _configure(self, connection: AsyncConnection) -> None:
        # A process that is frozen in a transaction must lose its locks before its claims can be taken.
        idle_milliseconds = int(500 * max(self.settings.lease_seconds, 1))
        with cut_off(connection, self.settings.outage_seconds):
            await connection.execute(_CONFIGURE, [str(idle_milliseconds)])


async def fetch(connection: AsyncConnection, sql: str, values: Sequence[object] = ()) -> list[Row]:
    cursor = await connection.execute(sql, values)
    return await cursor.fetchall() if cursor.rownumber is not None else []


@contextmanager
def cut_off(connection: AsyncConnection, seconds: float) -> Iterator[None]:
    """Break the connection if the block takes longer. Cancelling would wait for the silent server too."""
    was_cut, seconds = False, max(seconds, BRIEF_SECONDS)

    def cut() -> None:
        nonlocal was_cut
        was_cut = True
        with suppress(OSError, psycopg.Error), socket.socket(fileno=os.dup(connection.fileno())) as line:
            line.shutdown(socket.SHUT_RDWR)

    # In two halves, so that a process which wakes from a freeze first reads the reply that has come.
    later = partial(asyncio.get_running_loop().call_later, seconds / 2)
    timers: list[asyncio.TimerHandle] = [later(lambda: timers.append(later(cut)))]
    try:
        yield
    except psycopg.OperationalError as error:
        if was_cut:
            raise psycopg.OperationalError(f"it gave no answer in {seconds:.0f} seconds") from error
        raise
    finally:
        timers.pop().cancel()


def _may_pass(error: BaseException) -> bool:
    """A lost connection, a shutdown, a deadlock, or a transaction that was ended for idling."""
    if not isinstance(error, psycopg.Error) or isinstance(error, PoolClosed):
        return False
    if error.sqlstate is None:
        return isinstance(error, psycopg.OperationalError)
    return error.sqlstate.startswith(("08", "57P", "40", "25P03"))
