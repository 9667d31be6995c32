"""A served spec names no command, URL or host path. These checks call no model."""

import pytest

from forge_core import ConfigError, Runtime
from forge_core.testing import ScriptedModel, call
from forge_registry import Registry

URL = "https://tools.invalid/mcp"


def refusal(runtime, **spec):
    with pytest.raises(ConfigError) as raised:
        runtime.check(runtime.spec({"model": "test/model"} | spec))
    return str(raised.value)


@pytest.fixture
def weights(tmp_path):
    (tmp_path / "own.gguf").write_bytes(b"GGUF")
    return f"local/{tmp_path}/own.gguf"


def test_no_key_that_names_a_model_reaches_a_file_a_download_or_a_guessed_port(start, weights):
    runtime = start(resources={"providers": {"mine": {"type": "local"}}}).runtime
    names = [weights, f"{weights}.absent", "local:~/a.gguf", " local/owner/repo", "mine/owner/repo/a.gguf"]
    for name in [
        *names,
        "ollama/any",
        "vllm/any",
        f"test/{URL}",
        "test//srv/model",
        "test/a/../b",
        "test/C:/a",
    ]:
        assert "model: a server does not run" in refusal(runtime, model=name)
        assert "fallback_models[0]: a server does not run" in refusal(runtime, fallback_models=[name])
        assert "model_mapping.fast: a server does not run" in refusal(runtime, model_mapping={"fast": name})
        assert "a server does not run" in refusal(runtime, model="fast", model_mapping={"generic": name})
    for name in ("local/starter", "mine/starter", "test/owner/model-1.5:free"):
        runtime.check(runtime.spec({"model": name}))


def test_what_the_operator_chose_is_run(start, weights, monkeypatch):
    monkeypatch.setenv("VLLM_API_KEY", "a-key-for-vllm")
    resources = {"models": {"fast": weights}, "providers": {"ollama": {}}}
    server = {"allowed_models": ["local/acme/*"], "allowed_model_params": ["provider"]}
    runtime = start(resources=resources | {"server": server}).runtime
    for name in (weights, "fast", "ollama/any", "vllm/any", "local/acme/repo"):
        runtime.check(runtime.spec({"model": {"name": name, "params": {"provider": {"sort": "price"}}}}))
    for name in ("local/other/repo", "local/acme/../other/repo"):
        assert "server.allowed_models" in refusal(runtime, model=name)


def test_live_resources_count_as_set_up_and_lift_no_check(start):
    runtime = start().runtime
    runtime.set_live_resources(
        {"providers": {"ollama": {"type": "openai", "base_url": "https://models.invalid/v1"}}}
    )
    runtime.check(runtime.spec({"model": "ollama/any"}))
    assert "a server does not run" in refusal(runtime, model="local/owner/repo")


def test_only_params_that_can_name_nothing_are_passed_on(start):
    runtime = start().runtime
    for key, value in {"mcp_servers": [{"url": URL}], "container": "c1", "prompt": {"id": "p1"}}.items():
        model = {"name": "test/model", "params": {key: value}}
        assert f"model.params: a server does not pass {key!r}" in refusal(runtime, model=model)
        assert "fallback_models[0].params" in refusal(runtime, fallback_models=[model])
    params = {
        "seed": 1,
        "min_p": 0.1,
        "stop": ["."],
        "reasoning_effort": "low",
        "thinking": {"type": "adaptive"},
    }
    runtime.check(runtime.spec({"model": {"name": "test/model", "params": params}}))


def test_the_other_keys_take_only_the_names_of_resources(start, tmp_path):
    runtime, folder = start().runtime, str(tmp_path)
    (tmp_path / "schema.json").write_text("{}")
    schema = {"type": "object", "properties": {"a": {"$ref": (tmp_path / "schema.json").as_uri()}}}
    for key, value, words in [
        ("mcp_servers", [{"name": "a", "command": "true"}], "command"),
        ("mcp_servers", [{"name": "a", "url": URL}], "url"),
        ("mcp_servers", [URL], "no MCP server"),
        ("skills", [{"name": "a", "directory": folder}], "directory"),
        ("skills", [folder], "cannot be named"),
        ("config", {"sandbox": {"enabled": True, "environment_name": folder}}, "template"),
        ("config", {"sandbox": {"enabled": True, "name": "../a"}}, "cannot be named"),
        ("config", {"sandbox": {"enabled": True, "files": folder}}, "files"),
        ("response_format", {"type": "json_schema", "json_schema": {"schema": schema}}, "schema.json"),
        ("client_tools", [{"name": "a", "parameters": schema}], "schema.json"),
    ]:
        assert words in refusal(runtime, **{key: value})


async def test_an_agent_that_the_operator_saved_is_held_to_the_same_and_so_is_a_child(
    start, weights, tmp_path
):
    agent = {
        "name": "reader",
        "brief": "Reads.",
        "model": {"name": "test/model", "params": {"container": "c1"}},
    }
    async with Runtime(
        store=f"sqlite:///{tmp_path / 'forge.db'}", providers={"test": ScriptedModel()}
    ) as own:
        await Registry(own).agents.apply(agent)
    served = start(call("spawn_agent", agent="reader", message="Read."), "It cannot.")
    registry = Registry(served.runtime)

    async def talk(agent):
        return await (await (await registry.sessions.start(agent)).send("Go."))

    for attempt in (talk("reader"), registry.agents.apply(agent | {"name": "other"})):
        with pytest.raises(ConfigError, match="does not pass 'container'"):
            served.run(attempt)
    served.run(talk({"model": "test/model", "sub_agents": ["reader"]}))
    assert "does not pass 'container'" in served.model.requests[-1].messages[-1].text
