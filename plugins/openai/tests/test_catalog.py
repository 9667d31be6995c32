"""The catalog's entries, each pointed at the stand-in, and listing a server's models."""

import inspect
import re
import tomllib
from pathlib import Path

import pytest
from genai_prices import Usage as PricedUsage
from genai_prices import calc_price
from genai_prices.data import providers as vendors
from openai.types.shared import chat_model

from forge_core import (
    Agent,
    Attachment,
    ConfigError,
    ModelError,
    Reply,
    Runtime,
    ToolCall,
    ToolResult,
    UserMessage,
)
from forge_core.plugin import ModelLister
from forge_openai import plugin

ENTRIES = tomllib.loads(Path(plugin.__file__).with_name("catalog.toml").read_text())["providers"]
FOREIGN_STEP = (
    Reply(calls=(ToolCall("toolu_01", "stock"), ToolCall("toolu_02", "stock")), reasoning="hm", model="x/y"),
    ToolResult("1", call_id="toolu_01"),
    ToolResult("2", call_id="toolu_02"),
)


def settings_of(name):
    """Those that say how the server differs."""
    settings = next(entry["settings"] for entry in ENTRIES if entry["name"] == name)
    return {key: value for key, value in settings.items() if key not in ("base_url", "api_key")}


def default_model():
    return Runtime(plugins=[plugin], discover=False).spec({"model": "default"}).model.name


@pytest.mark.parametrize("entry", [entry for entry in ENTRIES if "vendor" in entry], ids=lambda e: e["name"])
def test_vendors_and_default_models_have_prices(entry):
    assert entry["vendor"] in ["free", *(vendor.id for vendor in vendors)]
    if model := entry.get("default_model"):
        assert calc_price(PricedUsage(input_tokens=9), model, provider_id=entry["vendor"]).total_price > 0


def test_no_default_model_is_one_that_openai_is_shutting_down():
    current, deprecated = inspect.getsource(chat_model).split("Deprecated values:")
    defaults = (entry.get("default_model") for entry in ENTRIES if entry["name"] in ("openai", "openrouter"))
    [model] = {name.removeprefix("openai/") for name in defaults if name}
    assert f'"{model}"' in current
    assert f'"{model}"' not in deprecated


@pytest.mark.parametrize(
    ("variable", "name"),
    [
        ("GOOGLE_API_KEY", "gemini"),
        *(
            (f"{name.upper()}_API_KEY", name)
            for name in ("gemini", "openrouter", "groq", "mistral", "deepseek")
        ),
    ],
)
async def test_a_key_is_all_that_one_needs(server, monkeypatch, variable, name):
    with pytest.raises(ConfigError, match=f"{name.upper()}_API_KEY is not set"):
        Agent(f"{name}/large", resources={})
    monkeypatch.setenv(variable, "key-12345")
    assert default_model().startswith(f"{name}/")
    server.say("ok")
    async with Agent(resources={"providers": {name: {"base_url": server.url}}}) as agent:
        assert (await agent.run("Hi")).text == "ok"
    assert server.requests[0].headers["authorization"] == "Bearer key-12345"
    monkeypatch.setenv("OPENAI_API_KEY", "key-12345")
    assert default_model().startswith("openai/")


@pytest.mark.parametrize("name", ["ollama", "vllm"])
async def test_ones_own_server_needs_no_key_and_is_never_the_default(server, monkeypatch, name):
    monkeypatch.setenv(f"{name.upper()}_BASE_URL", server.url)
    server.say("ok")
    async with Agent(f"{name}/qwen3:8b", resources={}) as agent:
        await agent.run("Hi")
    assert server.requests[0].body["model"] == "qwen3:8b"
    assert "authorization" not in server.requests[0].headers
    with pytest.raises(ConfigError, match="no default model"):
        default_model()


@pytest.mark.parametrize("format", ["openai-responses"])
@pytest.mark.parametrize("path", ["", "/", "/openai/v1/", "/openai/v1"])
async def test_azure_takes_its_endpoint_with_or_without_a_path(server, monkeypatch, path):
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", server.url.removesuffix("/v1") + path)
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "key-12345")
    server.say("ok")
    async with Agent("azure/deployment", resources={}) as agent:
        await agent.run("Hi")
    assert server.requests[0].target == "/openai/v1/responses"


