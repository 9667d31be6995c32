"""`ask_user_question`."""

import json
from typing import Any

from forge_core import ToolContext, ToolError, ToolResult
from forge_core.plugin import Tool
from forge_interaction._schemas import TEXT, Json


def result_of(reply: Any) -> ToolResult:
    """Text as it is, and any other value as JSON."""
    if isinstance(reply, str):
        return ToolResult(reply)
    return ToolResult(json.dumps(reply, ensure_ascii=False), structured=True)


async def _ask(context: ToolContext, arguments: Json) -> ToolResult:
    if not (question := arguments["question"].strip()):
        raise ToolError("The question is empty. Say what you need to know.")
    options = [*dict.fromkeys(filter(None, map(str.strip, arguments.get("options", ()))))]
    return result_of(await context.ask(question, details={"options": options} if options else None))


ASK_USER_QUESTION = Tool(
    name="ask_user_question",
    description="Ask the user and wait for the answer: one of the options, or free text.",
    parameters={
        "type": "object",
        "properties": {"question": TEXT, "options": {"type": "array", "items": TEXT}},
        "required": ["question"],
    },
    run=_ask,
    effect="read-only",
    contained=True,
)
