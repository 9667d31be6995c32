import asyncio

import pytest

from forge_core import ToolContext
from forge_core.testing import call


async def test_later_turns_reuse_the_listing_and_its_tools(forge, shop):
    seen = []

    async def peek(context: ToolContext) -> None:
        seen.append(context.tools["shop__lookup"])

    chat = await forge(shop=shop.http).chat("shop", tools=[peek])
    await chat.turn(call("peek"))
    await chat.turn(call("peek"))
    assert seen[0] is seen[1]
    assert seen[0].description == "Look an order up."
    assert shop.ledger == ["listed"]


async def test_only_read_only_tools_are_rerunnable(forge, shop):
    async def peek(context: ToolContext) -> str:
        tools = [context.tools[f"shop__{name}"] for name in ("lookup", "refund", "erase_customer")]
        return ", ".join(f"{tool.effect} {tool.rerunnable}" for tool in tools)

    chat = await forge(shop=shop.http).chat("shop", tools=[peek])
    assert (await chat.result(call("peek"))).text == "read-only True, write False, destructive False"


@pytest.mark.parametrize("flags", [[], ["--legacy"]])
async def test_a_changed_list_is_fetched_again(forge, own_shop, flags):
    chat = await forge(shop=own_shop.serve(*flags).http).chat("shop")
    assert (await chat.result(call("shop__grow"))).outcome == "ok"
    while "shop__grown" not in chat.tools:  # The notice may come after the result.
        await chat.turn()
    assert (await chat.result(call("shop__grown"))).text == "new"


async def test_a_list_is_fetched_again_when_its_lifetime_ends(forge, shop):
    (shop.directory / "short_lived").touch()
    chat = await forge(shop=shop.http).chat("shop")
    while shop.ledger.count("listed") < 2:
        assert (await chat.turn()).status == "done"
        await asyncio.sleep(0.1)
    assert (await chat.result(call("shop__lookup", order=1))).outcome == "ok"


@pytest.mark.parametrize("meaning", ["more", "end"])
async def test_an_empty_cursor_loses_and_repeats_no_tool(forge, shop, meaning):
    (shop.directory / "empty_cursor").write_text(meaning)
    chat = await forge(shop=shop.http).chat("shop")
    await chat.turn()
    assert {"shop__lookup", "shop__grow"} <= chat.tools.keys()
    assert not chat.warnings


async def test_the_server_is_told_who_calls(forge, legacy_shop):
    chat = await forge(shop=legacy_shop.http).chat("shop")
    assert (await chat.result(call("shop__caller"))).text == "forge"


async def test_a_list_that_never_ends_is_given_up(forge, shop):
    (shop.directory / "endless").touch()
    chat = await forge(shop=shop.http).chat("shop")
    assert (await chat.turn()).status == "done"
    assert "did not end after 100 pages" in chat.warnings[0]


@pytest.mark.parametrize("server", ["shop", "legacy_shop"])
async def test_broken_definitions_are_left_out(forge, request, server):
    shop = request.getfixturevalue(server)
    (shop.directory / "broken").touch()
    chat = await forge(shop=shop.http).chat("shop")
    await chat.turn()
    assert (await chat.result(call("shop__lookup", order=1))).outcome == "ok"
    assert not [name for name in chat.tools if "bad" in name]
    bad_type, bad_required = chat.warnings
    assert "'bad_type' is left out, because its input schema is not valid JSON Schema" in bad_type
    assert "'bad_required' is left out" in bad_required


async def test_resources_become_tools_that_shadow_none(forge, own_shop):
    chat = await forge(shop=own_shop.serve().http).chat("shop")
    await chat.turn()
    assert not [name for name in chat.tools if "resource" in name]
    await chat.turn(call("shop__publish"))
    while "shop__list_resources" not in chat.tools:
        await chat.turn()
    assert '"uri": "shop://terms"' in (await chat.result(call("shop__list_resources"))).text
    assert (await chat.result(call("shop__mcp_read_resource", uri="shop://terms"))).text == "No refunds."
    assert (await chat.result(call("shop__read_resource"))).text == "mine"


async def test_the_operator_overrides_annotations(forge, shop):
    effects = {"re*": "write", "refund": "read-only", "lokup": "read-only"}
    chat = await forge(shop=shop.http | {"effects": effects, "trust_annotations": False}).chat("shop")
    result = await chat.turn(call("shop__lookup", order=1), call("shop__refund", order=1))
    assert [request.call.name for request in result.requests] == ["shop__lookup"]
    assert "refund 1" in shop.ledger
    assert "effects: 'lokup' is not the name of a tool" in chat.warnings[0]
