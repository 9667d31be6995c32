"""Answering what an agent waits for."""

import pytest
from anyio.from_thread import start_blocking_portal
from playwright.sync_api import expect

from forge_core import Reply, ToolCall
from forge_core.testing import call
from oauth_bank import Bank, serving


def last_result(server):
    return server.model.requests[-1].messages[-1].text


def test_an_approval_shows_all_that_it_allows(shop, kit, visit, inspect):
    note = "Damaged\u202e in\u200b transit\U000e0041\ufe0f\n<img src=x>"
    long = {"order": 3, "note": "x" * 3000 + " The end."}
    server = shop.start(
        call("shop__refund", order=1042, note=note, lines=[{"sku": "A\u00ad1"}]),
        "Not refunded.",
        call("shop__refund", **long),
        call("shop__refund", order=4),
        call("shop__refund", order=5),
        "All refunded.",
    )
    page = visit(server)
    kit.say(page, "Refund order 1042.")
    card = page.get_by_role("region", name="Approval needed")
    expect(card).to_contain_text("DamagedU+202E inU+200B transitU+E0041U+FE0F\n<img src=x>")
    expect(card).to_contain_text('"sku": "AU+00AD1"')
    expect(card).to_contain_text("shop__refund")
    expect(page.get_by_text("waiting for your approval")).to_be_attached()
    inspect(page, "chat-approval")
    card.get_by_label("Reason").fill("Too much.")
    card.get_by_label("Reason").press("Enter")
    expect(page.get_by_text("Not refunded.")).to_be_visible()
    expect(page.get_by_label("Message")).to_be_focused()
    assert last_result(server).endswith("Too much.")

    kit.say(page, "Refund the rest.")
    expect(card).to_contain_text(long["note"])
    card.get_by_role("button", name="Allow", exact=True).press("Enter")
    expect(card.get_by_role("definition")).to_have_text(["4"])
    card.get_by_role("button", name="Allow for this session").press("Enter")
    expect(page.get_by_text("All refunded.")).to_be_visible()
    assert shop.ledger == [long, {"order": 4}, {"order": 5}]
    page.locator("summary").nth(1).click()
    page.get_by_role("button", name="Show the whole arguments").click()
    expect(page.get_by_text("The end.")).to_be_visible()


def test_a_card_answers_only_the_request_that_it_shows(shop, visit):
    server = shop.start(*(Reply(calls=(ToolCall("c", "shop__refund", {"order": n}),)) for n in (1, 2)))

    async def ask():
        await (await (await server.runtime.session("daily", {"model": "test/model"})).send("Refund."))

    server.run(ask())
    page = visit(server, "/chat/daily")
    page.route("**/updates?*", lambda route: route.fulfill(status=204))  # The page has not heard yet.
    server.http.delete("/api/v1/sessions/daily").raise_for_status()
    server.run(ask())
    page.get_by_role("button", name="Allow", exact=True).click()
    expect(page.get_by_text("That no longer waits for an answer.")).to_be_visible()
    assert shop.ledger == []


def test_a_click_does_not_allow_a_card_that_has_only_just_come(shop, kit, visit):
    page = visit(shop.start(call("shop__refund", order=1), "Not refunded."))
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    kit.say(page, "Refund it.")
    page.get_by_role("button", name="Allow", exact=True).click(force=True)
    page.clock.resume()
    page.get_by_role("button", name="Deny").click()
    expect(page.get_by_text("Not refunded.")).to_be_visible()
    assert shop.ledger == []


def test_an_enter_held_on_a_card_does_not_send_the_draft(shop, kit, visit):
    page = visit(shop.start(call("shop__refund", order=1), "Refunded it.", "Noted."))
    box = page.get_by_label("Message")
    kit.say(page, "Refund it.")
    page.get_by_role("button", name="Allow", exact=True).wait_for()
    box.fill("Half a")
    page.get_by_role("button", name="Allow", exact=True).focus()
    page.keyboard.down("Enter")
    expect(page.get_by_text("Refunded it.")).to_be_visible()
    expect(box).to_be_focused()
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.keyboard.type(" thought.\n")
    expect(page.locator(".bubble")).to_have_text(["Refund it.", "Half a thought."])


