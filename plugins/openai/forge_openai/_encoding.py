"""What the encoders of both formats do alike. A body is made of parts that are each encoded once."""

from collections.abc import Callable

from forge_core import Attachment, ToolResult
from forge_core.plugin import ModelRequest, ToolDefinition
from forge_model_http._encoding import Json, encode, encode_tools, to_json
from forge_model_http._schemas import object_schema

_REFUSED_WITHOUT_TOOLS = ("tool_choice", "parallel_tool_calls")


def body_parts(options: Json, tools: bytes, history_field: bytes, *runs: list[bytes]) -> list[bytes]:
    """Each run is the parts of some items of the history, with the commas between them."""
    history = [part for run in runs if run for part in (b",", *run)]
    return [b'%b%b,"%b":[' % (encode(options)[:-1], tools, history_field), *history[1:], b"]}"]


def passed_params(request: ModelRequest, reserved: tuple[str, ...]) -> Json:
    left_out = reserved if request.tools else reserved + _REFUSED_WITHOUT_TOOLS
    return {name: value for name, value in request.params.items() if name not in left_out}


def system_message(request: ModelRequest, with_schema: bool = False) -> list[bytes]:
    """One, or none."""
    wanted, parts = request.response_format, [request.system]
    if wanted.json_schema and with_schema:
        parts.append(f"Give your final answer as JSON with this schema: {to_json(wanted.json_schema.schema)}")
    text = "\n\n".join(part for part in parts if part.strip())
    return [encode({"role": "system", "content": text})] if text else []


def result_text(result: ToolResult) -> str:
    """The formats have no flag for failure. An unknown outcome is none: calling it one invites a repeat."""
    blank = "(see the attached files)" if result.attachments else "(no output)"
    text = result.text if result.text.strip() else blank
    return text if result.outcome in ("ok", "unknown") else f"Error: {text}"


def data_url(attachment: Attachment) -> str:
    return f"data:{attachment.media_type};base64,{attachment.data}"


def function(tool: ToolDefinition) -> Json:
    described = {"description": tool.description} if tool.description else {}
    return {"name": tool.name, **described, "parameters": object_schema(tool.parameters)}


def tools_field(
    request: ModelRequest, to_tool: Callable[[ToolDefinition, bool], Json], strict: bool
) -> bytes:
    return b',"tools":[%b]' % encode_tools(request.tools, to_tool, strict) if request.tools else b""
