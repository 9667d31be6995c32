"""MCP servers that are set through the API, and signing in to them with a browser."""

import asyncio
import html
import re
import time
from contextlib import ExitStack

import httpx
import pytest
from mcp.server.mcpserver import Context, MCPServer

from forge_core.testing import call
from forge_registry import Registry
from forge_server._resources.sign_in_links import sign_in_link
from oauth_bank import Bank
from support import results

WHO = call("bank__who")
SIGN_IN = {"server": {"sign_in": True}}


def spec(server):
    mount = {"name": server, "preload": True, "require_approval_for_tools": []}
    return {"model": {"name": "test/model"}, "mcp_servers": [mount]}


class Till:
    """An MCP server that notes the key of each call."""

    def __init__(self, origin):
        self.url, self.keys, server = f"{origin}/mcp", [], MCPServer("till")

        @server.tool()
        def ring(context: Context) -> str:
            """Ring up a sale."""
            self.keys.append(context.request_context.request.headers["x-till"])
            return f"Rung with {self.keys[-1]}"

        self._app = server.streamable_http_app(json_response=True)

    async def __call__(self, scope, receive, send):
        await self._app(scope, receive, send)

    def manifest(self, key):
        auth = {"type": "header", "headers": {"X-Till": key}}
        return {"type": "remote", "name": "till", "url": self.url, "description": "Sales.", "auth": auth}


@pytest.fixture
def bank(serve_app):
    bank = serve_app(Bank)
    bank.manifest = {"type": "remote", "name": "bank", "description": "Money.", "auth": {"type": "dcr"}}
    bank.manifest |= bank.settings
    bank.person = "ada-at-the-bank"
    return bank


@pytest.fixture
def browser():
    with ExitStack() as stack:
        yield lambda: stack.enter_context(httpx.Client(follow_redirects=True, trust_env=False, verify=False))


def onward(page):
    return html.unescape(re.search(r'href="([^"]+)"', page.text)[1])


def test_a_change_waits_for_the_next_turn(serve_app, start, talk, refused, database_text):
    till, ring = serve_app(Till), call("till__ring")

    async def change_and_ring(_):
        await asyncio.to_thread(servers.create_or_update, manifest=till.manifest("second-key-0123"))
        return ring

    served = start(ring, change_and_ring, "Done.", ring, "Done.")
    sdk, servers = served.sdk, served.sdk.settings.mcp_servers
    made = servers.create(manifest=till.manifest("first-key-0123")).data
    assert (made.manifest.auth.headers, made.auth_status.status) == (
        {"X-Till": "[redacted]"},
        "authenticated",
    )
    servers.create_or_update(manifest=servers.get(name="till").data.manifest)
    [tool] = sdk.mcp_servers.list_tools(name="till").data
    assert (tool["name"], tool["description"], "inputSchema" in tool) == ("ring", "Ring up a sale.", True)
    assert sdk.mcp_servers.authorize(name="till").status == "authenticated"
    assert sdk.mcp_servers.delete_authorization(name="till").data.auth_status.status == "authenticated"
    session = sdk.sessions.create(agent={"spec": spec("till")}).data.id
    talk(sdk, session)
    talk(sdk, session)
    assert till.keys == ["first-key-0123", "first-key-0123", "second-key-0123"]
    assert {result.text for result in results(served.model.requests[-1])} == {"Rung with [redacted]"}
    assert "key-0123" not in database_text()
    tried = served.http.post("/api/forge/v1/resources/mcp-servers/till/test").json()["data"]
    assert tried == {"ok": True, "message": "It lists 1 tool(s)."}
    servers.create_or_update(manifest=till.manifest("third-key-0123") | {"url": f"{till.url}/wrong"})
    assert "404" in refused(424, sdk.mcp_servers.list_tools, name="till")
    servers.delete(name="till")
    assert "no MCP server 'till'" in refused(422, talk, sdk, session)
    refused(404, sdk.mcp_servers.get, name="till")


def test_no_manifest_names_a_program(start):
    http, good = start().http, {"name": "till", "url": "http://127.0.0.1:1/mcp"}
    for changes, status, words in [
        ({"command": "sh"}, 400, "command"),
        ({"url": "sh -c true"}, 422, "https://"),
        ({"type": "truefoundry"}, 422, "as 'remote'"),
        ({"name": "oauth"}, 400, "Choose another"),
        ({"auth": {"type": "header", "headers": {"X": "a\r\nb"}}}, 422, "cannot be sent"),
        ({"auth": {"type": "dcr", "client_id": "x"}}, 400, "auth"),
    ]:
        reply = http.post("/api/v1/settings/mcp-servers", json={"manifest": good | changes})
        assert (reply.status_code, words in reply.text) == (status, True), reply.text


