"""What can be done with sandboxes from outside a turn. The commands and the management tools use it."""

import asyncio
import builtins
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import TypeVar

from attrs import frozen

from forge_core import InputError, Runtime, Session, SessionInfo
from forge_core.events import MAIN, Event
from forge_core.plugin import LOCAL_USER, Sandbox, SandboxError, SandboxGone
from forge_workspace._files import FileInfo, list_files, relative
from forge_workspace._keeper import Keeper
from forge_workspace._making import make_sandbox
from forge_workspace._orphans import claimed, destroy_orphan, orphans
from forge_workspace._output import pump
from forge_workspace._parking import parked
from forge_workspace._places import pinned_settings, place_of
from forge_workspace._records import IN_USE, LOOSE, Owner, SandboxInfo, named_prefix
from forge_workspace._settings import checked_name
from forge_workspace._templates import DEFAULT, NO_SECRETS, holds_secret

E = TypeVar("E", bound=Event)


class SandboxNotFound(InputError):
    """The user has no sandbox of that name, or the session has none."""


class Workspace:
    """One sandbox's files. `Sandboxes` gives it. What the sandbox refuses is a `SandboxError`."""

    def __init__(self, keeper: Keeper, info: SandboxInfo, *, downloads: bool = True) -> None:
        self.info = info
        self.downloads = downloads
        """False if the session's spec keeps the files from being copied out."""
        self._keeper = keeper

    @property
    def max_file_bytes(self) -> int:
        return self._keeper.template_of(self.info).file_mb << 20

    async def files(self, path: str = ".") -> list[FileInfo]:
        """The regular files at or under `path`, but for those in `.forge` and `.git` folders below it."""
        async with self._attached() as sandbox:
            return await list_files(sandbox, path)

    async def download(self, path: str, *, limit: int | None = None) -> bytes:
        """`limit` is in bytes, and only lowers the template's."""
        self._require_downloads()
        limit = self.max_file_bytes if limit is None else min(limit, self.max_file_bytes)
        async with self._attached() as sandbox:
            return await sandbox.read(relative(sandbox, path), limit=limit)

    async def upload(self, path: str, content: bytes, *, executable: bool = False) -> None:
        if len(content) > self.max_file_bytes:
            raise InputError(
                f"{path!r} is larger than {self.max_file_bytes:,} bytes. Raise the template's file_mb."
            )
        if await asyncio.to_thread(holds_secret, self._keeper.runtime.resources, content):
            raise InputError(f"{path!r} {NO_SECRETS}. Remove it from the file.")
        async with self._attached() as sandbox:
            await sandbox.write(relative(sandbox, path), content, executable=executable)

    async def run(self, command: Sequence[str], on_output: Callable[[str, bytes], object]) -> int:
        """Run a program to its end, and give its status. `on_output` gets each stream's name and bytes."""
        self._require_downloads()
        if holds_secret(self._keeper.runtime.resources, " ".join(command)):
            raise InputError(f"The command {NO_SECRETS}. Remove it.")
        seconds = self._keeper.template_of(self.info).command_timeout
        try:
            async with (
                self._attached() as sandbox,
                asyncio.timeout(seconds),
                sandbox.spawn(command) as process,
            ):
                return await pump(process, on_output)
        except TimeoutError:
            raise SandboxError("It ran past the template's command_timeout, and was killed.") from None

    async def delete(self) -> bool:
        """False if its provider could not destroy it. It is then out of use, and an orphan."""
        for other in await parked(self._keeper, self.info.owner):
            await self._keeper.discard(other)
        return await self._keeper.discard(self.info)

    def _require_downloads(self) -> None:
        if not self.downloads:
            raise InputError(
                "The session's spec sets `file_downloads: false`, so its files stay where they are."
            )

    @asynccontextmanager
    async def _attached(self) -> AsyncIterator[Sandbox]:
        try:
            async with self._keeper.attach(self.info) as sandbox:
                yield sandbox
        except SandboxGone as error:
            raise SandboxGone(f"{error} Delete it, or let an agent's next call make it anew.") from error


@frozen
class Sandboxes:
    """A runtime's sandboxes. A `user` reaches only their own."""

    _runtime: Runtime

    async def list(self, *, user: str | None = None, named_only: bool = False) -> list[SandboxInfo]:
        """The named ones first. With no `user`, everyone's."""
        prefix = "" if not named_only else "named/" if user is None else named_prefix(user)
        found = (await self._runtime.records.list(IN_USE, prefix)).values()
        theirs = (info for info in found if user in (None, info.owner.user))
        return sorted(theirs, key=lambda info: (info.owner.session, info.owner.name, info.created))

    async def create(self, name: str, template: str | None = None, *, user: str = LOCAL_USER) -> Workspace:
        """Make a named sandbox, which lasts until it is deleted."""
        keeper, owner = await Keeper.of(self._runtime), Owner(user=user, name=checked_name(name))
        if await keeper.find(owner) or not (info := await make_sandbox(keeper, owner, template or DEFAULT)):
            raise InputError(f"There is already a sandbox {name!r}. Use it, or choose another name.")
        return Workspace(keeper, info)

    async def named(self, name: str, *, user: str = LOCAL_USER) -> Workspace:
        """The error suggests no other name, because listing is granted apart."""
        keeper = await Keeper.of(self._runtime)
        if info := await keeper.find(Owner(user=user, name=checked_name(name))):
            return Workspace(keeper, info)
        raise SandboxNotFound(f"There is no sandbox {name!r}. Check the name, or make it from a template.")

    async def of_session(
        self,
        session: str,
        *,
        thread: str = MAIN,
        turn: str | None = None,
        user: str | None = None,
        create: bool = False,
    ) -> Workspace:
        """Where a thread works now, or did as `turn` ended. `create` makes it, if its first use would."""
        keeper = await Keeper.of(self._runtime)
        opened = await self._runtime.session(session, user=user)
        history, now = _Branch(opened, turn), _Branch(opened)
        place, settings = place_of(history, thread), pinned_settings(history, thread)
        info = await keeper.find(place.owner)
        if not info and create and place.template and settings.enabled and not history.session.archived:
            async with claimed(self._runtime, session):
                info = await make_sandbox(keeper, place.owner, place.template) or await keeper.find(
                    place.owner
                )
        if not info:
            raise SandboxNotFound(
                f"The session {session!r} has no sandbox: it never used one, or that was deleted."
            )
        downloads = settings.file_downloads and pinned_settings(now, MAIN).file_downloads
        return Workspace(keeper, info, downloads=downloads)

    async def orphans(self) -> builtins.list[SandboxInfo]:
        """Those that a crash or a failure left behind, or whose session is archived or deleted."""
        return await orphans(self._runtime)

    async def clean(self, *, forget: bool = False) -> builtins.list[SandboxInfo]:
        """Destroy the orphans, and give those that are left. `forget` drops the records of those too."""
        keeper = await Keeper.of(self._runtime)
        for info in await self.orphans():
            if not await destroy_orphan(keeper, info) and forget:
                await self._runtime.records.put(LOOSE, info.id, None)
        return await self.orphans()


class _Branch:
    """The events that lead to a turn's end; by default, to the last turn's."""

    def __init__(self, session: Session, turn: str | None = None) -> None:
        self.session: SessionInfo = session.info
        self._events = session.branch(turn)

    def events(self, kind: type[E]) -> Sequence[E]:
        return [event for event in self._events if isinstance(event, kind)]
