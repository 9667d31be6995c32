"""`local/...` through an `Agent`, on a tiny model that llama.cpp really serves."""

import asyncio
import os
import signal
from contextlib import aclosing

import pytest

from forge_core import Agent, Attachment, ConfigError, TurnFailed, UserMessage
from forge_core.events import ReplyRestarted, TextDelta, Warned
from forge_core.plugin import ContextOverflow, ModelRequest, ReplyStream
from forge_local_model._provider import LocalProvider
from forge_local_model._settings import LocalSettings


def local(model, **settings):
    settings = {"params": {"max_tokens": 5, "temperature": 0}} | settings
    return Agent(f"local/{model}", resources={"providers": {"local": settings}})


async def test_a_file_on_disk_answers_and_stops_with_the_agent(tiny_gguf, monkeypatch, servers):
    monkeypatch.chdir(tiny_gguf.parent)
    async with local("./tiny.gguf") as agent:
        results = await asyncio.gather(agent.run("hi"), agent.run("ho"))
        assert [result.usage.output for result in results] == [5, 5]
        assert all(result.text for result in results)
        assert len(servers()) == 1
    assert not servers()


async def test_a_file_on_the_hub_answers(hub, tiny_gguf):
    hub.repos["acme/tiny-GGUF"] = {"tiny.gguf": tiny_gguf.read_bytes()}
    async with local("acme/tiny-GGUF/tiny.gguf") as agent:
        assert (await agent.run("hi")).text


async def test_a_server_that_dies_is_reported_and_restarted(tiny_gguf, servers):
    async with local(tiny_gguf, params={"max_tokens": 8000, "ignore_eos": True}) as agent:
        killed = []

        async def kill_mid_reply():
            async for event in agent.stream("hi"):
                if isinstance(event, TextDelta) and not killed:
                    killed.extend(servers())
                    os.kill(killed[0], signal.SIGKILL)

        with pytest.raises(TurnFailed, match="server ended with status -9"):
            await kill_mid_reply()
        async for event in agent.stream("hi"):
            if isinstance(event, TextDelta):
                break
        assert servers() not in ([], killed)


async def test_a_conversation_that_overflows_names_the_setting(tiny_gguf):
    request = ModelRequest(provider="local", model=str(tiny_gguf), messages=(UserMessage("word " * 200),))
    async with aclosing(LocalProvider(LocalSettings(context_size=256))) as provider:
        with pytest.raises(ContextOverflow, match=r"context_size \(now 256\) in \[providers.local\]"):
            await provider.reply(request, ReplyStream(print))


async def test_an_image_becomes_a_placeholder_and_a_warning(tiny_gguf):
    image = Attachment.from_bytes(b"\x89PNG\r\n" + bytes(9000), "shelf.png")
    async with local(tiny_gguf) as agent:
        events = [event async for event in agent.stream("hi", attachments=[image])]
    assert (
        sum("cannot be shown shelf.png" in event.text for event in events if isinstance(event, Warned)) == 1
    )
    assert not [event for event in events if isinstance(event, ReplyRestarted)]


async def test_a_chat_template_of_the_users_replaces_the_files(tiny_gguf, tmp_path):
    template = tmp_path / "bare.jinja"
    template.write_text("{% for message in messages %}{{ message.content }}{% endfor %}")
    async with local(tiny_gguf, chat_template=str(template)) as agent:
        assert (await agent.run("xyz")).usage.input == len("xyz")


@pytest.mark.parametrize(
    ("model", "settings", "message"),
    [
        ("./absent.gguf", {}, "absent.gguf cannot be read: No such file"),
        ("~/absent.gguf", {}, "/home-folder/absent.gguf cannot be read"),
        ("./", {}, "Is a directory"),
        ("./notes.txt", {}, "notes.txt is not a GGUF file"),
        ("models/m.gguf", {}, "Write './models/m.gguf'"),
        ("startr", {}, "Write 'starter'"),
        ("acme/tiny/model.safetensors", {}, "OWNER/REPO/FILE.gguf"),
        ("acme/tiny", {"profile": "startr"}, "Did you mean 'starter'"),
        ("starter", {"chat_template": "absent.jinja"}, "chat_template cannot be read"),
        ("starter", {"context_size": 0}, "context_size"),
        ("starter", {"context": 1}, "context_size"),
    ],
)
def test_a_bad_name_or_setting_is_refused_before_any_turn(tmp_path, monkeypatch, model, settings, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home-folder"))
    (tmp_path / "notes.txt").write_text("not a model")
    with pytest.raises(ConfigError, match=message):
        local(model, **settings)


def test_the_starter_is_the_default_only_without_a_key(monkeypatch):
    for name in [name for name in os.environ if name.endswith("_API_KEY")]:
        monkeypatch.delenv(name)
    spec = Agent(resources={}).spec
    assert spec.model.name == "local/starter"
    assert "small model" in spec.notice

    monkeypatch.setenv("OPENAI_API_KEY", "a key")
    assert Agent(resources={}).spec.model.name.startswith("openai/")
