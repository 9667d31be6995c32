"""What every provider that speaks HTTP must do."""

import asyncio

import pytest

from forge_core import ModelError, Reply, ToolCall, Usage, UserMessage
from forge_core.plugin import ModelRequest, ReplyStream
from forge_kit.contracts._model_server import ModelServer, Response
from forge_kit.contracts._provider import FOREIGN_HISTORY, LOOK_UP, ProviderContract, shown_text
from forge_kit.contracts._suite import PATIENCE, async_fixture, until

TEXT = 'Héllo, "漢" 🙂\n\ndata: two lines\u2028on. '
ANSWER = Reply(TEXT, usage=Usage(input=11, output=7))


def request_of(*messages, **fields):
    messages = messages or (UserMessage("Hello."),)
    return ModelRequest(provider="tested", model="some-model", messages=messages, **fields)


class HttpProviderContract(ProviderContract):
    """The further tests of a provider that makes one HTTP request for a reply.

    Give it the fixtures `table` and `encode`. `table` is the `[providers.NAME]` table for the server at the
    fixture `url`, with no delay before a retry. `encode(reply)` gives a list of the frames, as bytes, in
    which the real service would stream that `Reply`: its text, calls, usage and finish.
    """

    content_type = "text/event-stream"

    @async_fixture
    async def server(self, encode):
        async with ModelServer(self.content_type).listening() as server:
            server.responses = [Response(encode(ANSWER))]
            yield server

    @pytest.fixture
    def url(self, server):
        return server.url

    @pytest.fixture
    def shown(self):
        return []

    @pytest.fixture
    def ask(self, server, provider, shown):
        async def ask(*responses, request=None):
            server.responses = responses
            async with asyncio.timeout(PATIENCE):
                return await provider.reply(request or request_of(), ReplyStream(shown.append))

        return ask

    @pytest.mark.parametrize("bytewise", [False, True], ids=["in frames", "byte by byte"])
    async def test_text_is_shown_and_returned_with_its_usage(self, ask, encode, shown, bytewise):
        frames = encode(ANSWER)
        reply = await ask(Response([bytes([byte]) for byte in b"".join(frames)] if bytewise else frames))
        assert (reply.text, reply.calls, reply.finish) == (TEXT, (), "stop")
        assert (reply.usage.input, reply.usage.output) == (11, 7)
        assert shown_text(shown) == TEXT

    async def test_calls_come_in_order_with_their_arguments(self, ask, encode):
        arguments = [{"order_number": 1, "note": TEXT, "deep": [{"a": None}]}, {}]
        calls = tuple(ToolCall(f"call_{at}", "look_up", each) for at, each in enumerate(arguments))
        reply = await ask(Response(encode(Reply(calls=calls))), request=request_of(tools=(LOOK_UP,)))
        assert [(call.name, call.arguments, call.problem) for call in reply.calls] == [
            ("look_up", each, "") for each in arguments
        ]

    async def test_a_reply_at_the_output_limit_says_so(self, ask, encode):
        reply = await ask(Response(encode(Reply("And then", finish="length"))))
        assert (reply.text, reply.finish) == ("And then", "length")

    async def test_the_whole_request_is_sent_and_the_same_way_each_time(self, ask, encode, server):
        """The history is another provider's, as it is after a change of model."""
        request = request_of(
            *FOREIGN_HISTORY, system="system-prompt", tools=(LOOK_UP,), params={"max_tokens": 4321}
        )
        for _ in range(2):
            await ask(Response(encode(ANSWER)), request=request)
        first, second = server.bodies
        said = [b"first-question", b"earlier-reply", b"104200", b"tool-result", b"last-question"]
        offered = [b"system-prompt", b"Finds an order.", b"integer", b"4321"]
        assert [part for part in said + offered if part not in first] == []
        assert sorted(said, key=first.index) == said
        assert b"foreign-data" not in first
        assert second == first

    async def test_replies_side_by_side_do_not_mix(self, ask, encode):
        texts = [f"Reply {n} of three." for n in range(3)]
        responses = [Response(encode(Reply(text))) for text in texts]
        replies = await asyncio.gather(*(ask(*responses) for _ in texts))
        assert sorted(reply.text for reply in replies) == texts

    async def test_text_is_shown_as_it_comes_and_a_cancel_hangs_up(self, ask, encode, server, shown):
        asking = asyncio.create_task(ask(Response(encode(ANSWER)[:-1], hangs=True)))
        await until(lambda: shown_text(shown) or asking.done())
        asking.cancel()
        with pytest.raises(asyncio.CancelledError):
            await asking
        await until(lambda: server.left)

    @pytest.mark.parametrize("status", [400, 401, 404, 429, 500])
    async def test_a_refusal_is_a_model_error_and_the_next_request_works(self, ask, encode, status):
        with pytest.raises(ModelError, match=r"\w"):
            await ask(Response([b"Refused."], status))
        assert (await ask(Response(encode(ANSWER)))).text == TEXT

    @pytest.mark.parametrize(
        "body", [b"", b"<html>A proxy's page</html>\n\n", b"data: [1]\n\n", b"[1]\n", b"\xff\n\n"]
    )
    async def test_nonsense_is_a_model_error(self, ask, body):
        with pytest.raises(ModelError, match=r"\w"):
            await ask(Response([body]))

    async def test_an_absent_server_is_a_model_error(self, ask, server):
        server.listener.close()
        with pytest.raises(ModelError, match=r"\w"):
            await ask()

    async def test_half_a_reply_is_never_taken_for_a_whole_one(self, ask, encode, shown):
        """A provider may give up or try again. If it tries again, readers must not see the text twice."""
        frames = encode(ANSWER)
        with_text = next(at for at, frame in enumerate(frames) if b"two lines" in frame)
        asking = ask(Response(frames[: with_text + 1]), Response(frames))
        [reply] = await asyncio.gather(asking, return_exceptions=True)
        if not isinstance(reply, ModelError):
            assert (reply.text, reply.usage.output, shown_text(shown)) == (TEXT, 7, TEXT)
