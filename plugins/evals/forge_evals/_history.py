"""Reading a branch of a log as a case's turns. Recordings and trials are both read this way."""

from collections.abc import Iterable

from attrs import define, field

from forge_core import Answer, Request, ToolCall, ToolResult, Usage, events
from forge_core.plugin import APPROVAL
from forge_evals._attachments import recorded
from forge_evals._case import Call, Question, Said, Turn

_NOT_LIMITS = ("model", "config", "error", "crashes")


@define
class Played:
    """A turn, and how it went."""

    turn: Turn
    status: str = "running"
    reason: str = ""
    error: str = ""
    calls: list[Call] = field(factory=list)
    """In the order that they were made."""
    usage: Usage = Usage()
    model_calls: int = 0

    @property
    def answer(self) -> str:
        return self.turn.replies[-1].text if self.status == "done" else ""


def read_history(branch: Iterable[events.Event]) -> list[Played]:
    reader = _Reader()
    for event in branch:
        reader.read(event)
    return reader.played


class _Reader:
    def __init__(self) -> None:
        self.played: list[Played] = []
        self._calls: dict[str, Call] = {}
        self._started: set[str] = set()
        self._callers: dict[str, Call] = {}
        self._questions: dict[str, Question] = {}
        self._forked = self._at_limit = False

    def read(self, event: events.Event) -> None:  # noqa: C901 - one arm for each event reads best
        match event:
            case events.UserSaid(message):
                attachments = [*map(recorded, message.attachments)]
                self.played.append(
                    Played(Turn(user=message.text, attachments=attachments, fork=self._forked))
                )
                self._forked = self._at_limit = False
            case events.SessionForked():
                self._forked = bool(self.played)
            case events.ModelReplied(reply):
                said = Said(text=reply.text, calls=[*map(self._open, reply.calls)], usage=reply.usage)
                self._callers.get(event.thread, self.played[-1].turn).replies.append(said)
                self._spend(reply.usage)
            case events.ModelConsulted(_, _, usage):
                self.played[-1].turn.asides.append(Said(usage=usage))
                self._spend(usage)
            case events.ToolCalled(call, parent):
                # Before its tool has started, a call's nested calls are a policy's.
                made_by_tool = parent in self._started
                (self._calls[parent].calls if made_by_tool else self.played[-1].turn.results).append(
                    self._open(call)
                )
            case events.ThreadCalled(_, call_id):
                self._callers[event.thread] = self._calls[call_id]
                self._calls[call_id].child = event.thread
            case events.ToolStarted(call_id):
                self._started.add(call_id)
                self._calls[call_id].decision = self._calls[call_id].decision or "allow"
            case events.ToolFinished(result):
                self._finish(self._calls[result.call_id], result)
            case events.Asked(request):
                self._ask(request)
            case events.Answered(answer):
                self._take(answer)
            case events.TurnEnded(status, reason, error) if self.played:
                played = self.played[-1]
                played.status, played.reason, played.error = status, reason, error
                self._at_limit = status == "failed" and reason not in _NOT_LIMITS

    def _open(self, asked: ToolCall) -> Call:
        call = Call(
            tool=asked.name, arguments=asked.arguments, id=asked.id, via=asked.via, problem=asked.problem
        )
        self._calls[asked.id] = call
        self.played[-1].calls.append(call)
        return call

    def _spend(self, usage: Usage) -> None:
        played = self.played[-1]
        played.turn.resumes += self._at_limit
        played.usage += usage
        played.model_calls += 1
        played.status, self._at_limit = "running", False

    def _finish(self, call: Call, result: ToolResult) -> None:
        call.outcome = result.outcome
        if call.id in self._started:
            call.result, call.essential, call.structured = result.text, result.essential, result.structured
            call.attachments = [*map(recorded, result.attachments)]
        elif call.decision is None and result.outcome in ("denied", "error"):
            call.decision, call.reason = "deny" if result.outcome == "denied" else "invalid", result.text

    def _ask(self, request: Request) -> None:
        if request.call is None or request.live:  # A tool's result shows what it made of a live answer.
            return
        call = self._calls[request.call.id]
        if request.kind == APPROVAL:
            call.decision, call.answer = "ask", "none"
        else:
            self._questions[request.id] = Question(text=request.text)
            call.questions.append(self._questions[request.id])

    def _take(self, answer: Answer) -> None:
        reason = str(answer.value or "") if answer.kind == "deny" else ""
        if question := self._questions.get(answer.request):
            self.played[-1].status = "running"
            if answer.kind == "reply":
                question.reply = "" if answer.value is None else answer.value
            else:
                question.answer, question.reason = "allow" if answer.allows else "deny", reason
        elif (call := self._calls.get(answer.request)) and answer.kind != "reply":
            self.played[-1].status = "running"
            call.answer, call.reason = answer.kind, reason
