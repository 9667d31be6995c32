"""Signing in and out, and what another site's page cannot do."""

import re
from http.server import BaseHTTPRequestHandler

import oidc_provider_mock
import pytest
from playwright.sync_api import expect

from forge_registry import Registry

TOKENS = {"server": {"sign_in": True}}
MEMORIES = "/api/forge/v1/memory/personal"


def sign_in(page, token):
    page.get_by_label("Token").fill(token)
    page.keyboard.press("Enter")


def test_a_token_signs_a_browser_in_until_it_is_revoked(start, visit, inspect, agree):
    server = start(resources=TOKENS)
    token, page = server.token_for("ada"), visit(server, "/settings/usage?days=7")
    expect(page.get_by_label("Token")).to_be_focused()
    sign_in(page, token[:-1])
    expect(page.get_by_role("alert")).to_contain_text("That token is wrong")
    assert token[:-1] not in page.content()
    inspect(page, "sign-in-token")
    sign_in(page, f" {token} ")
    expect(page.get_by_label("Period")).to_have_value("7")
    [cookie] = page.context.cookies()
    assert (cookie["httpOnly"], cookie["sameSite"], cookie["value"] == token) == (True, "Lax", False)

    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("status")).to_have_text("You are signed out.")
    page.goto("/settings/tokens")
    sign_in(page, token)
    expect(page.get_by_role("listitem", name="Signed-in browser")).to_have_count(1)
    agree(page, "Revoke Unnamed token")
    expect(page.get_by_role("heading", name="Sign in to Forge")).to_be_visible()


def test_a_removed_users_browser_can_sign_in_as_another(start):
    server = start(resources=TOKENS)
    browser, as_a_page = server.http_as(None), {"Accept": "text/html", "Origin": server.url}
    browser.post("/sign-in", data={"token": server.token_for("ada")})
    server.run(Registry(server.runtime).users.remove("ada"))
    assert 'href="/sign-in"' in browser.get("/settings/usage", headers=as_a_page).text
    browser.post("/sign-in", data={"token": server.token_for("bob")}, headers=as_a_page)
    assert browser.get("/settings/usage").status_code == 200


def test_a_sign_in_stays_on_this_server_and_its_failures_are_limited(start):
    server = start(resources={"server": {"sign_in": True, "failed_sign_ins_per_minute": 2}})
    token, open_server = server.token_for("ada"), start()
    for elsewhere in "//other.invalid", "/\\other.invalid", "https://other.invalid", "/\t/other.invalid", "":
        reply = server.http_as(None).post("/sign-in", data={"token": token, "return_to": elsewhere})
        assert reply.headers["location"] == "/"
        assert open_server.http.get("/sign-in", params={"return_to": elsewhere}).headers["location"] == "/"
    pages = [server.http.post("/sign-in", data={"token": f"forge_{at}"}).text for at in range(3)]
    assert ["Try again in" in page for page in pages] == [False, False, True]


def _without_links(reply):
    """The mock's pages name a style sheet on the internet, and no icon."""
    if reply.mimetype == "text/html":
        reply.set_data(
            re.sub(r"<link[^>]*>", '<link rel="icon" href="data:,">', reply.get_data(as_text=True))
        )
    return reply


@pytest.mark.filterwarnings("ignore:get_jwt_config")  # The mock's use of Authlib.
def test_single_sign_on_and_its_failures(start, visit, inspect):
    with oidc_provider_mock.run_server_in_thread() as provider:
        provider.app.after_request(_without_links)
        issuer = f"http://localhost:{provider.server_port}"
        oidc = {
            "issuer": issuer,
            "client_id": "forge",
            "client_secret": "client-secret-1",
            "add_users": False,
        }
        server = start(resources={"server": {"oidc": oidc}})
        token, page = server.token_for("ada"), visit(server, "/settings/tokens")

        def answer(user, button):
            page.get_by_role("link", name="Continue with single sign-on").press("Enter")
            page.get_by_placeholder("sub").fill(user)
            page.get_by_role("button", name=button).click()

        answer("ada", "Deny")
        expect(page.get_by_role("alert")).to_contain_text("Try again.")
        answer("eve", "Authorize")
        expect(page.get_by_role("alert")).to_contain_text("Ask an admin")
        inspect(page, "sign-in-oidc")
        page.reload()
        expect(page.get_by_role("alert")).to_have_count(0)
        answer("ada", "Authorize")
        expect(page.get_by_role("listitem", name="Signed-in browser")).to_be_visible()

        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_role("status")).to_have_text("You are signed out.")
        page.goto("/api/v1/auth/callback?state=stale&error=Call+this+number")
        expect(page.get_by_role("alert")).to_have_text(re.compile(r"took too long\. Try again\.\s*$"))
        assert "set-cookie" not in server.http.post("/sign-in", data={"token": token}).headers


class _OtherSite(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        action, token = self.server.target + self.path, self.server.token
        fields = f'<input name="text" value="Planted."><input name="token" value="{token}">'
        self.wfile.write(
            f'<form method="post" action="{action}">{fields}<button>Send</button></form>'.encode()
        )

    def log_message(self, *_):
        pass


@pytest.mark.parametrize("resources", [{}, TOKENS], ids=["without sign-in", "with sign-in"])
def test_a_form_on_another_origin_changes_nothing(start, visit, serve_http, resources):
    server, other = start(resources=resources), serve_http(_OtherSite)
    token, page = resources and server.token_for("ada"), visit(server, "/settings/memories")
    other.target, other.token = server.url, resources and server.token_for("eve")
    if token:
        sign_in(page, token)
    page.get_by_label("Something to remember").fill("Mine.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Remembered.")

    # Another port is the same site, so the browser does send the cookie. Another name is not.
    for origin in other.origin, other.origin.replace("127.0.0.1", "localhost"):
        for path in "/settings/memories", "/sign-out", "/sign-in":
            page.goto(origin + path)
            with page.expect_response(server.url + path) as sent:
                page.get_by_role("button", name="Send").click()
            assert sent.value.status == 403
            page.wait_for_url(server.url + path)
    page.goto("/settings/memories")
    expect(page.get_by_role("button", name="Forget Mine.")).to_be_visible()
    assert [memory["text"] for memory in server.http_as(token).get(MEMORIES).json()["data"]] == ["Mine."]
    page.errors[:] = [error for error in page.errors if "403" not in error and "favicon" not in error]
