"""`search_tools`, and the lines of the prompt that say what there is to find."""

import asyncio
import json
import re
from collections import Counter, defaultdict
from typing import Any

from forge_context._builtin import TEXT, builtin
from forge_context._schemas import without_unused_definitions
from forge_core import ToolContext, ToolError, ToolResult
from forge_core.plugin import Context, Tool

_RESULTS = 5
_TOPICS = 5
_NO_TOPIC = re.compile(r"get|list|create|update|delete|add|read|retrieve|post|patch|api|with|and|for|the")


def deferred_tools(context: Context) -> tuple[Tool, ...]:
    return tuple(tool for tool in context.tools.values() if tool.deferred)


def server_lines(context: Context) -> str:
    names = defaultdict(list)
    for tool in deferred_tools(context):
        names[tool.server or "other"].append(tool.name)
    lines = [f"- {server} ({len(tools)}){_topics(server, tools)}" for server, tools in names.items()]
    return "\n".join(["Use search_tools to find the tools of these servers:", *lines]) if lines else ""


def _topics(server: str, names: list[str]) -> str:
    """A server's name may say nothing, but the commonest words in its tools' names do."""
    words = Counter(word.lower() for word in re.findall(r"[A-Za-z][a-z]{2,20}", " ".join(names)))
    topics = [word for word, _ in words.most_common() if word != server and not _NO_TOPIC.fullmatch(word)]
    return f": {', '.join(topics[:_TOPICS])}" if topics else ""


async def _search_tools(context: ToolContext, arguments: dict[str, Any]) -> ToolResult:
    from forge_context._ranking import best_tools

    if not (tools := deferred_tools(context)):
        raise ToolError("There are no tools to find now. Their servers may be down.")
    if not (found := await asyncio.to_thread(best_tools, tools, arguments["query"], _RESULTS)):
        servers = ", ".join(dict.fromkeys(tool.server for tool in tools if tool.server))
        return ToolResult(f"No tool matches. Try other words{servers and f', or a name: {servers}'}.")
    listed = [
        {
            "name": tool.full_name,
            "description": tool.description,
            "parameters": without_unused_definitions(tool.parameters),
        }
        for tool in found
    ]
    return ToolResult(json.dumps(listed, ensure_ascii=False, separators=(",", ":")), essential=True)


SEARCH_TOOLS = builtin(
    "search_tools", "Find tools by what they do. Gives their schemas.", _search_tools, query=TEXT
)
