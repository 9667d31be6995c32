"""The fold: a session's state as a pure function of its events."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal

from attrs import define, field

from forge_core import events
from forge_core._data.json import Json
from forge_core._values.messages import Message, Reply, ToolCall, ToolResult, Usage, UserMessage
from forge_core._values.requests import Answer, Request
from forge_core._values.tools import ToolDefinition
from forge_core.events import MAIN, Event


@define(eq=False)
class Call:
    id: str
    name: str
    arguments_json: str
    problem: str
    thread: "Thread"
    parent: "Call | None"
    entered: bool = False
    """The tool has been started at least once."""
    running: bool = False
    rerunnable: bool = False
    asleep: bool = False
    """It paused, and nothing that it waits for has been answered since."""
    result: ToolResult | None = None

    @property
    def arguments(self) -> Json:
        """A fresh copy, so that nobody can change what was approved."""
        arguments: Json = json.loads(self.arguments_json)
        return arguments

    def ancestors(self) -> Iterator["Call"]:
        call = self.parent
        while call:
            yield call
            call = call.parent


@define(eq=False)
class Thread:
    id: str
    spec: Json | None = None
    department: str = ""
    project: str = ""
    caller: Call | None = None
    key: str = ""
    """Of the last message that a caller gave it."""
    system: str | None = None
    tools: tuple[ToolDefinition, ...] = ()
    messages: list[Message] = field(factory=list)
    step: list[Call] = field(factory=list)
    """The last reply's calls, until all have finished."""
    answer: str | None = None
    usage: Usage = Usage()
    """Of this turn, with that of the threads below it."""
    replies: int = 0
    problems: tuple[str, ...] = ()
    """One for each of the last replies in a row that had a call with a problem."""
    corrections: int = 0

    def hear(self, message: UserMessage) -> None:
        self.messages.append(message)
        self.answer = None

    def spend(self, usage: Usage) -> None:
        self.usage += usage
        if self.caller:
            self.caller.thread.spend(usage)


