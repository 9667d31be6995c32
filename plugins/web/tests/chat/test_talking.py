"""Sending messages, and reading answers as they come."""

import re

import pytest
from playwright.sync_api import expect

from forge_core import ModelError, Reply, ToolCall, Usage
from forge_core.testing import ScriptedModel, call

ANSWER = """Order **1042** is two days late. It left Oslo on Monday, and should arrive tomorrow.

## What you can do

1. Tell the customer today.
2. Offer free shipping on the next order.

| Order | From | Days late |
|---|---|--:|
| 1042 | Oslo | 2 |

```python
late = [order for order in orders if order.days_late > 1]
print(f"{len(late)} orders are late")
```
"""
USAGE = Usage(1840, 96, cost=0.0031)


def test_a_first_chat_by_keyboard(shop, kit, visit, inspect):
    looking = ToolCall("a", "look_up_order", {"order": 1042})
    server = shop.start(
        Reply(calls=(looking, ToolCall("b", "export")), reasoning="I need the order first.", usage=USAGE),
        Reply(ANSWER, usage=USAGE),
    )
    page = visit(server)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    log, box = kit.log_of(page), page.get_by_label("Message")
    expect(box).to_be_focused()
    inspect(page, "chat-new")
    page.keyboard.type("Where is order 1042?")
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("<b>Hurry</b>")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    page.reload()
    expect(box).to_have_value("Where is order 1042?\n<b>Hurry</b>")
    assert server.run(server.runtime.sessions()) == []
    box.press("Enter")
    box.press("Enter")

    expect(log.get_by_role("heading", name="What you can do")).to_be_visible()
    expect(page.get_by_text("The agent has answered.")).to_be_attached()
    expect(box).to_have_value("")
    expect(page).to_have_url(re.compile("/chat/[0-9a-f]{24}$"))
    expect(page.get_by_role("link", name="Where is order 1042? <b>Hurry</b>")).to_be_visible()
    expect(log.get_by_text("$0.0062")).to_be_visible()
    assert len(server.model.requests) == 2
    assert {"ask_user_question", "artifacts", "show_ui"} <= {
        tool.name for tool in server.model.requests[0].tools
    }
    inspect(page, "chat-answer")

    log.get_by_role("button", name="Copy the code").press("Enter")
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("late = [order")
    for title in ("Reasoning", "Look up order", "Export"):
        log.locator("summary", has_text=title).press("Enter")
    expect(log.get_by_text("I need the order first.")).to_be_visible()
    expect(log.get_by_text("Order 1042 left Oslo")).to_be_visible()
    expect(log.get_by_text("The last row.")).to_have_count(0)
    log.get_by_role("button", name="Show the whole result").press("Enter")
    expect(log.get_by_text("The last row.")).to_be_visible()
    inspect(page, "chat-steps")
    with page.expect_download() as download:
        log.get_by_role("link", name="orders.csv").click()
    assert (download.value.suggested_filename, download.value.path().read_bytes()) == ("orders.csv", b"a,b")


def test_a_reload_and_a_second_tab_lose_nothing_of_a_stream(shop, kit, visit):
    restart, end = kit.Latch(), kit.Latch()
    slow = kit.Slow(
        [
            "Hm.\n\nWell.\n\nSo.\nA false start",
            restart,
            None,
            "One.\n\n",
            "```py\nimport os\n\n",
            "x = 1",
            end,
            "\n```\n\nEnd.",
        ]
    )
    server = shop.start(providers={"test": slow})
    address = kit.session_with(server)
    page = visit(server, address)
    other = page.context.new_page()
    other.goto(address)
    kit.say(page, "Count.")
    expect(page.get_by_text("A false start")).to_be_visible()
    restart.set()
    expect(page.locator("pre")).to_have_text("import os\n\nx = 1")
    expect(page.get_by_text("A false start")).to_have_count(0)
    page.reload()
    for tab in (page, other):
        expect(tab.locator(".answer")).to_have_text("One. import os x = 1")
    end.set()
    for tab in (page, other):
        expect(tab.get_by_role("button", name="Fork from here")).to_be_visible()
    streamed = kit.log_of(page).inner_text()
    page.reload()
    assert kit.log_of(page).inner_text() == kit.log_of(other).inner_text() == streamed


