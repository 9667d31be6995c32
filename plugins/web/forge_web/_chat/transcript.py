"""The fold from a window's events, and those that follow it, to the parts of a page."""

from collections.abc import Callable
from typing import TypeVar

from forge_core import Answer, Reply, Request, ToolCall, ToolResult, Usage, events
from forge_core.events import MAIN, Event
from forge_core.plugin import QUESTION
from forge_interaction import ArtifactSaved, UiShown
from forge_web._chat import parts
from forge_web._chat.drafts import Draft
from forge_web._chat.fields import reply_text
from forge_web._chat.parts import Note, Part, Prose, Step, Thought, element_id
from forge_web._chat.window import Window, is_anchor
from forge_workspace import SandboxOpened

P = TypeVar("P", bound=Part)

_NOTES = {
    "context.compacted": "Earlier messages were summarised, to make room. They stay on this page.",
    events.AnswerRejected.type: "That answer was not in the required format, so the agent corrects it.",
    events.SessionForked.type: "This chat was forked from another here.",
}
_STOPS = {"replaced": "Stopped by the next message.", "interrupted": "The answer was interrupted."}


class Transcript:
    """`clean` makes a warning or an error fit to show. Only those who `may_change` see warnings."""

    def __init__(self, window: Window, clean: Callable[[str], str], *, may_change: bool) -> None:
        self._clean, self._may_change = clean, may_change
        self.parts: list[Part] = []
        self.changed: dict[Part, None] = {}
        """In the order of their first change, so a step comes before its children. The reader clears it."""
        self.removed: list[Part] = []
        self.drafts: dict[str, Prose] = {}
        self.requests: dict[str, Request] = {}
        self.views: dict[str, parts.View] = {}
        """By their calls, while those are open."""
        self.seen = self.settled = 0
        """The `seq` of the last event, and of the last anchor."""
        self.turn = self.retrying = ""
        self.ending: events.TurnEnded | None = None
        self.has_sandbox = False
        self._steps: dict[str, Step] = {}
        self._threads: dict[str, Step] = {}
        self._parent_turn = self._answer = ""
        self._began: float | None = None
        self._seconds, self._usage = 0.0, Usage()
        for event in window.lead_in:
            self._keep_count(event)
            self._track_requests(event)
        for event in window.events:
            self.add(event)

    @property
    def is_running(self) -> bool:
        return bool(self.turn) and not self.ending

    def add(self, event: Event) -> None:
        self.seen = event.seq or self.seen
        self.settled = event.seq if is_anchor(event) else self.settled
        self.turn = event.turn or self.turn
        self._keep_count(event)
        for show in (self._show_text, self._show_calls, self._show_the_rest):
            show(event)
        self._track_requests(event)

    def _keep_count(self, event: Event) -> None:
        match event:
            case events.UserSaid():
                self._began, self._seconds, self._usage = event.at, 0.0, Usage()
            case events.TurnStarted(parent):
                self._parent_turn, self.ending = parent, None
                self._began = self._began and event.at
            case events.TurnEnded():
                self.ending = event
                self._seconds += event.at - (self._began or event.at)
                self._usage += event.usage

    def _show_text(self, event: Event) -> None:
        match event:
            case events.UserSaid(message):
                self._place(parts.Said(message, self._parent_turn))
            case events.TextDelta(reply, text):
                self._draft(Prose, reply, event.thread).add(text)
            case events.ReasoningDelta(reply, text):
                self._draft(Thought, reply, event.thread).add(text)
            case events.ReplyRestarted(reply, reason):
                self._drop_drafts(element_id(Prose.kind, reply), element_id(Thought.kind, reply))
                self.retrying = self._clean(reason)
            case events.ModelReplied(reply):
                self._take_reply(reply, event.thread)
            case events.TurnResumed() | events.TurnEnded():
                self._drop_drafts(*self.drafts)

    def _show_calls(self, event: Event) -> None:
        match event:
            case events.ToolCalled(call, parent):
                self._open_step(call, self._steps.get(parent) or self._trace(event.thread))
            case events.ToolStarted(id) if step := self._changing(id):
                step.state, step.started = "running", event.at
            case events.ToolPaused(id) if step := self._changing(id):
                step.state = "waiting"
            case events.ToolProgressed(id, text, done, total) if step := self._changing(id):
                step.progress = f"{done / total:.0%} {text}" if done is not None and total else text
            case events.ToolFinished(result):
                self._finish(result, event)
            case events.ThreadCalled(call_id=id) if step := self._changing(id):
                step.agent, self._threads[event.thread] = event.thread, step
            case events.ThreadAnswered() if (step := self._threads.get(event.thread)) and not step.call:
                self._end_trace(step)
            case events.ModelConsulted(usage=usage):
                self._spend(self._threads.get(event.thread), usage)

    def _show_the_rest(self, event: Event) -> None:
        match event:
            case ArtifactSaved():
                self._place(parts.Artifact(event))
            case UiShown():
                self.views[event.call_id] = self._place(parts.View(event))
            case SandboxOpened():
                self.has_sandbox = True
            case events.Answered(answer):
                self._show_answer(answer)
            case events.Warned(text) if self._may_change:
                self._place(Note(self._clean(text), "warn"), self._trace(event.thread))
            case events.TurnEnded():
                self._show_ending(event)
            case _ if text := _NOTES.get(getattr(event, "stored_type", event.type), ""):
                self._place(Note(text), self._trace(event.thread))

    def _track_requests(self, event: Event) -> None:
        match event:
            case events.Asked(request):
                self.requests[request.id] = request
                self._mark_waiting(request, waits=True)
            case events.Answered(Answer(id)) | events.RequestClosed(id):
                self._close(id)
            case events.ToolFinished(result):
                for request in [*self.requests.values()]:
                    if request.call and request.call.id == result.call_id:
                        self._close(request.id)
                self.views.pop(result.call_id, None)

    def _close(self, id: str) -> None:
        if request := self.requests.pop(id, None):
            self._mark_waiting(request, waits=False)

    def _mark_waiting(self, request: Request, *, waits: bool) -> None:
        call = request.call.id if request.call else ""
        if step := self._changing(call):
            step.state = "waiting" if waits else "running" if request.live else "queued"
        if (view := self.views.get(call)) and request.kind == QUESTION:
            view.request, self.changed[view] = request if waits else None, None

    def _take_reply(self, reply: Reply, thread: str) -> None:
        trace, self.retrying = self._trace(thread), ""
        for kind, text in ((Thought, reply.reasoning), (Prose, reply.text)):
            self._drop_drafts(id := element_id(kind.kind, reply.id))
            if text.strip():
                self._place(kind(text, id=id), trace)
        steps = [self._open_step(call, trace) for call in reply.calls]
        self._spend(steps[0] if steps else trace, reply.usage)
        if thread == MAIN:
            self._answer = reply.text

    def _draft(self, kind: type[Prose], reply: str, thread: str) -> Draft:
        id, self.retrying = element_id(kind.kind, reply), ""
        if id not in self.drafts:
            self.drafts[id] = self._place(kind(id=id, draft=Draft(kind is Prose)), self._trace(thread))
        draft = self.drafts[id].draft
        assert draft
        return draft

    def _drop_drafts(self, *ids: str) -> None:
        self.retrying = ""
        for part in filter(None, (self.drafts.pop(id, None) for id in ids)):
            (part.parent.children if part.parent else self.parts).remove(part)
            self.changed.pop(part, None)
            self.removed.append(part)

    def _open_step(self, call: ToolCall, parent: Step | None) -> Step:
        step = self._steps[call.id] = self._place(
            Step(call.name, call, id=element_id("call", call.id)), parent
        )
        return step

    def _finish(self, result: ToolResult, event: Event) -> None:
        step = self._changing(result.call_id) or self._place(Step(result.name), self._trace(event.thread))
        self._steps.pop(result.call_id, None)
        step.state, step.result, step.result_seq, step.progress = "ended", result, event.seq, ""
        step.seconds = max(event.at - step.started, 0) if step.started else None

    def _changing(self, call: str) -> Step | None:
        if step := self._steps.get(call):
            self.changed[step] = None
        return step

    def _trace(self, thread: str) -> Step | None:
        """The step that a sub-agent works within; a stand-in, if that began before the window."""
        if thread != MAIN and thread not in self._threads:
            self._threads[thread] = self._place(
                Step("", state="running", agent=thread, id=element_id(thread))
            )
        return self._threads.get(thread)

    def _end_trace(self, stand_in: Step) -> None:
        stand_in.state, self.changed[stand_in] = "ended", None

    def _spend(self, step: Step | None, usage: Usage) -> None:
        while step and usage != Usage():
            step.usage, self.changed[step] = step.usage + usage, None
            step = step.parent

    def _show_answer(self, answer: Answer) -> None:
        if not (request := self.requests.get(answer.request)) or request.kind != QUESTION:
            return
        view = self.views.get(request.call.id if request.call else "")
        if view and isinstance(answer.value, dict):
            view.answer = answer.value
        else:
            self._place(parts.Replied("" if view else request.text, reply_text(answer)))

    def _show_ending(self, ended: events.TurnEnded) -> None:
        for step in self._threads.values():
            if not step.call and step.state != "ended":
                self._end_trace(step)
        if ended.status == "done":
            totals = (self._seconds, self._usage) if self._began else (None, Usage())
            self._place(parts.Ending(ended.turn, self._answer, *totals))
        elif ended.status == "failed":
            self._place(Note(self._clean(ended.error), "bad", ended.reason == "config"))
        elif ended.status == "cancelled":
            self._place(Note(_STOPS.get(ended.reason, "Stopped.")))

    def _place(self, part: P, parent: Step | None = None) -> P:
        part.id, part.seq, part.parent = part.id or element_id(part.kind, self.seen), self.seen, parent
        (parent.children if parent else self.parts).append(part)
        self.changed[part] = None
        return part
