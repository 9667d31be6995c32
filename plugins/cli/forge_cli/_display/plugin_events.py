"""Events that their plugins put into words."""

from typing import Any

from forge_cli._display.streams import say
from forge_cli._extensions import EventView
from forge_core import Runtime, Session
from forge_core.events import Event
from forge_core.plugin import describe_error


class PluginEvents:
    """A view that fails costs a line, and never the turn."""

    def __init__(self, runtime: Runtime, session: Session) -> None:
        self._runtime, self._session = runtime, session
        self._views: dict[type[Event], EventView[Any]] = {}
        for view in runtime.plugins.collect("forge_event_views", EventView):
            self._views.setdefault(view.kind, view)

    def lines(self, event: Event) -> list[str]:
        """A heading and the rest, or nothing."""
        if not (view := self._views.get(type(event))):
            return []
        try:
            heading, _, rest = view.text(event).partition("\n")
        except Exception as error:
            heading, rest = event.type, _failure(error)
        return [heading, *_with_margin(rest)] if heading else []

    async def say(self, event: Event, where: str) -> None:
        if not (lines := self.lines(event)):
            return
        say(where + lines[0], bold=True)
        if more := self._views[type(event)].more:
            try:
                lines += _with_margin(await more(self._runtime, self._session, event))
            except Exception as error:
                lines += _with_margin(_failure(error))
        if lines[1:]:
            say("\n".join(lines[1:]))


def _with_margin(text: str) -> list[str]:
    """It keeps a model's text from passing for our own words."""
    return [f"| {line}".rstrip() for line in text.split("\n")] if text else []


def _failure(error: Exception) -> str:
    return f"It cannot be shown: {describe_error(error)}"
