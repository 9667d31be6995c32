"""History and storage, on each store."""

import asyncio
import json
from types import SimpleNamespace

import pytest
from attrs import frozen

from forge_core import (
    InputError,
    Reply,
    SessionBusy,
    SessionNotFound,
    StoreError,
    ToolCall,
    ToolContext,
    ToolError,
    event_json,
    events,
    tool,
)
from forge_core.plugin import LogEntry
from forge_core.testing import MemoryStore, ScriptedModel, call
from forge_postgres import plugin as postgres
from forge_sql import plugin as sql
from support import SPEC, assert_valid_history, forever, of_type, outcomes, plugin, results, runtime_for


@pytest.fixture
def start(store):
    """Starts a runtime on the same store each time, as a new process would."""
    return lambda model=None, plugins=(), **options: runtime_for(
        model, store=store, plugins=[sql, postgres, *plugins], **options
    )


async def say(session, message, **options):
    return await (await session.send(message, **options))


def texts(request):
    return [message.text for message in request.messages]


@tool(effect="write")
def refund():
    return "Refunded."


async def test_a_handle_stays_out_of_a_session_that_another_user_stored_under_its_name(start):
    async with start(ScriptedModel("One.")) as runtime:
        late = await runtime.session("s", SPEC, user="u2")
        await say(await runtime.session("s", SPEC, user="u1"), "First")
        for attempt in (late.send("Second"), late.resume(), late.fork(), late.archive()):
            with pytest.raises(InputError, match="has another user"):
                await attempt


async def test_an_answer_is_logged_with_who_gave_it(start):
    @tool(effect="write")
    def refund(): ...

    async with start(ScriptedModel(call("refund"), "Done.")) as runtime:
        await say(await runtime.session("s", SPEC, user="u1", tools=[refund]), "Go.")
        session = await runtime.session("s", tools=[refund], answerer="boss")
        await (await session.resume(session.requests[0].allow()))
    assert [event.by for event in session.events if event.type == "request.answered"] == ["boss"]


async def test_a_session_pins_its_spec_user_and_scope(start):
    model = ScriptedModel("One.", "Two.")
    spec = {"model": {"name": "test:a/b", "params": {"temperature": 0.2, "seed": 1}}, "instructions": "Old."}
    async with start(model) as runtime:
        await say(
            await runtime.session("s", spec, user="u1", department="Sales", project="Q3"), "First\nline"
        )
    async with start(model) as runtime:
        session = await runtime.session("s", SPEC | {"instructions": "New."})
        await say(session, "Second")
        with pytest.raises(InputError, match="has another user"):
            await runtime.session("s", user="u2")
        assert await runtime.sessions(user="u2") == []
        [info] = await runtime.sessions(user="u1")
    request = model.requests[1]
    assert request.system == "Old.\n\nDepartment: Sales\nProject: Q3"
    assert (request.model, request.params) == ("a/b", {"temperature": 0.2, "seed": 1})
    assert info == session.info
    assert (info.project, info.model, info.title, info.status) == ("Q3", "test/a/b", "First line", "done")


async def test_the_model_can_be_changed_for_good(start):
    model = ScriptedModel("a", "b", "c")
    async with start(model) as runtime:
        session = await runtime.session("s", SPEC)
        for options in ({}, {"model": "test/other"}, {}):
            await say(session, "Hi.", **options)
    assert [request.model for request in model.requests] == ["model", "other", "other"]
    assert [m.model for m in model.requests[2].messages if isinstance(m, Reply)] == [
        "test/model",
        "test/other",
    ]


async def test_each_request_is_a_prefix_of_the_next_across_pauses_and_restarts(start):
    signed = ToolCall("c1", "refund", opaque={"signature": {"z": 1, "a": 2}})
    model = ScriptedModel(Reply(calls=(signed,), reasoning="Hm.", opaque={"k": [1]}), "Done.", "Bye.")
    for step in ("Refund.", None, "Thanks."):
        async with start(model) as runtime:
            session = await runtime.session("s", SPEC | {"instructions": "Help."}, tools=[refund])
            await (await (session.send(step) if step else session.resume(session.requests[0].allow())))
    for earlier, later in zip(model.requests, model.requests[1:], strict=False):
        assert (later.system, later.tools) == (earlier.system, earlier.tools)
        assert later.messages[: len(earlier.messages)] == earlier.messages
    assert json.dumps(model.requests[2].messages[1].calls[0].opaque) == '{"signature": {"z": 1, "a": 2}}'
    assert len(of_type(session, events.ToolsChanged)) == 1


