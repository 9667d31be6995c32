"""Every page in the route table refuses a stranger."""

import re

import pytest
from playwright.sync_api import expect

from forge_web._app import router

PUBLIC = {"/sign-in", "/sign-out", "/static/{version}/{name}"}
ROUTES = [
    (method, route.path_format)
    for route in router().routes
    for method in route.methods
    if method != "OPTIONS"
]


@pytest.fixture
def server(start):
    return start("Noted.", resources={"server": {"sign_in": True, "failed_sign_ins_per_minute": 1000}})


def replies(http, routes, headers=None, session_id="1"):
    """By route: the status, and the text without the session's id."""
    found = {}
    for method, path in routes:
        address = re.sub(r"{\w+}", "1", path.replace("{session_id}", session_id))
        reply = http.request(method, address, headers=headers, data={"title": "Mine", "text": "Hi."})
        found[method, path] = reply.status_code, reply.text.replace(session_id, "")
        http.cookies.clear()
    return found


def statuses(*arguments):
    return {status for status, _ in replies(*arguments).values()}


def test_no_page_serves_a_visitor_who_is_not_signed_in(server):
    closed = [route for route in ROUTES if route[1] not in PUBLIC]
    assert statuses(server.http, closed) == {401}
    assert (
        server.http.get("/library", headers={"Accept": "text/html"})
        .headers["location"]
        .startswith("/sign-in?")
    )


def test_no_change_is_taken_from_another_sites_page(server):
    http, changes = server.http_as(server.token_for("ada", "admin")), [r for r in ROUTES if r[0] != "GET"]
    assert statuses(http, changes, {"Origin": "http://other.example"}) == {403}


def test_no_page_of_a_chat_is_open_to_another_user(server):
    sessions = server.sdk_as(server.token_for("ada")).sessions
    id = sessions.create(agent={"spec": {"model": {"name": "test/model"}}}).data.id
    list(
        sessions.create_turn_stream(
            session_id=id, input=[{"type": "user.message", "content": "My own words."}]
        )
    )
    bob, of_chats = (
        server.http_as(server.token_for("bob", "admin")),
        [r for r in ROUTES if "{session_id}" in r[1]],
    )
    before, found = sessions.get(session_id=id).data, replies(bob, of_chats, session_id=id)
    assert found == replies(bob, of_chats, session_id="0" * len(id))
    assert found["GET", "/chat/{session_id}"][0] == 404
    assert sessions.get(session_id=id).data == before


def test_a_draft_in_the_playground_is_not_shown_to_the_tabs_next_user(server, visit):
    page = visit(server, "/playground", token=server.token_for("ada"))
    instructions = page.get_by_label("Instructions", exact=True)
    instructions.fill("My own words.")
    page.wait_for_function("() => Object.values(sessionStorage).join().includes('My own words.')")
    page.context.set_extra_http_headers({"Authorization": f"Bearer {server.token_for('bob')}"})
    page.reload(wait_until="networkidle")
    assert instructions.input_value() == ""
    page.context.set_extra_http_headers({"Authorization": f"Bearer {server.token_for('ada')}"})
    page.reload()
    expect(instructions).to_have_value("My own words.")
