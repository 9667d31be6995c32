"""Forge's values under the names of the GenAI semantic conventions."""

from typing import Any

from forge_core import Reply, ToolCall
from forge_core.plugin import Context, ModelRequest
from forge_otel._content import finish_reason

Attributes = dict[str, Any]

_WELL_KNOWN = {"azure": "azure.ai.openai", "gemini": "gcp.gemini", "mistral": "mistral_ai"}
"""The catalog's providers that the conventions spell otherwise."""
_PARAMS = ("max_tokens", "temperature", "top_p", "top_k", "frequency_penalty", "presence_penalty", "seed")


def of_place(context: Context) -> Attributes:
    return {
        "gen_ai.conversation.id": context.session.id,
        "forge.turn.id": context.turn,
        "forge.thread.id": context.thread,
    }


def of_model(operation: str, full_model: str) -> Attributes:
    provider, _, model = full_model.partition("/")
    return {
        "gen_ai.operation.name": operation,
        "gen_ai.provider.name": _WELL_KNOWN.get(provider, provider),
        "gen_ai.request.model": model,
    }


def of_agent(context: Context) -> Attributes:
    named = {"gen_ai.agent.name": context.spec.name} if context.spec.name else {}
    return of_model("invoke_agent", context.spec.model.name) | named


def of_request(request: ModelRequest) -> Attributes:
    params = {key: request.params.get(key) for key in _PARAMS}
    numbers = {f"gen_ai.request.{key}": value for key, value in params.items() if type(value) in (int, float)}
    return numbers | ({} if request.response_format.type == "text" else {"gen_ai.output.type": "json"})


def of_reply(reply: Reply) -> Attributes:
    usage = reply.usage
    counts = {
        "gen_ai.usage.input_tokens": usage.input,
        "gen_ai.usage.output_tokens": usage.output,
        "gen_ai.usage.cache_read.input_tokens": usage.cached,
        "gen_ai.usage.cache_creation.input_tokens": usage.cache_write,
        "gen_ai.usage.reasoning.output_tokens": usage.reasoning,
        "forge.cost": usage.cost,
    }
    reported = {key: count for key, count in counts.items() if count}
    return reported | {"gen_ai.response.finish_reasons": [finish_reason(reply)]}


def of_tool(context: Context, call: ToolCall) -> Attributes:
    """A name that no tool has is the model's own text."""
    return {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": call.name if call.name in context.tools else "_OTHER",
        "gen_ai.tool.type": "function",
    }
