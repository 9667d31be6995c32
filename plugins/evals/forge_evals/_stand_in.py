"""What answers in place of the tools, and offline in place of the model, in one trial."""

import asyncio
from collections import Counter
from contextlib import suppress
from itertools import groupby

from forge_core import ModelError, Reply, Session, ToolCall, ToolContext, ToolError, ToolResult
from forge_core.events import MAIN
from forge_core.plugin import Context, ModelRequest
from forge_evals._attachments import restored
from forge_evals._case import Call, Case, Said, Setup, Turn
from forge_evals._matching import Matcher
from forge_evals._setups import setup_of

NO_RECORDING = ToolResult(
    "This is a test, and it has no recorded result for this call with these arguments. Nothing was run.",
    "not_run",
)
_ASIDE = "This is a test, and it has no recorded reply to this request."


class StandIn:
    def __init__(self, case: Case, session: Session, offline: bool) -> None:
        self.case, self.session, self.offline = case, session, offline
        self.matcher = Matcher(case)
        self.setups: dict[str, Setup] = {}
        """By the name that each thread has in the case."""
        self.internal: set[str] = set()
        self.unrecorded: set[str] = set()
        """The ids of the calls that got `NO_RECORDING`."""
        self.given: Counter[Turn | Call] = Counter()
        """How many of its replies each turn or sub-agent's call has used."""
        self._asides: Counter[Turn] = Counter()

    def recording_of(self, call_id: str) -> Call | None:
        self.matcher.catch_up(self.session.branch())
        return self.matcher.recordings.get(call_id)

    def name_of(self, thread: str) -> str:
        """Sub-agents that start together may be numbered differently each time."""
        self.matcher.catch_up(self.session.branch())
        caller = self.matcher.callers.get(thread)
        return (caller and caller.child) or thread

    async def reply(self, context: Context, request: ModelRequest, *, consulting: bool) -> Reply | None:
        if consulting:
            return self._aside() if self.offline else None
        if (name := self.name_of(context.thread)) not in self.setups:
            self.setups[name] = setup_of(context, request)
        self.matcher.contained |= {name for name, tool in context.tools.items() if tool.contained}
        self.internal |= {name for name, tool in context.tools.items() if tool.internal}
        return self._next_reply(context.thread) if self.offline else None

    async def run_tool(self, context: ToolContext) -> ToolResult:
        """The recorded questions and nested calls are made again, so that today's policies judge them."""
        if recording := self.recording_of(context.call_id):
            for question in recording.questions:
                with suppress(ToolError):
                    await context.ask(question.text, kind="recorded")
            # Calls that waited for approval together must do so again.
            for asked, calls in groupby(recording.calls, lambda call: call.decision == "ask"):
                for batch in [[*calls]] if asked else [[call] for call in calls]:
                    await asyncio.gather(*(context.call_tool(call.tool, call.arguments) for call in batch))
        if recording is None or recording.result is None:
            self.unrecorded.add(context.call_id)
            return NO_RECORDING
        return ToolResult(
            recording.result,
            recording.outcome,
            attachments=restored(recording.attachments),
            essential=recording.essential,
            structured=recording.structured,
        )

    def _aside(self) -> Reply:
        turn = self.matcher.turn
        said = next(iter(turn.asides[self._asides[turn] :]), Said())
        self._asides[turn] += 1
        return Reply(said.text or _ASIDE, usage=said.usage)

    def _next_reply(self, thread: str) -> Reply:
        owner = self.matcher.turn if thread == MAIN else self.matcher.callers[thread]
        if owner is None or self.given[owner] >= len(owner.replies):
            raise ModelError("The agent called the model again, and the case has no further reply.")
        said = owner.replies[self.given[owner]]
        self.given[owner] += 1
        return Reply(said.text, tuple(map(self._replayed, said.calls)), usage=said.usage)

    def _replayed(self, call: Call) -> ToolCall:
        """It keeps its id, by which a later `read_result` may ask for its result."""
        taken = self.matcher.recordings
        id = call.id if call.id and call.id not in taken else f"replayed_{len(taken)}"
        self.matcher.pair(id, call)
        return ToolCall(id, call.tool, call.arguments, problem=call.problem, via=call.via)
