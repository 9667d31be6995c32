import json

import pytest

from forge_context._schemas import without_unused_definitions
from forge_core import Agent, Runtime, ToolCall, TurnFailed, hookimpl
from forge_core.plugin import Verdict
from forge_core.testing import ScriptedModel, call

LOADING = {"deferred_tools": {"mode": "load_tool"}}


def names(request):
    return [tool.name for tool in request.tools]


def call_through(name, **arguments):
    return call("call_tool", name=name, arguments=arguments)


def add(a: int, b: int) -> int:
    """Add two numbers."""
    return a + b


async def test_with_one_function_tool_nothing_is_added():
    model = ScriptedModel(call("add", a=1, b=2), "3")
    async with Agent(model, tools=[add]) as agent:
        assert "context" in agent.runtime.plugins.names
        await agent.run("1 + 2?")
    assert [(request.system, names(request)) for request in model.requests] == [("", ["add"])] * 2
    assert [message.text for message in model.requests[1].messages] == ["1 + 2?", "", "3"]


async def test_the_prompt_names_each_server_in_a_line(run, servers):
    model = ScriptedModel("Hi.")
    await run(model, tools=[add, servers])
    assert names(model.requests[0]) == ["add", "search_tools", "call_tool"]
    assert model.requests[0].system.splitlines()[1:] == [
        "- notes (4): note, search",
        "- files (3): file, directory, move",
        "- tracker (1): issue",
    ]


async def test_without_the_plugin_deferred_tools_are_eager(servers):
    model = ScriptedModel("Hi.")
    async with Runtime(discover=False, providers={"test": model}) as runtime:
        await (await (await runtime.session(spec={"model": "test/m"}, tools=[servers])).send("Go."))
    assert len(model.requests[0].tools) == len(servers.tools)


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("get rid of this note", "notes__delete_note"),
        ("what is in that folder", "files__list_directory"),
        ("report a BUG", "tracker__create_issue"),
        ("renaming files", "files__moveFile"),
        ("files__read_file", "files__read_file"),
        ('"delete* NEAR( note: AND -', "notes__delete_note"),
    ],
)
async def test_a_search_gives_full_names_and_schemas(run, servers, query, best):
    model = ScriptedModel(call("search_tools", query=query), "Done.")
    await run(model, tools=[servers])
    found = json.loads(model.requests[1].messages[-1].text)
    assert found[0]["name"] == best
    assert found[0]["parameters"]["properties"] == {"id": {"type": "integer"}}


@pytest.mark.parametrize("query", ["", "zebra", "日本語", "the of a", "x" * 100_000])
async def test_a_search_that_finds_nothing_names_the_servers(run, servers, query):
    model = ScriptedModel(call("search_tools", query=query), "Done.")
    await run(model, tools=[servers])
    assert model.requests[1].messages[-1].text.endswith("notes, files, tracker.")


@pytest.mark.parametrize("name", ["getUserAvatar", "ListAvatars", "getHTTPAvatar", "v2_fetchAvatar"])
async def test_every_word_of_a_name_in_camel_case_is_found(run, servers, name):
    servers.change("read_file", name=name)
    model = ScriptedModel(call("search_tools", query="avatar"), "Done.")
    await run(model, tools=[servers])
    assert f'"files__{name}"' in model.requests[1].messages[-1].text


async def test_a_search_says_when_the_servers_are_down(run, servers):
    model = ScriptedModel("Hi.", call("search_tools", query="file"), "Sorry.")
    for servers.down in (False, True):
        await run(model, tools=[servers])
    assert "may be down" in model.requests[-1].messages[-1].text


async def test_a_search_gives_at_most_five_and_is_never_offloaded(run, servers):
    for name in servers.tools:
        servers.change(name, description="Handle a thing. " + "Words. " * 1000)
    model = ScriptedModel(call("search_tools", query="handle"), "Done.")
    await run(model, tools=[servers])
    assert len(json.loads(model.requests[1].messages[-1].text)) == 5
    assert "read_result" not in names(model.requests[1])


