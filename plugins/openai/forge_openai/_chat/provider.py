"""The Chat Completions provider."""

from forge_core import Reply
from forge_core.plugin import ModelRequest, ReplyStream
from forge_model_http._client import Client

from .._provider import BaseProvider
from .._settings import ChatSettings
from .._usage import Meter
from .decoder import ChatDecoder
from .encoder import encode_request

_NO_SCHEMA = "If the model takes no schema in response_format, set {table}.json_schema = false."
_FIXES = {
    "tools with reasoning_effort": (
        'Set {table}.type = "openai-responses", or model.params.reasoning_effort to "none".'
    ),
    "stream_options": "Set {table}.stream_usage = false.",
    "max_completion_tokens": "Check model.params.max_tokens, and {table}.max_tokens_field, which renames it.",
    "must be passed back": "Set {table}.send_reasoning and {table}.require_reasoning to true.",
    "reasoning_content": "Check {table}.send_reasoning: some servers need true, and some false.",
    "'reasoning' is unsupported": "Set {table}.send_reasoning = false.",
    "thought_signature": 'Set {table}.placeholder_signature = "skip_thought_signature_validator".',
    "with a length of 9": "Set {table}.short_call_ids = true.",
    "role 'user' after role 'tool'": "Set {table}.reply_after_results = true.",
    "json_schema": _NO_SCHEMA,
    "response_format type is unavailable": _NO_SCHEMA,
}


class ChatProvider(BaseProvider):
    def __init__(self, client: Client, settings: ChatSettings) -> None:
        super().__init__(client, settings, "/chat/completions", _FIXES)
        self._settings = settings

    async def _send(self, request: ModelRequest, stream: ReplyStream) -> Reply:
        settings = self._settings
        body = encode_request(request, settings)
        meter = Meter(request, body, settings.reports_cost)
        return await self._endpoint.reply(
            request, stream, body, lambda: ChatDecoder(stream, meter, settings.think_tags)
        )
