"""The preset, and settings that cannot work."""

import asyncio
import subprocess
import sys

import pytest

from forge_core import Agent, ConfigError, Runtime, TurnFailed
from forge_openai import plugin


def default_model():
    return Runtime(plugins=[plugin], discover=False).spec({"model": "default"}).model.name


def test_without_a_key_the_variable_is_named():
    with pytest.raises(ConfigError, match="OPENAI_API_KEY is not set"):
        Agent("openai/gpt-5.4-mini", resources={})


def test_a_key_makes_openai_the_default(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test-12345")
    assert default_model() == "openai/gpt-5.4-mini"


async def test_another_server_needs_no_key_and_has_no_default(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    server.say("ok")
    async with Agent("openai/llama", resources={}) as agent:
        assert (await agent.run("Hi")).text == "ok"
    assert "authorization" not in server.requests[0].headers
    with pytest.raises(ConfigError, match="no default model"):
        default_model()


async def test_a_refused_key_is_named_by_its_variable(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test-12345\n")
    server.fail(401)
    async with Agent("openai/gpt-5.4-mini", resources={}) as agent:
        with pytest.raises(TurnFailed, match="OPENAI_API_KEY"):
            await agent.run("Hi")
    assert server.requests[0].headers["authorization"] == "Bearer sk-test-12345"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("base_url", ""),
        ("base_url", "localhost:8000/v1"),
        ("base_url", "ftp://user:hunter2@localhost"),
        ("base_url", "http://localhost:hunter2"),
        ("base_url", "http://[::1/v1"),
        ("base_url", "http://local host/v1"),
        ("api_key", "hunter2\nmore"),
        ("api_key", "hunter2…"),
        ("headers", {"x-token": "hunter2\r\nmore: 1"}),
        ("headers", {"Authorization: hunter2": ""}),
        ("headers", {"Content-Length": "1"}),
        ("idle_timeout", 0),
        ("max_retries", -1),
        ("max_tokens_field", "tokens"),
    ],
)
def test_a_bad_setting_is_named_without_its_secret(name, value):
    table = {"type": "openai", "base_url": "http://localhost/v1", name: value}
    with pytest.raises(ConfigError, match=rf"providers\.acme.*{name}") as raised:
        Agent("acme/large", resources={"providers": {"acme": table}})
    assert "hunter2" not in str(raised.value)


async def test_a_bad_proxy_variable_is_named(agent, monkeypatch):
    monkeypatch.setenv("http_proxy", "gopher://localhost")
    monkeypatch.setenv("no_proxy", "")
    with pytest.raises(TurnFailed, match="HTTP_PROXY"):
        await agent(settings={"base_url": "http://models.example/v1"}).run("Hi")


async def test_certificates_are_loaded_only_for_https(server, agent, monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    server.say("ok")
    assert (await agent().run("Hi")).text == "ok"
    with pytest.raises(TurnFailed, match="SSL_CERT_FILE"):
        await agent(settings={"base_url": server.url.replace("http:", "https:")}).run("Hi")


@pytest.mark.parametrize("then", ["", "; del agent; gc.collect(); await asyncio.sleep(0)"])
async def test_an_agent_that_is_never_closed_ends_quietly(server, then):
    server.say("ok")
    code = f"""
import asyncio, gc
from forge_core import Agent
async def main():
    global agent
    agent = Agent("a/b", resources={{"providers": {{"a": {{"type": "openai", "base_url": "{server.url}"}}}}}})
    print((await agent.run("Hi")).text){then}
asyncio.run(main())"""
    done = await asyncio.to_thread(subprocess.run, [sys.executable, "-c", code], capture_output=True)
    assert (done.stdout.strip(), done.stderr) == (b"ok", b"")


def test_importing_the_plugin_loads_no_http_client():
    code = "import sys, forge_openai.plugin; print({'aiohttp'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
