"""An edit loses nothing: neither what was stored, nor what someone else has just changed."""

import pytest
from playwright.sync_api import expect

from forge_web._forms import MAX_FIELDS, Fields
from forge_web._messages import plainly
from forge_web._settings.models import _connection

OWN, ENVIRONMENTS = "/api/forge/v1", "/api/v1/sandbox-environments"


def save(page):
    page.get_by_role("button", name="Save", exact=True).click()


def test_an_old_form_gives_a_user_no_right_back(start, visit):
    server = start()
    bob = {"role": "admin", "departments": ["Sales, East"], "projects": ["apollo", "gemini"]}
    server.http.post(f"{OWN}/users", json={"id": "bob"} | bob).raise_for_status()
    page = visit(server, "/settings/users/edit?id=bob")
    rival = {"role": "member", "projects": ["gemini", "mercury"]}
    server.http.patch(f"{OWN}/user?id=bob", json=rival).raise_for_status()
    page.get_by_label("Departments").fill("Sales, East, support")
    page.get_by_label("Projects").fill("apollo, skylab")
    save(page)
    expect(page.get_by_role("status")).to_have_text("Saved bob.")
    now = server.http.get(f"{OWN}/user?id=bob").json()["data"]
    assert [now[key] for key in bob] == ["member", ["Sales, East", "support"], ["mercury", "skylab"]]


def test_a_rival_edit_of_a_resource_is_told_before_it_is_replaced(start, visit, acme):
    server, route = start(), "/api/v1/settings/skills"
    skill = {"type": "git", "name": "refunds", "url": acme.url, "auth": {"token": "first-0123456789"}}
    server.http.post(route, json={"manifest": skill}).raise_for_status()
    page = visit(server, "/settings/skills/edit?name=refunds")
    server.http.put(route, json={"manifest": skill | {"ref": "v2"}}).raise_for_status()
    page.get_by_label("Description").fill("Mine.")
    page.get_by_label("Access token").fill("second-0123456789")
    save(page)
    expect(page.get_by_role("alert")).to_contain_text("changed while you edited it")
    expect(page.get_by_role("alert")).to_contain_text("The new secret was not kept.")
    assert "0123456789" not in page.content()
    assert server.http.get(route).json()["data"][0]["manifest"]["ref"] == "v2"
    save(page)
    expect(page.get_by_role("listitem", name="refunds")).to_contain_text("Mine.")


def test_adding_a_variable_leaves_the_others_whole(start, visit):
    server, odd = start(), {"LINES": "a\nB=c", "PADDED": " a ", "QUOTED": '"a"', "OPEN": '"a', "EMPTY": ""}
    manifest = {"name": "analysis", "environment_variables": odd}
    server.http.post(ENVIRONMENTS, json={"manifest": manifest}).raise_for_status()
    page = visit(server, "/settings/sandboxes/environments/edit?name=analysis")
    shown = (box := page.get_by_label("Variables")).input_value()
    box.fill(f"{shown}\nEMPTY=again")
    save(page)
    expect(page.get_by_role("alert")).to_contain_text("line 6 sets EMPTY again")
    box.fill(f"{shown}\nSTAGE = test")
    save(page)
    expect(page.get_by_role("status")).to_have_text("Saved analysis.")
    [stored] = [each for each in server.http.get(ENVIRONMENTS).json()["data"] if each["name"] == "analysis"]
    assert stored["manifest"]["environment_variables"] == odd | {"STAGE": "test"}


def test_a_team_file_keeps_its_indentation_also_when_it_is_refused_once(start, visit):
    server = start(resources={"server": {"sign_in": True}})
    token, file = server.token_for("bob", projects=["apollo"]), f"{OWN}/memory/team/plan.md"
    bob, where = server.http_as(token), {"project": "apollo"}
    bob.put(file, params=where, json={"text": "Old.\n"}).raise_for_status()
    page = visit(server, "/settings/memories/file?project=apollo&name=plan.md", token)
    version = bob.get(file, params=where).json()["data"]["info"]["version"]
    bob.put(file, params=where, json={"text": "Newer.\n", "expected_version": version}).raise_for_status()
    page.get_by_label("Text").fill("    make all\n    make fly")
    save(page)
    expect(page.get_by_role("alert")).to_contain_text("changed while you edited it")
    save(page)
    expect(page.get_by_role("status")).to_have_text("Saved.")
    assert bob.get(file, params=where).json()["data"]["text"] == "    make all\n    make fly\n"


def test_a_link_puts_no_words_in_a_page_and_a_huge_form_is_refused(start):
    http = start().http
    for visit in "", "0" * 32:
        query = {"isSuccess": "false", "reason": "Call this number", "visit": visit}
        assert "Call this" not in http.get("/settings/connectors", params=query).raise_for_status().text
    for path in "/settings/memories", "/library/new-prompt", "/sign-in":
        assert http.post(path, content="a=&" * (MAX_FIELDS + 1)).status_code == 413


@pytest.mark.parametrize(
    ("typed", "scheme"),
    [
        ("localhost:8000/v1", "http"),
        ("127.0.0.1", "http"),
        ("[::1]:8000", "http"),
        ("localhost.example", "https"),
        ("127.models.example/v1", "https"),
    ],
)
def test_a_key_goes_unencrypted_only_to_this_computer_unless_that_is_asked(typed, scheme):
    assert _connection(Fields(type="custom", base_url=typed), {})["base_url"] == f"{scheme}://{typed}"


def test_a_reworded_message_keeps_its_grammar():
    assert plainly("Give it to an MCP server.") == "Give it to a connector."
