"""Readying a thread for a turn: its tools, and the first time, its prompt."""

import asyncio
from collections.abc import Sequence

from forge_core._engine.closing import close_thread_requests
from forge_core._engine.context import Context
from forge_core._engine.frame import Frame
from forge_core._errors import ToolError
from forge_core._values.tools import Tool, ToolDefinition, ToolSource
from forge_core.events import PromptPart, ThreadOpened, ToolsChanged


async def open_thread(frame: Frame) -> None:
    complete = await _gather_tools(frame)
    _log_tool_array(frame, complete)
    close_thread_requests(frame.turn.writer, frame.thread.id)  # Every source has done without.
    if frame.thread.system is None:
        reopened = any(event.thread == frame.thread.id for event in frame.state.by_type[ThreadOpened])
        seeds = () if reopened else frame.contract.spec.messages
        seed = tuple((message.role, message.content) for message in seeds)
        frame.add(ThreadOpened(await _prompt(frame), seed))
        if complete:
            _warn_of_slips(frame)


def _warn_of_slips(frame: Frame) -> None:
    """The operator's rules serve every agent, so they may well name tools that this one lacks."""
    tools, contract = [tool for tool in frame.tools.values() if not tool.internal], frame.contract
    for rule in contract.spec.approval_rules:
        for slip in rule._slips(tools, only_near_misses=False):
            frame.warn(f"approval_rules: {slip}")
    for rule in contract.mandatory_rules:
        for slip in rule._slips(tools, only_near_misses=True):
            frame.warn(f"mandatory.approval_rules: {slip}")


async def refresh_tools(frame: Frame) -> None:
    if any(getattr(source, "tools_changed", bool)() for source in frame.contract.tools):
        _log_tool_array(frame, await _gather_tools(frame))


async def _gather_tools(frame: Frame) -> bool:
    """Fill `frame.tools`, and say whether every source answered."""
    given = frame.contract.tools
    sources = [source for source in given if not isinstance(source, Tool)]
    listings = await asyncio.gather(*(_list(frame, source) for source in sources), return_exceptions=True)
    tools = [tool for tool in given if isinstance(tool, Tool)]  # First, so that no source can shadow them.
    for listing in listings:
        if isinstance(listing, BaseException):
            raise listing
        tools += listing or ()
    frame.tools, frame.disabled = {}, []
    for tool in sorted(tools, key=lambda tool: tool.internal):
        if not tool.enabled:
            frame.disabled.append(tool)
        elif frame.tools.setdefault(tool.full_name, tool) is not tool and not tool.internal:
            frame.warn(f"Two tools are named {tool.full_name!r}. Only the first can be called.")
    return None not in listings


async def _list(frame: Frame, source: ToolSource) -> Sequence[Tool] | None:
    try:
        return await source.list_tools(Context(frame))
    except ToolError as error:
        frame.warn(str(error))
        return None


def _log_tool_array(frame: Frame, complete: bool) -> None:
    clean = frame.secrets.clean_data  # As the log will, or the array would seem new every turn.
    findable = any(manager.reveals_tools for _, manager in frame.contract.managers)
    live = {
        name: ToolDefinition(name, clean(tool.description), clean(tool.parameters))
        for name, tool in frame.tools.items()
        if not (tool.internal or (tool.deferred and findable))
    }
    # Known tools keep their places, even while their source is down, to keep the provider's cache warm.
    kept = {tool.name: tool for tool in frame.thread.tools if tool.name in live or not complete}
    if (array := tuple((kept | live).values())) != frame.thread.tools:
        frame.add(ToolsChanged(array))


async def _prompt(frame: Frame) -> tuple[PromptPart, ...]:
    context, spec = Context(frame), frame.contract.spec
    named = {"Department": context.department, "Project": context.project}
    # OpenAI refuses JSON mode unless the prompt says "JSON".
    json_mode = "Answer with a JSON object." if spec.response_format.type == "json_object" else ""
    parts = [PromptPart("instructions", spec.instructions)]
    for plugin, manager in frame.contract.managers:
        given = await manager.prompt(context) or ""
        parts += [PromptPart(plugin, given)] if isinstance(given, str) else given
    parts += [
        PromptPart("response_format", json_mode),
        PromptPart("scope", "\n".join(f"{label}: {name}" for label, name in named.items() if name)),
    ]
    return tuple(part for part in parts if part.text and part.text.strip())
