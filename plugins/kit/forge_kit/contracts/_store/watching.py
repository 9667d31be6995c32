import asyncio
from contextlib import aclosing

from forge_core import SessionInfo
from forge_core.plugin import LiveStore, LogQuery
from forge_kit.contracts._store.fixtures import StoreFixtures, entry
from forge_kit.contracts._suite import PATIENCE


def watch(store, session, after):
    """As the runtime does it: a `LiveStore` is watched, and any other is polled."""
    return aclosing(
        store.watch(session, after) if isinstance(store, LiveStore) else _poll(store, session, after)
    )


async def _poll(store, session, after):
    while entries := await store.read(session, LogQuery()):
        yield entries[after:]
        after = len(entries)
        await asyncio.sleep(0.01)


async def read_up_to(batches, seq):
    seen = []
    async with asyncio.timeout(PATIENCE):
        while not any(found.seq >= seq for found in seen):
            seen += await anext(batches)
    return seen


class Watching(StoreFixtures):
    async def test_a_watcher_gets_what_was_stored_and_then_what_is_appended(self, other, running):
        await running.append([entry(2), entry(3)], None)
        async with watch(other, "s", 1) as batches:
            assert await read_up_to(batches, 3) == [entry(2), entry(3)]
            for seq in range(4, 30):
                await running.append([entry(seq)], None)
            assert await read_up_to(batches, 29) == [entry(seq) for seq in range(4, 30)]

    async def test_watchers_get_live_records_in_their_place_and_none_is_stored(self, store, other, running):
        live = [entry(0, f'"{text}"', "delta") for text in ("a", "a", "é 🙂" * 5000, "z")]
        given = [*live[:3], entry(2), live[3], entry(3)]
        given = [each for each in given if each.seq or isinstance(store, LiveStore)]
        async with watch(other, "s", 0) as far, watch(store, "s", 0) as near:
            for batches in (far, near):
                assert await read_up_to(batches, 1) == [entry(1)]
            reading = asyncio.gather(read_up_to(far, 3), read_up_to(near, 3))
            for each in given:
                if each.seq:
                    await running.append([each], None)
                else:
                    store.show("s", each)
            assert await reading == [given, given]
        assert list(await other.read("s", LogQuery())) == [entry(1), entry(2), entry(3)]

    async def test_a_watcher_gets_only_its_session_and_an_empty_batch_meanwhile(
        self, store, other, take, running
    ):
        async with watch(other, "s", 0) as batches:
            await read_up_to(batches, 1)
            await (await take("t")).append([entry(1), entry(2)], SessionInfo(id="t", status="running"))
            if isinstance(store, LiveStore):
                store.show("t", entry(0))
            assert list(await asyncio.wait_for(anext(batches), PATIENCE)) == []
            await running.append([entry(2, '"mine"')], None)
            assert await read_up_to(batches, 2) == [entry(2, '"mine"')]

    async def test_watching_outlasts_a_claim_and_ends_with_the_session(self, other, take, running):
        async with watch(other, "s", 0) as batches, asyncio.timeout(PATIENCE):
            await read_up_to(batches, 1)
            await running.release()
            successor = await take("s")
            await successor.append([entry(2)], None)
            assert await read_up_to(batches, 2) == [entry(2)]
            await successor.delete()
            await successor.release()
            assert [found async for batch in batches for found in batch] == []