def test_parallel_sub_agents_look_the_same_live_and_after_a_reload(shop, kit, visit, inspect):
    tasks = [call("create_sub_agent", task=f"Refund in {city}.") for city in ("Oslo", "Lima")]
    refund = call("shop__refund", order=1)
    server = shop.start(tasks, refund, refund, "Done here.", "Done here.", "Both are settled.")
    page = visit(server, kit.session_with(server))
    kit.say(page, "Refund everywhere.")
    cards = page.get_by_role("region", name="Approval needed")
    expect(cards).to_have_count(2)
    inspect(page, "chat-parallel")
    cards.last.get_by_role("button", name="Allow", exact=True).click()
    expect(cards).to_have_count(1)
    cards.get_by_role("button", name="Deny").click()
    expect(page.get_by_role("button", name="Fork from here")).to_be_visible()
    live = page.locator("#chat-log").text_content().split()
    page.reload()
    assert page.locator("#chat-log").text_content().split() == live
    assert shop.ledger == [{"order": 1}]


def test_questions_keep_what_is_typed_while_others_are_answered(shop, kit, visit, inspect):
    server = shop.start(
        [
            call("ask_user_question", question="Which carrier?", options=["Post", "Courier <b>"]),
            call("ask_user_question", question="Any note?"),
            call("ask_user_question", question="Your age?"),
        ],
        "Booked.",
    )
    page = visit(server)
    kit.say(page, "Ship it.")
    cards = page.get_by_role("region", name="Question")
    expect(cards).to_have_count(3)
    inspect(page, "chat-questions")
    cards.nth(1).get_by_label("Your answer").fill("Ring twice")
    page.get_by_role("button", name="Courier <b>").click()
    expect(cards).to_have_count(2)
    cards.last.get_by_role("button", name="Decline").click()
    expect(cards).to_have_count(1)
    cards.get_by_label("Your answer").press("Enter")
    expect(page.get_by_text("Booked.")).to_be_visible()
    results = [message.text for message in server.model.requests[-1].messages[-3:]]
    assert results == ["Courier <b>", "Ring twice", "The user declined to answer."]
    expect(page.locator(".replied .bubble")).to_have_text(["Courier <b>", "Declined", "Ring twice"])


def test_forms_links_client_tools_and_sign_ins(shop, kit, visit, inspect):
    server = shop.start(call("pack"), call("pay"), call("locate", exact=True), call("balance"), "Finished.")
    page = visit(server, kit.session_with(server, client_tools=[{"name": "locate"}]))
    kit.say(page, "Send my parcel.")
    page.get_by_label("Boxes").fill("03")
    page.get_by_label("Size").select_option(label="Large")
    page.get_by_label("bow").check()
    inspect(page, "chat-form")
    page.get_by_label("Boxes").press("Enter")
    expect(page.get_by_role("link", name="https://example.com/pay")).to_be_visible()
    assert last_result(server) == str({"boxes": 3, "size": "l", "gift": False, "extras": ["bow"]})
    page.get_by_role("button", name="Done").click()

    page.get_by_label("Result").fill("  ")
    page.get_by_role("button", name="Answer").click()
    expect(page.get_by_role("alert")).to_have_text("Type an answer first, or decline.")
    page.get_by_label("Result").fill('{"city":"Oslo"}')
    inspect(page, "chat-client-tool")
    page.get_by_role("button", name="Answer").click()
    card = page.get_by_role("region", name="Sign in to bank")
    expect(card.get_by_role("link", name="Sign in")).to_be_visible()
    assert last_result(server) == '{"city": "Oslo"}'
    expect(page.locator(".replied .bubble").first).to_have_text("boxes: 3 size: l gift: no extras: bow")
    inspect(page, "chat-sign-in")
    card.get_by_role("button", name="Continue").click()
    expect(page.get_by_text("Finished.")).to_be_visible()
    assert last_result(server) == "7 dollars."


@pytest.fixture
def bank(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(serving(Bank)) as bank:
        yield bank


def test_a_sign_in_card_signs_in_to_a_connector(bank, shop, kit, visit):
    server = shop.start(call("bank__pay"), "Paid.")
    manifest = {"type": "remote", "name": "bank", "description": "Money.", "auth": {"type": "dcr"}}
    server.sdk.settings.mcp_servers.create(manifest=manifest | bank.settings)
    mount = {"name": "bank", "preload": True, "require_approval_for_tools": []}
    page = visit(server, kit.session_with(server, mcp_servers=[mount]))
    kit.say(page, "Pay the bill.")
    for waiting_steps in (0, 1):  # Listing the tools takes a sign-in, and paying a wider one.
        expect(page.locator(".step.waiting")).to_have_count(waiting_steps)
        with page.expect_popup() as tab:
            page.get_by_role("link", name="Sign in").click()
        expect(tab.value.get_by_text("You are signed in.")).to_be_visible()
        page.get_by_role("button", name="Continue").click()
    expect(page.locator(".answer")).to_have_text("Paid.")
    assert len(bank.payments) == 1