def test_a_page_catches_up_with_a_server_that_restarted(shop, kit, visit):
    first = shop.start(providers={"test": kit.Slow(["Half a thought", kit.Latch()])})
    page = visit(first)
    kit.say(page, "Think.")
    expect(page.get_by_text("Half a thought")).to_be_visible()
    first.stop()
    expect(page.get_by_text("The server cannot be reached.")).to_be_visible()
    second = shop.start("A whole thought.")

    def pass_on(route):  # The new server has another port.
        route.fulfill(response=route.fetch(url=route.request.url.replace(first.url, second.url)))

    page.route("**/updates?*", pass_on)
    expect(page.locator(".answer")).to_have_text("A whole thought.")
    expect(page.get_by_text("The server cannot be reached.")).to_be_hidden()
    page.unroute_all(behavior="ignoreErrors")
    page.goto("about:blank")
    assert all("net::ERR_" in error for error in page.errors)
    page.errors.clear()


def test_a_message_whose_reply_was_lost_is_kept_and_sent_once(shop, kit, visit):
    server = shop.start("Hello.")
    page = visit(server)
    page.route("**/messages", lambda route: (route.fetch(), route.abort()), times=1)
    kit.say(page, "Hi.")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.reload()
    page.get_by_label("Message").press("Enter")
    expect(page.locator(".answer")).to_have_text("Hello.")
    assert len(server.model.requests) == len(server.run(server.runtime.sessions())) == 1
    assert ["ERR_FAILED" in error for error in page.errors] == [True]
    page.errors.clear()


def test_the_view_follows_an_answer_until_the_user_scrolls_up_and_stop_ends_it(shop, kit, visit):
    more = kit.Latch()
    slow = kit.Slow(["Line.\n\n" * 60, "Middle.\n\n", more, "Line.\n\n" * 30, "Bottom.", kit.Latch()])
    page = visit(shop.start(providers={"test": slow}))
    kit.say(page, "Go on.")
    expect(page.get_by_text("Middle.")).to_be_in_viewport()
    kit.log_of(page).press("Home")
    expect(page.locator(".bubble")).to_be_in_viewport()
    more.set()
    expect(page.get_by_text("Bottom.")).to_be_attached()
    expect(page.locator(".bubble")).to_be_in_viewport()
    page.get_by_role("button", name="Scroll to the end").click()
    expect(page.get_by_text("Bottom.")).to_be_in_viewport()
    page.get_by_role("button", name="Stop").press("Enter")
    expect(page.get_by_text("Stopped.")).to_be_visible()
    expect(page.get_by_label("Message")).to_be_focused()


def test_a_failure_can_be_tried_again_and_a_message_edited_in_a_fork(shop, kit, visit, inspect):
    server = shop.start(ModelError("The provider is down."), Reply("Cut", finish="length"), "Blue.", "Green.")
    page = visit(server)
    kit.say(page, "Hello.")
    expect(page.get_by_text("The provider is down.")).to_be_visible()
    inspect(page, "chat-failure")
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("cut off at the output limit")).to_be_visible()
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)
    kit.say(page, "Name a colour.")
    expect(page.get_by_text("Blue.")).to_be_visible()
    page.get_by_role("button", name="Edit in a fork").click()
    expect(page.get_by_role("heading", name="Hello. (fork)")).to_be_visible()
    expect(page.get_by_label("Message")).to_have_value("Name a colour.")
    page.get_by_label("Message").press("Enter")
    expect(page.locator(".answer")).to_have_text(["Cut", "Green."])
    page.get_by_role("button", name="Fork from here").first.click()
    expect(page.locator(".answer")).to_have_text(["Cut"])


