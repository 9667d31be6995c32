"""A server's connections: one for each user who has signed in, and one for everybody else."""

import asyncio
import math
from collections.abc import Callable
from pathlib import Path

import httpx2

from ._catalog import Catalog
from ._connection import Connection
from ._http import Http, Sse
from ._settings import ServerSettings
from ._stdio import Stdio
from ._transport import Transport


class Pool:
    """An `owner` is the user whose tokens a connection sends, or None if it is shared."""

    def __init__(
        self, settings: ServerSettings, directory: Path, new_catalog: Callable[[], Catalog], *, lasting: bool
    ) -> None:
        self._lasting = lasting
        self._settings, self._directory, self._new_catalog = settings, directory, new_catalog
        self._current: dict[str | None, Connection] = {}
        self._open: set[Connection] = set()

    def get(self, owner: str | None, auth: httpx2.Auth | None) -> Connection:
        connection = self._current.get(owner)
        if connection is None or not connection.usable:
            self._current[owner] = connection = self._connect(owner, auth)
        return connection

    def retire(self, owner: str) -> None:
        if connection := self._current.get(owner):
            connection.retire()

    async def aclose(self) -> None:
        for connection in self._open:
            connection.close()
        await asyncio.gather(*(asyncio.shield(connection.task) for connection in self._open))

    def _connect(self, owner: str | None, auth: httpx2.Auth | None) -> Connection:
        def forget(_: object) -> None:
            self._open.discard(connection)
            if self._current.get(owner) is connection:
                del self._current[owner]

        idle_timeout = math.inf if owner is None and self._lasting else self._settings.idle_timeout
        connection = Connection(
            self._transport(auth), self._new_catalog(), self._settings.startup_timeout, idle_timeout
        )
        self._open.add(connection)
        connection.task.add_done_callback(forget)
        return connection

    def _transport(self, auth: httpx2.Auth | None) -> Transport:
        if self._settings.command:
            return Stdio(self._settings, self._directory)
        return (Sse if self._settings.transport == "sse" else Http)(self._settings, auth)