async def test_a_cancel_keeps_real_results_and_tells_started_from_never_started(start):
    started = asyncio.Event()

    async def quick():
        return "Real."

    async def slow():
        started.set()
        await forever()

    model = ScriptedModel([call("quick"), call("refund"), call("slow"), call("quick")], "Going on.")
    async with start(model) as runtime:
        session = await runtime.session(
            "s", SPEC | {"config": {"max_parallel_tools": 1}}, tools=[quick, slow, refund]
        )
        turn = await session.send("Go.")
        await started.wait()
        with pytest.raises(SessionBusy):
            await session.send("Hurry.")
        assert await session.cancel()
        assert not await session.cancel()
        assert (await turn).status == (await (await session.resume())).status == "cancelled"
        await say(session, "go on")
    assert_valid_history(model.requests[1].messages)
    assert outcomes(model.requests[1]) == ["ok", "denied", "unknown", "not_run"]


async def test_after_a_stop_only_safe_calls_are_run_again(start):
    runs, all_started = [], asyncio.Barrier(4)

    def hanging_once(name, **marks):
        async def run():
            runs.append(name)
            if runs.count(name) == 1:
                await all_started.wait()
                await forever()

        return tool(name=name, **marks)(run)

    tools = [
        hanging_once("read", effect="read-only"),
        hanging_once("safe", rerunnable=True),
        hanging_once("plain"),
    ]
    model = ScriptedModel([call("read"), call("safe"), call("plain")], "Done.")
    async with start(model) as runtime:
        turn = await (await runtime.session("s", SPEC, tools=tools)).send("Go.")
        await all_started.wait()
    async with start(model) as runtime:
        result = await (await (await runtime.session("s", tools=tools)).resume())
    assert (result.turn, result.text) == (turn.id, "Done.")
    assert sorted(runs) == ["plain", "read", "read", "safe", "safe"]
    assert outcomes(model.requests[1]) == ["ok", "ok", "unknown"]


async def test_a_reader_that_leaves_cancels_nothing_and_a_late_one_misses_nothing(start):
    async with start(ScriptedModel("All of it.")) as runtime:
        turn = await (await runtime.session("s", SPEC)).send("Go.")
        waiting = asyncio.ensure_future(turn)
        waiting.cancel()
        assert (await turn).text == "All of it."
        assert "".join([e.text async for e in turn if isinstance(e, events.TextDelta)]) == "All of it."


async def test_nul_and_lone_surrogates_are_replaced_at_entry(start):
    def echo(text: str):
        return f"{text}|a\0b\ud83d|\ud83d\ude00|\\u0000"

    model = ScriptedModel(ToolCall.parse("c", "echo", '{"text": "\\ud83d\\u0000"}'), "x\udc00", "Again.")
    for _ in range(2):
        async with start(model) as runtime:
            session = await runtime.session("s", SPEC, tools=[echo])
            await say(session, "a\0b\ud83d")
    assert texts(model.requests[2]) == ["a�b�", "", "��|a�b�|😀|\\u0000", "x�", "a�b�"]
    assert model.requests[2].messages[:3] == model.requests[1].messages
    assert session.info.title == "a�b�"


async def test_a_surrogate_pair_split_over_two_deltas_is_joined(start):
    class Splitting:
        async def reply(self, request, stream):
            stream.text("a\ud83d")
            stream.text("\ude00")
            return Reply("a\ud83d" + "\ude00")

    async with start(Splitting()) as runtime:
        turn = await (await runtime.session("s", SPEC)).send("Smile.")
        assert [e.text async for e in turn if isinstance(e, events.TextDelta)] == ["a", "😀"]
        assert (await turn).text == "a😀"


