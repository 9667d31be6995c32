"""Messages and calls."""

import json
from typing import Any

from forge_core import Reply, ToolCall, UserMessage
from forge_core.events import ModelReplied
from forge_server._compatible.turns.transcript import Transcript
from forge_server._http.replies import timestamp

Json = dict[str, Any]
_FINISHES = {"stop": "stop", "length": "length", "filtered": "content_filter"}


def model_message(transcript: Transcript, replied: ModelReplied) -> Json:
    reply = replied.reply
    message = empty_message(reply.id, replied.thread, transcript.begun(reply.id, replied.thread), reply.model)
    texts = {"content": reply.text or None, "reasoning_content": reply.reasoning or None}
    return message | texts | ending_of(reply)


def empty_message(id: str, thread: str, at: float, model: str = "") -> Json:
    message = {"type": "model.message", "id": id, "thread_id": thread, "created_at": timestamp(at)}
    return message | {"model": {"name": model} if model else None}


def ending_of(reply: Reply) -> Json:
    """What is known only once a reply is whole."""
    usage = reply.usage
    # Providers give one figure for the whole input.
    parts = {"harness": 0, "instructions": 0, "skills": 0, "tool_definitions": 0, "messages": usage.input}
    return {
        "tool_calls": [tool_call(call) for call in reply.calls] or None,
        "finish_reason": "tool_calls" if reply.calls else _FINISHES[reply.finish],
        "usage": {
            "input_tokens": usage.input,
            "output_tokens": usage.output,
            "cache_read_tokens": usage.cached,
            "cache_write_tokens": usage.cache_write,
            "input_tokens_breakdown": parts,
        },
    }


def tool_call(call: ToolCall) -> Json:
    function = {"name": call.name, "arguments": json.dumps(call.arguments, ensure_ascii=False)}
    return {"id": call.id, "type": "function", "function": function, "tool_info": tool_info(call)}


def tool_info(call: ToolCall) -> Json:
    server, _, name = call.name.partition("__")
    if server and name:
        return {"type": "mcp", "server_id": server, "server_name": server, "name": name}
    return {"type": "truefoundry-system", "name": call.name}


def user_message(message: UserMessage) -> Json:
    """Without its files' content, which every list of turns would otherwise carry."""
    files = [
        {"type": "file", "name": file.name, "data": f"data:{file.media_type};base64,"}
        for file in message.attachments
    ]
    content = [{"type": "text", "text": message.text}, *files] if files else message.text
    return {"type": "user.message", "content": content}


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)
