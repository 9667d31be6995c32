"""A session's log, indexed by what TrueForge's events refer to."""

import weakref
from collections.abc import Iterator, Sequence

from attrs import define, field, frozen

from forge_core import Request, SessionNotFound, ToolCall, Usage, events
from forge_core.events import MAIN, Event
from forge_core.plugin import APPROVAL
from forge_registry import NotFound

CONTINUES = "server.continues"
"""The label of a turn that is shown as the rest of the one before, since its answers were posted to that."""
SIGN_IN = "sign_in"
_KEPT: dict[int, "Transcript"] = {}
"""By the identity of a loaded log's first event, and for as long as that is in memory."""


def is_sign_in(request: Request) -> bool:
    return request.kind == SIGN_IN and "server" in request.details


@define(eq=False)
class ShownTurn:
    """One turn of the log, and those that continue it."""

    started: events.TurnStarted
    previous: "ShownTurn | None"
    last: str = ""
    """The id, in the log, of its last part."""
    log: list[Event] = field(factory=list)
    input: list[events.UserSaid | events.Answered] = field(factory=list)
    answer: events.ModelReplied | None = None
    ending: events.TurnEnded | None = None
    usage: Usage = Usage()

    @property
    def id(self) -> str:
        return self.started.turn

    def with_ancestors(self) -> Iterator["ShownTurn"]:
        turn: ShownTurn | None = self
        while turn:
            yield turn
            turn = turn.previous


@frozen
class Errand:
    """A message to a child thread, and the thread's latest reply to it."""

    called: events.ThreadCalled
    reply: events.ModelReplied | None = None


class Transcript:
    """All requests and streams of a session share one, which only grows: see `of`."""

    def __init__(self, session: str) -> None:
        self.session = session
        self.turns: dict[str, ShownTurn] = {}
        """By id, the oldest first."""
        self.open: dict[str, dict[str, events.Asked]] = {"": {}}
        """For each turn of the log: the requests that are open in it now, or were at its end."""
        self.asked: dict[str, events.Asked] = {}
        self.answered: dict[str, events.Answered] = {}
        self.live_after: dict[int, list[events.Asked]] = {}
        """By the `seq` of each event that changed it: what running tools wait for."""
        self.callers: dict[str, events.ModelReplied] = {}
        """By call: the reply that made it. A script's calls have none."""
        self.errands: dict[str, Errand] = {}
        """By key."""
        self.models: dict[str, str] = {}
        """By thread: the model of its spec."""
        self._parts: dict[str, ShownTurn] = {}
        self._errand_keys: dict[str, str] = {}
        self._prompted: dict[str, float] = {}
        self._begun: dict[str, float] = {}
        self._first_questions: dict[str, str] = {}
        self._length = 0

    @staticmethod
    def of(session: str, log: Sequence[Event]) -> "Transcript":
        """It reads only the events that are new, so a request costs no more in a long session."""
        if not log:
            raise SessionNotFound(f"There is no session {session!r}.")
        if not (transcript := _KEPT.get(key := id(log[0]))):
            transcript = _KEPT[key] = Transcript(session)
            weakref.finalize(log[0], _KEPT.pop, key)
        for event in log[transcript._length :]:
            transcript.add(event)
        return transcript

    @property
    def latest(self) -> ShownTurn | None:
        return next(reversed(self.turns.values()), None)

    def find(self, id: str) -> ShownTurn:
        """By the id of any of its parts."""
        if id not in self._parts:
            raise NotFound(f"The session {self.session!r} has no turn {id[:80]!r}.")
        return self._parts[id]

    def owner(self, event: Event) -> ShownTurn | None:
        return self._parts.get(event.turn)

    def live(self, turn: ShownTurn) -> list[events.Asked]:
        """What its running tools wait for now."""
        return [asked for asked in self.open[turn.last].values() if asked.request.live]

    def shown_call(self, request: Request) -> ToolCall:
        """A client answers by a call's id. A question that belongs to no call is shown as one, and so
        is any but a call's first, or an answer that came twice would answer the next question too."""
        call = request.call
        if call and (request.kind == APPROVAL or self._first_questions.get(call.id) == request.id):
            return call
        return ToolCall(request.id, "ask_user_question", {"question": request.text})

    def shows(self, call: str) -> bool:
        """A script's call is shown only if the user was asked about it."""
        return call in self.callers or call in self.asked or call in self._first_questions

    def begun(self, reply: str, thread: str) -> float:
        """When the model had what it replies to. It is known before the reply is whole, and stays so."""
        return self._begun.get(reply) or self._prompted.get(thread, 0)

    def add(self, event: Event) -> None:
        """Take the next stored event. One that is already here is passed over."""
        if event.seq <= self._length:
            return
        self._length = event.seq
        if isinstance(event, events.TurnStarted):
            self._start(event)
        if isinstance(event, events.SessionStarted | events.SpecChanged | events.ThreadCalled) and event.spec:
            self.models[event.thread] = event.spec["model"]["name"]
        if turn := self.owner(event):
            self._add_to_turn(turn, event)
            before = self.live(turn)
            self._track_requests(event)
            if (after := self.live(turn)) != before:
                self.live_after[event.seq] = after
            self._track_threads(event)

    def _start(self, started: events.TurnStarted) -> None:
        turn = self._parts.get(started.parent)
        if not (turn and CONTINUES in started.labels):
            turn = self.turns[started.turn] = ShownTurn(started, turn)
        turn.last, turn.ending = started.turn, None
        self._parts[started.turn] = turn
        self.open[started.turn] = dict(self.open[started.parent])

    def _add_to_turn(self, turn: ShownTurn, event: Event) -> None:
        match event:
            case events.UserSaid():
                turn.input.append(event)
            case events.Answered() if len(turn.log) == len(turn.input) + 1:
                turn.input.append(event)
            case events.ModelReplied(thread="main"):
                turn.answer = event
            case events.TurnEnded():
                turn.ending, turn.usage = event, turn.usage + event.usage
        turn.log.append(event)

    def _track_requests(self, event: Event) -> None:
        waiting = self.open[event.turn]
        match event:
            case events.Asked(request):
                waiting[request.id] = self.asked[request.id] = event
                self.answered.pop(request.id, None)  # Another branch's.
                if request.call and request.kind != APPROVAL and not is_sign_in(request):
                    self._first_questions.setdefault(request.call.id, request.id)
            case events.Answered(answer):
                self.answered[answer.request] = event
                waiting.pop(answer.request, None)
            case events.RequestClosed(id):
                waiting.pop(id, None)
            case events.ToolFinished(result):
                for id, asked in list(waiting.items()):
                    if asked.request.call and asked.request.call.id == result.call_id:
                        del waiting[id]

    def _track_threads(self, event: Event) -> None:
        match event:
            case events.ModelReplied(reply):
                self._begun[reply.id] = self._prompted.get(event.thread, event.at)
                self.callers |= dict.fromkeys((call.id for call in reply.calls), event)
                if event.thread != MAIN:
                    key = self._errand_keys[event.thread]
                    self.errands[key] = Errand(self.errands[key].called, event)
            case events.ThreadCalled(key):
                self.errands[key], self._errand_keys[event.thread] = Errand(event), key
                self._prompted[event.thread] = event.at
            case events.TurnStarted() | events.ToolFinished() | events.AnswerRejected():
                self._prompted[event.thread] = event.at
