import pytest

from forge_core import SessionInfo
from forge_core.plugin import LogEntry, LogQuery, SessionQuery
from forge_kit.contracts._store.fixtures import AWKWARD_NAMES, StoreFixtures, entry, put


class Logs(StoreFixtures):
    async def test_records_come_back_byte_for_byte_after_the_store_was_closed(self, open_store):
        """A store that reordered keys or respaced JSON would change prompts, and lose providers' caches."""
        texts = ['{"b": 1,  "a":1.50}', '"é 漢 🙂 \\u0000 \\ud83d \\\\ %s \'"', f'"{"x" * 2_000_000}"']
        entries = [LogEntry(seq, f"kind.{seq}", seq + 1, text) for seq, text in enumerate(texts, 1)]
        async with open_store() as store:
            await put(store, SessionInfo(id="s"), *entries)
        async with open_store() as store:
            found = list(await store.read("s", LogQuery()))
        assert found[:2] == entries[:2]
        assert (found[2:] == entries[2:]) is True  # pytest would take minutes to explain the difference.
        assert {type(each) for each in found} == {LogEntry}

    async def test_a_long_log_is_read_whole_and_in_order(self, other, running):
        await running.append([entry(seq) for seq in range(2, 20_001)], None)
        assert [found.seq for found in await other.read("s", LogQuery())] == list(range(1, 20_001))

    async def test_a_query_picks_entries(self, store):
        await put(store, SessionInfo(id="s"), *(entry(n, type=kind) for n, kind in enumerate("abcabc", 1)))
        for query, expected in [
            (LogQuery(after=4), [5, 6]),
            (LogQuery(after=6), []),
            (LogQuery(before=3), [1, 2]),
            (LogQuery(before=0), []),
            (LogQuery(after=1, before=5), [2, 3, 4]),
            (LogQuery(types=["c", "a"]), [1, 3, 4, 6]),
            (LogQuery(types={"%"}), []),
            (LogQuery(last=2), [5, 6]),
            (LogQuery(last=0), []),
            (LogQuery(before=6, types=("a", "c"), last=2), [3, 4]),
            (LogQuery(before=10**30, last=10**30), [1, 2, 3, 4, 5, 6]),
            (LogQuery(after=10**30), []),
        ]:
            assert [found.seq for found in await store.read("s", query)] == expected, query

    async def test_an_unknown_session_has_no_entries(self, store):
        assert list(await store.read("absent", LogQuery())) == []

    async def test_a_sessions_name_is_only_text(self, store):
        for at, name in enumerate(AWKWARD_NAMES):
            await put(store, SessionInfo(id=name), entry(1, str(at)))
        for at, name in enumerate(AWKWARD_NAMES):
            assert list(await store.read(name, LogQuery())) == [entry(1, str(at))]
            assert list(await store.sessions(SessionQuery(id=name))) == [SessionInfo(id=name)]

    @pytest.mark.parametrize("flag", ["archived", "shared"])
    async def test_a_summary_is_kept_whole_until_an_append_brings_another(self, other, running, flag):
        texts = {
            name: f"{name} é 🙂 '" for name in ("user", "department", "project", "agent", "model", "title")
        }
        times = {"created": 1798513477.123, "updated": 1798513478.456}
        info = SessionInfo(id="s", status="paused", metadata={"k é": '"v"'}, **texts, **times, **{flag: True})
        await running.append([entry(2)], info)
        await running.append([entry(3)], None)
        [found] = await other.sessions(SessionQuery(archived=None))
        assert found == info
        assert getattr(found, flag) is True
