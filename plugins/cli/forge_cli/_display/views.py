"""A running turn, as JSON lines or for people."""

import shutil
import sys
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from forge_cli._display.plugin_events import PluginEvents
from forge_cli._display.streams import can_draw, emit, emit_event, say
from forge_cli._display.text import one_line
from forge_cli._display.wording import COMPACTED, call_text, mark_of, outcome_text, progress_text
from forge_core import Reply, Runtime, Session, ToolCall, ToolResult, TurnResult, events
from forge_core.events import MAIN, Event

if TYPE_CHECKING:
    from forge_cli._display.live import LiveArea

_PIPED_WIDTH = 240


class View:
    async def show(self, event: Event) -> None:
        raise NotImplementedError

    def cancelling(self) -> None:
        """The user has pressed Ctrl-C."""

    def aside(self) -> AbstractContextManager[None]:
        """Leave the terminal to a prompt."""
        return nullcontext()

    async def recall(self, result: TurnResult[Any]) -> None:
        """The turn had ended before, so there were no events."""

    def finish(self, result: TurnResult[Any]) -> None:
        """The turn has ended."""

    def close(self) -> None:
        """Give the terminal back."""


class JsonView(View):
    def __init__(self, session: Session) -> None:
        self._session = session

    async def show(self, event: Event) -> None:
        emit_event(self._session.id, event)

    async def recall(self, result: TurnResult[Any]) -> None:
        log = self._session.events
        replies = [event for event in log if isinstance(event, events.ModelReplied) and event.thread == MAIN]
        asked = [
            event for event in log if isinstance(event, events.Asked) and event.request in result.requests
        ]
        endings = [event for event in log if isinstance(event, events.TurnEnded)]
        for event in (*(replies[-1:] if result.status == "done" else asked), *endings[-1:]):
            await self.show(event)


class TextView(View):
    def __init__(self, runtime: Runtime, session: Session) -> None:
        self._session, self._plugin_events = session, PluginEvents(runtime, session)
        self._calls = {call.id: call for event in session.events for call in _calls_in(event)}
        self._running: dict[str, str] = {}
        self._cancelling = self._answer_shown = False
        self._live: LiveArea | None = None
        self._markdown: LiveArea | None = None
        if sys.stdout.isatty() or sys.stderr.isatty():
            from forge_cli._display import live

            self._live = live.LiveArea()
            # Markdown would eat the backslashes and asterisks of a JSON answer.
            if sys.stdout.isatty() and session.spec.response_format.type == "text":
                self._markdown = self._live

    async def show(self, event: Event) -> None:
        self._calls.update((call.id, call) for call in _calls_in(event))
        match event:
            case events.TextDelta(_, text, thread=events.MAIN) if self._markdown:
                self._markdown.add_text(text)
            case events.ModelReplied(reply, thread=events.MAIN):
                self._show_reply(reply)
            case events.ReplyRestarted():
                self._show_retry(event)
            case events.AnswerRejected():
                say("The answer does not fit response_format. Asking for a correction.", fg="yellow")
            case events.ToolFinished(result):
                self._show_call(result, event.thread)
            case events.ThreadCalled(message=message):
                say(one_line(f"{_where(event.thread)}task: {message.text[:2000]}", _width() - 1), dim=True)
            case events.Warned(text):
                say(f"{_where(event.thread)}Warning: {text}", fg="yellow")
            case _ if event.type == COMPACTED:
                say("Older messages were summarized, to make room.", dim=True)
            case _:
                await self._plugin_events.say(event, _where(event.thread))
        self._track_running(event)
        self._show_activity("Thinking" if isinstance(event, events.ReasoningDelta) else "Working")

    def cancelling(self) -> None:
        self._cancelling = True
        self._show_activity("")

    def aside(self) -> AbstractContextManager[None]:
        return self._live.aside() if self._live else nullcontext()

    async def recall(self, result: TurnResult[Any]) -> None:
        """An open question may be about what was shown during its step."""
        asking = {request.call.id for request in result.requests if request.call}
        log = self._session.events
        steps = [at for at, event in enumerate(log) if any(call.id in asking for call in _calls_in(event))]
        for event in log[steps[0] :] if steps else ():
            await self._plugin_events.say(event, _where(event.thread))

    def finish(self, result: TurnResult[Any]) -> None:
        if self._markdown and result.status == "done" and not self._answer_shown:
            self._markdown.end_text(result.text)
        self.close()
        if not self._markdown and result.status == "done":
            emit(result.text.removesuffix("\n"))

    def close(self) -> None:
        if self._live:
            self._live.close()

    def _track_running(self, event: Event) -> None:
        match event:
            case events.ToolStarted(call_id):
                self._running[call_id] = self._calls[call_id].name
            case events.ToolProgressed(call_id) if call_id in self._running:
                self._running[call_id] = f"{self._calls[call_id].name}: {progress_text(event)}".removesuffix(
                    ": "
                )
            case events.ToolPaused(call_id) | events.ToolFinished(ToolResult(call_id=call_id)):
                self._running.pop(call_id, None)

    def _show_reply(self, reply: Reply) -> None:
        if self._markdown:
            self._markdown.end_text(reply.text)
            self._answer_shown = not reply.calls
        elif reply.calls and reply.text.strip():
            say(reply.text.strip())

    def _show_retry(self, event: events.ReplyRestarted) -> None:
        scrolled_away = self._markdown and event.thread == MAIN and not self._markdown.drop_text()
        when = f" in {event.delay:.1f} s" if event.delay else ""
        void = " (disregard the partial reply above)" if scrolled_away else ""
        say(f"{_where(event.thread)}Retrying{when}{void}: {event.reason}", fg="yellow")

    def _show_call(self, result: ToolResult, thread: str) -> None:
        width = _width()
        mark, colour = mark_of(result.outcome)
        arrow = "→" if can_draw() else "->"
        start = f"{mark} {_where(thread)}{call_text(self._calls[result.call_id], width // 2)} {arrow} "
        room = max(width - len(start) - 1, 20) if result.outcome == "ok" else _PIPED_WIDTH
        say(start + one_line(outcome_text(result)[: 8 * room] or "ok", room), fg=colour)

    def _show_activity(self, idle: str) -> None:
        if self._live:
            doing = f"Running {', '.join(self._running.values())}" if self._running else idle
            self._live.spin("Cancelling (Ctrl-C again exits)" if self._cancelling else doing)


def _width() -> int:
    return max(shutil.get_terminal_size().columns, 60) if sys.stderr.isatty() else _PIPED_WIDTH


def _where(thread: str) -> str:
    return "" if thread == MAIN else f"[{one_line(thread, 40)}] "


def _calls_in(event: Event) -> tuple[ToolCall, ...]:
    if isinstance(event, events.ModelReplied):
        return event.reply.calls
    return (event.call,) if isinstance(event, events.ToolCalled) else ()
