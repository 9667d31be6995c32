"""Providers, connectors, skills and sandboxes, as an admin sets them."""

from mcp.server.mcpserver import MCPServer
from playwright.sync_api import expect

from oauth_bank import Bank
from stand_ins import Git
from support import git

HOSTILE = '<img src=x onerror="alert(1)">'


def row(page, name):
    return page.get_by_role("listitem", name=name, exact=True)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def tried(page, name):
    press(row(page, name), "Test connection")
    return expect(row(page, name))


def test_a_provider_is_added_tested_edited_and_deleted(start, visit, inspect, acme, agree):
    own = {"type": "openai", "base_url": acme.url, "api_key": acme.key, "model_ids": {"big": "acme-large"}}
    server = start(resources={"providers": {"office": own}})
    page = visit(server, "/settings")
    expect(row(page, "office")).to_contain_text("Set in forge.toml")
    expect(row(page, "office").get_by_role("link")).to_have_count(0)

    page.get_by_role("link", name="Another server").click()
    page.get_by_label("Name").fill("office")
    page.get_by_label("Address").fill(acme.url)
    page.get_by_label("API key").fill(acme.key)
    press(page, "Add")
    expect(page.get_by_role("alert")).to_contain_text("is set in forge.toml")
    expect(page.get_by_label("Address")).to_have_value(acme.url)
    assert acme.key not in page.content()
    page.get_by_label("Name").fill("acme")
    page.get_by_label("API key").fill(f" {acme.key} ")
    press(page, "Add")

    expect(page.get_by_role("status")).to_contain_text("Found 2 models")
    acme.models.append("/models/acme-new.gguf")
    page.get_by_label("First choice").select_option("acme-small")
    press(page, "Save and find more models")
    page.get_by_label("acme-new").check()
    page.get_by_role("checkbox", name="acme-large").uncheck()
    inspect(page, "settings-provider")
    assert acme.key not in page.content()
    press(page, "Save")
    tried(page, "acme").to_contain_text("It answers, and lists 4 models.")
    assert [model.name for model in server.sdk.models.list().data][1:] == ["acme/acme-small", "acme/acme-new"]
    inspect(page, "settings-models")

    acme.key = "sk-second-0123456789"
    tried(page, "acme").to_contain_text("Check the API key.")
    page.get_by_role("link", name="Edit acme").click()
    page.get_by_label("Address").fill(f"{acme.url}/elsewhere")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("The address has changed")
    page.get_by_label("Address").fill(acme.url)
    page.get_by_label("API key").fill(acme.key)
    page.keyboard.press("Enter")
    tried(page, "acme").to_contain_text("It answers")

    agent = {"name": "clerk", "brief": "Helps.", "model": "acme/acme-small"}
    server.http.post("/api/forge/v1/agents", json={"content": agent}).raise_for_status()
    agree(page, "Delete acme")
    expect(page.get_by_text("1 saved agent still uses acme/acme-small.")).to_be_visible()
    press(page, "Delete anyway")
    expect(page.get_by_role("status")).to_have_text("Deleted acme.")
    expect(row(page, "acme")).to_have_count(0)


class Till:
    """An MCP server that notes the key of each request."""

    def __init__(self, origin):
        self.url, self.keys, server = f"{origin}/mcp", [], MCPServer("till")
        server.add_tool(lambda: "Rung.", name="ring")
        self._app = server.streamable_http_app(json_response=True)

    async def __call__(self, scope, receive, send):
        self.keys.append(dict(scope.get("headers", ())).get(b"authorization"))
        await self._app(scope, receive, send)


def test_a_connector_from_the_catalog_keeps_its_secret_until_it_is_replaced(
    start, visit, inspect, serve_app, agree
):
    till, page = serve_app(Till), visit(start(), "/settings/connectors")
    page.get_by_role("link", name="github").click()
    expect(page.get_by_label("With one secret for everyone")).to_be_checked()
    page.get_by_label("Address").fill(till.url)
    page.get_by_label("Description").fill(HOSTILE)
    press(page, "Add")
    expect(page.get_by_role("alert")).to_contain_text("Paste the secret for Authorization")
    inspect(page, "settings-connector")
    page.get_by_label("Secret", exact=True).fill("first-0123456789")
    press(page, "Add")
    expect(row(page, "github")).to_contain_text(HOSTILE)
    expect(row(page, "github")).not_to_contain_text("Signed in")

    for typed, sent in ("", b"Bearer first-0123456789"), ("Token next-0123456789", b"Token next-0123456789"):
        page.get_by_role("link", name="Edit github").click()
        page.get_by_label("Secret", exact=True).fill(typed)
        assert "0123456789" not in page.content()
        press(page, "Save")
        tried(page, "github").to_contain_text("It lists 1 tool.")
        assert till.keys[-1] == sent
    agree(page, "Delete github")
    expect(page.get_by_text("No connectors yet.")).to_be_visible()


