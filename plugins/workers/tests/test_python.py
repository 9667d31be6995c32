"""Sending and working from Python: the order of turns, and whose turns a worker takes."""

import asyncio
import time
from contextlib import AsyncExitStack

import pytest

from forge_core import ConfigError, Reply, Runtime, StoreError
from forge_registry import Registry
from forge_workers import work
from support import ROOT, SPEC, code_blocks


class Held:
    """A model that notes each message, and answers one that begins with `long` only once it is `free`."""

    def __init__(self):
        self.heard, self.free = [], asyncio.Event()

    async def reply(self, request, stream):
        self.heard.append(text := request.messages[-1].text)
        if text.startswith("long"):
            await self.free.wait()
        return Reply(text)


@pytest.fixture
def model():
    return Held()


@pytest.fixture
async def runtime(postgres_url, model):
    async with AsyncExitStack() as stack:

        def open_runtime(**resources):
            options = {"store": f"{postgres_url}?lease_seconds=60", "providers": {"test": model}}
            stack.push_async_exit(opened := Runtime(resources=resources, dispatch="workers", **options))
            return opened

        yield open_runtime


async def send(runtime, user, message, spec=SPEC):
    return await (await runtime.session(None, spec, user=user)).send(message)


async def until(condition):
    while not condition():  # noqa: ASYNC110 - a worker makes it true
        await asyncio.sleep(0.01)


async def test_users_take_turns_and_each_keeps_their_order(runtime, model):
    sender = runtime()
    turns = [await send(sender, name[0], name) for name in ["a1", "a2", "a3", "a4", "b1", "b2", "c1"]]
    async with work(runtime(), concurrency=1, reserve=0):
        assert [(await turn).text for turn in turns][-1] == "c1"
    assert model.heard == ["a1", "a2", "b1", "c1", "a3", "b2", "a4"]


async def test_a_user_who_keeps_sending_does_not_starve_an_older_backlog(runtime, model):
    sender = runtime()
    backlog = [await send(sender, "a", f"a{n}") for n in range(3)]
    await backlog[0].cancel()
    await backlog[1].cancel()
    later = [await send(sender, "b", f"b{n}") for n in range(5)]
    async with work(runtime(), concurrency=1, reserve=0):
        await later[-1]
    assert model.heard == ["b0", "a2", "b1", "b2", "b3", "b4"]


async def test_users_who_always_have_one_turn_waiting_starve_nobody(runtime, model):
    sender = runtime()
    backlog = [await send(sender, "a", f"a{n}") for n in range(3)]
    await send(sender, "b", "b")
    await send(sender, "c", "c")
    answer = model.reply

    async def reply(request, stream):
        if not request.messages[-1].text.startswith("a") and len(model.heard) < 20:
            await send(sender, f"new {len(model.heard)}", "Me too.")
        return await answer(request, stream)

    model.reply = reply
    async with work(runtime(), concurrency=1, reserve=0):
        await backlog[-1]
    assert model.heard.index("a2") < 7


async def test_a_send_that_is_cancelled_at_any_moment_is_whole_or_absent(runtime, model):
    sender, reader = runtime(), runtime()
    await sender.dispatcher()
    sessions, was_cut = [], True
    while was_cut:
        sessions.append(session := await sender.session(None, SPEC))
        sending = asyncio.create_task(session.send(session.id, key="once"))
        for _ in range(len(sessions)):
            await asyncio.sleep(0)
            time.sleep(0.002)  # noqa: ASYNC251 - so that Postgres has answered by the next step
        was_cut = sending.cancel()
        await asyncio.wait([sending])
    async with work(runtime()):
        for session in sessions:
            assert (await (await session.send(session.id, key="once"))).text == session.id
            assert session.events == (await reader.session(session.id)).events
    assert sorted(model.heard) == sorted(session.id for session in sessions)


async def test_a_job_from_a_newer_release_is_run(runtime):
    turn = await send(sender := runtime(), "a", "Hello.")
    async with (await sender.store()).connection() as connection:
        await connection.execute("UPDATE procrastinate_jobs SET args = args || '{\"later\": 1}'")
    async with work(runtime()):
        assert (await turn).text == "Hello."


async def test_long_turns_fill_every_place_but_the_reserve(runtime, model):
    sender = runtime()
    async with work(runtime(), concurrency=3, reserve=1):
        burst = [await send(sender, "a", f"long {n}") for n in range(6)]
        await until(lambda: len(model.heard) == 3)
        for message in ("b1", "b2"):
            assert (await (await send(sender, "b", message))).text == message
        assert len(model.heard) == 5
        model.free.set()
        assert [(await turn).status for turn in burst] == ["done"] * 6


@pytest.mark.parametrize("other", [{"tenant": "acme"}, {"workers": {"group": "batch"}}], ids=str)
async def test_a_worker_takes_and_sweeps_only_its_own_tenants_and_groups_turns(runtime, model, other):
    queued, lost = await send(sender := runtime(**other), "a", "queued"), await send(sender, "a", "lost")
    own = await send(runtime(), "a", "own")
    async with (await sender.store()).connection() as connection:
        await connection.execute("DELETE FROM procrastinate_jobs WHERE args->>'turn' <> %s", [queued.id])
    async with work(runtime()):
        await own  # The sweep that found it has seen `lost` first.
    assert model.heard == ["own"]
    async with work(runtime(**other)):
        assert [(await turn).text for turn in (queued, lost)] == ["queued", "lost"]


async def test_a_worker_keeps_the_servers_rules(runtime, model):
    operator = Registry(sender := runtime())
    await operator.users.add("gone")
    removed = await send(sender, "gone", "Hello.")
    await operator.users.remove("gone")
    unscreened = await send(sender, "a", "Hello.", {"model": {"name": "test/model", "params": {"url": "x"}}})
    async with work(runtime()):
        assert (await removed).status == "cancelled"
        assert "a server does not pass 'url' on" in (await unscreened).error
    assert model.heard == []


async def test_a_queue_from_a_newer_version_is_refused_and_an_older_one_is_upgraded(
    runtime, monkeypatch, tmp_path
):
    await (first := runtime()).dispatcher()
    async with (await first.store()).connection() as connection:
        [applied] = await (await connection.execute("SELECT migration FROM forge_workers_schema")).fetchone()
        with monkeypatch.context() as newer:
            (tmp_path / f"{applied}.sql").write_text("not to be run again")
            (tmp_path / "99_later.sql").write_text("CREATE TABLE later (); SELECT '100%';")
            newer.setattr("procrastinate.schema.migrations_path", tmp_path)
            await asyncio.gather(runtime().dispatcher(), runtime().dispatcher())
        with pytest.raises(StoreError, match="A newer version of Forge"):
            await runtime().dispatcher()
        found = await connection.execute(
            "SELECT migration, to_regclass('later')::text FROM forge_workers_schema"
        )
        assert await found.fetchall() == [("99_later", "later")]


@pytest.mark.parametrize("settings", [{"concurrency": 0}, {"concurency": 2}, {"group": "x"}])
async def test_wrong_settings_are_named(settings):
    with pytest.raises(ConfigError, match=next(iter(settings))):
        async with work(Runtime(), **settings):
            pass


def test_the_manuals_example_runs(postgres_url, monkeypatch, capsys):
    monkeypatch.setenv("FORGE_DATABASE_URL", postgres_url)
    [example], namespace = code_blocks(ROOT / "docs/workers.md", "python"), {}
    exec(example, namespace)
    asyncio.run(namespace["main"]())
    assert capsys.readouterr().out == "Hello.\n"
