"""Requests that come before any call, and those that a running tool waits for."""

import pytest

from forge_core import Agent, InputError, ToolContext, ToolError, events
from forge_core.testing import ScriptedModel, call
from support import SPEC, of_type, results, runtime_for


class NeedsSignIn:
    signed_in = False

    async def list_tools(self, context):
        while not self.signed_in:
            try:
                await context.ask("Sign in to the CRM.", kind="sign_in")
            except ToolError:
                raise ToolError("The CRM is not signed in.") from None
        return []


def test_a_source_pauses_the_turn_until_it_is_satisfied():
    source, model = NeedsSignIn(), ScriptedModel("Hello.")
    agent = Agent(model, tools=[source])
    [first] = agent.run_sync("Hi.", session="s").requests
    assert (first.kind, first.call, model.requests) == ("sign_in", None, [])
    [second] = agent.run_sync(first.allow(), session="s").requests
    source.signed_in = True
    assert agent.run_sync(second.allow(), session="s").text == "Hello."


@pytest.mark.parametrize("instead", [lambda request: request.deny(), lambda request: "Never mind that."])
def test_declining_or_typing_goes_on_without_the_source(instead):
    agent = Agent(ScriptedModel("Hello.", "Again."), tools=[NeedsSignIn()])
    [request] = agent.run_sync("Hi.", session="s").requests
    result = agent.run_sync(instead(request), session="s")
    assert (result.text, result.requests) == ("Hello.", ())
    assert agent.run_sync("More.", session="s").text == "Again."


async def interview(context: ToolContext, patience: float):
    context.progress("Asking", done=1, total=2)
    return await context.ask_live("Your city?", timeout=patience)


async def first_request(turn):
    return await anext(event.request async for event in turn if isinstance(event, events.Asked))


@pytest.mark.parametrize("route", ["this process", "another process"])
async def test_a_live_request_is_answered_while_the_tool_runs_once(route, tmp_path):
    model = ScriptedModel(call("interview", patience=100), "Done.")
    options = {"discover": True, "store": f"sqlite:///{tmp_path}/log.db"}
    async with runtime_for(model, **options) as runtime, runtime_for(None, **options) as other:
        session = await runtime.session("s", SPEC, tools=[interview])
        turn = await session.send("Go.")
        request = await first_request(turn)
        remote = await other.session("s")
        give = (remote if route == "another process" else session).resume
        for _ in range(2):
            await give(request.reply({"city": "Oslo"}))
        assert (await turn).text == "Done."
        progress = [(e.text, e.done, e.total) async for e in turn if isinstance(e, events.ToolProgressed)]
    assert (results(model.requests[1])[0].text, progress) == ('{"city": "Oslo"}', [("Asking", 1, 2)])
    assert [len(of_type(session, kind)) for kind in (events.ToolStarted, events.Answered)] == [1, 1]


async def test_a_live_request_that_times_out_is_closed():
    model = ScriptedModel(call("interview", patience=0.01), "Done.")
    async with runtime_for(model) as runtime:
        session = await runtime.session("s", SPEC, tools=[interview])
        turn = await session.send("Go.")
        assert (await turn).requests == ()
        with pytest.raises(InputError, match="closed unanswered"):
            await session.resume((await first_request(turn)).reply("Oslo"))
    assert results(model.requests[1])[0].text == "TimeoutError"
