"""Starting a child of either kind, and talking to it."""

import json
import math
from collections.abc import Awaitable, Callable
from itertools import count
from typing import Any

from attrs import frozen

from forge_core import AgentSpec, ConfigError, ToolContext, ToolError, ToolResult
from forge_core.events import ThreadCalled
from forge_core.plugin import Tool, suggest
from forge_teams._events import SubAgentStarted
from forge_teams._family import children_of, of_this_turn
from forge_teams._schema import parameters
from forge_teams._settings import LIMITS, limits_of

_WHY_UNGATED = "each of the sub-agent's calls is judged by itself"


@frozen(kw_only=True)
class Plan:
    """All that is decided about a child before it starts."""

    spec: AgentSpec
    agent: str = ""
    reprompted: bool = False
    extra_instructions: str = ""
    department: str = ""
    project: str = ""


def delegating_tool(**fields: Any) -> Tool:
    """It needs no timeout of its own, since each of the child's calls has one."""
    return Tool(
        effect="write",
        gated=False,
        rerunnable=True,
        contained=True,
        timeout=math.inf,
        why={"gated": _WHY_UNGATED},
        **fields,
    )


async def start(context: ToolContext, message: str, make_plan: Callable[[], Awaitable[Plan]]) -> ToolResult:
    """After a pause or a crash the call runs again. A child that has begun then needs no plan."""
    _require_text(message)
    child = next((each for each in children_of(context).values() if each.call_id == context.call_id), None)
    if child and child.child in _threads(context):
        return await _converse(context, child, message)
    plan = await make_plan()
    # The empty section marks the spec as a child's, for the hooks. The limits are the main thread's.
    spec = context.runtime.spec(plan.spec, config=plan.spec.data.get("config", {}) | {LIMITS.name: {}})
    context.check(spec)
    child = child or await _enrol(context, plan)
    return await _converse(
        context, child, message, spec=spec, department=plan.department, project=plan.project
    )


async def _enrol(context: ToolContext, plan: Plan) -> SubAgentStarted:
    """Nothing is awaited before the event is added, so parallel calls get different names and places."""
    allowed = limits_of(context).max_children
    if len(of_this_turn(context, SubAgentStarted)) >= allowed:
        raise ToolError(
            f"This turn has started {allowed} sub-agents, which is the limit (config.teams.max_children). "
            "Use message_agent, or do the work yourself."
        )
    taken = _threads(context) | {event.child for event in context.events(SubAgentStarted)}
    handle = plan.agent.rpartition("/")[2] or "helper"
    name = next(name for number in count(1) if (name := f"{handle}-{number}") not in taken)
    child = SubAgentStarted(
        call_id=context.call_id,
        child=name,
        agent=plan.agent,
        reprompted=plan.reprompted,
        extra_instructions=plan.extra_instructions,
    )
    await context.emit(child)
    return child


async def _converse(context: ToolContext, child: SubAgentStarted, message: str, **new: Any) -> ToolResult:
    tools = () if child.agent else context.handed_tools
    try:
        answer = await context.run_thread(message, thread=child.child, tools=tools, **new)
    except (ToolError, ConfigError) as error:
        return ToolResult(f"[{child.child}] {error}", "error")
    if context.nested:
        return ToolResult(json.dumps({"name": child.child, "answer": answer}), structured=True)
    return ToolResult(f"[{child.child}] {answer.strip() or 'It gave no answer.'}")


async def _follow_up(context: ToolContext, arguments: dict[str, Any]) -> ToolResult:
    name, children = arguments["name"], children_of(context)
    _require_text(arguments["message"])
    if name not in children:
        raise ToolError(f"You have started no sub-agent named {name[:80]!r}. {suggest(name, children)}")
    return await _converse(context, children[name], arguments["message"])


def _threads(context: ToolContext) -> set[str]:
    return {event.thread for event in context.events(ThreadCalled)}


def _require_text(message: str) -> None:
    if not message.strip():
        raise ToolError("The message is empty. Say what the sub-agent should do.")


MESSAGE_AGENT = delegating_tool(
    name="message_agent",
    description="Send a follow-up to a sub-agent that you started. It remembers its earlier work.",
    parameters=parameters("name", "message", name="As in the [brackets] of its answer.", message=""),
    run=_follow_up,
)
