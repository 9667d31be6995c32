"""`call_tool`, which is only how a call looks to the model.

It is unwrapped before the reply is stored, so the log, policies and readers see the inner tool,
and it is wrapped again for each request.
"""

import json
from typing import Any

from attrs import evolve

from forge_context._builtin import TEXT, builtin
from forge_core import Reply, ToolCall, ToolContext, ToolError, ToolResult
from forge_core.plugin import Context


def unwrapped(context: Context, call: ToolCall) -> ToolCall:
    """A call that is not well formed stays a call of `call_tool`, whose schema then says what is wrong."""
    name, arguments = call.arguments.get("name"), call.arguments.get("arguments")
    if context.tools.get(call.name) is not CALL_TOOL or not isinstance(name, str):
        return call
    if call.arguments.keys() - {"name", "arguments"}:  # Dropping them would run some other call.
        return call
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return evolve(ToolCall.parse(call.id, name, text, opaque=call.opaque), via=call.name)


def as_the_model_wrote(reply: Reply) -> Reply:
    if not any(call.via for call in reply.calls):
        return reply
    if __name__ not in reply.memo:
        reply.memo[__name__] = evolve(reply, calls=tuple(map(_wrapped, reply.calls)))
    written: Reply = reply.memo[__name__]
    return written


def _wrapped(call: ToolCall) -> ToolCall:
    if not call.via:
        return call
    return evolve(call, name=call.via, arguments={"name": call.name, "arguments": call.arguments}, via="")


async def _refuse(context: ToolContext, arguments: dict[str, Any]) -> ToolResult:
    raise ToolError("call_tool cannot call itself. Give the name of a tool that search_tools found.")


CALL_TOOL = builtin(
    "call_tool", "Call a tool that search_tools found.", _refuse, name=TEXT, arguments={"type": "object"}
)
