import asyncio

import pytest

from forge_kit.contracts._store.fixtures import StoreFixtures


class Values(StoreFixtures):
    async def test_a_value_is_made_changed_and_removed(self, store, other):
        before = None
        for value in ["é 🙂 '", "", "x" * 100_000, None]:
            assert await store.swap_values({"p/key": (before, value)}) is True
            assert await other.get_value("p/key") == value
            before = value
        assert list(await other.list_values("", after="", limit=10)) == []

    @pytest.mark.parametrize("stale", [{"b": ("old", "2")}, {"b": (None, "2")}, {"c": ("1", None)}])
    async def test_one_stale_value_refuses_the_whole_swap(self, store, stale):
        await store.swap_values({"a": (None, "1"), "b": (None, "1")})
        assert await store.swap_values({"a": ("1", "2"), **stale, "z": (None, "2")}) is False
        assert list(await store.list_values("", after="", limit=10)) == [("a", "1"), ("b", "1")]

    async def test_a_swap_can_check_values_that_it_leaves(self, store):
        assert await store.swap_values({"a": (None, "1"), "absent": (None, None)}) is True
        assert await store.swap_values({"a": ("1", "1")}) is True
        assert await store.swap_values({"a": ("2", "2"), "b": (None, "1")}) is False
        assert await store.swap_values({"a": (None, None), "b": (None, "1")}) is False
        assert list(await store.list_values("", after="", limit=10)) == [("a", "1")]

    @pytest.mark.parametrize("before", [None, "old"])
    async def test_one_of_many_rival_swaps_wins(self, store, other, before):
        await store.swap_values({"a": (None, before), "b": (None, before)})
        swaps = (
            rival.swap_values({key: (before, str(n)) for key in keys})
            for n, (rival, keys) in enumerate([(store, "ab"), (other, "ba")] * 5)
        )
        won = await asyncio.gather(*swaps)
        assert won.count(True) == 1
        assert [await store.get_value(key) for key in "ab"] == [str(won.index(True))] * 2

    async def test_two_swaps_that_each_need_the_others_key_absent_do_not_both_win(self, store, other):
        for n in range(10):
            won = await asyncio.gather(
                store.swap_values({f"a{n}": (None, "1"), f"b{n}": (None, None)}),
                other.swap_values({f"b{n}": (None, "1"), f"a{n}": (None, None)}),
            )
            assert sorted(won) == [False, True]

    async def test_values_are_listed_by_code_point_by_prefix_and_in_pages(self, store):
        keys = [
            "B",
            "a",
            "b",
            "b%",
            "b/1",
            "b/10",
            "b/2",
            "b/Z",
            "b/a",
            "b/é",
            "b/\uffee",
            "b/🙂",
            "b0",
            "b_",
            "c",
        ]
        await store.swap_values({key: (None, key * 2) for key in reversed(keys)})
        for prefix, after, limit, expected in [
            ("", "", 100, keys),
            ("b/", "", 100, keys[4:12]),
            ("b%", "", 100, ["b%"]),
            ("b_", "", 100, ["b_"]),
            ("b", "b", 1, ["b%"]),
            ("b/", "a", 2, ["b/1", "b/10"]),
            ("b/", "b/2", 2, ["b/Z", "b/a"]),
            ("b/", "b0", 100, []),
        ]:
            found = await store.list_values(prefix, after=after, limit=limit)
            assert list(found) == [(key, key * 2) for key in expected], (prefix, after)
