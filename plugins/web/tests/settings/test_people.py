"""Users, tokens, grants and memories, and what a member is kept from."""

import re

import pytest
from playwright.sync_api import expect

OWN, HOSTILE = "/api/forge/v1", '<img src=x onerror="alert(1)">/&?#'


@pytest.fixture
def server(start):
    return start(resources={"server": {"sign_in": True}})


def row(page, name):
    return page.get_by_role("listitem", name=name, exact=True)


def test_an_admin_adds_changes_and_removes_users(server, visit, inspect, agree):
    page = visit(server, "/settings/users", server.token_for("ada", "admin"))
    for name, refusal in ("ada", "ada"), (HOSTILE, ""):
        page.goto("/settings/users/add")
        expect(page.get_by_label("User name")).to_be_focused()
        page.keyboard.type(name)
        page.get_by_label("Projects").fill("apollo, gemini")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert") if refusal else page.get_by_role("status")).to_contain_text(name)
    expect(row(page, HOSTILE)).to_contain_text("Projects: apollo, gemini")
    inspect(page, "settings-users")

    theirs = server.http_as(server.token_for(HOSTILE))
    row(page, HOSTILE).get_by_role("link").click()
    page.get_by_label("Role").select_option("Admin")
    inspect(page, "settings-user")
    page.get_by_role("button", name="Save").click()
    expect(row(page, HOSTILE)).to_contain_text("Admin")
    assert theirs.get(f"{OWN}/users").status_code == 200
    row(page, HOSTILE).get_by_role("link").click()
    agree(page, "Revoke Unnamed token")
    expect(page.get_by_role("status")).to_have_text("Revoked.")
    assert theirs.get(f"{OWN}/users").status_code == 401
    page.get_by_role("link", name="Cancel").click()
    agree(page, f"Remove {HOSTILE}")
    expect(row(page, HOSTILE)).to_have_count(0)


def test_a_tokens_secret_is_shown_once(server, visit, inspect, agree):
    page = visit(server, "/settings/tokens", server.token_for("bob"))
    page.get_by_label("What is it for?").fill("Nightly report")
    page.keyboard.press("Enter")
    secret = page.get_by_role("group", name="Your new token").get_by_role("code").inner_text()
    inspect(page, "settings-tokens")
    assert server.http_as(secret).get("/api/v1/auth/me").json()["data"]["subject"]["id"] == "bob"
    page.reload()
    expect(row(page, "Nightly report")).to_have_count(1)
    assert secret not in page.content()
    agree(page, "Revoke Nightly report")
    expect(row(page, "Nightly report")).to_have_count(0)
    assert server.http_as(secret).get("/api/v1/auth/me").status_code == 401


def test_a_grant_opens_a_repository_to_a_member(server, visit, inspect, agree):
    ada = server.token_for("ada", "admin")
    page, bob = (
        visit(server, "/settings/skills", ada),
        server.http_as(server.token_for("bob", departments=["support"])),
    )
    page.get_by_role("link", name="New repository").click()
    page.get_by_label("Repository name").fill("playbooks")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Give at least one name")
    page.get_by_label("Who").select_option("Departments")
    page.get_by_label("Names").fill("support, sales")
    page.get_by_role("button", name="Create").click()
    expect(row(page, "sales")).to_contain_text("Can use")
    files = [{"path": "SKILL.md", "text": "---\nname: refunds\ndescription: How to refund.\n---\nPay.\n"}]
    server.http_as(ada).post(f"{OWN}/repositories/playbooks/skills", json={"files": files}).raise_for_status()
    page.reload()
    inspect(page, "settings-repository")

    seen = bob.get("/settings/skills/repository?name=playbooks").text
    assert ("How to refund." in seen, "Revoke" in seen, "Give access" in seen) == (True, False, False)
    agree(page, "Revoke support")
    expect(row(page, "support")).to_have_count(0)
    assert "playbooks" not in bob.get("/settings/skills").text
    assert bob.get("/settings/skills/repository?name=playbooks").status_code == 404


