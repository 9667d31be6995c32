"""Turns that one runtime takes and another runs, on a dispatcher that only keeps a list."""

import asyncio
from contextlib import nullcontext

import pytest

from forge_core import ConfigError, ForgeError, SessionBusy, SessionNotFound, ToolContext, events, tool
from forge_core._engine.starting import MAX_FRUITLESS_RESUMES
from forge_core.plugin import DispatcherType, LiveStore
from forge_core.testing import MemoryStore, ScriptedModel, call
from support import SPEC, forever, of_type, outcomes, plugin, runtime_for


class Cluster:
    queue = "jobs"

    def __init__(self):
        self.store, self.jobs, self.runtimes = MemoryStore(), asyncio.Queue(), []

    async def hand_over(self, turn, claim, records, info):
        await claim.append(records, info)
        await claim.release()
        self.jobs.put_nowait((info.id, turn))

    def runtime(self, model=None, *tools, **options):
        dispatchers = [DispatcherType("list", lambda _: nullcontext(self))]
        plugins = [plugin("cluster", dispatchers=dispatchers, tool_sources=list(tools))]
        self.runtimes.append(
            runtime_for(model or ScriptedModel(), plugins=plugins, store=self.store, **options)
        )
        return self.runtimes[-1]

    async def front(self):
        return await self.runtime(dispatch="list").session("s", SPEC)

    async def work(self, *steps, tools=()):
        session, turn = await self.jobs.get()
        return await (await self.runtime(ScriptedModel(*steps), *tools).session(session)).take_up(turn)


@pytest.fixture
async def cluster():
    cluster = Cluster()
    yield cluster
    for runtime in cluster.runtimes:
        await runtime.aclose()


async def until(turn, kind):
    return await anext(event async for event in turn if isinstance(event, kind))


async def test_a_turn_is_stored_where_it_is_taken_and_run_elsewhere(cluster):
    turn = await (await cluster.front()).send("Hi.")
    await cluster.work("Hello.")
    assert (await turn).text == "Hello."
    assert [event.type async for event in turn] == [
        *("turn.started", "user.said", "turn.queued", "turn.taken"),
        *("thread.opened", "model.replied", "turn.ended"),
    ]


async def test_an_earlier_turn_keeps_its_result(cluster):
    session = await cluster.front()
    for answer in ("One.", "Two."):
        last = await session.send("Hi.")
        await (await cluster.work(answer))
    first = session.turn(of_type(session, events.TurnStarted)[0].turn)
    assert [(await turn).text for turn in (last, first)] == ["Two.", "One."]


async def test_a_queued_turn_counts_as_running(cluster):
    session = await cluster.front()
    first = await session.send("Hi.")
    with pytest.raises(SessionBusy):
        await session.send("Well?")
    assert ((await session.resume()).id, cluster.jobs.qsize()) == (first.id, 1)
    await session.send("Well?", interrupt=True)
    assert ((await first).reason, await cluster.work()) == ("replaced", None)


async def test_a_message_replaces_a_turn_that_runs_elsewhere_and_a_title_joins_it(cluster):
    session = await cluster.front()
    first = await session.send("Hi.")
    await cluster.work(lambda _: forever())
    await session.update(title="Greetings")
    assert (session.info.title, session.info.status) == ("Greetings", "running")
    second = await session.send("Well?", interrupt=True)
    await first.cancel()  # It has ended, so this must not reach the second.
    await cluster.work("Sorry.")
    assert [(await first).reason, (await second).text] == ["replaced", "Sorry."]


async def test_a_key_holds_for_a_process_that_has_not_seen_it(cluster):
    sessions = [await cluster.front() for _ in range(3)]
    first = await sessions[0].send("Hi.", key="k")
    await cluster.work(lambda _: forever())
    during = await sessions[1].send("Hi.", key="k", interrupt=True)
    await first.cancel()
    after = await sessions[2].send("Hi.", key="k")
    assert [(turn.id, turn.joined) for turn in (during, after)] == [(first.id, True)] * 2
    assert len(of_type(sessions[2], events.UserSaid)) == 1


