"""A message as content blocks, encoded once."""

from typing import Any, NamedTuple

from forge_core import Attachment, Reply, ToolResult, UserMessage
from forge_core.plugin import Message
from forge_model_http._encoding import encode, to_json

from ._layout import THINKING, reply_blocks


class Block(NamedTuple):
    type: str
    json: bytes
    files: tuple[Attachment, ...] = ()

    @property
    def is_thinking(self) -> bool:
        return self.type in THINKING


class Form(NamedTuple):
    """Everything but the message that decides how it is written."""

    has_tools: bool
    """The API refuses tool blocks in a request without tools, so there they are told as text."""
    own: bool = False
    with_thinking: bool = False


def text_block(text: str) -> Block:
    return _block(_text(text))


def blocks_of(message: Message, form: Form) -> list[Block]:
    memo: tuple[Form, list[Block]] | None = message.memo.get(__name__)
    if memo is None or memo[0] != form:
        memo = message.memo[__name__] = form, _write(message, form)
    return memo[1]


def _write(message: Message, form: Form) -> list[Block]:
    match message:
        case UserMessage():  # Models read files best before the question about them.
            said = [text_block(message.text)] if message.text.strip() else []
            return [*_files(message.attachments), *said]
        case ToolResult():
            return _result(message, form)
        case Reply():
            return _reply(message, form)


def _reply(reply: Reply, form: Form) -> list[Block]:
    as_text = bool(reply.calls) and not form.has_tools
    return [
        text_block(f"[Call {block['id']}: {block['name']} {to_json(block['input'])}]")
        if as_text and block["type"] == "tool_use"
        else _block(block)
        for block in reply_blocks(reply, form.with_thinking and not as_text, form.own)
    ]


def _result(result: ToolResult, form: Form) -> list[Block]:
    # An unknown outcome is no failure: calling it one invites a repeat.
    failed = result.outcome not in ("ok", "unknown")
    text = result.text if result.text.strip() else "(no output)"
    if not form.has_tools:
        heading = f"[{'Error from' if failed else 'Result of'} call {result.call_id}]"
        return [text_block(f"{heading}\n{text}"), *_files(result.attachments)]
    block = {"type": "tool_result", "tool_use_id": result.call_id, "content": text}
    if failed:  # A failed result may hold only text.
        return [_block(block | {"is_error": True}), *_files(result.attachments)]
    if not result.attachments:
        return [_block(block)]
    content = [_text(text)] if result.text.strip() else []
    content += map(_file, result.attachments)
    return [_block(block | {"content": content}, result.attachments)]


def _files(files: tuple[Attachment, ...]) -> list[Block]:
    return [_block(_file(file), (file,)) for file in files]


def _file(file: Attachment) -> dict[str, Any]:
    source = {"type": "base64", "media_type": file.media_type, "data": file.data}
    if file.kind == "image":
        return {"type": "image", "source": source}
    return {"type": "document", "source": source} | ({"title": file.name[:500]} if file.name else {})


def _text(text: str) -> dict[str, Any]:
    return {"type": "text", "text": text}


def _block(content: dict[str, Any], files: tuple[Attachment, ...] = ()) -> Block:
    return Block(content["type"], encode(content), files)