def test_each_user_signs_in_to_a_connector_for_themselves(start, visit, inspect, serve_app):
    bank, server = serve_app(Bank), start(resources={"server": {"sign_in": True}})
    admin = visit(server, "/settings/connectors/add", server.token_for("ada", "admin"))
    expect(admin.get_by_label("Name")).to_be_focused()
    admin.keyboard.type("bank")
    admin.keyboard.press("Tab")
    admin.keyboard.type(bank.settings["url"])
    admin.get_by_label("Each user signs in").check()
    admin.keyboard.press("Enter")
    expect(row(admin, "bank").get_by_role("link", name="Sign in")).to_be_visible()
    inspect(admin, "settings-connectors")

    page, bank.person = visit(server, "/settings/connectors", server.token_for("bob")), "nobody"
    page.get_by_role("link", name="Sign in").click()
    expect(page.get_by_role("alert")).to_contain_text("The sign-in did not finish")
    bank.person = "bob-at-the-bank"
    page.get_by_role("link", name="Sign in").click()
    expect(row(page, "bank")).to_contain_text("Signed in")
    expect(row(page, "bank").get_by_role("button")).to_have_text(["Sign out"])
    admin.reload()
    expect(row(admin, "bank")).not_to_contain_text("Signed in")
    press(row(page, "bank"), "Sign out")
    expect(row(page, "bank").get_by_role("link", name="Sign in")).to_be_visible()


def test_a_skill_is_added_from_git(start, visit, inspect, serve_http, tmp_path, monkeypatch, agree):
    monkeypatch.setenv("no_proxy", "*")
    (folder := tmp_path / "playbooks" / "refunds").mkdir(parents=True)
    (folder / "SKILL.md").write_text("---\nname: refunds\ndescription: How to refund.\n---\nIn cents.\n")
    for command in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(folder.parent, *command)
    host, server = serve_http(Git), start()
    host.root, page = tmp_path, visit(server, "/settings/skills")

    page.get_by_role("link", name="typer").click()
    expect(page.get_by_label("Folder")).to_have_value("typer/.agents/skills/typer")
    page.get_by_label("Name").fill("refunds")
    page.get_by_label("Git address").fill(f"{host.origin}/playbooks")
    page.get_by_label("Access token").fill("token-0123456789")
    press(page, "Add")
    expect(row(page, "refunds")).to_contain_text(host.origin)
    press(row(page, "refunds"), "Test connection")
    expect(row(page, "refunds").get_by_role("alert")).to_be_visible()
    inspect(page, "settings-skills")

    page.get_by_role("link", name="Edit refunds").click()
    page.get_by_label("Folder").fill("refunds")
    page.get_by_label("Remove the stored secret").check()
    inspect(page, "settings-skill")
    press(page, "Save")
    tried(page, "refunds").to_contain_text("It loads.")
    assert server.http.get("/api/v1/settings/skills").json()["data"][0]["manifest"].get("auth") is None
    agree(page, "Delete refunds")
    expect(page.get_by_text("No skills yet.")).to_be_visible()


def test_environments_and_named_sandboxes(start, visit, inspect, bubblewrap, agree):
    server = start()
    page = visit(server, "/settings/sandboxes")
    page.get_by_role("link", name="New environment").click()
    page.get_by_label("Name").fill("analysis")
    page.get_by_label("Description").fill("For the monthly reports.")
    page.get_by_label("Set-up script").fill("mkdir data\necho $STAGE > data/stage")
    page.get_by_label("Variables").fill("STAGE=test\nbroken")
    page.get_by_label("Memory").fill("1.5")
    press(page, "Add")
    expect(page.get_by_role("alert")).to_contain_text("line 2 has no “=”")
    inspect(page, "settings-environment")
    page.get_by_label("Variables").fill("STAGE=test")
    press(page, "Add")
    tried(page, "analysis").to_contain_text("A sandbox was made from it")
    tried(page, "local").to_contain_text("A sandbox was made")

    page.get_by_label("Name", exact=True).fill("workshop")
    page.get_by_label("Environment").select_option("analysis")
    press(page, "Create sandbox")
    expect(row(page, "workshop")).to_contain_text("from analysis")
    assert server.http.get("/api/forge/v1/sandbox/file?name=workshop&path=data/stage").text == "test\n"
    inspect(page, "settings-sandboxes")
    agree(page, "Delete workshop")
    expect(row(page, "workshop")).to_have_count(0)
    page.get_by_role("link", name="Edit analysis").click()
    expect(page.get_by_label("Memory")).to_have_value("1.5")
    press(page, "Save")
    agree(page, "Delete analysis")
    expect(page.get_by_text("No environments yet.")).to_be_visible()


def test_e2b_is_set_up_without_being_called(start, visit, inspect, acme, agree):
    page = visit(start(), "/settings/sandboxes")
    page.get_by_role("link", name="Set up E2B").click()
    page.get_by_label("API key").fill("e2b_0123456789")
    page.get_by_label("Domain").fill(f"localhost:{acme.server_port}")
    press(page, "Add")
    expect(row(page, "e2b")).to_contain_text("In use")
    page.get_by_role("link", name="Edit e2b").click()
    page.get_by_label("Idle seconds").fill("600")
    assert "e2b_0123456789" not in page.content()
    inspect(page, "settings-e2b")
    press(page, "Save")
    expect(page.get_by_role("status")).to_have_text("Saved e2b.")
    agree(page, "Delete e2b")
    expect(page.get_by_role("link", name="Set up E2B")).to_be_visible()