async def test_an_approval_waits_for_the_pause_and_is_queued_as_the_next_turn(cluster):
    paid, sibling = [], asyncio.Event()

    @tool(effect="write")
    def pay() -> None:
        paid.append(1)

    async def wait() -> None:
        await sibling.wait()

    session = await cluster.front()
    turn = await session.send("Pay.")
    await cluster.work([call("pay"), call("wait")], tools=[pay, wait])
    answering = asyncio.create_task(session.resume((await until(turn, events.Asked)).request.allow()))
    await asyncio.sleep(0.05)
    sibling.set()
    await cluster.work("Paid.", tools=[pay, wait])
    assert ((await turn).status, (await (await answering)).text, paid) == ("paused", "Paid.", [1])


async def test_a_running_tool_gets_its_answer_from_another_process(cluster):
    async def name(context: ToolContext) -> str:
        return await context.ask_live("Who?", timeout=60)

    session = await cluster.front()
    turn = await session.send("Hi.")
    await cluster.work(call("name"), lambda request: request.messages[-1].text, tools=[name])
    joined = await session.resume((await until(turn, events.Asked)).request.reply("Ada"))
    assert (joined.id, len(of_type(session, events.Answered)), (await turn).text) == (turn.id, 1, "Ada")


async def test_a_gentle_stop_lets_the_call_finish_and_starts_no_more(cluster):
    release = asyncio.Event()

    async def write() -> None:
        await release.wait()

    turn = await (await cluster.front()).send("Hi.")
    await until(await cluster.work(call("write"), "Too far.", tools=[write]), events.ToolStarted)
    stopping = asyncio.create_task(cluster.runtimes[-1].interrupt(within=60))
    await asyncio.sleep(0.01)
    release.set()
    await stopping
    cluster.jobs.put_nowait(("s", turn.id))
    await cluster.work(lambda request: repr(outcomes(request)), tools=[write])
    assert (await turn).text == "['ok']"


async def test_a_turn_fails_if_each_of_its_calls_stops_the_process(cluster):
    async def poison() -> None:
        await forever()

    turn, stops = await (await cluster.front()).send("Hi."), 0
    while running := await cluster.work(call("poison"), tools=[poison]):
        await until(running, events.ToolStarted)
        await cluster.runtimes[-1].interrupt()
        cluster.jobs.put_nowait(("s", turn.id))
        stops += 1
    assert ((await turn).status, (await turn).reason, stops) == (
        "failed",
        "crashes",
        MAX_FRUITLESS_RESUMES + 1,
    )


async def test_a_turn_fails_on_a_worker_that_lacks_its_provider(cluster):
    turn = await (await cluster.front()).send("Hi.")
    assert await (await cluster.runtime(providers={}).session("s")).take_up(turn.id) is None
    assert ((await turn).reason, "'test'" in (await turn).error) == ("config", True)


async def test_watching_ends_with_the_runtime_or_the_session(cluster):
    session = await cluster.front()
    turn = await session.send("Hi.")
    for end, error in [(cluster.runtimes[0].interrupt, ForgeError), (session.delete, SessionNotFound)]:
        waiting = asyncio.ensure_future(turn)
        await asyncio.sleep(0.01)
        await end()
        with pytest.raises(error):
            await waiting


async def test_what_cannot_be_dispatched_is_refused(cluster):
    with pytest.raises(ConfigError, match="Did you mean 'list'"):
        cluster.runtime(dispatch="lists")
    with pytest.raises(ConfigError, match="through a plugin"):
        await cluster.runtime(dispatch="list").session("s", SPEC, tools=[forever])


async def test_a_live_store_is_shown_events_in_the_order_of_local_readers():
    class Slow(MemoryStore, LiveStore):
        async def claim(self, session, deliver):
            claim = await super().claim(session, deliver)

            async def append(records, info):
                order.extend(record.type for record in records)
                await asyncio.sleep(0.01)
                await claim.append(records, info)

            return type("Claim", (), {"append": staticmethod(append), "release": claim.release})

        def show(self, session, record):
            order.append(record.type)

        def watch(self, session, after):
            raise NotImplementedError

    async def chatter(context: ToolContext) -> None:
        for _ in range(10):
            context.progress("…")
            await asyncio.sleep(0.003)

    async def quick() -> None: ...

    order, model = [], ScriptedModel([call("chatter"), call("quick")], "All done.")
    async with runtime_for(model, store=Slow()) as runtime:
        turn = await (await runtime.session("s", SPEC, tools=[chatter, quick])).send("Hi.")
        assert [event.type async for event in turn] == order
        assert order.count("tool.progressed") == 10