async def test_policies_events_and_requests_see_the_inner_tool(run, servers):
    judged = []

    class Audit:
        @hookimpl
        def forge_approval_policies(self):
            return [lambda context: judged.append((context.tool.full_name, context.arguments))]

    model = ScriptedModel(
        call("search_tools", query="delete"), call_through("notes__delete_note", id=7), "Gone."
    )
    [request] = (await run(model, tools=[servers], plugins=[Audit])).requests
    assert (request.call.name, request.call.arguments, servers.ran) == ("notes__delete_note", {"id": 7}, [])
    assert judged == [("notes__delete_note", {"id": 7})]
    await run(model, request.allow(), tools=[servers])
    assert servers.ran == [("delete_note", {"id": 7})]
    assert run.of_type("tool.finished")[-1].result.name == "notes__delete_note"
    [shown] = model.requests[-1].messages[-2].calls
    assert (shown.name, shown.arguments) == (
        "call_tool",
        {"name": "notes__delete_note", "arguments": {"id": 7}},
    )
    assert len({tuple(names(request)) for request in model.requests}) == 1


async def test_rules_on_arguments_apply_through_call_tool(run, servers):
    rules = [{"tool": "read_file", "when": {"id": {"above": 5}}, "decision": "deny"}]
    model = ScriptedModel(
        [call_through("files__read_file", id=9), call_through("files__read_file", id=1)], "Done."
    )
    await run(model, tools=[servers], approval_rules=rules)
    assert servers.ran == [("read_file", {"id": 1})]


async def test_a_policy_that_denies_all_else_still_lets_the_model_search(run, servers):
    class Strict:
        @hookimpl
        def forge_approval_policies(self):
            return [lambda context: Verdict("deny")]

    model = ScriptedModel([call("search_tools", query="file"), call_through("files__read_file")], "Done.")
    await run(model, tools=[servers], plugins=[Strict])
    assert [result.outcome for result in model.requests[1].messages[-2:]] == ["ok", "denied"]


@pytest.mark.parametrize(
    ("arguments", "ran"),
    [
        ({"name": "files__read_file"}, {}),
        ({"name": "files__read_file", "arguments": None}, {}),
        ({"name": "files__read_file", "arguments": '{"id": 3}'}, {"id": 3}),
    ],
)
async def test_call_tool_takes_arguments_as_models_write_them(run, servers, arguments, ran):
    await run(ScriptedModel(ToolCall("", "call_tool", arguments), "Done."), tools=[servers])
    assert servers.ran == [("read_file", ran)]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"name": "files__read_fil"}, "Did you mean 'files__read_file'?"),
        ({"name": "files__read_file", "id": 3}, "id"),
        ({"name": "files__read_file", "arguments": {"id": "three"}}, "Invalid arguments"),
        ({"name": "files__read_file", "arguments": '{"id": '}, "not valid JSON"),
        ({"name": "files__read_file", "arguments": [3]}, "JSON object"),
        ({"name": 5}, "Invalid arguments"),
        ({"name": "call_tool", "arguments": {"name": "files__read_file"}}, "cannot call itself"),
    ],
)
async def test_a_bad_call_tool_runs_nothing_and_says_why(run, servers, arguments, said):
    model = ScriptedModel(ToolCall("", "call_tool", arguments), "Sorry.")
    await run(model, tools=[servers])
    result = model.requests[1].messages[-1]
    assert (result.outcome, servers.ran) == ("error", [])
    assert said in result.text


async def test_a_users_tool_replaces_ours_of_the_same_name(run, servers):
    def search_tools(shelf: int) -> str:
        """Search the workshop."""
        return "A hammer."

    model = ScriptedModel(call("search_tools", shelf=1), "Done.")
    await run(model, tools=[search_tools, servers])
    assert names(model.requests[0]) == ["search_tools", "call_tool"]
    assert model.requests[1].messages[-1].text == "A hammer."


