"""What each field of a profile does to a request."""

import pytest

from forge_core import Reply, ToolResult, Usage, UserMessage
from forge_core.plugin import ModelRequest, ReplyStream, ToolDefinition
from forge_core.testing import ScriptedModel, call
from forge_local_model._model import resolve_model
from forge_local_model._settings import LocalSettings
from forge_local_model._steps import ask

QUESTION = UserMessage("Where is order 7?")
LOOKUP = call("lookup", order=7)


async def run(chat, *messages, name="starter", tool="lookup", params=None, **settings):
    """The reply, and the text that was streamed."""
    tools = (ToolDefinition(tool, "", {"type": "object"}),)
    request = ModelRequest(provider="local", model=name, messages=messages, tools=tools, params=params or {})
    deltas = []
    model = resolve_model(LocalSettings(**settings), name)
    reply = await ask(chat, model, request, ReplyStream(deltas.append))
    chat.assert_finished()
    return reply, "".join(delta.text for delta in deltas)


async def test_a_model_without_a_profile_gets_the_request_as_it_is():
    chat = ScriptedModel("Not found.")
    messages = (QUESTION, Reply(calls=(LOOKUP,)), ToolResult("No such order.", "error"))
    await run(chat, *messages, name="acme/large")
    (request,) = chat.requests
    assert (request.messages, len(request.tools), request.params) == (messages, 1, {})


async def test_after_a_result_tools_are_withheld_and_a_failure_is_marked():
    chat = ScriptedModel("Sorry.")
    await run(chat, QUESTION, Reply(calls=(LOOKUP, LOOKUP)), ToolResult("Yes."), ToolResult("No.", "denied"))
    (request,) = chat.requests
    assert request.tools == ()
    assert [result.text for result in request.messages[2:]] == ["Yes.", "[failed] No."]


@pytest.mark.parametrize(
    "choice", [Reply(calls=(call("chat"),), usage=Usage(9, 3)), Reply("<tool_call>[]", usage=Usage(9, 3))]
)
async def test_a_model_that_takes_no_tool_is_asked_for_words(choice):
    chat = ScriptedModel(choice, Reply("Hello!", usage=Usage(4, 2)))
    assert await run(chat, UserMessage("hi")) == (Reply("Hello!", usage=Usage(13, 5)), "Hello!")
    assert [[tool.name for tool in request.tools] for request in chat.requests] == [["lookup", "chat"], []]


async def test_only_the_agents_own_calls_come_back():
    chat = ScriptedModel(Reply("Done!", calls=(call("chat_"), call("chat"))))
    assert await run(chat, QUESTION, tool="chat") == (Reply(calls=(call("chat"),)), "")


async def test_the_spec_beats_the_settings_which_beat_the_profile():
    settings = LocalSettings(profile="starter", context_size=99, params={"max_tokens": 7, "seed": 1})
    model = resolve_model(settings, "acme/smol")
    assert (model.source.repo, model.context_size, model.tools_after_result) == ("acme/smol", 99, False)

    chat = ScriptedModel("Hello!")
    request = ModelRequest(provider="local", model="acme/smol", messages=(QUESTION,), params={"seed": 2})
    await ask(chat, model, request, ReplyStream(lambda _: None))
    assert chat.requests[0].params == {"temperature": 0, "max_tokens": 7, "seed": 2}