async def test_a_branch_follows_its_ancestry_and_spends_no_approval_twice(start):
    model = ScriptedModel("One.", call("refund"), "Refunded.", "Not refunded.", "Fresh.", "Still fresh.")
    async with start(model) as runtime:
        session = await runtime.session("s", SPEC, tools=[refund])
        await say(session, "1")
        paused = await say(session, "2")
        await (await session.resume(paused.requests[0].allow()))
        await say(session, "3", branch_from=paused.turn)
        with pytest.raises(InputError, match="closed unanswered"):
            await session.resume(paused.requests[0].allow())
        with pytest.raises(InputError, match="has no turn 'nope'"):
            await session.send("?", branch_from="nope")
        await say(session, "4", branch_from="")
    async with start(model) as runtime:
        await say(await runtime.session("s"), "5")
    assert "may have run on the other branch" in results(model.requests[3])[0].text
    assert texts(model.requests[5]) == ["4", "Fresh.", "5"]


async def test_a_fork_copies_the_talk_but_no_request_or_standing_approval(start):
    @tool(effect="write")
    def erase(): ...

    model = ScriptedModel(call("refund"), call("erase"), call("refund"))
    async with start(model) as runtime:
        session = await runtime.session("s", SPEC, tools=[refund, erase])
        first = await say(session, "Go.")
        paused = await (await session.resume(first.requests[0].allow(for_session=True)))
        fork = await session.fork("copy")
        assert (fork.requests, session.requests) == ((), paused.requests)
        assert len((await session.fork(at=first.turn)).events) < len(fork.events)
        with pytest.raises(InputError, match="already a session 'copy'"):
            await session.fork("copy")
        await session.delete()
    async with start(model) as runtime:
        assert (await say(await runtime.session("copy", tools=[refund, erase]), "Again.")).status == "paused"
    assert outcomes(model.requests[2]) == ["ok", "unknown"]


async def test_archiving_and_deleting(start):
    async with start(ScriptedModel("a", "b", "c")) as runtime:
        one, two = [await runtime.session(name, SPEC) for name in ("one", "two")]
        await say(one, "Hi.")
        await say(two, "Hi.")
        await one.archive()
        assert [info.id for info in await runtime.sessions(archived=True)] == ["one"]
        assert [info.id for info in await runtime.sessions()] == ["two"]
        await two.delete()
        await say(one, "Back.")
        assert [info.id for info in await runtime.sessions()] == ["one"]
        with pytest.raises(SessionNotFound, match=r"no session 'One'\. Did you mean 'one'"):
            await runtime.session("One")
        with pytest.raises(SessionNotFound):
            await two.resume()


async def test_a_handle_sees_other_writers_even_when_the_name_was_reused(start):
    model = ScriptedModel("a", "b", "c", "d", "e", "f")
    async with start(model) as here, start(model) as there:
        mine, theirs = await here.session("s", SPEC), await there.session("s", SPEC)
        await say(mine, "1")
        await say(theirs, "2")
        await say(mine, "3")
        await theirs.delete()
        await say(theirs, "4")
        await say(mine, "5")
    assert (texts(model.requests[2]), texts(model.requests[4])) == (list("1a2b3"), list("4d5"))


@pytest.mark.parametrize("name", ["", " ", "a\nb", "a\0", "x" * 201, "\ud83d"], ids=ascii)
async def test_a_bad_session_name_is_refused(start, name):
    async with start() as runtime:
        with pytest.raises(InputError, match="printable characters"):
            await runtime.session(name, SPEC)


async def test_a_session_name_is_only_text(start):
    name = "../é'; DROP TABLE forge_events --"
    async with start(ScriptedModel("Hi.")) as runtime:
        await say(await runtime.session(name, SPEC), "Hi.")
        assert [info.id for info in await runtime.sessions()] == [name]


@frozen
class Noted(events.Event):
    type = "notes.noted"
    text: str