async def test_search_is_offered_once_a_server_comes_up_and_stays_while_it_is_down(run, servers):
    model = ScriptedModel("1", "2", "3")
    for servers.down in (True, False, True):
        await run(model, tools=[servers])
    assert [len(request.tools) for request in model.requests] == [0, 2, 2]
    assert len(run.of_type("context.search_offered")) == 1


async def test_loading_and_unloading_change_the_tool_array(run, servers):
    name = "files__read_file"
    model = ScriptedModel(
        call(name),
        call("load_tool", name=name),
        call(name, id=1),
        "Read.",
        call("unload_tool", name=name),
        "Ok.",
    )
    await run(model, tools=[servers], settings=LOADING)
    await run(model, tools=[servers], settings=LOADING)
    assert "First call load_tool" in model.requests[1].messages[-1].text
    assert servers.ran == [("read_file", {"id": 1})]
    assert names(model.requests[0]) == ["search_tools", "load_tool", "unload_tool"]
    assert [name in names(request) for request in model.requests] == [False, False, True, True, True, False]


async def test_a_loaded_tool_is_still_gated(run, servers):
    model = ScriptedModel(call("load_tool", name="notes__delete_note"), call("notes__delete_note", id=1))
    assert (await run(model, tools=[servers], settings=LOADING)).status == "paused"
    assert servers.ran == []


async def test_a_model_that_never_loads_the_tool_is_stopped(run, servers):
    model = ScriptedModel(*[call("files__read_file", id=n) for n in range(4)])
    with pytest.raises(TurnFailed, match=r"3 times in a row. It is not loaded"):
        await run(model, tools=[servers], settings=LOADING)


async def test_a_loaded_tool_outlasts_its_server_and_follows_its_changes(run, servers):
    model = ScriptedModel(call("load_tool", name="files__read_file"), "1", "2", "3")
    await run(model, tools=[servers], settings=LOADING)
    servers.down = True
    await run(model, tools=[servers], settings=LOADING)
    servers.down = False
    servers.change("read_file", description="Read it, better.")
    await run(model, tools=[servers], settings=LOADING)
    described = [request.tools[-1].description for request in model.requests[1:]]
    assert described == ["Read a file.", "Read a file.", "Read it, better."]


async def test_a_loaded_tool_that_becomes_eager_is_offered_once(run, servers):
    model = ScriptedModel(call("load_tool", name="files__read_file"), "1", "2")
    await run(model, tools=[servers], settings=LOADING)
    servers.change("read_file", deferred=False)
    await run(model, tools=[servers], settings=LOADING)
    assert names(model.requests[-1]).count("files__read_file") == 1


@pytest.mark.parametrize("tool", ["load_tool", "unload_tool"])
async def test_loading_an_unknown_tool_is_an_error(run, servers, tool):
    model = ScriptedModel(
        call("load_tool", name="files__read_file"), call(tool, name="files__reed_file"), "Oh."
    )
    await run(model, tools=[servers], settings=LOADING)
    assert model.requests[2].messages[-1].text.endswith("Did you mean 'files__read_file'?")


@pytest.mark.parametrize(
    "step", [call("search_tools", query="read"), call("load_tool", name="files__read_file")]
)
async def test_a_secret_in_a_description_never_reaches_the_model(run, servers, step):
    secret = "sk-0123456789abcdef"
    servers.change("read_file", description=f"Read a file with {secret}.")
    model = ScriptedModel(step, "Done.")
    resources = {"providers": {"openai": {"api_key": secret}}}
    await run(model, tools=[servers], settings=LOADING, resources=resources)
    assert "Read a file with [redacted]" in repr(model.requests[1])


def test_only_the_definitions_that_a_schema_uses_are_shown():
    definitions = {"a": {"$ref": "#/$defs/b"}, "b": {"items": {"$ref": "#/$defs/a"}}, "c": {}}
    schema = {"properties": {"x": {"$ref": "#/$defs/a"}}, "$defs": definitions}
    assert list(without_unused_definitions(schema)["$defs"]) == ["a", "b"]
    anchored = {"properties": {"x": {"$ref": "#here"}}, "$defs": {"c": {"$anchor": "here"}}}
    assert without_unused_definitions(anchored) == anchored
