"""Declares the hooks through which other plugins extend `forge`. Mark them `optionalhook=True`."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any

from forge_core import Runtime, hookimpl
from forge_core.plugin import hookspec

if TYPE_CHECKING:
    import click

    from forge_cli._acting import Actor
    from forge_cli._extensions import Check, EventView, RequestHandler


class CommandHooks:
    @hookspec
    def forge_commands(self) -> "Sequence[click.Command] | None":
        """Further commands of `forge`. Groups of one name are merged."""

    @hookspec
    def forge_actors(self, runtime: Runtime, user: str) -> "Sequence[Actor] | None":
        """What commands do on behalf of `user`. The first one given is used."""

    @hookspec
    def forge_preparations(self) -> Sequence[Callable[[Runtime], Awaitable[None]]] | None:
        """What to load from the database before a command runs, such as live resources."""

    @hookspec
    def forge_checks(self, runtime: Runtime) -> "Sequence[Check] | None":
        """Further checks of `forge doctor`."""

    @hookspec
    def forge_log_formatters(self, name: str) -> Sequence[logging.Formatter] | None:
        """The formatter for this value of `FORGE_LOG_FORMAT`. The first one given is used."""

    @hookspec
    def forge_request_handlers(self) -> "Sequence[RequestHandler] | None":
        """How requests of a plugin's own kinds are answered at a terminal."""

    @hookspec
    def forge_event_views(self) -> "Sequence[EventView[Any]] | None":
        """How a plugin's own events are shown. The first view of each kind is used."""


@hookimpl
def forge_hookspecs() -> Sequence[object]:
    return [CommandHooks]
