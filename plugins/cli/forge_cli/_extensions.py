"""What other plugins give to `forge_checks`, `forge_request_handlers` and `forge_event_views`."""

from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from attrs import field, frozen

from forge_core import Answer, ForgeError, Request, Runtime, Session
from forge_core.events import Event

E = TypeVar("E", bound=Event)


class CheckWarning(ForgeError):
    """Raised by a check that has a doubt, but found no fault. `forge doctor` still exits with 0."""


@frozen
class Check:
    """One line of `forge doctor`."""

    name: str
    run: Callable[[], Awaitable[str]]
    """Gives a short line if all is well, or raises a `ForgeError` that names the cause and the fix."""
    timeout: float = field(default=20, kw_only=True)


@frozen
class RequestHandler:
    """Answers one kind of request at the terminal, in place of the default prompt."""

    kind: str
    handle: Callable[[Runtime, Session, Request], Awaitable[Answer | None]]
    """None leaves the request open, as does Ctrl-C or a `ForgeError`, which is shown."""
    accepts: Callable[[Request], bool] = field(default=lambda _: True, kw_only=True)
    """For a kind that several plugins use, such as a sign-in."""


@frozen
class EventView(Generic[E]):
    """Puts one of a plugin's events into words, for a running turn and for a transcript."""

    kind: type[E]
    text: Callable[[E], str]
    """Its first line is a heading. Empty text shows nothing."""
    more: Callable[[Runtime, Session, E], Awaitable[str]] | None = field(default=None, kw_only=True)
    """Further lines that take I/O. A transcript leaves them out."""
