from contextlib import AsyncExitStack

from forge_core import SessionInfo
from forge_core.plugin import LogEntry
from forge_kit.contracts._suite import Suite, async_fixture

AWKWARD_NAMES = ["a", "A", "a ", "a%", "a_", "../a", "a/b", "a\\", "'; --", '"', "é 漢 🙂", "漢" * 200]


def entry(seq, data="{}", type="x"):
    return LogEntry(seq, type, 1, data)


def ignore(note):
    pass


async def put(store, info, *entries):
    """Store a new session, and leave it unclaimed."""
    claim = await store.claim(info.id, ignore)
    try:
        await claim.append(entries or [entry(1)], info)
    finally:
        await claim.release()


class StoreFixtures(Suite):
    @async_fixture
    async def store(self, open_store):
        async with open_store() as store:
            yield store

    @async_fixture
    async def other(self, open_store, store):
        """The same data, as another process has it."""
        async with open_store() as other:
            yield other

    @async_fixture
    async def take(self, store, other):
        """Claims a session until the test ends."""
        async with AsyncExitStack() as stack:

            async def take(session, deliver=ignore, *, through=store):
                claim = await through.claim(session, deliver)
                stack.push_async_callback(claim.release)
                return claim

            yield take

    @async_fixture
    async def running(self, take):
        """The claim on the session `s`, which has one entry."""
        claim = await take("s")
        await claim.append([entry(1)], SessionInfo(id="s", status="running"))
        return claim
