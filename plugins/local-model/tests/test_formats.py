"""Every wire format against llama.cpp's server, which implements them independently of Forge."""

import pytest
from attrs import evolve

from forge_core import Agent, ToolResult, hookimpl
from forge_core.plugin import ContextManager
from forge_local_model._model import resolve_model
from forge_local_model._server import run_server
from forge_local_model._settings import LocalSettings
from forge_local_model._weights import obtain_gguf

FORMATS = ("openai", "openai-responses", "anthropic")


class NoToolsAfterResult(ContextManager):
    """With its tools still on offer, the starter calls one again instead of answering."""

    async def call_model(self, context, request, proceed):
        has_result = isinstance(request.messages[-1], ToolResult)
        return await proceed(evolve(request, tools=()) if has_result else request)

    @hookimpl
    def forge_context_managers(self):
        return [self]


def resources(server):
    table = {"base_url": f"{server.address}/v1", "api_key": server.api_key, "idle_timeout": 1800}
    return {"providers": {f"llama-{format}": {"type": format, **table} for format in FORMATS}}


def model(format, max_tokens):
    return {"name": f"llama-{format}/any", "params": {"temperature": 0, "max_tokens": max_tokens}}


@pytest.mark.live
@pytest.mark.timeout(1800)  # the first run downloads 3.4 GB
async def test_each_format_completes_a_tool_call(subtests):
    calls = []

    def find_parcel(parcel_id: int) -> str:
        """Look up where a parcel is."""
        calls.append(parcel_id)
        return f"Parcel {parcel_id} is in Tromso."

    starter = resolve_model(LocalSettings(), "starter")
    async with run_server(await obtain_gguf(starter.source), starter) as server:
        options = {"tools": [find_parcel], "plugins": [NoToolsAfterResult()], "resources": resources(server)}
        for format in FORMATS:
            with subtests.test(format):
                calls.clear()
                async with Agent(model(format, 100), **options) as agent:
                    result = await agent.run("Where is parcel 731?")
                assert calls == [731]
                assert "Tromso" in result.text


async def test_one_session_passes_through_every_format(tiny_gguf):
    tiny = resolve_model(LocalSettings(), str(tiny_gguf))
    async with (
        run_server(tiny_gguf, tiny) as server,
        Agent(model("openai", 5), resources=resources(server), instructions="Be brief.") as agent,
    ):
        results = [await agent.run("hi", session="s", model=model(format, 5)) for format in FORMATS * 2]
    assert all(result.text and result.usage.output == 5 for result in results)
    inputs = [result.usage.input for result in results]
    assert inputs == sorted(set(inputs))