@pytest.mark.parametrize(
    ("format", "host", "table", "path"),
    [
        ("openai-responses", "api.openai.com", {"api_key": "k"}, "responses"),
        ("openai", "api.openai.com", {"api_key": "k", "type": "openai"}, "chat/completions"),
        ("openai", "models.example", {}, "chat/completions"),
        ("openai-responses", "models.example", {"type": "openai-responses"}, "responses"),
    ],
)
async def test_openai_speaks_responses_only_to_openai(server, monkeypatch, host, table, path):
    """The stand-in is the proxy here, so the host is never looked up or called."""
    monkeypatch.setenv("http_proxy", server.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    server.say("ok")
    resources = {"providers": {"openai": {"base_url": f"http://{host}/v1", **table}}}
    async with Agent("openai/large", resources=resources) as agent:
        await agent.run("Hi")
    assert server.requests[0].target == f"http://{host}/v1/{path}"


async def test_gemini_gets_a_placeholder_signature_only_where_it_made_none(ask):
    signature = {"google": {"thought_signature": "sigA"}}
    own = Reply(calls=(ToolCall("c", "stock", opaque={"extra_content": signature}),), model="acme/large")
    messages = (await ask(*FOREIGN_STEP, own, ToolResult("3", call_id="c"), **settings_of("gemini")))[
        "messages"
    ]
    assert [call.get("extra_content") for message in messages for call in message.get("tool_calls", ())] == [
        {"google": {"thought_signature": "skip_thought_signature_validator"}},
        None,
        signature,
    ]


async def test_mistral_gets_its_kind_of_ids_and_no_user_after_a_tool(ask):
    photo = ToolResult("", call_id="D681PevKs", attachments=(Attachment.from_bytes(b"GIF89a", "a.gif"),))
    history = *FOREIGN_STEP, UserMessage("Stop"), Reply(calls=(ToolCall("D681PevKs", "photo"),)), photo
    body = await ask(*history, **settings_of("mistral"))
    roles = " ".join(message["role"] for message in body["messages"])
    assert roles == "assistant tool tool assistant user assistant tool assistant user"
    ids = [call["id"] for message in body["messages"] for call in message.get("tool_calls", ())]
    assert ids == [message["tool_call_id"] for message in body["messages"] if message["role"] == "tool"]
    assert len({id for id in ids if re.fullmatch("[A-Za-z0-9]{9}", id)}) == 3
    assert ids[-1] == "D681PevKs"
    assert "stream_options" not in body


async def test_deepseek_gets_a_reasoning_field_and_its_schema_in_words(server, agent, ask):
    assert (await ask(*FOREIGN_STEP, **settings_of("deepseek")))["messages"][0]["reasoning_content"] == ""
    server.say('{"total": 3}')
    wanted = {"type": "json_schema", "json_schema": {"schema": {"required": ["total"]}}}
    await agent(response_format=wanted, settings=settings_of("deepseek")).run("Sum?")
    body = server.requests[1].body
    assert body["response_format"] == {"type": "json_object"}
    assert 'JSON with this schema: {"required":["total"]}' in body["messages"][0]["content"]


@pytest.mark.parametrize(("fields", "cost"), [({}, 0.25), ({"is_byok": True}, 2.25), ({"cost": 0}, 0)])
async def test_openrouter_says_what_a_reply_cost(server, first_reply, fields, cost):
    usage = {"prompt_tokens": 9, "cost": 0.25, "cost_details": {"upstream_inference_cost": 2}, **fields}
    server.stream(server.delta(content="ok"), {"usage": usage})
    assert (await first_reply(**settings_of("openrouter"))).usage.cost == cost


@pytest.mark.parametrize("format", ["openai", "openai-responses"])
@pytest.mark.parametrize(
    ("document", "names"),
    [
        ({"data": [{"id": "large"}, {"id": "models/small.gguf"}]}, ["large", "models/small.gguf"]),
        ({"data": [{"id": "models/gemini", "owned_by": "google"}]}, ["gemini"]),
        ([{"id": "large"}], ["large"]),
        ({"data": None}, []),
    ],
)
async def test_models_are_listed(server, provider, document, names):
    server.json(document)
    async with provider(api_key="key-12345") as opened:
        assert isinstance(opened, ModelLister)
        assert await opened.list_models("acme") == names
    (request,) = server.requests
    assert (request.target, request.headers["authorization"]) == ("/v1/models", "Bearer key-12345")


@pytest.mark.parametrize(
    ("document", "status", "message"),
    [
        (
            {"error": "Bad key-12345"},
            401,
            r"'acme' .*/v1/models.* Bad \[redacted\]. Check providers.acme.api_key",
        ),
        ({}, 404, "Check providers.acme.base_url"),
        ({"data": [{"id": 7}]}, 200, "not the document asked for"),
    ],
)
async def test_a_failed_listing_names_the_cause_and_the_fix(server, provider, document, status, message):
    server.json(document, status)
    async with provider(api_key="key-12345") as opened:
        with pytest.raises(ModelError, match=message):
            await opened.list_models("acme")


@pytest.mark.parametrize("status", [401, 404, 405, 500, 501])
async def test_a_server_without_a_list_of_models_is_told_from_one_that_fails(server, provider, status):
    server.fail(status, "It answered 404.")
    async with provider() as opened:
        with pytest.raises(ModelError) as raised:
            await opened.list_models("acme")
    assert isinstance(raised.value, NotImplementedError) == (status in (404, 405, 501))


@pytest.mark.parametrize("value", [None, "", " "])
@pytest.mark.parametrize("table", [None, {"max_retries": 1}])
@pytest.mark.parametrize("name", ["openai", "gemini", "azure", "openrouter", "groq", "mistral", "deepseek"])
def test_a_missing_key_is_named_by_its_variable(monkeypatch, name, table, value):
    variable = "AZURE_OPENAI_API_KEY" if name == "azure" else f"{name.upper()}_API_KEY"
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", "https://acme.invalid")
    if value is not None:
        monkeypatch.setenv(variable, value)
    with pytest.raises(ConfigError, match=variable):
        Agent(f"{name}/large", resources={"providers": {name: table} if table else {}})


def test_naming_openais_own_address_does_not_excuse_the_key(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "https://api.openai.com/v1")
    with pytest.raises(ConfigError, match="OPENAI_API_KEY is not set"):
        Agent("openai/large", resources={})
