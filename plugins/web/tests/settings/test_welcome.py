"""The first visit."""

import pytest
from playwright.sync_api import expect

PROVIDERS = "/api/v1/settings/model-providers"


def test_from_nothing_to_a_first_answer_by_keyboard(start, visit, inspect, acme):
    server = start(providers={})
    page = visit(server, "/")
    page.get_by_role("link", name="connect a model").press("Enter")
    expect(page.get_by_text("3.4 GB download")).to_be_visible()
    inspect(page, "welcome")
    page.get_by_role("link", name="Another server").press("Enter")
    expect(page.get_by_label("Address")).to_be_focused()
    page.keyboard.type(acme.origin.removeprefix("http://"))
    page.keyboard.press("Tab")
    page.keyboard.type("sk-wrong-0123456789\n")

    expect(page.get_by_role("alert")).to_contain_text("The key was not accepted.")
    expect(page.get_by_role("alert")).to_contain_text("<b>Bad</b>")
    assert "sk-wrong" not in page.content()
    assert server.http.get(PROVIDERS).json()["data"] == []
    inspect(page, "welcome-wrong-key")
    page.get_by_label("API key").fill(acme.key)
    page.keyboard.press("Enter")

    expect(page.get_by_role("radio")).to_have_count(2)
    expect(page.get_by_label("acme-large")).to_be_focused()
    inspect(page, "welcome-model")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Message", exact=True)).to_be_focused()
    expect(page.get_by_label("Model or agent")).to_have_value("model:my-server/acme-small")
    page.wait_for_load_state()
    page.keyboard.type("Hello?\n")
    expect(page.get_by_role("region", name="Chat", exact=True)).to_contain_text("Done.")
    assert {model for _, _, model in acme.calls} == {"acme-small"}


def test_a_vendors_usual_model_needs_no_choosing(start, visit, inspect, acme):
    server, acme.models = start(providers={}), ["whisper-1", "gpt-4o", "gpt-5.4-mini"]
    page = visit(server, "/welcome/connect/openai")
    inspect(page, "welcome-vendor")
    page.get_by_text("More options").click()
    page.get_by_label("Address").fill(acme.url)
    page.get_by_label("API key").fill(acme.key)
    page.get_by_role("button", name="Connect").click()
    expect(page.get_by_role("status").filter(has_text="Connected. Say hello!")).to_be_visible()
    assert [model.name for model in server.sdk.models.list().data] == ["openai/gpt-5.4-mini", "openai/gpt-4o"]
    page.goto("/welcome")
    expect(page.get_by_role("heading", name="A model is ready")).to_be_visible()
    again = server.http.post("/welcome/connect/openai", data={"base_url": acme.url, "key": acme.key})
    assert "There is already" in again.text


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"key": ""}, "Check the API key: none was given."),
        ({"key": "two words"}, "That is not an API key"),
        ({"base_url": "file:///models"}, "Address: give one that begins with https://"),
    ],
)
def test_what_cannot_work_is_explained_and_not_stored(start, acme, changes, words):
    http = start(providers={}).http
    assert words in http.post("/welcome/connect/custom", data={"base_url": acme.url} | changes).text
    assert http.get(PROVIDERS).json()["data"] == []


def test_a_server_with_no_list_takes_typed_models(start, acme):
    server, acme.models = start(providers={}), None
    assert (
        "lists no chat models"
        in server.http.post("/welcome/connect/custom", data={"base_url": acme.url}).text
    )
    for _ in range(2):
        server.http.post("/welcome/connect/custom", data={"base_url": acme.url, "ids": "tiny"})
    assert [model.name for model in server.sdk.models.list().data] == ["my-server/tiny", "my-server-2/tiny"]


def test_a_member_is_told_whom_to_ask(start, visit, inspect):
    server = start(providers={}, resources={"server": {"sign_in": True}})
    page = visit(server, "/welcome", server.token_for("bob"))
    expect(page.get_by_role("heading", name="Ask an admin to connect a model")).to_be_visible()
    expect(page.get_by_role("main").get_by_role("link")).to_have_text(["Use the starter"])
    inspect(page, "welcome-member")
