"""What every provider must do, whatever its model says."""

import asyncio

import pytest

from forge_core import Reply, Runtime, ToolCall, ToolResult, UserMessage
from forge_core.events import ReplyRestarted, TextDelta
from forge_core.plugin import ModelRequest, ReplyStream, ToolDefinition
from forge_kit.contracts._suite import PATIENCE, Suite, async_fixture

SCHEMA = {"type": "object", "properties": {"order_number": {"type": "integer"}}}
LOOK_UP = ToolDefinition("look_up", "Finds an order.", SCHEMA)
FOREIGN_HISTORY = (
    UserMessage("first-question"),
    Reply(
        "earlier-reply",
        (ToolCall("call_1", "look_up", {"order_number": 104200}),),
        model="other/model",
        opaque={"theirs": "foreign-data"},
    ),
    ToolResult("tool-result", call_id="call_1", name="look_up"),
    UserMessage("last-question"),
)


def shown_text(events):
    """What a reader has on the screen."""
    text = ""
    for event in events:
        if isinstance(event, ReplyRestarted | TextDelta):
            text = text + event.text if isinstance(event, TextDelta) else ""
    return text


class ProviderContract(Suite):
    """The hook `forge_providers`, for a provider of any kind.

    Give it the fixture `table`, which is its `[providers.NAME]` table. Override `model` with the name of one
    that answers with some text.
    """

    @pytest.fixture
    def model(self):
        return "some-model"

    @async_fixture
    async def provider(self, table, forge_options):
        async with Runtime(**forge_options | {"resources": {"providers": {"tested": table}}}) as runtime:
            yield await runtime.provider("tested")

    async def test_readers_are_shown_the_text_that_is_returned(self, provider, model):
        shown = []
        reply = await _reply(provider, model, shown.append)
        assert reply.text
        assert shown_text(shown) == reply.text

    async def test_it_goes_on_from_another_providers_history(self, provider, model):
        reply = await _reply(provider, model, messages=FOREIGN_HISTORY, tools=(LOOK_UP,))
        assert reply.text or reply.calls

    async def test_each_of_several_readers_is_shown_its_own_reply(self, provider, model):
        screens = [[], [], []]
        replies = await asyncio.gather(*(_reply(provider, model, screen.append) for screen in screens))
        assert [*map(shown_text, screens)] == [reply.text for reply in replies]

    async def test_a_cancel_is_not_swallowed_and_the_next_request_works(self, provider, model):
        asking = asyncio.create_task(_reply(provider, model, lambda event: asking.cancel()))
        with pytest.raises(asyncio.CancelledError):
            await asking
        assert (await _reply(provider, model)).text


async def _reply(provider, model, show=lambda event: None, **changes):
    fields = {"messages": (UserMessage("Say hello."),), "params": {"max_tokens": 32}} | changes
    async with asyncio.timeout(PATIENCE):
        return await provider.reply(ModelRequest(provider="tested", model=model, **fields), ReplyStream(show))