def test_a_paused_turn_goes_on_once_its_link_is_followed(bank, start, browser, talk, refused):
    served = start(WHO, "Done.")
    sdk = served.sdk
    assert sdk.settings.mcp_servers.create(manifest=bank.manifest).data.auth_status.status == "auth_required"
    assert "sign in" in refused(422, sdk.mcp_servers.list_tools, name="bank")
    session = sdk.sessions.create(agent={"spec": spec("bank")}).data.id
    [asked] = [event for event in talk(sdk, session) if event.type == "mcp.auth_required"]
    link = asked.mcp_servers[0].auth_url
    assert browser().get(link).json() == {"success": True}
    assert talk(sdk, session, None)[-1].state.status == "done"
    assert results(served.model.requests[-1])[0].text == "ada-at-the-bank [redacted]"
    assert sdk.mcp_servers.get(name="bank").data.auth_status.status == "authenticated"
    assert "has been finished since" in browser().get(link).text

    sdk.settings.mcp_servers.delete(name="bank")
    assert sdk.settings.mcp_servers.create(manifest=bank.manifest).data.auth_status.status == "auth_required"


def test_deleting_a_server_leaves_another_tenants_tokens(bank, start):
    theirs = start(resources=SIGN_IN | {"tenant": "other", "mcp_servers": {"bank": bank.settings}})
    token = theirs.token_for("eve")
    eve, ours = theirs.sdk_as(token).mcp_servers, start().sdk.settings.mcp_servers
    theirs.http_as(token).get(eve.authorize(name="bank").authorization_url, follow_redirects=True)
    ours.create(manifest=bank.manifest)
    ours.delete(name="bank")
    assert eve.get(name="bank").data.auth_status.status == "authenticated"


def test_opening_a_link_counts_against_its_users_rate(bank, start):
    served = start(resources={"server": {"requests_per_minute": 2}, "mcp_servers": {"bank": bank.settings}})
    link = served.sdk.mcp_servers.authorize(name="bank").authorization_url
    assert [served.http.get(link).status_code for _ in range(2)] == [302, 429]


def test_only_the_browser_that_began_can_finish_and_only_for_the_links_user(bank, start, browser):
    served = start(resources=SIGN_IN | {"mcp_servers": {"bank": bank.settings}})
    bobs_token = served.token_for("bob")
    ada, bob = served.sdk_as(served.token_for("<ada>")).mcp_servers, served.sdk_as(bobs_token).mcp_servers
    link, hers = ada.authorize(name="bank").authorization_url, browser()
    assert served.http_as(bobs_token).get(link).status_code == 403
    page = hers.get(link)
    assert "<strong>&lt;ada&gt;</strong>" in page.text
    assert "This browser began no such sign-in" in browser().get(onward(page)).text
    assert ada.get(name="bank").data.auth_status.status == "auth_required"
    assert "You are signed in" in hers.get(onward(page), headers={"Accept": "text/html"}).text
    assert [each.authorize(name="bank").status for each in (ada, bob)] == ["authenticated", "auth_required"]
    assert [tool["name"] for tool in ada.list_tools(name="bank").data] == ["who", "pay"]
    assert ada.delete_authorization(name="bank").data.auth_status.status == "auth_required"

    link = bob.authorize(name="bank").authorization_url
    served.run(Registry(served.runtime).users.remove("bob"))
    assert browser().get(link).status_code == 403


def test_the_browser_returns_only_to_this_server(bank, start, browser, refused):
    served = start(resources={"mcp_servers": {"bank": bank.settings}})
    authorize = served.sdk.mcp_servers.authorize
    for elsewhere in ("https://example.com", "//example.com", "/\\example.com", "/\t/example.com", "x"):
        assert "return_to" in refused(400, authorize, name="bank", return_to=elsewhere)
    link, bank.person = authorize(name="bank", return_to="/chat?id=1#end").authorization_url, "nobody"
    landed = browser().get(link).url
    assert (landed.path, landed.params["isSuccess"]) == ("/chat", "false")
    assert "access_denied" in landed.params["reason"]
    assert "forge mcp login" not in landed.params["reason"]
    bank.person = "ada"
    assert browser().get(link).url == f"{served.url}/chat?id=1&isSuccess=true#end"


def test_a_link_outlives_a_restart_but_not_its_hour_or_a_change(bank, start, browser):
    def link(served, **changes):
        return sign_in_link(served.runtime, second.url, **asked | changes)

    asked = {"server": "bank", "user": "local", "asked_at": time.time()}
    first, second = (start(resources={"mcp_servers": {"bank": bank.settings}}) for _ in range(2))
    assert link(first) == link(second)
    forged = f"{link(first, user='bob').rpartition('.')[0]}.{link(first).rpartition('.')[2]}"
    for wrong, words in [
        (link(first, asked_at=time.time() - 3601), "expired"),
        (forged, "not a sign-in link"),
        (f"{link(first)}é", "not a sign-in link"),
        (f"{second.url}/api/v1/mcp-servers/oauth/callback?state=%00&code=1", "no such sign-in"),
    ]:
        reply = browser().get(wrong)
        assert (reply.status_code, words in reply.text) == (400, True)
    assert browser().get(link(first)).json() == {"success": True}


def test_a_named_issuer_gets_the_plain_callback_and_a_known_browser_no_question(bank, start):
    table = bank.settings | {"oauth": {"issuer": bank.settings["url"].removesuffix("/mcp")}}
    served = start(resources=SIGN_IN | {"mcp_servers": {"bank": table}})
    token = served.token_for("ada")
    link = served.sdk_as(token).mcp_servers.authorize(name="bank").authorization_url
    reply = served.http_as(token).get(link, follow_redirects=True)
    assert (reply.url.path, reply.json()) == ("/api/v1/mcp-servers/oauth/callback", {"success": True})
