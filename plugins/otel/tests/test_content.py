import json

import pytest

from forge_core import ConfigError, ModelError, Reply, ToolCall
from forge_core.testing import call
from support import SPEC

SECRET = 'sk-"12345678'
ON = {"otel": {"content": True, "content_limit": 1000}}


def echo(text: str) -> str:
    return text


def fail(text: str) -> str:
    raise ValueError(f"{text} {SECRET}")


async def converse(program, *steps, resources=None, message="Private question."):
    async with program.runtime(*steps, resources=resources) as runtime:
        runtime.hide(SECRET)
        session = await runtime.session("s", SPEC | {"instructions": "Private rules."}, tools=[echo, fail])
        await (await session.send(message))


def read(span, name):
    return json.loads(span.attributes[f"gen_ai.{name}"])


@pytest.mark.parametrize("on", [False, True])
async def test_content_is_off_by_default(program, on):
    calls = [call("echo", text="Private text."), call("fail", text="Private fault.")]
    await converse(program, calls, ModelError("Private refusal."), resources=ON if on else None)
    everything = "".join(span.to_json() for span in program.spans())
    for word in ("question", "rules", "text", "fault", "refusal"):
        assert (f"Private {word}" in everything) == on


async def test_content_follows_the_schemas(program):
    await converse(
        program, call("echo", text="é"), Reply("Cut", reasoning="Hm.", finish="length"), resources=ON
    )
    chat, (run,) = program.spans("chat")[1], program.spans("execute_tool")
    asked = {"type": "tool_call", "id": "call_1", "name": "echo", "arguments": {"text": "é"}}
    assert read(chat, "input.messages") == [
        {"role": "user", "parts": [{"type": "text", "content": "Private question."}]},
        {"role": "assistant", "parts": [asked]},
        {"role": "tool", "parts": [{"type": "tool_call_response", "id": "call_1", "response": "é"}]},
    ]
    parts = [{"type": "text", "content": "Cut"}, {"type": "reasoning", "content": "Hm."}]
    assert read(chat, "output.messages") == [{"role": "assistant", "parts": parts, "finish_reason": "length"}]
    assert "Private rules." in read(chat, "system_instructions")[0]["content"]
    assert (read(run, "tool.call.arguments"), run.attributes["gen_ai.tool.call.result"]) == (
        {"text": "é"},
        "é",
    )


async def test_no_secret_or_part_of_one_is_exported(program):
    calls = (ToolCall("a", "echo", {"name": SECRET}), ToolCall("b", "fail", {"text": "x"}))
    across_the_cut = Reply("x" * 930 + SECRET * 20)
    await converse(program, Reply(f"\ud800{SECRET}", calls), across_the_cut, resources=ON)
    everything = "".join(span.to_json() for span in program.spans())
    assert "sk-" not in everything
    assert "ud800" not in everything
    assert program.spans("execute_tool fail")[0].status.description == "ValueError: x [redacted]"


async def test_content_is_bounded_and_stays_json(program):
    flood = [call("echo", text="y" * 5000), *(call("echo", text="") for _ in range(50))]
    await converse(program, flood, "z" * 5000, resources=ON, message="x" * 100_000)
    assert max(len(str(value)) for span in program.spans() for value in span.attributes.values()) < 1200
    first, last = program.spans("chat")
    assert read(first, "input.messages")[0]["parts"][0]["content"].endswith("x…[cut]")
    assert read(last, "input.messages")[-1]["parts"][0]["id"] == "call_51"


@pytest.mark.parametrize(
    ("table", "message"),
    [({"contents": True}, "Did you mean 'content'"), ({"content_limit": 0}, "content_limit")],
)
def test_a_wrong_setting_is_named(program, table, message):
    with pytest.raises(ConfigError, match=message):
        program.runtime(resources={"otel": table})