async def test_a_plugins_events_are_read_back_and_outlive_the_plugin(start):
    async def note(context: ToolContext):
        await context.emit(Noted(f"note {len(context.events(Noted))}"))

    notes = plugin("notes", event_types=[Noted])
    async with start(ScriptedModel(call("note"), call("note"), "Done."), [notes]) as runtime:
        original = await runtime.session("s", SPEC, tools=[note])
        await say(original, "Go.")
    async with start(ScriptedModel("Fine.")) as runtime:
        session = await runtime.session("s")
        assert list(map(event_json, session.events)) == list(map(event_json, original.events))
        assert (await say(await session.fork("copy"), "Still there?")).text == "Fine."
    async with start(None, [notes]) as runtime:
        assert [event.text for event in of_type(await runtime.session("copy"), Noted)] == ["note 0", "note 1"]


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        (("warned", 2, "{}"), "from a newer release"),
        (("warned", 1, "{"), "damaged"),
        (("tool.started", 1, '{"call_id": "never-made"}'), "damaged"),
    ],
)
async def test_a_log_that_cannot_be_understood_is_refused(entry, complaint):
    store = MemoryStore()
    async with runtime_for(ScriptedModel("Hi."), store=store) as runtime:
        session = await runtime.session("s", SPEC)
        await say(session, "Hi.")
        claim = await store.claim("s", print)
        await claim.append([LogEntry(len(session.events) + 1, *entry)], None)
        for _ in range(2):
            with pytest.raises(StoreError, match=complaint):
                await runtime.session("s")
        await claim.release()
        await runtime.delete_session("s")
        assert not await runtime.sessions()


async def test_when_the_store_fails_nothing_runs_and_the_turn_can_be_resumed():
    class Filling(MemoryStore):
        full = False

        async def claim(self, session, deliver):
            claim = await super().claim(session, deliver)

            async def append(entries, info):
                if self.full:
                    raise StoreError("The disk is full.")
                await claim.append(entries, info)

            return SimpleNamespace(append=append, release=claim.release)

    def fill(request):
        store.full = True
        return call("write")

    def write():
        written.append(1)

    store, written = Filling(), []
    async with runtime_for(ScriptedModel(fill, call("write"), "Done."), store=store) as runtime:
        session = await runtime.session("s", SPEC, tools=[write])
        with pytest.raises(StoreError, match="disk is full"):
            await say(session, "Go.")
        with pytest.raises(StoreError, match="disk is full"):
            await session.send("Anyone?")
        assert not written
        store.full = False
        assert (await (await session.resume())).text == "Done."
    assert written == [1]


async def test_a_cancel_from_elsewhere_closes_a_turn_that_paused_before_it_heard(start):
    posted = asyncio.Event()

    async def ask_for_refund(request):
        await posted.wait()
        return call("refund")

    async with start(ScriptedModel(ask_for_refund)) as here, start() as there:
        turn = await (await here.session("s", SPEC, tools=[refund])).send("Go.")
        other = await there.session("s")
        cancelling = asyncio.create_task(other.cancel())
        posted.set()
        await turn
        assert await cancelling
        assert (other.info.status, other.requests) == ("cancelled", ())


async def test_an_interrupted_call_is_never_reported_as_not_run(start):
    started = asyncio.Event()

    @tool(rerunnable=True)
    async def upload():
        started.set()
        await forever()

    model = ScriptedModel(call("upload"), "Done.")
    async with start(model) as runtime:
        await (await runtime.session("s", SPEC, tools=[upload])).send("Go.")
        await started.wait()
    resources = {"mandatory": {"approval_rules": [{"tool": "*", "decision": "deny"}]}}
    async with start(model, resources=resources) as runtime:
        await (await (await runtime.session("s", tools=[upload])).resume())
    assert outcomes(model.requests[1]) == ["unknown"]


async def test_archiving_and_deleting_clean_up_even_if_one_cleaner_fails(start, caplog):
    cleaned = []

    async def broken(runtime, session):
        raise ToolError("It is down.")

    async def clean(runtime, session):
        cleaned.append(session)

    async with start(
        ScriptedModel("Hi."), plugins=[plugin("p", session_cleaners=[broken, clean])]
    ) as runtime:
        session = await runtime.session("s", SPEC)
        await (await session.send("Hi."))
        await session.archive()
        await session.delete()
        assert not await runtime.sessions(archived=True)
    assert cleaned == ["s", "s"]
    assert "It is down." in caplog.text
