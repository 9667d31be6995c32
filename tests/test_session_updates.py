"""Describing, listing and interrupting sessions, on each store."""

import asyncio
import gc

import pytest
from attrs import evolve

from forge_core import ConfigError, InputError, SessionBusy, ToolContext, events, tool
from forge_core.plugin import LogQuery
from forge_core.testing import ScriptedModel, call
from forge_postgres import plugin as postgres
from forge_sql import plugin as sql
from support import SPEC, forever, of_type, runtime_for


@pytest.fixture
def start(store):
    return lambda model: runtime_for(model, plugins=[sql, postgres], store=store)


async def test_an_update_stores_a_new_session_and_replaces_only_what_it_is_given(start):
    async with start(ScriptedModel("Hi.")) as runtime:
        session = await runtime.session("s", SPEC)
        await session.update(metadata={"ticket": "7"}, shared=True)
        await session.update(title=" A\nrefund ")
        await (await session.send("Hello."))
        fork = await session.fork("copy")
    async with start(ScriptedModel()) as runtime:
        infos = {info.id: (info.title, info.metadata, info.shared) for info in await runtime.sessions()}
    assert infos == {"s": ("A refund", {"ticket": "7"}, True), fork.id: ("A refund", {"ticket": "7"}, False)}


@pytest.mark.parametrize(
    "wrong",
    [{"title": "x" * 201}, {"metadata": {"a": 1}}, {"metadata": {"a": "x" * 513}}, {"shared": "false"}],
)
async def test_a_wrong_update_stores_nothing(start, wrong):
    async with start(ScriptedModel()) as runtime:
        with pytest.raises(InputError):
            await (await runtime.session("s", SPEC)).update(**wrong)
        assert await runtime.sessions() == []


async def test_a_new_spec_brings_its_prompt_but_not_its_seed(start):
    model, seeded = ScriptedModel("One.", "Two.", "Branch."), SPEC | {"messages": [{"content": "Seed."}]}
    async with start(model) as runtime:
        session = await runtime.session("s", seeded | {"instructions": "Old."})
        first = await (await session.send("1"))
        with pytest.raises(ConfigError):
            await session.update(spec=runtime.spec({"model": "nobody/model"}))
        await session.update(spec=runtime.spec(seeded | {"instructions": "New."}))
        await (await session.send("2"))
        await (await session.send("3", branch_from=first.turn))
    assert [request.system for request in model.requests] == ["Old.", "New.", "New."]
    assert [message.text for message in model.requests[1].messages] == ["Seed.", "1", "One.", "2"]


async def test_a_running_session_takes_a_title_but_not_a_spec(start):
    async with start(ScriptedModel(lambda _: forever())) as runtime:
        session = await runtime.session("s", SPEC)
        turn = await session.send("Hi.")
        await session.update(title="Busy")
        with pytest.raises(SessionBusy):
            await session.update(spec=runtime.spec(SPEC | {"instructions": "New."}))
        assert [(info.title, info.status) for info in await runtime.sessions()] == [("Busy", "running")]
        assert (await runtime.session("s")).running.id == turn.id
        await turn.cancel()
        assert session.running is None


async def test_only_a_good_message_interrupts_a_turn(start):
    asked = asyncio.Event()
    async with start(ScriptedModel(lambda _: asked.set() or forever(), "Second.")) as runtime:
        session = await runtime.session("s", SPEC)
        first = await session.send("1")
        await asked.wait()
        for wrong in ({"message": " "}, {"message": "2", "branch_from": "no-turn"}):
            with pytest.raises(InputError):
                await session.send(**wrong, interrupt=True)
        assert session.running.id == first.id
        second = await session.send("2", interrupt=True, labels={"key": "k"})
        assert ((await first).status, (await first).reason) == ("cancelled", "replaced")
        assert (await second).text == "Second."
        assert [event.labels for event in of_type(session, events.TurnStarted)] == [{}, {"key": "k"}]


@pytest.mark.parametrize("oldest_first", [False, True])
async def test_pages_of_sessions_skip_none_even_when_times_are_equal(start, monkeypatch, oldest_first):
    async with start(ScriptedModel()) as runtime:
        for id, now in zip("abcde", [1.0, 2.0, 2.0, 2.0, 3.0], strict=True):
            with monkeypatch.context() as patch:
                patch.setattr("time.time", lambda now=now: now)
                await (await runtime.session(id, SPEC)).update()
        found, after = "", None
        while page := await runtime.sessions(oldest_first=oldest_first, after=after, limit=2):
            found, after = found + "".join(info.id for info in page), (page[-1].updated, page[-1].id)
        assert found == ("abcde" if oldest_first else "edcba")
        assert await runtime.sessions(status="running") == []
        assert len(await runtime.sessions(status="new")) == 5


