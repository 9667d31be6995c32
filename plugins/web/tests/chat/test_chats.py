"""Beginning, finding, keeping and sharing chats."""

import pytest
from playwright.sync_api import expect

from forge_core import events
from forge_core.testing import ScriptedModel, call
from forge_web._chat.listing import PAGE

SIGN_IN = {"server": {"sign_in": True}}
PROGRAM = """
from mcp.server import MCPServer
server = MCPServer("orders")
server.tool(name="count")(lambda: 3)
server.run()
"""
ORDERS = {"command": "${FORGE_PYTHON}", "args": ["-c", PROGRAM]}


def spec_of(server, page):
    [started] = server.run(server.runtime.events(page.url.rpartition("/")[2], events.SessionStarted))
    return started


def test_the_list_is_searched_paged_renamed_archived_and_deleted(shop, visit, inspect):
    server = shop.start()

    async def fill():
        for title in ("Trip to Lima <i>", *(f"Order {1000 + number} is late" for number in range(PAGE + 2))):
            await (await server.runtime.session(spec={"model": "test/model"})).update(title=title)

    server.run(fill())
    page = visit(server)
    chats = page.get_by_role("navigation", name="Chats")
    expect(chats.get_by_role("link")).to_have_count(PAGE)
    chats.get_by_role("button", name="Show older chats").press("Enter")
    expect(chats.get_by_role("link")).to_have_count(PAGE + 3)
    page.get_by_label("Search chats").fill("lima TRIP")
    expect(chats.get_by_role("link")).to_have_text(["Trip to Lima <i>"])
    chats.get_by_role("link").press("Enter")

    page.get_by_role("button", name="Options of this chat").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("Peru in May")
    inspect(page, "chat-menu")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Peru in May")).to_be_visible()
    chats.get_by_role("button", name="Options").first.click()
    chats.get_by_role("button", name="Archive").click()
    page.get_by_role("dialog").get_by_role("button", name="Archive").click()
    expect(page.get_by_text("Archived.")).to_be_visible()
    expect(chats.get_by_role("link", name="Peru in May")).to_have_count(0)
    page.get_by_label("Show archived chats").check()
    chats.get_by_role("link", name="Peru in May").click()
    expect(page.get_by_text("This chat is archived.")).to_be_visible()
    page.get_by_role("button", name="Options of this chat").click()
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Deleted.")).to_be_visible()
    assert server.run(server.runtime.sessions(archived=True)) == []


def test_a_chat_begins_with_a_saved_agent_in_a_project(shop, kit, visit, inspect):
    server = shop.start("Sorted.", resources=SIGN_IN)
    token = server.token_for("ada", departments=["sales"], projects=["apollo"])
    agent = {"name": "support/triage", "brief": "Sorts tickets.", "model": "test/model"}
    server.http_as(token).post("/api/forge/v1/agents", json={"content": agent})
    page = visit(server, "/?agent=support/triage", token)
    expect(page.get_by_text("Sorts tickets.")).to_be_visible()
    page.get_by_label("Project").select_option("apollo")
    inspect(page, "chat-picker")
    kit.say(page, "Sort this.")
    expect(page.get_by_text("Sorted.")).to_be_visible()
    started = spec_of(server, page)
    assert (started.spec["name"], started.user, started.project) == ("support/triage", "ada", "apollo")
    assert "config" not in started.spec


def test_the_starter_model_gets_no_tools(start, kit, visit):
    starter = ScriptedModel("Hello.")
    resources = {"default_model": "local/starter", "mcp_servers": {"orders": ORDERS}}
    page = visit(start(providers={"local": starter}, resources=resources))
    expect(page.get_by_role("button", name="Connectors")).to_be_hidden()
    kit.say(page, "Hi.")
    expect(page.get_by_text("Hello.")).to_be_visible()
    assert starter.requests[0].tools == ()


def test_the_wait_for_the_starter_model_is_explained(start, kit, visit, inspect):
    downloaded = kit.Latch()
    starter = kit.Slow([downloaded, "Hello.", kit.Latch()])
    page = visit(start(providers={"local": starter}, resources={"default_model": "local/starter"}))
    expect(page.get_by_role("link", name="Connect a model")).to_contain_class("button")
    inspect(page, "chat-starter")
    kit.say(page, "Hi.")
    wait = kit.log_of(page).get_by_text("downloads 3.4 GB")
    expect(wait).to_be_visible()
    inspect(page, "chat-starter-wait")
    downloaded.set()
    expect(page.get_by_text("Hello.")).to_be_visible()
    expect(wait).to_have_count(0)


