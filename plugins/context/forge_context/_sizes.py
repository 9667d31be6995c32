"""Estimating and bounding text."""

import json

from forge_core import Reply
from forge_core.plugin import Message, estimate_tokens

_BYTES_A_TOKEN = 4
_TOKENS_A_PICTURE = 1_500


def message_tokens(message: Message) -> int:
    if __name__ not in message.memo:
        message.memo[__name__] = _counted(message)
    tokens: int = message.memo[__name__]
    return tokens


def _counted(message: Message) -> int:
    if isinstance(message, Reply):
        calls = "".join(call.name + json.dumps(call.arguments) for call in message.calls)
        return max(estimate_tokens(message.text + calls), message.usage.output)  # Reasoning is sent back too.
    pictures = sum(file.kind in ("image", "pdf") for file in message.attachments)
    return estimate_tokens(whole_text(message)) + pictures * _TOKENS_A_PICTURE


def whole_text(message: Message) -> str:
    """With the content of its text files."""
    files = () if isinstance(message, Reply) else message.attachments
    return "\n\n".join([message.text, *(file.as_text() for file in files if file.kind == "text")])


def fit(text: str, tokens: int) -> int:
    """How many of the text's characters come to this many tokens."""
    size = tokens * _BYTES_A_TOKEN
    return len(text[:size].encode(errors="replace")[:size].decode(errors="ignore"))


def abridge(text: str, tokens: int) -> str:
    """The start and the end."""
    if (length := fit(text, tokens)) >= len(text):
        return text
    tail = length // 3
    gap = f"[… {len(text) - length:,} characters left out …]"
    return f"{text[: length - tail]}\n{gap}\n{text[len(text) - tail :]}"
