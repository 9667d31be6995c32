import json

import pytest

from forge_core.events import Asked
from forge_core.testing import call

UNGATED = {"name": "shop", "require_approval_for_tools": []}
COUNT = {"count": {"type": "integer"}}
ASK = call("shop__ask", fields=COUNT)


@pytest.mark.parametrize(
    ("fields", "replies", "expected"),
    [
        (COUNT, ["many", "3"], ["accept", {"count": 3}]),
        (
            COUNT | {"to": {"type": "string", "default": "a"}},
            ['{"count": 2}'],
            ["accept", {"count": 2, "to": "a"}],
        ),
        ({"sure": {"type": "boolean"}}, ["yes"], ["accept", {"sure": True}]),
        (COUNT, ["x", {"cont": 1}, [1]], ["cancel", None]),
        (COUNT, [None], ["decline", None]),
    ],
)
async def test_replies_fill_the_form_while_the_call_waits(
    forge, legacy_shop, until, fields, replies, expected
):
    chat = await forge(shop=legacy_shop.http).chat(UNGATED)
    turn, answered = await chat.start(call("shop__ask", fields=fields)), set()
    for reply in replies:
        await until(lambda: {request.id for request in chat.session.requests} - answered)
        [request] = chat.session.requests
        answered.add(request.id)
        assert request.details["schema"]["properties"] == fields
        await chat.session.resume(request.deny() if reply is None else request.reply(reply))
    await turn
    assert json.loads(chat.results[0].text) == expected
    assert legacy_shop.ledger.count("asking") == 1


async def test_an_unanswered_question_is_cancelled_and_costs_the_call_no_time(forge, legacy_shop):
    chat = await forge(shop=legacy_shop.http | {"call_timeout": 2, "elicitation_timeout": 2.1}).chat(UNGATED)
    assert json.loads((await chat.result(ASK)).text) == ["cancel", None]
    assert not chat.session.requests


async def test_over_http_a_question_finds_its_own_session(forge, legacy_shop, until):
    harness = forge(shop=legacy_shop.http)
    ann, bob = await harness.chat(UNGATED, user="ann"), await harness.chat(UNGATED, user="bob")
    await ann.start(call("shop__hang"))
    await until(lambda: "hanging" in legacy_shop.ledger)
    turn = await bob.start(ASK)
    await until(lambda: bob.session.requests)
    assert not ann.session.requests
    await turn.cancel()
    await ann.session.cancel()
    await until(lambda: "stopped" in legacy_shop.ledger)


async def test_the_newest_protocol_asks_for_a_visit_to_a_web_page_only(forge, shop, until):
    chat = await forge(shop=shop.http).chat(UNGATED)
    turn = await chat.start(
        call("shop__visit", url="https://pay.example"), call("shop__visit", url="file:///a")
    )
    await until(lambda: chat.session.requests or len(chat.results) == 2)
    [request] = chat.session.requests
    assert request.details == {"url": "https://pay.example"}
    await chat.session.resume(request.reply("done"))
    await turn
    assert sorted(result.text for result in chat.results) == ["accept", "decline"]


@pytest.mark.parametrize(
    ("replies", "action"),
    [
        (["done"], "accept"),
        ([{}], "accept"),
        (["{}"], "accept"),
        (["No"], "decline"),
        (["wait", False], "decline"),
    ],
)
async def test_a_page_or_an_empty_form_takes_yes_or_no(forge, shop, legacy_shop, replies, action):
    chat = await forge(new=shop.http, shop=legacy_shop.http).chat(UNGATED, UNGATED | {"name": "new"})
    for made in (call("new__visit", url="https://pay.example"), call("shop__ask", fields={})):
        left = list(replies)
        async for event in await chat.start(made):
            if isinstance(event, Asked):
                await chat.session.resume(event.request.reply(left.pop(0)))
        assert not left
    assert [chat.results[0].text, json.loads(chat.results[1].text)[0]] == [action, action]


@pytest.mark.parametrize(("reply", "told"), [("done", "make the call again"), ("no", "They did not")])
async def test_a_refusal_that_names_a_page_sends_the_user_there(forge, legacy_shop, reply, told):
    chat = await forge(shop=legacy_shop.http).chat(UNGATED)
    async for event in await chat.start(call("shop__refuse_until_visit")):
        if isinstance(event, Asked):
            assert event.request.details == {"url": "https://pay.example"}
            await chat.session.resume(event.request.reply(reply))
    assert told in chat.results[0].text
    assert legacy_shop.ledger.count("refused") == 1
