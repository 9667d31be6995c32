"""The settings of each format."""

from typing import Literal

from attrs import frozen

from forge_model_http._settings import HttpSettings, host_of


@frozen(kw_only=True)
class ResponsesSettings(HttpSettings):
    """A `[providers.NAME]` table with `type = "openai-responses"`."""

    send_reasoning: bool = True
    """Whether a model gets its own reasoning back. Some servers demand it, and some refuse it."""
    strict_tools: bool = False
    """Whether the server is asked to enforce tools' schemas, which must then follow its rules."""
    reports_cost: bool = False
    """Whether `usage.cost` is the price in US dollars."""


@frozen(kw_only=True)
class ChatSettings(ResponsesSettings):
    """A `[providers.NAME]` table with `type = "openai"`, whose servers differ in more ways."""

    max_tokens_field: Literal["max_tokens", "max_completion_tokens"] | None = None
    """What the server calls the param `max_tokens`. By default, its host decides."""
    stream_usage: bool = True
    """Whether to ask for token counts with `stream_options`, which some servers refuse."""
    json_schema: bool = True
    """Whether `response_format` may hold a schema. If not, the schema goes in the system prompt."""
    think_tags: bool = True
    """Whether a leading `<think>...</think>` is reasoning."""
    require_reasoning: bool = False
    """Whether every reply needs a `reasoning_content`, even another model's."""
    placeholder_signature: str | None = None
    """The thought signature for calls that have none."""
    short_call_ids: bool = False
    """Whether a call's id must be nine letters or digits."""
    reply_after_results: bool = False
    """Whether a user's message may not directly follow a tool's result."""


def is_openai(settings: HttpSettings) -> bool:
    return f".{host_of(settings)}".endswith((".api.openai.com", ".openai.azure.com"))
