import asyncio

import pytest
from attrs import frozen

from forge_core import InputError, Runtime
from forge_core.plugin import Table


@frozen
class Note:
    text: str
    tags: tuple[str, ...] = ()


NOTES, OTHERS, COUNTS = Table("p.notes", Note), Table("p.notes2", Note), Table("p.counts", int)


@pytest.fixture
def start(store):
    return lambda: Runtime(store=store)


async def test_a_record_outlasts_its_runtime_whatever_its_text(start):
    note = Note("a\0b \ud83d 日本", ("x",))
    async with start() as runtime:
        await runtime.records.put(NOTES, "a/b 100%", note)
    async with start() as runtime:
        assert await runtime.records.get(NOTES, "a/b 100%") == note
        await runtime.records.put(NOTES, "a/b 100%", None)
        assert await runtime.records.list(NOTES) == {}


async def test_listing_is_in_order_by_prefix_and_in_pages(start):
    keys = sorted(["b", "B", "b%", "b/é", "c", *(f"b/{n}" for n in range(1200))])

    async def fill(transaction):
        for key in reversed(keys):
            await transaction.put(NOTES, key, Note(key))
        await transaction.put(OTHERS, "b/0", Note("another table's"))

    async with start() as runtime:
        await runtime.records.change(fill)
        assert list(await runtime.records.list(NOTES)) == keys
        assert list(await runtime.records.list(NOTES, "b%")) == ["b%"]
        assert list(await runtime.records.list(NOTES, "b/", after="b/998", limit=5)) == ["b/999", "b/é"]
        assert list(await runtime.records.list(NOTES, "b/", after="a", limit=2)) == ["b/0", "b/1"]


async def test_no_write_is_lost_between_two_runtimes(start):
    async def count(transaction):
        counted = await transaction.get(COUNTS, "n") or 0
        await asyncio.sleep(0)
        await transaction.put(COUNTS, "n", counted + 1)

    async with start() as one, start() as two:
        await asyncio.gather(*(runtime.records.change(count) for runtime in (one, two) * 20))
        assert await one.records.get(COUNTS, "n") == 40


async def test_a_change_that_raises_stores_nothing(start):
    async def fail(transaction):
        await transaction.put(COUNTS, "n", 1)
        await transaction.put(COUNTS, "two\nlines", 1)

    async with start() as runtime:
        with pytest.raises(InputError, match="one line"):
            await runtime.records.change(fail)
        assert await runtime.records.list(COUNTS) == {}
