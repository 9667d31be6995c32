"""`ask_user_question`."""

import json
from typing import Any

from forge_core import ToolContext, ToolError, ToolResult
from forge_core.plugin import Tool


def as_text(reply: Any) -> str:
    return reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False)


async def _ask(context: ToolContext, arguments: dict[str, Any]) -> ToolResult:
    if not (question := arguments["question"].strip()):
        raise ToolError("The question is empty. Say what you need to know.")
    options = [*dict.fromkeys(filter(None, map(str.strip, arguments.get("options") or ())))]
    reply = await context.ask(question, details={"options": options} if options else None)
    return ToolResult(as_text(reply))


ASK_USER_QUESTION = Tool(
    name="ask_user_question",
    description="Ask the user and wait for the answer: one of the options, or free text.",
    parameters={
        "type": "object",
        "properties": {
            "question": {"type": "string"},
            "options": {"type": "array", "items": {"type": "string"}},
        },
        "required": ["question"],
    },
    run=_ask,
    effect="read-only",
)
