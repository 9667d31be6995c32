"""The switches, `ask_user_question` and client-side tools."""

import json
import sys

import attrs
import pytest

from forge_core import ConfigError
from forge_core.events import Asked
from forge_core.plugin import estimate_tokens
from forge_core.testing import call
from support import results, run

LOCATE = {
    "name": "locate",
    "description": "Find the user.",
    "parameters": {"type": "object", "properties": {"exact": {"type": "boolean"}}, "required": ["exact"]},
}


@pytest.mark.parametrize(
    ("config", "tools"),
    [
        ({}, []),
        ({"interaction": {}}, []),
        ({"ask_user_questions": {}}, ["ask_user_question"]),
        ({"ask_user_questions": {"enabled": False}, "generative_ui": {"enabled": True}}, ["show_ui"]),
        ({"generative_ui": {"enabled": False}, "artifacts": {}}, ["artifacts"]),
    ],
)
async def test_each_capability_is_off_until_the_spec_names_it(chat, config, tools):
    chat.spec["config"] = config
    await chat.turn()
    assert [tool.name for tool in chat.model.requests[0].tools] == tools


async def test_the_two_switches_of_the_http_api_cost_few_tokens(chat):
    del chat.spec["config"]["artifacts"]
    await chat.turn()
    [request] = chat.model.requests
    sent = json.dumps([attrs.asdict(tool) for tool in request.tools], separators=(",", ":"))
    assert request.system == ""
    assert estimate_tokens(sent) <= 120


def test_the_two_switches_load_nothing_heavy():
    program = """
import sys
from forge_core import Agent
from forge_core.testing import ScriptedModel

Agent(ScriptedModel("Done."), config={"ask_user_questions": {}, "generative_ui": {}}).run_sync("Go.")
print(*sys.modules)
"""
    loaded = run(sys.executable, "-c", program).stdout.split()
    assert "forge_interaction._ui.tool" in loaded
    assert not {"click", "jsonschema_rs", "forge_interaction._ui.built_in"}.intersection(loaded)


@pytest.mark.parametrize(
    ("reply", "heard"),
    [("Blue", "Blue"), ("neither", "neither"), ('{"a": ', '{"a": '), (["Red", "Blå"], '["Red", "Blå"]')],
)
async def test_a_question_pauses_and_any_reply_is_its_result(chat, reply, heard):
    await chat.turn(call("ask_user_question", question="Which?", options=["Red", " Blue", "Red", " "]))
    assert (chat.request.kind, chat.request.text) == ("question", "Which?")
    assert chat.request.details == {"options": ["Red", "Blue"]}
    assert (await chat.reply(reply)).text == "Done."
    assert results(chat.model.requests[0])[0].text == heard
    assert len(chat.events(Asked)) == 1


async def test_questions_of_one_step_are_answered_or_declined_one_by_one(chat):
    first, second = (await chat.turn([call("ask_user_question", question="Why?")] * 2)).requests
    assert first.details == {}
    assert (await chat.resume(second.deny("Not now."))).requests == (first,)
    await chat.reply("Because.")
    heard = [result.text for result in results(chat.model.requests[0])]
    assert heard == ["Because.", "The user declined to answer. Not now."]


async def test_an_empty_question_is_not_asked(chat):
    assert (await chat.turn(call("ask_user_question", question=" "))).status == "done"
    assert "The question is empty" in chat.error


async def test_a_client_runs_its_own_tool(chat):
    chat.spec["client_tools"] = [LOCATE, {"name": "beep"}]
    await chat.turn(call("locate"), call("locate", exact=True))
    assert "exact: this key is required" in chat.error
    assert {tool.name: attrs.asdict(tool) for tool in chat.model.requests[0].tools}["locate"] == LOCATE
    assert chat.request.kind == "question"
    assert chat.request.details == {"client_tool": "locate", "arguments": {"exact": True}}
    await chat.resume(chat.request.reply({"city": "Oslo"}), steps=[call("beep")])
    assert chat.value == {"city": "Oslo"}
    await chat.reply("Beeped.")
    assert chat.last.text == "Beeped."


async def test_a_client_hears_of_a_write_only_once_it_is_approved(chat):
    chat.spec["client_tools"] = [{"name": "pay", "effect": "write"}]
    await chat.turn(call("pay"))
    assert chat.request.kind == "approval"
    await chat.resume(chat.request.allow())
    await chat.reply("Paid.")
    assert [event.request.kind for event in chat.events(Asked)] == ["approval", "question"]
    assert chat.last.text == "Paid."


async def test_a_rule_for_writes_covers_a_client_tool_that_states_no_effect(chat):
    chat.spec |= {
        "client_tools": [{"name": "pay"}],
        "approval_rules": [{"tool": "@write", "decision": "deny"}],
    }
    await chat.turn(call("pay"))
    assert (chat.last.outcome, chat.events(Asked)) == ("denied", [])


@pytest.mark.parametrize(
    ("tools", "complaint"),
    [
        ([{"name": "get place"}], r"client_tools\[0\]: a tool cannot be named 'get place'"),
        ([{"name": "orders__refund"}], "single underscores"),
        ([LOCATE, LOCATE], r"client_tools\[1\].name: another tool is named 'locate'"),
        ([{"name": "show_ui"}], "another tool is named 'show_ui'"),
        ([{"name": "a", "parameters": {"exact": "boolean"}}], "Give it `type: object`"),
        (
            [{"name": "a", "parameters": {"type": "object", "required": 1}}],
            "`parameters.required` is not valid",
        ),
        ([{"name": "a", "parameter": {}}], "Did you mean 'parameters'"),
    ],
)
async def test_a_faulty_client_tool_is_refused_before_the_turn(chat, tools, complaint):
    chat.spec["client_tools"] = tools
    with pytest.raises(ConfigError, match=complaint):
        await chat.turn()
