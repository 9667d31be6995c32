"""Playing a case once: sending its messages, and answering as its user did."""

from collections import Counter
from typing import Any

from attrs import define, field

from forge_cli import actor_for
from forge_core import AgentSpec, Answer, ConfigError, Request, TurnResult, Usage
from forge_core.events import MAIN, Warned
from forge_core.plugin import APPROVAL, QUESTION
from forge_evals._attachments import restored
from forge_evals._case import Call, Case, Setup, Turn
from forge_evals._comparing import quoted, shown
from forge_evals._history import Played, read_history
from forge_evals._setups import as_tool
from forge_evals._stage import Stage
from forge_evals._stand_in import StandIn

# Each pause starts the runtime's own limits anew, so they would never stop an agent that keeps asking.
MAX_UNRECORDED_PAUSES = 20
_NO_ANSWER = "This is a test, and it has no recorded answer to this."


@define
class Trial:
    stand_in: StandIn
    played: list[Played] = field(factory=list)
    """It has fewer turns than the case if one ended in a way that the case does not expect."""
    notes: list[str] = field(factory=list)
    warnings: list[str] = field(factory=list)

    @property
    def usage(self) -> Usage:
        return sum((played.usage for played in self.played), Usage())

    def servers_without_tools(self) -> set[str]:
        setups = self.stand_in.setups.values()
        mounted = {server for setup in setups for server in setup.mounts}
        tools = [name for setup in setups for name in setup.tools]
        return {server for server in mounted if not any(name.startswith(f"{server}__") for name in tools)}


async def play(stage: Stage, case: Case, spec: AgentSpec) -> Trial:
    recorded = case.baseline.get(MAIN, Setup()).tools
    handed = [as_tool(name, record) for name, record in recorded.items() if record.handed]
    session = await actor_for(stage.runtime).start_session(
        spec, None, department=case.department, project=case.project, tools=handed
    )
    trial = Trial(stand_in := StandIn(case, session, stage.offline))
    for turn in case.turns:
        if turn.fork and stand_in.session.events:
            stand_in.session = await stand_in.session.fork()
        stage.stand_ins[stand_in.session.id] = stand_in
        result = await _User(trial, turn).converse()
        if result.reason == "config":
            raise ConfigError(result.error)
        if result.status == "failed" and not (turn.cut_short or turn.expect.status == "failed"):
            break
    branch = stand_in.session.branch()
    trial.played = read_history(branch)
    trial.warnings = [*dict.fromkeys(event.text for event in branch if isinstance(event, Warned))]
    return trial


class _User:
    """Through one turn and its pauses."""

    def __init__(self, trial: Trial, turn: Turn) -> None:
        self._stand_in, self._notes, self._turn = trial.stand_in, trial.notes, turn
        self._answered: Counter[str] = Counter()

    async def converse(self) -> TurnResult[Any]:
        session, turn, matcher = self._stand_in.session, self._turn, self._stand_in.matcher
        matcher.turn, resumes = turn, turn.resumes
        result = await (await session.send(turn.user, attachments=restored(turn.attachments)))
        recorded_pauses = sum(1 + len(call.questions) for call in turn.calls())
        for _ in range(recorded_pauses + resumes + MAX_UNRECORDED_PAUSES):
            if answers := [answer for request in result.requests if (answer := self._answer(request))]:
                result = await (await session.resume(*answers))
            elif result.status == "failed" and resumes:
                resumes -= 1
                result = await (await session.resume())
            else:
                break
        else:
            self._notes.append("The agent kept asking the user, so the turn was left paused.")
        matcher.catch_up(session.branch())
        return result

    def _answer(self, request: Request) -> Answer | None:
        """None leaves it open, as the user did."""
        if request.call is None:
            return self._decline(request, quoted(request.text))
        recording = self._stand_in.recording_of(request.call.id)
        if request.kind == APPROVAL:
            return self._approval(
                request, Call(tool=request.call.name, arguments=request.call.arguments), recording
            )
        if not (questions := recording.questions[self._answered[request.call.id] :] if recording else []):
            return self._decline(request, f"the question {quoted(request.text)}")
        question = questions[0]
        if question.reply is None and question.answer is None:
            return None
        self._answered[request.call.id] += 1
        if question.answer == "deny":
            return request.deny(question.reason)
        if question.reply is None:
            return request.reply("yes") if request.kind == QUESTION else request.allow()
        return request.reply(question.reply)

    def _approval(self, request: Request, call: Call, recording: Call | None) -> Answer | None:
        if recording is None:
            return self._decline(request, f"the approval of {shown(call)}")
        if recording.answer == "none":
            return None
        if recording.answer == "deny":
            return request.deny(recording.reason)
        return request.allow(for_session=recording.answer == "allow_session")

    def _decline(self, request: Request, what: str) -> Answer:
        self._notes.append(f"No answer is recorded to {what}, so it was declined.")
        return request.deny(_NO_ANSWER)
