"""Sandboxes on a user's behalf. `Sandboxes` itself asks nobody who may."""

from contextlib import suppress

from attrs import frozen

from forge_core import InputError
from forge_core.events import MAIN, TurnStarted
from forge_registry import Conflict, NotFound, Registry
from forge_server._http.errors import Refusal
from forge_workspace import Sandboxes, SandboxInfo, SandboxNotFound, SandboxOpened, Workspace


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

    async def of_turn(self, session_id: str, turn: str) -> Workspace:
        events = (await self._registry.sessions.open(session_id)).events
        if not any(isinstance(event, TurnStarted) and event.turn == turn for event in events):
            raise NotFound(f"The session {session_id!r} has no turn {turn[:80]!r}.")
        try:
            return await self._sandboxes.of_session(session_id, turn=turn)
        except SandboxNotFound as error:
            if any(isinstance(event, SandboxOpened) for event in events):
                raise Refusal(410, "The turn's sandbox was deleted, and its files with it.") from error
            raise Refusal(412, "The session has used no sandbox, so it has no files.") from error
