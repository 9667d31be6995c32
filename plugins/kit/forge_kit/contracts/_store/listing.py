import pytest

from forge_core import SessionInfo
from forge_core.plugin import SessionQuery
from forge_kit.contracts._store.fixtures import StoreFixtures, put


class Listing(StoreFixtures):
    async def test_a_query_picks_sessions(self, store):
        await put(store, SessionInfo(id="a", user="ada", status="done", updated=1))
        await put(store, SessionInfo(id="b", user="ada", status="running", updated=2))
        await put(store, SessionInfo(id="c", user="Ada", status="done", updated=3))
        await put(store, SessionInfo(id="d", user="ada", status="done", updated=4, archived=True))
        for query, expected in [
            (SessionQuery(), "cba"),
            (SessionQuery(oldest_first=True), "abc"),
            (SessionQuery(archived=True), "d"),
            (SessionQuery(archived=None), "dcba"),
            (SessionQuery(user="ada"), "ba"),
            (SessionQuery(user=""), ""),
            (SessionQuery(user="%"), ""),
            (SessionQuery(status="running"), "b"),
            (SessionQuery(user="ada", status="done", archived=None), "da"),
            (SessionQuery(id="b"), "b"),
            (SessionQuery(id="d"), ""),
            (SessionQuery(user="ada", limit=1), "b"),
            (SessionQuery(limit=0), ""),
            (SessionQuery(limit=10**30), "cba"),
        ]:
            assert "".join(info.id for info in await store.sessions(query)) == expected, query

    @pytest.mark.parametrize("oldest_first", [False, True])
    async def test_pages_skip_no_session_even_when_times_are_equal(self, store, oldest_first):
        for id, updated in zip("debca", [2.001, 3.0, 2.001, 2.001, 1.0], strict=True):
            await put(store, SessionInfo(id=id, updated=updated))
        pages, after = [], None
        for _ in range(4):
            page = await store.sessions(SessionQuery(oldest_first=oldest_first, after=after, limit=2))
            pages.append("".join(info.id for info in page))
            after = (page[-1].updated, page[-1].id) if page else after
        assert pages == (["ab", "cd", "e", ""] if oldest_first else ["ed", "cb", "a", ""])
