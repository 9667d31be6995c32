"""The body of a Chat Completions request."""

import hashlib
import re
from typing import NamedTuple

from attrs import asdict

from forge_core import Attachment, Reply, ToolCall, ToolResult, UserMessage
from forge_core.plugin import Message, ModelRequest, ToolDefinition
from forge_model_http._blocks import Blocks
from forge_model_http._encoding import Json, encode, encode_once, to_json
from forge_model_http._history import read_history

from .. import _encoding as encoding
from .._settings import ChatSettings, is_openai

_RESERVED = ("model", "messages", "tools", "stream", "n")
_SHORT_ID = re.compile(r"[A-Za-z0-9]{9}")
_ACKNOWLEDGEMENT = encode({"role": "assistant", "content": "I have the results."})


class _Dialect(NamedTuple):
    """All that the wire form of a history depends on."""

    model: str
    send_reasoning: bool
    require_reasoning: bool
    placeholder_signature: str | None
    short_call_ids: bool
    reply_after_results: bool


def encode_request(request: ModelRequest, settings: ChatSettings) -> list[bytes]:
    system = encoding.system_message(request, with_schema=not settings.json_schema)
    tools = encoding.tools_field(request, _tool, settings.strict_tools)
    dialect = _Dialect(request.full_model, *(getattr(settings, name) for name in _Dialect._fields[1:]))
    history = read_history(request.messages, _History, dialect).finished()
    return encoding.body_parts(_options(request, settings), tools, b"messages", system, *history)


def _options(request: ModelRequest, settings: ChatSettings) -> Json:
    options: Json = {"model": request.model, "stream": True}
    if settings.stream_usage:
        options["stream_options"] = {"include_usage": True}
    options |= encoding.passed_params(request, _RESERVED)
    if "max_tokens" in options:
        usual = "max_completion_tokens" if is_openai(settings) else "max_tokens"
        options.setdefault(settings.max_tokens_field or usual, options.pop("max_tokens"))
    if request.response_format.type != "text":
        wanted = asdict(request.response_format, filter=lambda _, value: value is not None)
        options["response_format"] = wanted if settings.json_schema else {"type": "json_object"}
    return options


class _History:
    def __init__(self, dialect: _Dialect) -> None:
        self._dialect = dialect
        self._items = Blocks(b",")
        self._results: list[ToolResult] = []

    def add(self, position: int, message: Message) -> None:
        if isinstance(message, ToolResult):
            self._results.append(message)
            self._items.add(encode_once(message, _result, self._dialect.short_call_ids))
            return
        is_user = isinstance(message, UserMessage)
        if (
            item := encode_once(message, _user)
            if is_user
            else encode_once(message, _assistant, self._dialect)
        ):
            self._items.add(*self._after_results(is_user), item)
            self._results = []

    def finished(self) -> list[list[bytes]]:
        return [self._items.parts(), *([item] for item in self._after_results(user_follows=False))]

    def _after_results(self, user_follows: bool) -> list[bytes]:
        """A tool's message holds only text, and nothing may come between the results of one step."""
        files = [encode_once(result, _result_files) for result in self._results if result.attachments]
        if self._dialect.reply_after_results and self._results and (files or user_follows):
            return [_ACKNOWLEDGEMENT, *_user_parts(files)]
        return _user_parts(files)


def _user_parts(parts: list[bytes]) -> list[bytes]:
    return [b'{"role":"user","content":[%b]}' % b",".join(parts)] if parts else []


def _user(message: UserMessage) -> list[Json]:
    content = _parts(message.text, message.attachments) if message.attachments else message.text
    return [{"role": "user", "content": content}]


def _result(result: ToolResult, short_ids: bool) -> list[Json]:
    id = _call_id(result.call_id, short_ids)
    return [{"role": "tool", "tool_call_id": id, "content": encoding.result_text(result)}]


def _result_files(result: ToolResult) -> list[Json]:
    names = ", ".join(attachment.name for attachment in result.attachments)
    return _parts(f"From the tool {result.name}, not from the user: {names}", result.attachments)


def _parts(text: str, attachments: tuple[Attachment, ...]) -> list[Json]:
    return [{"type": "text", "text": text}, *map(_attachment, attachments)]


def _attachment(attachment: Attachment) -> Json:
    url = encoding.data_url(attachment)
    if attachment.kind == "image":
        return {"type": "image_url", "image_url": {"url": url}}
    return {"type": "file", "file": {"filename": attachment.name, "file_data": url}}


def _assistant(reply: Reply, dialect: _Dialect) -> list[Json]:
    if not (reply.calls or reply.text.strip()):
        return []
    own = reply.model == dialect.model
    opaque = reply.opaque if own else {}
    message: Json = {"role": "assistant", "content": reply.text if reply.text.strip() else None}
    if reply.calls:
        calls = message["tool_calls"] = [_call(call, own, dialect.short_call_ids) for call in reply.calls]
        if signature := dialect.placeholder_signature:  # Only the first call of a step is signed.
            calls[0].setdefault("extra_content", {"google": {"thought_signature": signature}})
    if "extra_content" in opaque:
        message["extra_content"] = opaque["extra_content"]
    if dialect.require_reasoning:
        message["reasoning_content"] = ""
    return [message | _reasoning(reply, opaque) if dialect.send_reasoning else message]


def _reasoning(reply: Reply, opaque: Json) -> Json:
    """It goes back the way that it came."""
    fields: Json = {}
    if opaque.get("think_tags"):
        fields["content"] = f"<think>{reply.reasoning}</think>\n\n{reply.text}"
    elif name := opaque.get("reasoning_field"):
        fields[name] = reply.reasoning
    if details := opaque.get("reasoning_details"):
        fields["reasoning_details"] = details
    return fields


def _call(call: ToolCall, own: bool, short_ids: bool) -> Json:
    function = {"name": call.name, "arguments": to_json(call.arguments)}
    standard = {"id": _call_id(call.id, short_ids), "type": "function", "function": function}
    return (call.opaque if own else {}) | standard


def _call_id(id: str, short: bool) -> str:
    return hashlib.sha256(id.encode()).hexdigest()[:9] if short and not _SHORT_ID.fullmatch(id) else id


def _tool(tool: ToolDefinition, strict: bool) -> Json:
    return {"type": "function", "function": encoding.function(tool) | ({"strict": True} if strict else {})}
