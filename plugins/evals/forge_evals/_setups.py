"""What a thread is given, as a case records it; and tools made from such records."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from attrs import asdict

from forge_core import AgentSpec, ToolContext, ToolError, ToolResult
from forge_core.events import PromptPart, ThreadOpened
from forge_core.plugin import Context, ModelRequest, Tool
from forge_evals._case import Json, Setup, ToolRecord
from forge_evals._comparing import undated

MCP_SERVERS = "mcp_servers"


def setup_of(context: Context, request: ModelRequest) -> Setup:
    opened = [event for event in context.events(ThreadOpened) if event.thread == context.thread][-1]
    parts = [*opened.prompt, *(PromptPart("messages", f"{role}: {text}") for role, text in opened.seed)]
    if added := _added(request.system, opened.prompt):
        parts.append(PromptPart("middleware", added))
    if schema := request.response_format.json_schema:
        parts.append(PromptPart("response_format", json.dumps(asdict(schema), indent=2, ensure_ascii=False)))
    tools = {name: _record(tool, context) for name, tool in context.tools.items() if not tool.internal}
    return Setup(prompt=by_source(parts), mounts=mounts_of(context.spec), tools=tools)


def by_source(parts: Iterable[PromptPart]) -> dict[str, str]:
    texts = defaultdict(list)
    for part in parts:
        # Without a saved prompt's version, so that an edit shows as one, and not as another part.
        texts[re.sub(r" v\d+(?= >|$)", "", part.source)].append(undated(part.text))
    return {source: "\n\n".join(each) for source, each in texts.items()}


def mounts_of(spec: AgentSpec) -> Json:
    """By server, the settings of its mount."""
    mounts = [
        {"name": each} if isinstance(each, str) else dict(each) for each in spec.data.get(MCP_SERVERS, ())
    ]
    return {mount.pop("name", ""): mount for mount in mounts}


def as_tool(full_name: str, record: ToolRecord) -> Tool:
    name = record.name or (full_name.removeprefix(f"{record.server}__") if record.server else full_name)
    return Tool(
        name=name,
        server=record.server,
        description=record.description,
        parameters=record.parameters,
        effect=record.effect,
        gated=record.gated,
        deferred=record.deferred,
        rerunnable=True,
        run=_never_runs,
    )


def _added(system: str, parts: Iterable[PromptPart]) -> str:
    """What a context manager put in the system prompt on its way to the model."""
    for part in parts:
        system = system.replace(part.text, "", 1)
    return system.strip()


def _record(tool: Tool, context: Context) -> ToolRecord:
    return ToolRecord(
        server=tool.server,
        name="" if tool.full_name in (tool.name, f"{tool.server}__{tool.name}") else tool.name,
        description=tool.description,
        effect=tool.effect,
        gated=tool.gated,
        deferred=tool.deferred,
        handed=tool in context.handed_tools,
        parameters=tool.parameters,
    )


async def _never_runs(context: ToolContext, arguments: dict[str, Any]) -> ToolResult:
    raise ToolError("This tool is only a recording.")
