"""What a client sends to a call in flight, through the database, so that any server can take it.

Before protocol 2026-07-28, a cancellation and a filled form each come in a request of their own.
"""

import asyncio
import hashlib
import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from attrs import evolve, frozen

from forge_core import Runtime, StoreError
from forge_core.plugin import Table, Transaction
from forge_registry import Registry

POLL_SECONDS = 0.25
LEASE_SECONDS = 600
"""A call renews its mailbox at half of this, so one that is older was left by a crash."""


@frozen
class Mail:
    cancelled: bool = False
    form: str = ""
    """The id of the last form that was replied to."""
    reply: str = ""
    """That reply's result, as JSON."""
    renewed: float = 0


_MAIL = Table("server.mcp_calls", Mail)


def digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


class Mailbox:
    """Each user has their own, whatever `call` they name."""

    def __init__(self, registry: Registry, call: str) -> None:
        self.call = call
        self._records, self._key = registry.runtime.records, digest(registry.user, call)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        await self._records.put(_MAIL, self._key, Mail(renewed=time.time()))
        try:
            yield
        finally:
            with suppress(StoreError):
                await self._records.put(_MAIL, self._key, None)

    async def deliver(self, **news: Any) -> None:
        """Dropped, unless the call is in flight."""

        async def work(transaction: Transaction) -> None:
            if mail := await transaction.get(_MAIL, self._key):
                await transaction.put(_MAIL, self._key, evolve(mail, **news))

        await self._records.change(work)

    async def wait_for(self, wanted: Callable[[Mail], bool]) -> Mail:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(StoreError):  # The turn reports it.
                mail = await self._records.get(_MAIL, self._key)
                if mail and wanted(mail):
                    return mail
                if mail and time.time() - mail.renewed > LEASE_SECONDS / 2:
                    await self.deliver(renewed=time.time())


async def drop_stale_mail(runtime: Runtime) -> None:
    async def drop(key: str, stale: Mail, transaction: Transaction) -> None:
        if await transaction.get(_MAIL, key) == stale:
            await transaction.put(_MAIL, key, None)

    for key, mail in (await runtime.records.list(_MAIL)).items():
        if time.time() - mail.renewed > LEASE_SECONDS:
            await runtime.records.change(partial(drop, key, mail))
