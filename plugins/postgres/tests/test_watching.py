"""Live events, as watchers on any node get them."""

import asyncio
import random
from contextlib import aclosing

from forge_core import Runtime, SessionInfo
from forge_core.testing import ScriptedModel
from forge_postgres import _watching
from support import SPEC

DONE = SessionInfo(id="s", status="done")


async def next_records(batches):
    while not (batch := await anext(batches)):
        pass
    return list(batch)


async def up_to(store, last, session="s"):
    seen = []
    async with aclosing(store.watch(session, 0)) as batches:
        while last not in seen:
            seen += await anext(batches)
    return seen


async def test_every_watcher_sees_the_order_of_the_calls_however_late_it_comes(bench):
    stores, chance = [await bench.store(), await bench.store()], random.Random(0)
    claim, given, watchers = await bench.running(stores[0]), [bench.entry(1)], []
    last, seq = bench.entry(0, "last"), 1
    for n in range(600):
        if chance.random() < 0.1:
            given.append(bench.entry(seq := seq + 1))
            await claim.append(given[-1:], None)
        else:
            given.append(bench.entry(0, str(n)))
            stores[0].show("s", given[-1])
        if chance.random() < 0.1:
            watchers.append(asyncio.create_task(up_to(chance.choice(stores), last)))
            await asyncio.sleep(chance.random() / 50)
    stores[0].show("s", last)
    assert await asyncio.gather(*watchers) == [[*given, last]] * len(watchers)


async def test_live_events_outlast_their_holder_and_end_with_the_turn(bench):
    store, other = await bench.store(), await bench.store()
    first, second, third = (bench.entry(0, text) for text in "abc")
    claim = await bench.running(store)
    store.show("s", first)
    await claim.release()
    successor = await other.claim("s", print)
    other.show("s", second)
    async with aclosing(store.watch("s", 0)) as early:
        seen = await next_records(early)
        other.show("s", third)
        await successor.append([bench.entry(2)], DONE)
        assert [*seen, *await next_records(early)] == [bench.entry(1), first, second, third, bench.entry(2)]
    assert await up_to(store, bench.entry(2)) == [bench.entry(1), bench.entry(2)]
    other.show("s", first)
    bench.sql("UPDATE forge_live_ends SET ended = now() - interval '1 minute'")
    assert await up_to(store, first) == [bench.entry(1), bench.entry(2), first]
    await bench.until(
        lambda: bench.sql("SELECT forge_sweep()") and len(bench.sql("SELECT FROM forge_live")) == 1
    )
    await successor.delete()
    assert bench.sql("SELECT FROM forge_live") == []


async def test_after_a_crash_of_postgres_a_turn_has_no_live_events_rather_than_some(fragile):
    store = await fragile.store()
    claim = await fragile.running(store)
    store.show("s", fragile.entry(0, "before"))
    await claim.append([fragile.entry(2)], None)
    await asyncio.to_thread(fragile.server.restart, "immediate")
    store.show("s", fragile.entry(0, "after"))
    await claim.append([fragile.entry(3)], None)
    assert [entry.seq for entry in await up_to(store, fragile.entry(3))] == [1, 2, 3]


async def test_a_thousand_watchers_are_woken_by_notify_and_share_their_queries(bench, monkeypatch):
    monkeypatch.setattr(_watching, "POLL_SECONDS", 3600)
    store, other = await bench.store(), await bench.store()
    names, queries, read = [str(n) for n in range(1000)], [], other._watchers._read
    await asyncio.gather(*(bench.running(store, name) for name in names))
    monkeypatch.setattr(other._watchers, "_read", lambda cursors: queries.append(1) or read(cursors))
    watchers = [other.watch(name, 0) for name in names]

    assert await asyncio.gather(*map(next_records, watchers)) == [[bench.entry(1)]] * 1000
    waiting = asyncio.gather(*map(next_records, watchers))
    for name in names:
        store.show(name, bench.entry(0, name))
    assert await waiting == [[bench.entry(0, name)] for name in names]
    assert len(queries) < 20


async def test_whoever_sees_a_turn_end_can_send_the_next_message_at_once(bench):
    providers = {"test": ScriptedModel(*["Yes."] * 30)}
    async with (
        Runtime(store=bench.url, providers=providers) as a,
        Runtime(store=bench.url, providers=providers) as b,
    ):
        for sender, watcher in [(a, b), (b, a)] * 15:
            turn = await (await sender.session("s", SPEC)).send("Again?")
            assert (await (await watcher.session("s")).turn(turn.id)).text == "Yes."


async def test_plans_made_while_the_tables_were_small_still_use_indexes(bench):
    store = await bench.store(pool_size=1)
    claim = await bench.running(store)
    bench.sql("VACUUM ANALYZE")
    for seq in range(2, 20):
        store.show("s", bench.entry(0))
        await claim.append([bench.entry(seq)], None)
        await up_to(store, bench.entry(seq))
    async with store.connection() as connection, connection.transaction():
        scans = "SELECT sum(seq_scan) FROM pg_stat_xact_user_tables WHERE relname <> 'forge_recovery'"
        before = await (await connection.execute(scans)).fetchall()
        await connection.execute(_watching._READ, ['[["s", 0, 0, null]]'])
        assert await (await connection.execute(scans)).fetchall() == before
