"""Which recording stands for each call of a trial."""

from collections.abc import Iterable, Iterator

from forge_core import ToolCall
from forge_core.events import Event, ModelReplied, ThreadCalled, ToolCalled
from forge_evals._case import Call, Case, calls_of
from forge_evals._comparing import same


class Matcher:
    """Calls are matched in the log's order, so that no race decides which gets which result."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self.turn = case.turns[0]
        self.contained: set[str] = set()
        """The tools that really run. Any call of one finds the user's answers, however it is worded."""
        self.recordings: dict[str, Call | None] = {}
        """By the id of the trial's call."""
        self.callers: dict[str, Call | None] = {}
        """By thread, the recording of the call that it works for."""
        self._used: set[Call] = set()

    def pair(self, id: str, recording: Call | None) -> None:
        self.recordings[id] = recording
        self._used.update([recording] if recording else [])

    def catch_up(self, branch: Iterable[Event]) -> None:
        for event in branch:
            match event:
                case ModelReplied(reply):
                    caller = self.callers.get(event.thread)
                    for call in reply.calls:
                        self._match(call, calls_of((caller or self.turn).replies))
                case ToolCalled(call, parent):
                    caller = self.recordings[parent]
                    self._match(call, caller.calls if caller else [])
                case ThreadCalled(_, call_id):
                    self.callers[event.thread] = self.recordings[call_id]

    def _match(self, call: ToolCall, nearby: list[Call]) -> None:
        if call.id not in self.recordings:
            self.pair(call.id, next(self._candidates(call, nearby), None))

    def _candidates(self, call: ToolCall, nearby: list[Call]) -> Iterator[Call]:
        """This turn's in their order; then its last again; then the nearest of another turn."""
        own = [each for each in (*nearby, *self.turn.calls()) if each.tool == call.name]
        unused = [each for each in own if each not in self._used]
        yield from (each for each in unused if _fits(each, call))
        if call.name in self.contained:
            yield from unused
        turns, at = self._case.turns, self._case.turns.index(self.turn)
        earlier = [each for turn in turns[: at + 1] for each in turn.calls()]
        later = [each for turn in turns[at + 1 :] for each in turn.calls()]
        yield from (each for each in (*reversed(earlier), *later) if _fits(each, call))


def _fits(recording: Call, call: ToolCall) -> bool:
    if recording.tool != call.name:
        return False
    if recording.match is None:
        return same(recording.arguments, call.arguments)
    return all(same(recording.arguments.get(name), call.arguments.get(name)) for name in recording.match)
