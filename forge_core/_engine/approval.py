"""The one place that decides whether a call may run."""

import asyncio
import inspect
import logging

from forge_core._engine.context import ToolContext
from forge_core._engine.frame import Frame
from forge_core._engine.judging import Judgement, judge
from forge_core._engine.pausing import can_pause, log_request
from forge_core._errors import Paused, describe
from forge_core._history.state import Call, State
from forge_core._values.messages import ToolResult
from forge_core._values.requests import APPROVAL
from forge_core._values.rules import Verdict
from forge_core._values.tools import Tool
from forge_core._wiring.extensions import Policy

logger = logging.getLogger("forge")


async def authorize(frame: Frame, call: Call, context: ToolContext) -> ToolResult | None:
    """None if the call may run, or else the result that refuses it. Pauses if the user must say."""
    tool, state = context.tool, frame.state
    if tool.internal:
        return None
    judgement = judge(
        frame.contract,
        tool,
        call.arguments,
        [await _consult(policy, context) for policy in frame.contract.mandatory_policies],
        [await _consult(policy, context) for policy in frame.contract.policies],
    )
    verdict = judgement.verdict
    if verdict.decision == "deny":
        return ToolResult(f"Denied by policy, so it did not run. {verdict.reason}".strip(), "denied")
    # Once the user has been asked, only their answer lets it run, whatever the policies say now.
    if request := state.requests.get(call.id):
        if not (answer := state.answers.get(call.id)):
            raise Paused
        if answer.allows and request.fingerprint == tool.fingerprint:
            return None
        return ToolResult("The tool changed after the call was approved, so it did not run.", "not_run")
    needs = _gated_needs(frame, call, tool)
    if not needs and _may_run_unasked(state, call, tool, judgement):
        return None
    if not can_pause(call):
        advice = f"{verdict.reason} Call the tool directly.".lstrip()
        return ToolResult(f"It needs approval, so it did not run. {advice}", "denied")
    log_request(
        frame,
        call,
        id=call.id,
        kind=APPROVAL,
        text=f"{verdict.reason} It may call {', '.join(needs)}.".lstrip() if needs else verdict.reason,
        fingerprint=tool.fingerprint,
        needs=needs,
        every_time=judgement.mandatory or bool(needs),
    )
    raise Paused


def _may_run_unasked(state: State, call: Call, tool: Tool, judgement: Judgement) -> bool:
    if judgement.verdict.decision == "allow":
        return True
    if tool.fingerprint in state.allowed_tools:
        return not judgement.mandatory
    caller = call.parent
    if judgement.per_call or not caller or caller.thread is not call.thread:
        return False
    answer = state.answers.get(caller.id)
    return bool(answer and answer.allows) and tool.fingerprint in state.requests[caller.id].needs.values()


def _gated_needs(frame: Frame, call: Call, tool: Tool) -> dict[str, str]:
    """Those that an approval of this call would let run."""
    needs = {}
    for other in map(frame.tools.__getitem__, tool.needs(call.arguments) if tool.needs else ()):
        verdict, mandatory, _ = judge(frame.contract, other, None)
        if verdict.decision == "ask" and not mandatory and other.fingerprint not in frame.state.allowed_tools:
            needs[other.full_name] = other.fingerprint
    return needs


async def _consult(policy: Policy, context: ToolContext) -> Verdict | None:
    try:
        async with asyncio.timeout(context.spec.limits.tool_timeout):
            given = policy(context)
            verdict = await given if inspect.isawaitable(given) else given
        if not isinstance(verdict, Verdict | None):
            raise TypeError(f"it gave {verdict!r}, not a Verdict or None")
    except Exception as error:
        logger.debug("A policy failed", exc_info=True)
        return Verdict("deny", f"A policy failed: {describe(error)}")
    return verdict
