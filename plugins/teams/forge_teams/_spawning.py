"""`spawn_agent`: a saved agent as a child, with overrides that widen nothing."""

from contextlib import suppress
from typing import Any, Literal

from forge_core import AgentSpec, InputError, ToolContext, ToolError, ToolResult
from forge_teams._children import Plan, delegating_tool, start
from forge_teams._roster import find, matches, registry_of
from forge_teams._sandboxes import CALLERS, in_shared_sandbox
from forge_teams._schema import parameters
from forge_teams._settings import limits_of

_PURPOSES = ("generic", "fast", "coding")
_MAX_SCOPE_CHARACTERS = 200


async def _spawn(context: ToolContext, arguments: dict[str, Any]) -> ToolResult:
    # Models often fill in a blank for what they mean to leave out.
    given = {name: text.strip() for name, text in arguments.items() if text.strip()}
    return await start(context, arguments["message"], lambda: _plan(context, given))


async def _plan(context: ToolContext, given: dict[str, str]) -> Plan:
    agent = await find(context, given.get("agent", ""))
    spec = await registry_of(context).agents.spec(agent.id, version=agent.version)
    if "model" in given:
        spec = context.runtime.spec(spec, model=_model(context, spec, given["model"]))
    if "sandbox" in given:
        spec = await in_shared_sandbox(context, spec, given["sandbox"])
    if "instructions" in given:
        unprompted = {key: value for key, value in spec.data.items() if key != "prompts"}
        spec = context.runtime.spec(unprompted, instructions=given["instructions"])
    return Plan(
        spec=spec,
        agent=agent.name,
        reprompted="instructions" in given or "extra_instructions" in given,
        extra_instructions=given.get("extra_instructions", ""),
        department=await _scope(context, "department", context.department, given.get("department", "")),
        project=await _scope(context, "project", context.project, given.get("project", "")),
    )


def _model(context: ToolContext, child: AgentSpec, name: str) -> str:
    """Only one that a person chose, since the model decides the cost and who sees the data."""
    models = [model for spec in (child, context.spec) for model in (spec.model, *spec.fallback_models)]
    allowed = [*dict.fromkeys(model.name for model in models), *limits_of(context).models]
    with suppress(ValueError):
        resolved = context.runtime.providers.resolve(name, child)
        if name.lower() in _PURPOSES or matches(resolved, allowed):
            return resolved
    raise ToolError(
        f"You cannot choose the model {name[:140]!r}. Choose from: {', '.join([*_PURPOSES, *allowed])}. "
        "The user can add others to config.teams.models."
    )


async def _scope(context: ToolContext, kind: Literal["department", "project"], own: str, asked: str) -> str:
    if asked in ("", own):
        return own
    if own:
        raise ToolError(f"You work in the {kind} {own!r}, and so must your sub-agents. Leave `{kind}` out.")
    if len(asked) > _MAX_SCOPE_CHARACTERS or not asked.isprintable():  # It goes into the system prompt.
        raise ToolError(f"A {kind}'s name is up to {_MAX_SCOPE_CHARACTERS} printable characters on one line.")
    try:
        await registry_of(context).require("read", kind, asked)
    except InputError:
        raise ToolError(
            f"The user belongs to no {kind} {asked!r}. Ask them, or leave `{kind}` out."
        ) from None
    return asked


SPAWN_AGENT = delegating_tool(
    name="spawn_agent",
    description="Start an agent from list_agents, and get its answer. "
    "It sees nothing of this conversation. Calls made together run in parallel.",
    parameters=parameters(
        "agent",
        "message",
        agent="Its name or id.",
        message="",
        model="In place of its own: fast, coding, generic, or yours.",
        instructions="Replaces its system prompt. Its writes then need approval.",
        extra_instructions="Adds to its system prompt. Its writes then need approval.",
        department="",
        project="",
        sandbox=f"{CALLERS}, or the name of one that you have worked in.",
    ),
    run=_spawn,
)
