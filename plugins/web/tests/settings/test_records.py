"""Usage and the audit trail."""

from playwright.sync_api import expect

from forge_core import Reply, Usage
from forge_registry import Registry


def test_usage_is_by_agent_and_day_and_only_admins_see_everyones(start, visit, inspect):
    spent = [Usage(1200, 300, cost=0.25), Usage(5000, 1000, cost=1.5), Usage(700, 70)]
    server = start(*(Reply("Done.", usage=usage) for usage in spent), resources={"server": {"sign_in": True}})
    ada, bob = server.token_for("ada", "admin"), server.token_for("bob")
    page = visit(server, "/settings/usage", ada)
    expect(page.get_by_role("heading", name="Nothing in this period")).to_be_visible()

    async def talk(user, name):
        session = await Registry(server.runtime, user).sessions.start({"model": "test/model"} | name)
        await (await session.send("Hi."))

    for user, name in ("ada", {"name": "triage"}), ("ada", {}), ("bob", {"name": "drafts"}):
        server.run(talk(user, name))
    page.reload()
    agents = page.get_by_role("region", name="By agent").get_by_role("row")
    expect(agents).to_have_text(
        ["Agent Turns Tokens in Tokens out Cost", "Chat 1 5,000 1,000 $1.50", "triage 1 1,200 300 $0.25"],
        use_inner_text=True,
    )
    page.get_by_label("Whose").select_option("Everyone's")
    page.get_by_label("Chart", exact=True).select_option("Cost")
    page.get_by_role("button", name="Show", exact=True).press("Enter")
    expect(page.get_by_role("figure")).to_contain_text("US dollars a day")
    expect(page.get_by_role("definition")).to_have_text(["3", "8,270", "$1.75+"])
    expect(page.get_by_role("region", name="By user")).to_contain_text("bob")
    inspect(page, "settings-usage")
    theirs = server.http_as(bob).get("/settings/usage?days=90").text
    assert ("drafts" in theirs, "triage" in theirs) == (True, False)


def test_the_audit_trail_is_filtered_and_paged(start, visit, inspect):
    server = start()
    for number in range(52):
        server.run(Registry(server.runtime).users.add(f"<b>{number}</b>", projects=["apollo"]))
    server.http.post("/api/forge/v1/memory/personal", json={"text": "I use metric units."})
    page = visit(server, "/settings/audit")
    expect(page.get_by_role("row")).to_have_count(51)
    inspect(page, "settings-audit")
    page.get_by_label("Kind").select_option("User")
    page.get_by_label("Since").fill("2020-01-01")
    page.get_by_role("button", name="Filter").press("Enter")
    expect(page.get_by_role("row").nth(1)).to_contain_text("<b>51</b>role: member · projects: apollo")
    page.get_by_role("link", name="Older").press("Enter")
    expect(page.get_by_role("row")).to_have_count(3)
    expect(page.get_by_label("Kind")).to_have_value("user")
    page.get_by_role("link", name="Newest").click()
    page.get_by_label("Who").fill("nobody")
    page.keyboard.press("Enter")
    expect(page.get_by_text("No entry fits these filters.")).to_be_visible()