def test_a_chat_with_a_model_has_the_connectors_that_are_left_on(shop, kit, visit, inspect):
    server = shop.start("Hello.", resources={"mcp_servers": {"orders": ORDERS, "stock": ORDERS}})
    bank = {"type": "remote", "name": "bank", "description": "Money.", "auth": {"type": "dcr"}}
    server.sdk.settings.mcp_servers.create(manifest=bank | {"url": f"{server.url}/bank"})
    page = visit(server)
    page.get_by_label("Message").fill("Hi.")
    page.get_by_role("button", name="Connectors").press("Enter")
    expect(page.get_by_role("switch", name="bank")).not_to_be_checked()
    page.get_by_role("switch", name="stock").press("Enter")
    inspect(page, "chat-connectors")
    page.keyboard.press("Escape")
    page.get_by_label("Message").press("Enter")
    expect(page.get_by_text("Hello.")).to_be_visible()
    assert spec_of(server, page).spec["mcp_servers"] == [{"name": "orders"}]
    assert "search_tools" in {tool.name for tool in server.model.requests[0].tools}


def test_another_user_can_only_read_a_chat_and_only_once_it_is_shared(shop, kit, visit, inspect):
    server = shop.start(call("export"), call("shop__refund", order=1), resources=SIGN_IN)
    ada, bob = server.token_for("ada"), server.token_for("bob")
    page, http = visit(server, "/", ada), server.http_as(bob)
    kit.say(page, "Refund it.")
    request = page.locator("[name=request]").first.input_value()
    address, file = page.url, page.get_by_role("link", name="orders.csv").get_attribute("href")

    def statuses_of_changes():
        form = {"request": request, "card": "yes", "answer": "allow", "title": "Mine"}
        names = ("answers", "retry", "stop", "title", "rename", "share", "archive", "delete", "fork")
        sent = http.post(f"{address}/messages", json={}, headers={"Idempotency-Key": "k"})
        return {sent.status_code, *(http.post(f"{address}/{name}", data=form).status_code for name in names)}

    reads = (address, f"{address}/updates", file, file.replace("files/0", "result"))
    assert {http.get(each).status_code for each in reads} == statuses_of_changes() == {404}
    page.get_by_role("button", name="Options of this chat").click()
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("Shared", exact=True)).to_be_visible()
    assert {http.get(each).status_code for each in reads} == {200}
    assert statuses_of_changes() == {403}
    guest = visit(server, address, bob)
    expect(guest.get_by_text("The agent is waiting for ada.")).to_be_visible()
    expect(guest.get_by_role("main").locator("form")).to_have_count(0)
    expect(guest.get_by_role("navigation", name="Chats").get_by_role("link")).to_have_count(0)
    inspect(guest, "chat-shared")
    assert shop.ledger == []


@pytest.mark.parametrize("path", ["/", "/playground"])
def test_a_draft_is_not_shown_to_the_next_user_of_the_tab(shop, visit, path):
    server = shop.start(resources=SIGN_IN)
    ada, bob = server.token_for("ada"), server.token_for("bob")
    page = visit(server, path, ada)
    box = page.locator("#composer-text")
    box.evaluate("(box) => { box.value = 'Private'; box.dispatchEvent(new Event('input')); }")
    for token, draft in ((bob, ""), (ada, "Private")):
        page.context.set_extra_http_headers({"Authorization": f"Bearer {token}"})
        page.goto(path)
        expect(box).to_have_value(draft)


def test_another_site_can_change_nothing(shop, kit):
    server = shop.start()
    chat = kit.session_with(server)
    names = ("messages", "answers", "retry", "stop", "title", "rename", "share", "archive", "delete", "fork")
    for headers in ({"Origin": "https://example.com"}, {"Sec-Fetch-Site": "cross-site"}):
        for path in ("/chats", *(f"{chat}/{name}" for name in names)):
            assert server.http.post(path, data={"title": "Mine"}, headers=headers).status_code == 403


@pytest.mark.parametrize("odd", ["-1", "0", "9" * 30, "%00", "%F0%9F%98%80", "a" * 300])
def test_odd_input_is_no_failure_of_the_server(shop, kit, odd):
    server = shop.start()
    chat, http = kit.session_with(server), server.http
    reads = [
        *(f"/chat/{odd}{rest}" for rest in ("", "/updates", "/files")),
        *(f"{chat}/updates?{name}={odd}" for name in ("seen", "settled", "size")),
        *(f"{chat}/events/{odd}/{rest}" for rest in (f"files/{odd}", "result", f"arguments?call={odd}")),
        *(f"/chats?{name}={odd}" for name in ("search", "archived", "page_token", "current")),
        *(f"{chat}/sign-in?server={odd}", f"{chat}/files?page_token={odd}", f"/?agent={odd}"),
    ]
    replies = [http.get(each) for each in reads]
    form = "&".join(f"{name}={odd}" for name in ("title", "current", "turn", "request", "answer"))
    for name in ("messages", "answers", "retry", "stop", "title", "rename", "share", "fork", "archive"):
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Idempotency-Key": odd[:20]}
        replies += [
            http.post(f"{each}/{name}", content=form, headers=headers) for each in (chat, f"/chat/{odd}")
        ]
    for wanted in ({"spec": odd}, {"choice": f"model:{odd}"}, {"choice": f"agent:{odd}"}, {"choice": odd}):
        replies.append(http.post("/chats", json={"key": "k" * 32, **wanted}))
    assert [(reply.url, reply.text) for reply in replies if reply.is_server_error] == []