@define(eq=False)
class State:
    spec: Json = field(factory=dict)
    turn: str = ""
    ending: events.TurnEnded | None = None
    dispatch: Literal["", "queued", "taken"] = ""
    """How far the turn has come, if it was left for another process."""
    fruitless_resumes: int = 0
    """Since the turn began, or a call last came to its own end."""
    threads: dict[str, Thread] = field(factory=lambda: {MAIN: Thread(MAIN)})
    calls: dict[str, Call] = field(factory=dict)
    open_calls: dict[str, Call] = field(factory=dict)
    requests: dict[str, Request] = field(factory=dict)
    open_requests: dict[str, Request] = field(factory=dict)
    answers: dict[str, Answer] = field(factory=dict)
    allowed_tools: set[str] = field(factory=set)
    thread_answers: dict[str, ToolResult] = field(factory=dict)
    by_type: defaultdict[type[Event], list[Event]] = field(factory=lambda: defaultdict(list))

    @classmethod
    def fold(cls, lineage: Iterable[Event]) -> "State":
        state = cls()
        for event in lineage:
            state.apply(event)
        return state

    @property
    def usage(self) -> Usage:
        """Of this turn, across all threads."""
        return self.threads[MAIN].usage

    @property
    def unfinished(self) -> bool:
        """The last turn is running, or was interrupted."""
        return bool(self.turn) and self.ending is None

    @property
    def awaits_a_worker(self) -> bool:
        """The last turn is unfinished, and for a dispatcher's processes to run."""
        return self.unfinished and bool(self.dispatch)

    def is_unfinished(self, turn: str) -> bool:
        return self.turn == turn and self.unfinished

    def apply(self, event: Event) -> None:  # noqa: C901 - one arm for each event reads best
        self.by_type[type(event)].append(event)
        thread = self.threads.get(event.thread) or self.threads.setdefault(event.thread, Thread(event.thread))
        match event:
            case events.ModelReplied(reply):
                self._take_reply(thread, reply)
            case events.ToolStarted(call_id, rerunnable):
                call = self.calls[call_id]
                call.entered, call.running, call.rerunnable = True, True, rerunnable
            case events.ToolFinished(result):
                self._finish(result)
            case events.ToolCalled(tool_call, parent):
                self._open(tool_call, thread, self.calls[parent])
            case events.ToolPaused(call_id):
                self.calls[call_id].running, self.calls[call_id].asleep = False, True
            case events.Asked(request):
                self.requests[request.id] = self.open_requests[request.id] = request
            case events.Answered(answer):
                self._take_answer(answer)
            case events.RequestClosed(id):
                self.open_requests.pop(id, None)
            case events.ModelConsulted(_, _, usage):
                thread.spend(usage)
            case events.UserSaid(message):
                thread.hear(message)
            case events.AnswerRejected(feedback):
                thread.hear(feedback)
                thread.corrections += 1
            case events.ThreadOpened(prompt, seed):
                thread.system = "\n\n".join(part.text for part in prompt)
                thread.messages[:0] = [
                    UserMessage(text) if role == "user" else Reply(text) for role, text in seed
                ]
            case events.ToolsChanged(tools):
                thread.tools = tools
            case events.ThreadCalled(key, call_id, message, spec, department, project):
                thread.key, thread.caller = key, self.calls[call_id]
                if not thread.spec:
                    thread.spec, thread.department, thread.project = spec, department, project
                thread.hear(message)
            case events.ThreadAnswered(key, error):
                self.thread_answers[key] = ToolResult(
                    error or thread.answer or "", "error" if error else "ok"
                )
            case events.TurnStarted():
                self._start_turn(event.turn)
            case events.TurnQueued():
                self.dispatch = "queued"
            case events.TurnTaken():
                self.dispatch = "taken"
            case events.TurnResumed():
                self.fruitless_resumes += 1
            case events.TurnEnded():
                self.ending = event
            case events.SessionStarted():
                self.spec, thread.department, thread.project = event.spec, event.department, event.project
            case events.SpecChanged(spec, reopens):
                self.spec, thread.system = spec, None if reopens else thread.system
            case events.SessionForked():
                self.allowed_tools.clear()

    def _start_turn(self, turn: str) -> None:
        self.turn, self.ending, self.dispatch, self.fruitless_resumes = turn, None, "", 0
        for thread in self.threads.values():
            thread.usage, thread.replies, thread.problems, thread.corrections = Usage(), 0, (), 0

    def _take_reply(self, thread: Thread, reply: Reply) -> None:
        thread.spend(reply.usage)
        thread.replies += 1
        problem = next((call.problem for call in reply.calls if call.problem), None)
        thread.problems = (*thread.problems, problem) if problem else ()
        if reply.calls or reply.text.strip():  # Providers refuse a blank message.
            thread.messages.append(reply)
        thread.step = [self._open(call, thread, thread.caller) for call in reply.calls]
        thread.answer = None if reply.calls else reply.text

    def _open(self, asked: ToolCall, thread: Thread, parent: Call | None) -> Call:
        call = Call(asked.id, asked.name, json.dumps(asked.arguments), asked.problem, thread, parent)
        self.calls[call.id] = self.open_calls[call.id] = call
        return call

    def _finish(self, result: ToolResult) -> None:
        call = self.open_calls.pop(result.call_id)
        call.result, call.running = result, False
        if result.outcome not in ("unknown", "not_run"):
            self.fruitless_resumes = 0
        for request in list(self.open_requests.values()):
            if request.call and request.call.id == call.id:
                del self.open_requests[request.id]
        step = call.thread.step
        if all(sibling.result for sibling in step):  # Results join the history together, in call order.
            call.thread.messages.extend(sibling.result for sibling in step if sibling.result)
            call.thread.step = []

    def _take_answer(self, answer: Answer) -> None:
        request = self.open_requests.pop(answer.request)
        self.answers[request.id] = answer
        if answer.kind == "allow_session":
            self.allowed_tools.add(request.fingerprint)
        if request.call:
            call = self.calls[request.call.id]
            for waiting in (call, *call.ancestors()):
                waiting.asleep = False
