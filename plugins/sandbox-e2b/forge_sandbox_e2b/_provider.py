"""Finds sandboxes by Forge's ids, which E2B holds as metadata."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import e2b
import e2b_code_interpreter  # type: ignore[import-untyped]

from forge_core.plugin import Sandbox, SandboxOptions

from ._failures import explained, gone
from ._machine import Machine
from ._sandbox import E2BSandbox
from ._settings import E2BSettings
from ._temporary import delete_at_exit, forget

_SDK: type[e2b.AsyncSandbox] = e2b_code_interpreter.AsyncSandbox
_ID_KEY = "forge_sandbox"
_LIST_LAG_SECONDS = 1
_REMEMBERED_IDS = 1000
_TEMPORARY_RETENTION_SECONDS = 3600  # The least that E2B allows.


class E2BProvider:
    def __init__(self, settings: E2BSettings) -> None:
        self._settings = settings
        self._api = e2b.ApiParams(
            api_key=settings.api_key,
            domain=settings.domain,
            debug=False,  # E2B_DEBUG would send commands to a port of this host.
            http_version="1.1",  # On HTTP/2, one command's unread output would hold up the others.
        )
        self._e2b_ids: dict[str, str] = {}

    async def create(self, id: str, options: SandboxOptions) -> None:
        lifecycle = e2b.SandboxLifecycle(on_timeout="pause")
        if options.temporary:
            lifecycle["paused_retention"] = _TEMPORARY_RETENTION_SECONDS
        with explained(self._settings, "make a sandbox"):
            remote = await _SDK.create(
                options.image,
                timeout=self._settings.idle_timeout,
                metadata={_ID_KEY: id},
                idempotency_key=id,
                allow_internet_access=options.network,
                network={"allow_public_traffic": False},
                lifecycle=lifecycle,
                **self._api,
            )
        self._remember(id, remote.sandbox_id)
        if options.temporary:
            delete_at_exit(remote)

    @asynccontextmanager
    async def attach(self, id: str, options: SandboxOptions) -> AsyncIterator[Sandbox]:
        """Detaching leaves it to E2B's timer to pause the sandbox, since others may be using it."""
        with explained(self._settings, "open the sandbox"):
            if not (e2b_id := await self._find(id)):
                raise gone()
            remote = await _SDK.connect(e2b_id, timeout=self._settings.idle_timeout, **self._api)
        machine = Machine(remote, self._settings)
        await machine.set_network(options.network)  # The template may have changed.
        async with machine.renewing(machine.wake):
            yield E2BSandbox(machine, options)

    async def destroy(self, id: str) -> None:
        with explained(self._settings, "delete the sandbox"):
            if e2b_id := await self._find(id):
                await _SDK.kill(e2b_id, **self._api)
                forget(e2b_id)
        self._e2b_ids.pop(id, None)

    async def _find(self, id: str) -> str | None:
        """It looks twice, since a miss gives the files up, and a list may lag behind a change of state."""
        for delay in (0, _LIST_LAG_SECONDS):
            if id not in self._e2b_ids:
                await asyncio.sleep(delay)
                await self._look_up(id)
        return self._e2b_ids.get(id)

    async def _look_up(self, id: str) -> None:
        states = [e2b.SandboxState.RUNNING, e2b.SandboxState.PAUSED]
        pages = _SDK.list(e2b.SandboxQuery(metadata={_ID_KEY: id}, state=states), **self._api)
        while pages.has_next:
            for entry in await pages.next_items():
                if entry.metadata.get(_ID_KEY) == id:  # It may be deleted, so the filter is not trusted.
                    self._remember(id, entry.sandbox_id)

    def _remember(self, id: str, e2b_id: str) -> None:
        """Only the latest, since a worker never hears that another machine has destroyed one."""
        self._e2b_ids[id] = e2b_id
        if len(self._e2b_ids) > _REMEMBERED_IDS:
            del self._e2b_ids[next(iter(self._e2b_ids))]
