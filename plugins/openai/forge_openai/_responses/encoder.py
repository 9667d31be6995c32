"""The body of a Responses request."""

from attrs import asdict

from forge_core import Attachment, Reply, ToolResult, UserMessage
from forge_core.plugin import Message, ModelRequest, ToolDefinition
from forge_model_http._blocks import Blocks
from forge_model_http._encoding import Json, encode_once
from forge_model_http._history import read_history

from .. import _encoding as encoding
from .._settings import ResponsesSettings
from .replay import FRESH_START, reply_items

_RESERVED = (
    *("model", "input", "messages", "tools", "stream", "n"),
    *("store", "background", "conversation", "previous_response_id"),
)
_ENCRYPTED_REASONING = "reasoning.encrypted_content"
# Params as Chat Completions names them, so that one spec suits both formats.
_RENAMED = {"max_tokens": "max_output_tokens", "max_completion_tokens": "max_output_tokens"}
_NESTED = {
    "reasoning_effort": ("reasoning", "effort"),
    "verbosity": ("text", "verbosity"),
    "response_format": ("text", "format"),
}


def encode_request(
    request: ModelRequest, settings: ResponsesSettings, include: bool, replay: bool
) -> list[bytes]:
    """`include` asks for this reply's reasoning, and `replay` sends that of earlier ones."""
    tools = encoding.tools_field(request, _tool, settings.strict_tools)
    # Not `instructions`, where JSON mode does not look for its mention of JSON.
    system = encoding.system_message(request)
    history = read_history(request.messages, _History, request.full_model, replay).items.parts()
    return encoding.body_parts(_options(request, include), tools, b"input", system, history)


def _options(request: ModelRequest, include: bool) -> Json:
    options: Json = {"model": request.model, "stream": True, "store": False}
    options |= encoding.passed_params(request, _RESERVED)
    if include and isinstance(included := options.get("include", []), list):
        options["include"] = (
            included if _ENCRYPTED_REASONING in included else [*included, _ENCRYPTED_REASONING]
        )
    if (wanted := request.response_format).type != "text":
        options["response_format"] = asdict(wanted, filter=lambda _, value: value is not None)
    if "response_format" in options:
        options["response_format"] = _flatten(options["response_format"], "json_schema", strict=False)
    if "tool_choice" in options:
        options["tool_choice"] = _tool_choice(options["tool_choice"])
    for name, renamed in _RENAMED.items():
        if name in options:
            options.setdefault(renamed, options.pop(name))
    for name, (outer, inner) in _NESTED.items():
        if name in options and isinstance(group := options.get(outer, {}), dict):
            options[outer] = group | {inner: options.pop(name)}
    return options


def _tool_choice(choice: object) -> object:
    match choice := _flatten(choice, "allowed_tools"):
        case {"tools": list(tools), **rest}:
            return rest | {"tools": [_flatten(tool, "function") for tool in tools]}
    return _flatten(choice, "function")


def _flatten(value: object, kind: str, **defaults: object) -> object:
    """Where Chat Completions has `{"type": KIND, KIND: {...}}`, this format has one object."""
    if isinstance(value, dict) and isinstance(inner := value.get(kind), dict):
        return {"type": kind, **defaults, **inner}
    return value


class _History:
    def __init__(self, model: str, replay: bool) -> None:
        self._model, self._replay = model, replay
        self._messages: list[Message] = []
        self.items = Blocks(b",")

    def add(self, position: int, message: Message) -> None:
        if isinstance(message, Reply) and FRESH_START in message.opaque and message.model == self._model:
            self.items = Blocks(b",")
            self.items.add(*(item for earlier in self._messages if (item := self._encode(earlier, False))))
        self._messages.append(message)
        if item := self._encode(message, self._replay):
            self.items.add(item)

    def _encode(self, message: Message, with_reasoning: bool) -> bytes:
        if isinstance(message, Reply):
            return encode_once(message, reply_items, self._model, with_reasoning)
        return encode_once(message, _result if isinstance(message, ToolResult) else _user)


def _user(message: UserMessage) -> list[Json]:
    return [{"role": "user", "content": _content(message.text, message.attachments)}]


def _result(result: ToolResult) -> list[Json]:
    output = _content(encoding.result_text(result), result.attachments)
    return [{"type": "function_call_output", "call_id": result.call_id, "output": output}]


def _content(text: str, attachments: tuple[Attachment, ...]) -> str | list[Json]:
    return [{"type": "input_text", "text": text}, *map(_attachment, attachments)] if attachments else text


def _attachment(attachment: Attachment) -> Json:
    url = encoding.data_url(attachment)
    if attachment.kind == "image":
        return {"type": "input_image", "image_url": url, "detail": "auto"}
    return {"type": "input_file", "filename": attachment.name, "file_data": url}


def _tool(tool: ToolDefinition, strict: bool) -> Json:
    """Left to itself the server is strict, which makes every optional argument required."""
    return {"type": "function", **encoding.function(tool), "strict": strict}
