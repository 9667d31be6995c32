"""The catalog's entry, addresses, and the list of models."""

import subprocess
import sys
from typing import get_args

import pytest
from anthropic._data.deprecated_models import DEPRECATED_MODELS
from anthropic.types import Model

from forge_anthropic import plugin
from forge_core import Agent, ConfigError, ModelError, Runtime


def default_model():
    return Runtime(plugins=[plugin], discover=False).spec({"model": "default"}).model.name


@pytest.mark.parametrize("base_url", ["", "https://api.anthropic.com"])
def test_without_a_key_the_variable_is_named(monkeypatch, base_url):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", base_url)
    with pytest.raises(ConfigError, match="ANTHROPIC_API_KEY is not set"):
        Agent("anthropic/claude-sonnet-5-5", resources={})


async def test_a_key_gives_a_default_model_that_exists_and_has_a_price(server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-ant-12345")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
    server.say("ok")
    async with Agent(default_model(), resources={}) as agent:
        assert (await agent.run("Hi")).usage.cost > 0
    assert server.requests[0]["model"] in set(get_args(get_args(Model)[0])) - set(DEPRECATED_MODELS)
    ((_, headers),) = server.heads
    assert (headers["x-api-key"], headers["anthropic-version"]) == ("sk-ant-12345", "2023-06-01")


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/messages"])
async def test_another_server_needs_no_key_and_has_no_default(server, monkeypatch, path):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", f"{server.url}/gateway{path}")
    server.say("ok")
    async with Agent("anthropic/llama", resources={}) as agent:
        await agent.run("Hi")
    ((target, headers),) = server.heads
    assert (target, headers["x-api-key"], headers["authorization"]) == ("/gateway/v1/messages", None, None)
    with pytest.raises(ConfigError, match="no default model"):
        default_model()


async def test_a_gateway_gets_the_token_that_anthropics_sdk_would_send(server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "token-12345")
    server.say("ok")
    async with Agent("anthropic/llama", resources={}) as agent:
        await agent.run("Hi")
    ((_, headers),) = server.heads
    assert headers["authorization"] == "Bearer token-12345"


def test_a_bad_setting_is_named(agent):
    with pytest.raises(ConfigError, match=r"providers\.acme.*max_tokens"):
        agent(settings={"max_tokens": 0})


async def test_models_are_listed(server, provider):
    server.json({"data": [{"id": "large"}, {"id": "small"}], "has_more": False})
    assert await provider.list_models("acme") == ["large", "small"]
    assert server.heads[0][0] == "/v1/models?limit=1000"


@pytest.mark.parametrize("status", [200, 401])
async def test_a_failed_listing_names_the_provider(server, provider, status):
    server.json({"data": 3}, status)
    with pytest.raises(ModelError, match=r"providers\.acme"):
        await provider.list_models("acme")


def test_importing_the_plugin_loads_no_http_client():
    code = "import sys, forge_anthropic.plugin; print({'aiohttp', 'anthropic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
