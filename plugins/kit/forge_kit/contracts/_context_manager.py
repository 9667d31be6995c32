"""What every context manager must do."""

import asyncio
from itertools import pairwise
from types import SimpleNamespace

import pytest
from attrs import evolve

from forge_core import ModelError, Reply, ToolCall, UserMessage, events, hookimpl
from forge_core.plugin import ContextManager
from forge_core.testing import MemoryStore, ScriptedModel
from forge_kit.contracts._agents import BARE, AgentSuite, approving, ended
from forge_kit.contracts._suite import PATIENCE, until


def contract_echo(text: str) -> str:
    """Say a text again."""
    return text


class _Conversation(ContextManager):
    """The innermost manager, which stands in for the model. It has each message echoed twice at once."""

    def __init__(self):
        self.requests, self.own_events, self.message = [], [], None

    async def call_model(self, context, request, proceed):
        kinds = context.runtime.plugins.collect("forge_event_types")
        self.requests.append(request)
        self.own_events.append(sum(len(context.events(kind)) for kind in [*kinds, events.ToolsChanged]))
        text, self.message = self.message, None
        if text is None:
            return Reply("Echoed.")
        ids = [f"call_{len(self.requests)}_{n}" for n in range(2)]
        return Reply("Echoing.", tuple(ToolCall(id, "contract_echo", {"text": text}) for id in ids))


class _Consultant:
    """Answers what a manager asks on its own account, such as a summary."""

    async def reply(self, request, stream):
        return Reply("They talked.")


class ContextManagerContract(AgentSuite):
    """The hook `forge_context_managers`.

    Set `plugin_name`. Override `spec` if naming the plugin in `config`
    is not enough, and `messages` with some that your manager acts on.
    """

    hook = "forge_context_managers"

    @pytest.fixture
    def messages(self):
        """What the user says. Each is also the argument and the result of two tool calls."""
        return ["Hello.", "é 漢 🙂 {x} %s\r\n", "A long line. " * 300, "Goodbye."]

    @pytest.fixture
    def converse(self, start, spec, messages):
        async def converse(*, restarting):
            talk, store = _Conversation(), MemoryStore()
            probe = SimpleNamespace(
                name="probe", forge_context_managers=hookimpl(trylast=True)(lambda: [talk])
            )
            for sitting in [[message] for message in messages] if restarting else [messages]:
                async with start(_Consultant(), probe=probe, store=store) as runtime:
                    session = await runtime.session("s", BARE | spec, tools=[contract_echo])
                    for talk.message in sitting:
                        await approving(session, talk.message)
            return talk

        return converse

    async def test_each_call_stays_with_its_result(self, converse):
        requests = (await converse(restarting=False)).requests
        assert requests
        for request in requests:
            due = []
            for message in request.messages:
                if isinstance(message, Reply | UserMessage):
                    assert due == []
                    due = [call.id for call in getattr(message, "calls", ())]
                else:
                    assert due[:1] == [message.call_id]
                    due.pop(0)
            assert due == []

    async def test_each_request_begins_with_the_last_unless_an_event_says_why(self, converse):
        """Anything else loses the provider's cache."""
        talk = await converse(restarting=False)
        steps = zip(map(_sent, talk.requests), talk.own_events, strict=True)
        for (earlier, logged_before), (later, logged) in pairwise(steps):
            assert logged > logged_before or later[: len(earlier)] == earlier

    async def test_a_restart_changes_nothing_that_the_model_sees(self, converse):
        """So what a manager remembers must be in the log."""
        steady, restarted = await converse(restarting=False), await converse(restarting=True)
        assert list(map(_sent, restarted.requests)) == list(map(_sent, steady.requests))

    async def test_a_models_failure_is_not_hidden(self, start, spec):
        async with start(ScriptedModel(*[ModelError("The model is down.")] * 10)) as runtime:
            result = await ended((await runtime.session(spec=BARE | spec)).send("Hello."))
        assert (result.status, result.reason) == ("failed", "model")

    async def test_a_cancel_is_not_swallowed(self, start, spec):
        model = ScriptedModel(lambda request: asyncio.Event().wait(), "Too late.")
        async with start(model) as runtime, asyncio.timeout(PATIENCE):
            session = await runtime.session(spec=BARE | spec)
            turn = await session.send("Hello.")
            await until(lambda: model.requests or not session.running)
            await session.cancel()
            assert (await turn).status == "cancelled"
        assert not any(isinstance(event, events.ModelReplied) for event in session.events)


def _sent(request):
    """A reply's id has its turn's, which differs between sessions and is not sent."""
    messages = (evolve(each, id="") if isinstance(each, Reply) else each for each in request.messages)
    return [request.system, request.tools, *messages]
