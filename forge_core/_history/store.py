"""What a store plugin implements."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable, Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Literal, NamedTuple, Protocol

from attrs import field, frozen

from forge_core._errors import SessionBusy
from forge_core.events import Ending


class LogEntry(NamedTuple):
    """An event as it is stored. `seq` counts from 1, and `data` is JSON text."""

    seq: int
    type: str
    version: int
    data: str


@frozen(kw_only=True)
class SessionInfo:
    """A summary of a session's log, kept beside it for listing."""

    id: str
    user: str = ""
    department: str = ""
    project: str = ""
    agent: str = ""
    model: str = ""
    title: str = ""
    status: Ending | Literal["new", "running"] = "new"
    """A turn that a crash interrupted stays `running` until it is resumed."""
    archived: bool = False
    created: float = 0.0
    updated: float = 0.0
    shared: bool = False
    """Its user lets others read it. Who those are is for a plugin to say."""
    metadata: dict[str, str] = field(factory=dict, hash=False)


@frozen(kw_only=True)
class SessionQuery:
    """Which sessions to list. They come in the order of `(updated, id)`, and None matches any value."""

    id: str | None = None
    user: str | None = None
    archived: bool | None = False
    status: str | None = None
    oldest_first: bool = False
    after: tuple[float, str] | None = None
    """The `updated` and `id` of the last one on the page before."""
    limit: int = 100


@frozen(kw_only=True)
class LogQuery:
    """Which of a session's entries to read. The bounds are sequence numbers, and are left out."""

    after: int = 0
    before: int | None = None
    types: Collection[str] = ()
    """With none, every type."""
    last: int | None = None
    """Only so many, from the end."""


class Claim(Protocol):
    """The sole right to write one session. It ends with its process."""

    async def append(self, entries: Sequence[LogEntry], info: SessionInfo | None) -> None:
        """Store all of this durably, or none. `info` is given when it has changed, and so at first.

        Raises `StoreError` if the claim has ended, or the first entry does not follow the last stored.
        """

    async def delete(self) -> bool:
        """Delete the session and all that belongs to it; False if it was never stored."""

    async def release(self) -> None: ...


class Store(Protocol):
    """Keeps sessions' logs. Its failures are `StoreError`s."""

    async def claim(self, session: str, deliver: Callable[[str], None]) -> Claim:
        """Claim a session, new or stored, or raise `SessionBusy`. `deliver` gets the notes posted to it."""

    async def post(self, session: str, note: str) -> None:
        """Leave a note for the session's holder, in whichever process that is."""

    async def read(self, session: str, query: LogQuery) -> Sequence[LogEntry]:
        """In order; none for an unknown session."""

    async def sessions(self, query: SessionQuery) -> Sequence[SessionInfo]: ...

    async def get_value(self, key: str) -> str | None:
        """A small value that belongs to no session. Begin the key with your plugin's name."""

    async def list_values(self, prefix: str, *, after: str, limit: int) -> Sequence[tuple[str, str]]:
        """The keys that begin with `prefix` and come after `after`, by code point, with their values."""

    async def swap_values(self, changes: Mapping[str, tuple[str | None, str | None]]) -> bool:
        """Give each key its second value, durably, if all still have their first. None is no value."""


class LiveStore(ABC):
    """A base for a `Store` that shows other processes a turn as it happens. Any other store is polled."""

    @abstractmethod
    def show(self, session: str, entry: LogEntry) -> None:
        """Pass on a live event, whose `seq` is 0, from the claim's holder. It never comes during an append.

        Watchers get it after all that was appended before, and before all that is appended later.
        """

    @abstractmethod
    def watch(self, session: str, after: int) -> AsyncGenerator[Sequence[LogEntry]]:
        """The entries that follow `after`, as they come, with the running turn's live ones between them.

        It gives a batch at least once a second, if only an empty one, and ends when the session is deleted.
        """


@frozen
class StoreType:
    """Opens the store URLs that begin with `scheme:`."""

    scheme: str
    open: Callable[[str], AbstractAsyncContextManager[Store]]


def session_busy(session: str) -> SessionBusy:
    return SessionBusy(f"The session {session!r} is running a turn. Wait for it to end, or cancel it.")
