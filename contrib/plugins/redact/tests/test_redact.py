import pytest

from forge_core.testing import call
from forge_kit.contracts import ContextManagerContract

SAID = "Mail ada@example.com. Card 4111 1111 1111 1111, order 4111111111111112."


def look_up() -> str:
    """Find the customer."""
    return SAID


class TestContract(ContextManagerContract):
    plugin_name = "redact"

    @pytest.fixture
    def messages(self):
        return [SAID, "Thanks.", SAID]


@pytest.mark.asyncio
@pytest.mark.parametrize(
    ("settings", "seen"),
    [
        ({}, "Mail [email]. Card [card], order 4111111111111112."),
        ({"kinds": ["card"]}, "Mail ada@example.com. Card [card], order 4111111111111112."),
    ],
)
async def test_what_users_and_tools_say_is_masked(forge_runtime, forge_model, settings, seen):
    forge_model.add(call("look_up"), "Done.")
    spec = {"model": "test/model", "config": {"redact": settings}}
    await (await (await forge_runtime.session(spec=spec, tools=[look_up])).send(SAID))
    assert [message.text for message in forge_model.requests[-1].messages] == [seen, "", seen]


@pytest.mark.asyncio
async def test_what_is_summarized_is_masked_too(forge_runtime, forge_model):
    compaction = {"trigger": {"type": "input_tokens", "value": 2000}}
    config = {"redact": {}, "context_management": {"compaction": compaction}}
    session = await forge_runtime.session(spec={"model": "test/model", "config": config}, tools=[look_up])
    forge_model.add(call("look_up"), *["Noted."] * 10)
    for _ in range(5):
        await (await session.send(SAID + " And so on." * 200))
    assert any("Summarize" in request.system for request in forge_model.requests)
    assert "ada@" not in str(forge_model.requests)