async def test_some_kinds_of_event_can_be_read_alone(start):
    async with start(ScriptedModel("Hi.")) as runtime:
        await (await (await runtime.session("s", SPEC)).send("Hello."))
        found = await runtime.events("s", events.TurnEnded, events.UserSaid)
        window = await runtime.events("s", after=1, before=5, last=2)
        assert await runtime.events("s", before=10**30, last=0) == []
        await (await runtime.session("s")).archive()
        assert ((await runtime.session_info("s")).archived, await runtime.session_info("t")) == (True, None)
    assert [event.type for event in found] == ["user.said", "turn.ended"]
    assert [event.seq for event in window] == [3, 4]


async def test_a_branch_has_a_turn_and_its_ancestors(start):
    async with start(ScriptedModel("One.", "Two.", "Three.")) as runtime:
        session = await runtime.session("s", SPEC)
        one, two = [(await (await session.send(text))).turn for text in "12"]
        await (await session.send("3", branch_from=one))

        def said(turn=None):
            return [
                event.message.text for event in session.branch(turn) if isinstance(event, events.UserSaid)
            ]

        assert (said(), said(two), said(one)) == (["1", "3"], ["1", "2"], ["1"])
        with pytest.raises(InputError, match="has no turn 'nope'"):
            session.branch("nope")


async def test_an_answer_to_a_running_tool_names_who_gave_it(start):
    async def size(context: ToolContext):
        return await context.ask_live("Size?", timeout=60)

    async with start(ScriptedModel(call("size"), "Noted.")) as runtime:
        session = await runtime.session("s", SPEC, tools=[size], answerer="operator")
        async for event in await session.send("Ask."):
            if isinstance(event, events.Asked):
                await session.resume(event.request.reply("Large"))
        assert [answered.by for answered in of_type(session, events.Answered)] == ["operator"]


async def test_a_missing_session_offers_no_other_users_names(start):
    async with start(ScriptedModel()) as runtime:
        await (await runtime.session("payroll", SPEC, user="ada")).update()
        with pytest.raises(InputError, match="There are none"):
            await runtime.session("payrol")


async def test_logs_are_kept_in_memory_by_recent_use_and_within_a_size(start, monkeypatch):
    monkeypatch.setattr("forge_core._engine.office._RECENT_SIZE", 10_000)
    async with start(ScriptedModel()) as runtime:
        for id in "abc":
            await (await runtime.session(id, SPEC | {"instructions": "x" * 4000})).update()
        for _ in range(40):
            await runtime.session("a")
        gc.collect()
        assert set(runtime._here().desks) == {"a", "c"}


async def test_loading_a_long_log_lets_others_run(start, monkeypatch):
    async with start(ScriptedModel("Hi.")) as runtime:
        await (await (await runtime.session("s", SPEC)).send("Hello."))
    monkeypatch.setattr("forge_core._history.log.ENTRIES_WITHOUT_A_BREAK", 1)
    async with start(ScriptedModel()) as runtime:
        log, lengths = (await runtime._desk("s")).log, set()
        loading = asyncio.create_task(runtime.session("s"))
        while not loading.done():
            lengths.add(len(log.events))
            await asyncio.sleep(0)
        assert lengths >= set(range(1, len(loading.result().events)))


async def test_a_fork_that_is_stopped_half_way_stores_nothing(start, monkeypatch):
    monkeypatch.setattr("forge_core._history.writer.ENTRIES_WITHOUT_A_BREAK", 1)
    async with start(ScriptedModel("Hi.")) as runtime:
        session = await runtime.session("s", SPEC)
        await (await session.send("Hello."))
        log, forking = (await runtime._desk("copy")).log, asyncio.create_task(session.fork("copy"))
        while len(log.events) < 4:  # noqa: ASYNC110 - it counts the fork's breaks
            await asyncio.sleep(0)
        forking.cancel()
        await asyncio.wait([forking])
        assert [info.id for info in await runtime.sessions()] == ["s"]
        assert (await session.fork("copy")).events[-1].type == "session.forked"


async def crashed_while_asking(runtime, size):
    """A session whose log ends as a kill would leave it, with a running tool's question open."""
    session = await runtime.session("killed", SPEC, tools=[size])
    async for event in await session.send("Ask."):
        if isinstance(event, events.Asked):
            break
    store = await runtime.store()
    claim = await store.claim("s", lambda _: None)
    await claim.append(await store.read("killed", LogQuery()), evolve(session.info, id="s"))
    await claim.release()
    return await runtime.session("s", tools=[size])


async def test_a_question_that_a_crash_left_is_closed_before_its_tool_asks_again(start):
    @tool(effect="read-only")
    async def size(context: ToolContext):
        return await context.ask_live("Size?", timeout=60)

    async with start(ScriptedModel(call("size"))) as runtime:
        session = await crashed_while_asking(runtime, size)
        async for event in await session.resume():
            if isinstance(event, events.Asked):
                break
        assert session.requests == (event.request,)


async def test_a_tool_that_a_crash_caught_asking_may_have_had_an_effect(start):
    async def size(context: ToolContext):
        return await context.ask_live("Size?", timeout=60)

    async with start(ScriptedModel(call("size"))) as runtime:
        session = await crashed_while_asking(runtime, size)
        await session.cancel()
        assert [event.result.outcome for event in of_type(session, events.ToolFinished)] == ["unknown"]
