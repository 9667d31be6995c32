import asyncio

import pytest

from forge_core import SessionBusy, SessionInfo, StoreError
from forge_core.plugin import LogQuery, SessionQuery
from forge_kit.contracts._store.fixtures import StoreFixtures, entry, put
from forge_kit.contracts._suite import until


class Claims(StoreFixtures):
    @pytest.mark.parametrize("stored", [False, True])
    async def test_a_session_has_one_claim_at_a_time(self, store, other, take, stored):
        if stored:
            await put(store, SessionInfo(id="s"))
        claim = await take("s")
        for rival in (store, other):
            with pytest.raises(SessionBusy, match="'s'"):
                await take("s", through=rival)
        await take("t", through=other)
        await claim.release()
        await take("s", through=other)

    async def test_one_of_many_rivals_gets_the_claim(self, store, other, take):
        rivals = (take("s", through=rival) for rival in (store, other) * 5)
        ended = await asyncio.gather(*rivals, return_exceptions=True)
        assert [type(error) for error in ended if isinstance(error, Exception)] == [SessionBusy] * 9

    async def test_a_claim_alone_stores_no_session(self, other, take):
        claim = await take("s")
        assert list(await other.sessions(SessionQuery(archived=None))) == []
        assert await claim.delete() is False

    async def test_an_ended_claim_cannot_write_or_free_its_successor(self, store, other, take, running):
        await running.release()
        with pytest.raises(StoreError):
            await running.append([entry(2, '"unclaimed"')], None)
        successor = await take("s", through=other)
        with pytest.raises(StoreError):
            await running.append([entry(2, '"stale"')], None)
        await running.release()
        with pytest.raises(SessionBusy):
            await take("s")
        await successor.append([entry(2)], None)
        assert list(await store.read("s", LogQuery())) == [entry(1), entry(2)]

    @pytest.mark.parametrize("seq", [1, 3])
    async def test_an_append_that_does_not_follow_the_last_stores_nothing(self, other, running, seq):
        with pytest.raises(StoreError):
            await running.append([entry(seq, "0"), entry(seq + 1)], SessionInfo(id="s", title="lost"))
        assert list(await other.read("s", LogQuery())) == [entry(1)]
        assert [info.title for info in await other.sessions(SessionQuery())] == [""]

    async def test_a_refused_append_spoils_none_that_are_made_with_it(self, other, take):
        claims = {str(n): await take(str(n)) for n in range(20)}
        appends = (claim.append([entry(1 + int(id) % 2)], SessionInfo(id=id)) for id, claim in claims.items())
        ended = await asyncio.gather(*appends, return_exceptions=True)
        assert [error is None for error in ended] == [True, False] * 10
        assert [len(await other.read(id, LogQuery())) for id in claims] == [1, 0] * 10
        assert len(await other.sessions(SessionQuery())) == 10

    async def test_deleting_takes_one_session_and_frees_its_name(self, store, other, running):
        await put(store, SessionInfo(id="s2"))
        await running.append([entry(2)], None)
        assert await running.delete() is True
        await running.release()
        assert list(await other.read("s", LogQuery())) == []
        assert list(await other.sessions(SessionQuery(archived=None))) == [SessionInfo(id="s2")]
        await put(other, SessionInfo(id="s"), entry(1, '"new"'))
        assert list(await store.read("s", LogQuery())) == [entry(1, '"new"')]
        assert list(await store.read("s2", LogQuery())) == [entry(1)]

    async def test_notes_reach_their_holder_once_and_in_order(self, store, other, take):
        heard = {"s": [], "t": []}
        for session, notes in heard.items():
            await (await take(session, notes.append)).append([entry(1)], SessionInfo(id=session))
        sent = ['{"cancel": "1"}', "é 漢 🙂 '", "long " * 10_000, "same", "same"]
        for note, sender in zip(sent, [other, store, other, other, other], strict=True):
            await sender.post("s", note)
        await until(lambda: len(heard["s"]) >= len(sent))
        await other.post("t", "last")
        await until(lambda: heard["t"])
        assert heard == {"s": sent, "t": ["last"]}

    async def test_a_note_to_nobody_makes_no_session(self, store):
        await store.post("absent", "{}")
        assert list(await store.sessions(SessionQuery(archived=None))) == []
