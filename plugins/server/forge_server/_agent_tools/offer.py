"""The agents that one caller is offered, and their definitions as tools."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from attrs import frozen
from mcp import types

from forge_core import InputError
from forge_registry import Registry, Saved
from forge_server._agent_tools.names import agent_pattern, tool_name

PAGE_SIZE = 100
PAGE_BYTES = 2**19
"""Clients refuse an event of over 1 MiB, which long `details` could fill."""

INPUT_SCHEMA = {
    "type": "object",
    "properties": {
        "message": {
            "type": "string",
            "description": "What the agent should do. It sees nothing else of your conversation.",
        },
        "session": {
            "type": "string",
            "description": "From an earlier result, to go on with that conversation. "
            "Give it without a message to pick up an answer that had to wait.",
        },
    },
    "additionalProperties": False,
}
# The answer has no schema here: a session keeps the response_format that it began with.
_OUTPUT_SCHEMA = {
    "type": "object",
    "properties": {
        "session": {"type": "string"},
        "status": {"type": "string", "enum": ["done", "waiting"]},
        "answer": {"description": "Text, or the JSON value of an agent that answers in JSON."},
        "waiting": {"type": "string", "description": "What a person must answer first, and how."},
    },
    "required": ["session", "status"],
}
# An agent's tools are known only once it runs, and its rules may let any of them run unasked.
_ANYTHING_MAY_HAPPEN = types.ToolAnnotations(
    read_only_hint=False, destructive_hint=True, idempotent_hint=False, open_world_hint=True
)


@frozen
class Offer:
    """Those that the user may read and that fit a pattern. Nothing is cached."""

    registry: Registry
    patterns: Sequence[str]

    async def page(self, after: str) -> types.ListToolsResult:
        found = await self.registry.agents.list(self.patterns, after=after, limit=PAGE_SIZE + 1)
        tools, size = list[types.Tool](), 0
        for saved in found:
            if len(tools) == PAGE_SIZE or size > PAGE_BYTES:
                return types.ListToolsResult(tools=tools, next_cursor=found[len(tools) - 1].name)
            tools.append(_definition(saved))
            size += len(tools[-1].model_dump_json().encode())
        return types.ListToolsResult(tools=tools)

    async def agent(self, tool: str) -> Saved:
        pattern, after = agent_pattern(tool), ""
        while pattern and (found := await self.registry.agents.list([pattern], after=after, limit=PAGE_SIZE)):
            for saved in found:
                if tool_name(saved.name) == tool and self._includes(saved):
                    return saved
            after = found[-1].name
        raise InputError(f"There is no tool {tool[:80]!r}. List the tools again: its agent may be gone.")

    def _includes(self, saved: Saved) -> bool:
        globs = (pattern.replace("[", "[[]") for pattern in self.patterns)
        return saved.id in self.patterns or any(fnmatchcase(saved.name, glob) for glob in globs)


def _definition(saved: Saved) -> types.Tool:
    return types.Tool(
        name=tool_name(saved.name),
        title=saved.name,
        description=f"{saved.brief}\n\n{saved.details}".strip(),
        input_schema=INPUT_SCHEMA,
        output_schema=_OUTPUT_SCHEMA,
        annotations=_ANYTHING_MAY_HAPPEN,
    )
