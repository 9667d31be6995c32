"""The saved agents that a thread may start: those that its spec names and its user may read."""

from collections.abc import Iterable
from contextlib import suppress
from fnmatch import fnmatchcase
from textwrap import indent
from typing import TYPE_CHECKING, Any

from forge_core import InputError, ToolContext, ToolError, ToolResult
from forge_core.plugin import Tool, suggest
from forge_teams._schema import parameters
from forge_teams._settings import patterns_of

if TYPE_CHECKING:
    from forge_registry import Registry, Saved

_PAGE, _SUGGESTED_FROM = 20, 100
_BRIEF_CHARACTERS, _LISTED_DETAILS_CHARACTERS, _DETAILS_CHARACTERS = 200, 400, 8000


def registry_of(context: ToolContext) -> "Registry":
    from forge_registry import Registry

    return Registry(context.runtime, user=context.session.user)


def matches(name: str, patterns: Iterable[str]) -> bool:
    """Only `*` and `?` are wild."""
    return any(fnmatchcase(name, pattern.replace("[", "[[]")) for pattern in patterns)


async def find(context: ToolContext, reference: str) -> "Saved":
    """One that is off the roster looks like one that does not exist, and is never suggested."""
    agents, patterns = registry_of(context).agents, patterns_of(context.spec)
    with suppress(InputError):
        agent = await agents.get(reference)
        if agent.id in patterns or matches(agent.name, patterns):
            return agent
    known = [each.name for each in await agents.list(patterns, limit=_SUGGESTED_FROM)]
    raise ToolError(f"You have no agent {reference[:140]!r} to start. {suggest(reference, known)}")


async def _list(context: ToolContext, arguments: dict[str, Any]) -> ToolResult:
    if reference := arguments.get("agent"):
        return ToolResult(_entry(await find(context, reference), _DETAILS_CHARACTERS))
    after = arguments.get("after", "")
    agents = await registry_of(context).agents.list(patterns_of(context.spec), after=after, limit=_PAGE + 1)
    lines = [_entry(agent, _LISTED_DETAILS_CHARACTERS) for agent in agents[:_PAGE]]
    if len(agents) > _PAGE:
        lines.append(f'There are more: call again with after="{agents[_PAGE - 1].name}".')
    return ToolResult("\n".join(lines) or f"There are no{' more' if after else ''} agents for you to start.")


def _entry(agent: "Saved", room: int) -> str:
    """Further lines are indented, so that no agent's text can pass for another's entry."""
    brief = _cut(" ".join(agent.brief.split()), _BRIEF_CHARACTERS)
    return f"{agent.name}: {brief}\n{indent(_cut(agent.details.strip(), room), '  ')}".rstrip(": \n")


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"


LIST_AGENTS = Tool(
    name="list_agents",
    description="List the agents that you can start with spawn_agent, and what each is for.",
    parameters=parameters(agent="Show only this one, in full.", after="List from this name on."),
    run=_list,
    effect="read-only",
    contained=True,
)