def test_memories_are_ones_own_and_a_projects_are_its_members(server, visit, inspect, agree):
    bob = server.token_for("bob", projects=["apollo"])
    page, eve = visit(server, "/settings/memories", bob), server.http_as(server.token_for("eve"))
    for text in HOSTILE, "I use metric units.":
        page.get_by_label("Something to remember").fill(text)
        page.keyboard.press("Enter")
        expect(page.get_by_text(text, exact=True)).to_be_visible()
    inspect(page, "settings-memories")
    assert "metric units.</p>" not in eve.get("/settings/memories").text
    eve.post("/settings/memories/forget?id=1")
    agree(page, "Forget I use metric units.")
    expect(page.get_by_role("status")).to_have_text("Forgotten.")
    expect(page.get_by_role("button", name="Forget")).to_have_count(1)

    page.get_by_role("link", name="Open apollo").click()
    page.get_by_role("link", name="New file").click()
    page.get_by_label("Name").fill("plan")
    page.get_by_label("Text").fill("- Build\n- Fly")
    page.get_by_role("button", name="Save").click()
    expect(row(page, "plan.md")).to_contain_text("by you")
    inspect(page, "settings-project")
    assert eve.get("/settings/memories/file?project=apollo&name=plan.md").status_code in (403, 404)

    page.get_by_role("link", name="Edit plan.md").click()
    expect(page.get_by_label("Text")).to_have_value("- Build\n- Fly\n")
    server.http_as(bob).post(f"{OWN}/memory/team/plan.md/append?project=apollo", json={"text": "- Land"})
    page.get_by_label("Text").fill("- Stay home")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("region", name="The file as it is now")).to_contain_text("- Land")
    expect(page.get_by_label("Text")).to_have_value("- Stay home")
    inspect(page, "settings-memory-file")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_have_text("Saved.")
    agree(page, "Delete plan.md")
    expect(page.get_by_text("This project has no notes yet.")).to_be_visible()


KINDS = ("models", "connectors", "skills", "sandboxes/environments", "sandboxes/e2b")


def test_a_member_is_offered_only_what_a_member_may_do(server, visit, inspect, acme):
    ada, token = server.http_as(server.token_for("ada", "admin")), server.token_for("bob")
    provider = {"type": "custom", "name": "acme", "base_url": acme.url, "key": acme.key}
    connector = {"name": "acme", "url": acme.url}
    for kind, form in ("models", provider), ("connectors", connector), ("skills", connector):
        assert ada.post(f"/settings/{kind}/add", data=form).status_code == 303
    assert ada.post("/settings/sandboxes/environments/add", data={"name": "acme"}).status_code == 303
    before = ada.get(f"{OWN}/audit").json()

    page = visit(server, "/settings", token)
    inspect(page, "settings-member")
    tabs = page.get_by_role("navigation", name="Settings").get_by_role("link")
    expect(tabs).to_have_text(
        ["Models", "Connectors", "Skills", "Sandboxes", "Memories", "Usage", "API tokens"]
    )
    for at in range(4):
        tabs.nth(at).click()
        expect(tabs.nth(at)).to_have_attribute("aria-current", "page")
        expect(page.get_by_role("main")).to_contain_text("acme")
        expect(page.get_by_role("main")).not_to_contain_text(re.compile("Test connection|Edit|catalog|New "))

    bob = server.http_as(token)
    for path in "users", "users/add", "audit", "usage?whose=everyone", *(f"{kind}/add" for kind in KINDS):
        assert bob.get(f"/settings/{path}").status_code == 403, path
    for path in (f"{kind}/{verb}?name=acme" for kind in KINDS for verb in ("add", "edit", "test", "delete")):
        assert bob.post(f"/settings/{path}", data=provider | connector).status_code == 403, path
    assert bob.post("/settings/users/edit?id=bob", data={"role": "admin"}).status_code == 403
    assert bob.post("/welcome/connect/custom", data=provider).status_code == 403
    assert ada.get(f"{OWN}/audit").json() == before


def test_no_text_in_a_query_or_a_form_breaks_a_page(server, acme):
    http = server.http_as(server.token_for("ada", "admin"))
    pages = [
        *(f"/settings/{kind}/{verb}" for kind in KINDS for verb in ("add", "edit", "delete")),
        *(f"/settings/users{rest}" for rest in ("", "/add", "/edit", "/remove")),
        *(f"/settings/memories{rest}" for rest in ("", "/forget", "/project", "/file", "/file/delete")),
        *("/settings/connectors", "/settings/connectors/sign-out", "/settings/sandboxes/delete"),
        *("/settings/skills/repository", "/settings/skills/repository/revoke", "/settings/tokens/revoke"),
        *("/settings/tokens", "/settings/usage", "/settings/audit", "/welcome/model", "/sign-in"),
    ]
    in_query = ("name", "id", "user", "project", "version", "page", "since", "from", "reason", "return_to")
    in_form = (*in_query, "type", "text", "days", "role", "who", "right", "names", "repository", "memory")
    in_form += ("variables", "token", "key", "ids", "first", "auth", "header", "value", "description")
    own = {"base_url": acme.url, "url": acme.url, "domain": f"localhost:{acme.server_port}"}
    for text in "", "..", "a/\x00\r\n\u202e{}", "9" * 900:
        query, form = dict.fromkeys(in_query, text), dict.fromkeys(in_form, text) | own
        for path in pages:
            assert http.get(path, params=query).status_code < 500, (path, text)
            assert http.post(path, params=query, data=form).status_code < 500, (path, text)
    assert http.post("/settings/memories", content=b"text=\xff%ff").status_code == 303
