"""Asking a model for a reply in the way that its profile says."""

from attrs import evolve

from forge_core import Reply, ToolResult
from forge_core.events import Event, Warned
from forge_core.plugin import Message, ModelRequest, Provider, ReplyStream, ResponseFormat, ToolDefinition
from forge_local_model._model import Model

_NO_ARGUMENTS = {"type": "object", "properties": {}, "additionalProperties": False}


async def ask(chat: Provider, model: Model, request: ModelRequest, stream: ReplyStream) -> Reply:
    messages = tuple(_mark_failure(message, model.error_prefix) for message in request.messages)
    request = evolve(request, messages=messages, params=model.params | request.params)
    if not model.tools_after_result and messages and isinstance(messages[-1], ToolResult):
        request = evolve(request, tools=())
    if request.tools and model.chat_tool:
        return await _call_or_answer(chat, model.chat_tool, request, stream)
    return await chat.reply(request, stream)


async def _call_or_answer(
    chat: Provider, description: str, request: ModelRequest, stream: ReplyStream
) -> Reply:
    """First let the model choose a tool, unseen. If it takes none of the agent's, ask it for words."""
    name = "chat"
    while any(tool.name == name for tool in request.tools):
        name += "_"
    tools = (*request.tools, ToolDefinition(name, description, _NO_ARGUMENTS))
    choosing = evolve(request, tools=tools, response_format=ResponseFormat())
    choice = await chat.reply(choosing, _only_warnings(stream))
    if calls := tuple(call for call in choice.calls if call.name != name):
        return evolve(choice, text="", calls=calls)
    answer = await chat.reply(evolve(request, tools=()), stream)
    return evolve(answer, usage=choice.usage + answer.usage)


def _only_warnings(stream: ReplyStream) -> ReplyStream:
    def publish(event: Event) -> None:
        if isinstance(event, Warned):
            stream.warn(event.text)

    return ReplyStream(publish)


def _mark_failure(message: Message, prefix: str) -> Message:
    """Chat Completions has no field for a call's outcome, so a template can read it only in the text."""
    if prefix and isinstance(message, ToolResult) and message.outcome != "ok":
        return evolve(message, text=prefix + message.text, outcome="ok")
    return message