def test_a_sub_agent_is_a_live_trace(shop, kit, visit, inspect):
    server = shop.start(
        call("create_sub_agent", task="Count the stock in Oslo."),
        call("look_up_order", order=7),
        call("count_stock"),
        "There are 12.",
        "Oslo has 12 boxes.",
    )
    page = visit(server, kit.session_with(server))
    kit.say(page, "How much is left?")
    trace = page.locator("details", has=page.get_by_text("Count the stock in Oslo."))
    expect(trace.get_by_text("25% Counting shelves")).to_be_visible()
    trace.get_by_text("Look up order").click()
    inspect(page, "chat-trace")
    shop.latch.set()
    expect(page.get_by_text("Oslo has 12 boxes.")).to_be_visible()
    expect(trace.get_by_text("There are 12.")).to_be_attached()
    expect(trace.get_by_text("Order 7 left Oslo")).to_be_visible()


def test_files_are_picked_pasted_and_dropped(shop, kit, visit, inspect):
    server = shop.start("Got them.")
    page = visit(server)
    picture = page.screenshot(clip={"x": 0, "y": 0, "width": 260, "height": 200})
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Attach files").click()
    chooser.value.set_files([{"name": "Shot\u202f1.png", "mimeType": "image/png", "buffer": picture}])
    give = """(box, [kind, name, size]) => {
        const data = new DataTransfer();
        data.items.add(new File(["<script>".repeat(size)], name, {type: "text/html"}));
        const options = {clipboardData: data, dataTransfer: data, bubbles: true};
        box.dispatchEvent(new (kind == "paste" ? ClipboardEvent : DragEvent)(kind, options));
    }"""
    for given in (["paste", "page.html", 1], ["drop", "wrong.txt", 1], ["drop", "huge.txt", 3_000_000]):
        page.get_by_label("Message").evaluate(give, given)
    expect(page.get_by_role("alert")).to_contain_text("20 MB in all")
    inspect(page, "chat-attaching")
    page.get_by_role("button", name="Remove this file").last.click()
    kit.say(page, "Look.")
    expect(page.get_by_text("Got them.")).to_be_visible()
    assert [file.name for file in server.model.requests[0].messages[-1].attachments] == [
        "Shot 1.png",
        "page.html",
    ]
    expect(page.get_by_role("img", name="Shot 1.png")).to_have_js_property("naturalWidth", 260)
    inspect(page, "chat-attached")
    file = server.http.get(page.get_by_role("link", name="page.html").get_attribute("href"))
    assert (file.text, file.headers["content-type"]) == ("<script>", "application/octet-stream")


@pytest.mark.usefixtures("bubblewrap")
def test_the_sandbox_s_files_can_be_downloaded(shop, kit, visit, inspect):
    server = shop.start(call("write_file", path="plans/a & b.txt", content="Walk."), "Written.")
    page = visit(server)
    kit.say(page, "Write a plan.")
    expect(page.get_by_text("Written.")).to_be_visible()
    page.get_by_role("button", name="Files", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="plans/a & b.txt").click()
    assert download.value.path().read_text() == "Walk."
    inspect(page, "chat-files")


def test_only_the_operator_s_fast_model_makes_a_title(shop, kit, visit):
    fast = ScriptedModel('"Late order"\nI hope that helps.', ModelError("Down."))
    providers = {"test": ScriptedModel("One.", "Two."), "quick": fast}
    page = visit(shop.start(resources={"models": {"fast": "quick/small"}}, providers=providers))
    kit.say(page, "Where is my order?")
    expect(page.get_by_role("link", name="Late order")).to_be_visible()
    expect(page).to_have_title("Late order · Forge")
    page.get_by_role("link", name="New chat").click()
    with page.expect_response("**/title"):
        kit.say(page, "And my refund?")
    expect(page.get_by_role("link", name="And my refund?")).to_be_visible()
    fast.assert_finished()


def test_with_no_model_the_page_leads_to_one(start, visit, inspect):
    page = visit(start(resources={"default_model": "nobody/model"}))
    expect(page.get_by_role("link", name="Connect a model")).to_have_attribute("href", "/welcome")
    inspect(page, "chat-no-model")
