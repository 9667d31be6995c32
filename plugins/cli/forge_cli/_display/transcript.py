"""A stored session, for people to read."""

from datetime import datetime
from textwrap import indent
from typing import Any

from forge_cli._display.plugin_events import PluginEvents
from forge_cli._display.requests import request_body, request_heading
from forge_cli._display.streams import emit
from forge_cli._display.text import exact_json, one_line, printable
from forge_cli._display.wording import COMPACTED, attachment_text, call_text, outcome_text, usage_text
from forge_core import Answer, Runtime, Session, event_json, events
from forge_core.events import MAIN, Event
from forge_core.plugin import APPROVAL

_RESULT_LENGTH = 500
_ANSWERS = {
    "allow": "allowed",
    "allow_session": "allowed for the session",
    "deny": "denied",
    "reply": "answered",
}


def print_transcript(runtime: Runtime, session: Session) -> None:
    info = session.info
    emit(f"Session {info.id} ({info.status})", bold=True)
    facts = {"agent": info.agent, "model": info.model, "department": info.department, "project": info.project}
    emit(one_line(", ".join(f"{name}: {value}" for name, value in facts.items() if value)), dim=True)
    if session.usage.total:
        emit(f"session usage: {usage_text(session.usage)}", dim=True)
    previous, plugin_events = "", PluginEvents(runtime, session)
    for event in session.events:
        if isinstance(event, events.TurnStarted):
            branch = "" if event.parent == previous else f", branching from {event.parent or 'the start'}"
            emit(f"\nTurn {event.turn}, {datetime.fromtimestamp(event.at):%F %T}{branch}", dim=True)
            previous = event.turn
        elif lines := plugin_events.lines(event):
            _print_entry(event, "\n".join(lines))
        else:
            _print_event(event)
    for request in session.requests:
        emit(f"\n{request_heading(request)}", fg="yellow", bold=True)
        emit(printable(request_body(request)))


def _print_entry(event: Event, text: str, **style: Any) -> None:
    where = "" if event.thread == MAIN else f"[{event.thread}] "
    # Further lines are indented, so that none can pass for an entry.
    emit(indent(printable(where + text), "    ").lstrip(), **style)


def _print_event(event: Event) -> None:  # noqa: C901 - one arm for each event reads best
    def entry(label: str, text: str, **style: Any) -> None:
        _print_entry(event, f"{label}: {text.strip()}", **style)

    match event:
        case events.UserSaid(message):
            entry("user", message.text, bold=True)
            for attachment in message.attachments:
                entry("attached", attachment_text(attachment), dim=True)
        case events.ThreadCalled(message=message):
            entry("task", message.text)
        case events.ModelReplied(reply):
            if reply.text.strip():
                entry("agent", reply.text)
            for call in reply.calls:
                entry(f"call {call.id}", call_text(call), fg="cyan")
            if reply.usage.total:
                entry("step usage", f"{usage_text(reply.usage)} ({reply.model})", dim=True)
        case events.ModelConsulted(purpose, model, usage):
            entry("step usage", f"{usage_text(usage)} ({model}, consulted as {purpose})", dim=True)
        case events.ToolCalled(call):
            entry(f"call {call.id}", call_text(call), fg="cyan")
        case events.ToolFinished(result):
            entry(f"result {result.call_id}", one_line(outcome_text(result), _RESULT_LENGTH), dim=True)
        case events.Asked(request):
            text = (
                f"approval of {request.call.name}. {request.text}"
                if request.kind == APPROVAL and request.call
                else request.text
            )
            entry(f"asked {request.id}", text, fg="yellow")
        case events.Answered(answer, by):
            entry(f"answer {answer.request}", _answer_text(answer) + (by and f" (by {by})"), fg="yellow")
        case events.RequestClosed(id):
            entry(f"answer {id}", "none came", fg="yellow")
        case events.AnswerRejected(feedback):
            entry("rejected", feedback.text, fg="yellow")
        case events.Warned(text):
            entry("warning", text, fg="yellow")
        case _ if event.type == COMPACTED:
            entry("summary", one_line(event_json(event)["summary"], _RESULT_LENGTH), dim=True)
        case events.SpecChanged(spec):
            entry("model", spec["model"]["name"], dim=True)
        case events.SessionForked(source):
            entry("forked from", source, dim=True)
        case events.TurnEnded(status, _, error, usage):
            if status != "done":
                entry("ended", f"{status}. {error}", fg="red" if error else "yellow")
            if usage.total:
                entry("turn usage", usage_text(usage), dim=True)


def _answer_text(answer: Answer) -> str:
    given = "" if answer.value in (None, "") else f" {exact_json(answer.value)}"
    return _ANSWERS[answer.kind] + given
