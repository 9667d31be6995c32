"""A provider for Ollama's own API. Unlike its OpenAI-style one, that can set the context's size."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

from attrs import asdict, field, frozen, validators

from forge_core import ModelError, Reply, ToolCall, ToolResult, Usage, hookimpl
from forge_core.plugin import Message, ModelRequest, Provider, ProviderType, ReplyStream, describe_error

if TYPE_CHECKING:
    from aiohttp import ClientResponse, ClientSession


@frozen
class Settings:
    base_url: str = "http://127.0.0.1:11434"
    context_tokens: int = field(default=32768, validator=validators.ge(1))
    idle_timeout: float = field(default=300, validator=validators.gt(0))


@hookimpl
def forge_providers() -> list[ProviderType[Settings]]:
    return [ProviderType(name="ollama-native", settings=Settings, open=_open)]


@asynccontextmanager
async def _open(settings: Settings) -> AsyncIterator[Provider]:
    import aiohttp  # Here, because every runtime imports this module.

    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(sock_read=settings.idle_timeout)) as http:
        yield Ollama(http, settings)


@frozen
class Ollama:
    http: "ClientSession"
    settings: Settings

    async def reply(self, request: ModelRequest, stream: ReplyStream) -> Reply:
        from aiohttp import ClientError

        url, body = f"{self.settings.base_url.rstrip('/')}/api/chat", _body(request, self.settings)
        try:
            async with self.http.post(url, json=body) as response:
                if not response.ok:
                    why = (await response.text(errors="replace"))[:500]
                    raise ModelError(f"Ollama refused the request ({response.status}): {why}")
                return await _read(response, stream)
        except (ClientError, TimeoutError) as error:
            raise ModelError(f"Ollama did not answer: {describe_error(error)}. Is it running?") from error
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise ModelError("The answer is not in Ollama's format. Check base_url.") from error


def _body(request: ModelRequest, settings: Settings) -> dict[str, Any]:
    options = {"num_predict" if key == "max_tokens" else key: value for key, value in request.params.items()}
    system = [{"role": "system", "content": request.system}] if request.system else []
    body = {
        "model": request.model,
        "messages": [*system, *map(_message, request.messages)],
        "tools": [{"type": "function", "function": asdict(tool)} for tool in request.tools],
        "options": {"num_ctx": settings.context_tokens, **options},
    }
    if (wanted := request.response_format).type != "text":
        return body | {"format": wanted.json_schema.schema if wanted.json_schema else "json"}
    return body


def _message(message: Message) -> dict[str, Any]:
    if isinstance(message, Reply):
        calls = [{"function": {"name": call.name, "arguments": call.arguments}} for call in message.calls]
        return {"role": "assistant", "content": message.text, "tool_calls": calls}
    content = message.text + "\n[An attachment was left out.]" * len(message.attachments)
    if isinstance(message, ToolResult):
        return {"role": "tool", "content": content, "tool_name": message.name}
    return {"role": "user", "content": content}


async def _read(response: "ClientResponse", stream: ReplyStream) -> Reply:
    text, reasoning = "", ""
    calls: list[ToolCall] = []
    async for line in response.content:
        part = json.loads(line)
        if "error" in part:
            raise ModelError(f"Ollama failed: {part['error']}")
        message = part.get("message", {})
        stream.reasoning(thought := message.get("thinking", ""))
        stream.text(said := message.get("content", ""))
        text, reasoning = text + said, reasoning + thought
        for call in message.get("tool_calls") or ():  # The runtime gives each an id.
            calls.append(ToolCall("", call["function"]["name"], call["function"]["arguments"]))
        if part["done"]:
            usage = Usage(part.get("prompt_eval_count", 0), part.get("eval_count", 0), cost=0)
            cut_off = part.get("done_reason") == "length"
            return Reply(
                text, tuple(calls), reasoning=reasoning, usage=usage, finish="length" if cut_off else "stop"
            )
    raise ModelError("Ollama stopped in the middle of a reply. Resume the session to try again.")
