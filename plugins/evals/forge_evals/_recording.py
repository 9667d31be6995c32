"""From a session's log to a case.

The log lacks some of what a case needs, such as each tool's effect and the tools that were deferred.
So a draft is played once against the session's own spec, and takes its baseline from that.
"""

from collections.abc import Collection, Sequence
from typing import TypeVar

from attrs import evolve

from forge_core import InputError, Session
from forge_core.events import MAIN, Event, ThreadOpened, ToolsChanged
from forge_core.plugin import parse_as
from forge_evals._case import Call, Case, Setup, ToolRecord
from forge_evals._defaults import expectations
from forge_evals._differences import baseline_of, changed_results, setup_differences, without_ignored
from forge_evals._history import read_history
from forge_evals._setups import by_source, mounts_of
from forge_evals._stage import Stage
from forge_evals._trial import Trial, play
from forge_evals._writing import data_of

E = TypeVar("E", bound=Event)


async def record(stage: Stage, session: Session) -> tuple[Case, list[str]]:
    """The case, with the session's spec as its agent; and what has changed since the session."""
    branch, info = session.branch(), session.info
    history = read_history(branch)
    if not any(played.turn.replies for played in history):
        raise InputError(f"The session {session.id!r} has no reply yet, so there is nothing to record.")
    for played in history:
        played.turn.cut_short = played.status not in ("done", "paused")
    draft = Case(
        agent=session.spec.data,
        department=info.department or None,
        project=info.project or None,
        turns=[played.turn for played in history],
    )
    case, spec = _masked(stage, draft), stage.runtime.spec(session.spec.data)
    trial = await play(stage, case, spec)
    _require_servers(trial, case)
    logged = _logged(branch, case)
    listed = trial.stand_in.setups[MAIN].tools
    if handed := {
        name: tool
        for name, tool in logged.tools.items()
        if name not in listed and name.partition("__")[0] not in mounts_of(spec)
    }:
        case.baseline = {MAIN: Setup(tools=handed)}
        trial = await play(stage, case, spec)
    case.baseline = baseline_of(trial)
    changes = _changes(stage, without_ignored(logged, case), case.baseline[MAIN], handed)
    for recording, call in [*changed_results(trial)]:
        recording.result = call.result
        changes.append(f"The result of {call.tool} has changed since the session. The case has today's.")
    changes += [f"Warning: {warning}" for warning in trial.warnings]
    _trim(case, trial)
    for played, turn in zip(history, case.turns, strict=True):
        turn.expect = expectations(evolve(played, turn=turn), trial.stand_in.internal)
    return _masked(stage, case), stage.mask(changes)


def _masked(stage: Stage, case: Case) -> Case:
    return parse_as(Case, stage.mask(data_of(case)))


def _require_servers(trial: Trial, case: Case) -> None:
    """A case that lacked a server's tools would pass only while that server is down."""
    if MAIN not in trial.stand_in.setups:
        raise InputError(f"The session's agent cannot start now. {trial.played[0].error}")
    used = {call.tool.partition("__")[0] for call in case.calls() if call.result is not None}
    if down := trial.servers_without_tools() & used:
        why = " ".join(trial.warnings)
        raise InputError(
            f"The tools of the MCP server {min(down)!r} cannot be listed, so they cannot be recorded. {why}"
        )


def _logged(branch: Sequence[Event], case: Case) -> Setup:
    """The main thread's. Whether a tool asks is inferred from its calls."""
    prompt = next((event.prompt for event in reversed(_of_main(branch, ThreadOpened))), ())
    tools = {}
    for tool in (tool for event in _of_main(branch, ToolsChanged) for tool in event.tools):
        asks = _always_asks([call for call in case.calls() if call.tool == tool.name])
        tools[tool.name] = ToolRecord(
            description=tool.description,
            parameters=tool.parameters,
            effect="write" if asks else "destructive",
            gated=asks,
            handed=True,
        )
    return Setup(prompt=by_source(prompt), tools=tools)


def _of_main(branch: Sequence[Event], kind: type[E]) -> list[E]:
    return [event for event in branch if isinstance(event, kind) and event.thread == MAIN]


def _always_asks(calls: list[Call]) -> bool:
    decisions = {call.decision for call in calls} & {"allow", "ask"}
    return decisions == {"ask"} or any(call.answer == "allow_session" for call in calls)


def _changes(stage: Stage, logged: Setup, now: Setup, handed: Collection[str]) -> list[str]:
    """Only in what the log holds too."""
    before = {
        name: evolve(now.tools.get(name, tool), description=tool.description, parameters=tool.parameters)
        for name, tool in logged.tools.items()
    }
    prompt = {source: text for source, text in now.prompt.items() if source in logged.prompt}
    today = Setup(prompt=prompt, tools={name: tool for name, tool in now.tools.items() if name in before})
    differences = setup_differences(evolve(logged, tools=before), today, "", stage.mask)
    changes = [f"Since the session, this has changed. The case has today's. {each}" for each in differences]
    if handed:
        changes.append(f"The spec does not give these tools, so the case does: {', '.join(handed)}.")
    return changes


def _trim(case: Case, trial: Trial) -> None:
    """Leave out what a replay cannot use."""
    for call in case.calls():
        if call.tool not in trial.stand_in.matcher.contained:  # Its result stands for any thread that it ran.
            call.child, call.replies = "", []
        if call.result is None:
            call.outcome = "ok"
        for nested in call.calls:
            nested.id = ""
