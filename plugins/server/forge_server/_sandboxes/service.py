"""Sandboxes on a user's behalf. `Sandboxes` itself asks nobody who may."""

from contextlib import suppress

from attrs import frozen

from forge_core import InputError
from forge_core.events import MAIN
from forge_registry import Conflict, Registry
from forge_workspace import Sandboxes, SandboxInfo, SandboxNotFound, Workspace


@frozen(kw_only=True)
class Which:
    """One of the user's named sandboxes, or the one that a thread of a session works in."""

    name: str = ""
    session_id: str = ""
    thread: str = MAIN


class UserSandboxes:
    def __init__(self, registry: Registry) -> None:
        self._registry, self._user = registry, registry.user
        self._sandboxes = Sandboxes(registry.runtime)

    async def list(self) -> list[SandboxInfo]:
        await self._registry.require("read", "sandbox", owner=self._user)
        return await self._sandboxes.list(user=self._user)

    async def create(self, name: str, template: str | None) -> Workspace:
        await self._registry.require("change", "sandbox", owner=self._user)
        with suppress(SandboxNotFound):
            await self._sandboxes.named(name, user=self._user)
            raise Conflict(f"There is already a sandbox {name!r}. Use it, or choose another name.")
        return await self._sandboxes.create(name, template, user=self._user)

    async def open(self, which: Which, *, create: bool = False) -> Workspace:
        """`create` makes a session's sandbox, if its first use would."""
        if bool(which.name) == bool(which.session_id):
            raise InputError("Give a sandbox's `name` or a `session_id`, and not both.")
        if which.name:
            await self._registry.require("change", "sandbox", owner=self._user)
            return await self._sandboxes.named(which.name, user=self._user)
        await self._registry.sessions.open(which.session_id)
        return await self._sandboxes.of_session(which.session_id, thread=which.thread, create=create)
