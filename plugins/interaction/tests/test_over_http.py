"""Questions, trees and artifacts, as a client of `forge serve` has them."""

import json

import pytest

from forge_core.testing import call
from forge_registry import Registry
from serving import servers

CONFIG = {"ask_user_questions": {"enabled": True}, "generative_ui": {"enabled": True}, "artifacts": {}}
FORM = {"type": "form", "label": "Order", "fields": [{"name": "boxes", "type": "integer", "required": True}]}


@pytest.fixture
def start(tmp_path):
    with servers(tmp_path) as start:
        yield start


def new_session(http):
    spec = {"model": {"name": "test/model"}, "config": CONFIG}
    return (
        http.post("/api/v1/sessions", json={"agent": {"spec": spec}}).raise_for_status().json()["data"]["id"]
    )


def turn(http, session, item=None, **more):
    """Gives the event that ends it."""
    body = {"input": [item or {"type": "user.message", "content": "Go."}], "stream": True} | more
    lines = http.post(f"/api/v1/sessions/{session}/turns", json=body).raise_for_status().text.splitlines()
    return json.loads([line for line in lines if line.startswith("data:")][-1].removeprefix("data:"))


def answer(http, session, ended, content):
    [action] = ended["state"]["required_actions"]
    asked = {"thread_id": action["thread_id"], "tool_call_id": action["tool_calls"][0]["id"]}
    return turn(http, session, {"type": "user.tool_response", "content": content} | asked)


def save(content, type="text/markdown", identifier="plan"):
    return call("artifacts", identifier=identifier, title="Plan", type=type, content=content)


def test_a_question_and_a_form_pause_the_turn_until_they_are_answered(start):
    http = start(
        call("ask_user_question", question="Where?", options=["Oslo"]), call("show_ui", ui=FORM), "Sent."
    ).http
    session = new_session(http)
    ended = answer(http, session, turn(http, session), "Oslo")
    ended = answer(http, session, ended, '{"boxes": "some"}')
    assert "does not fit" in ended["state"]["required_actions"][0]["tool_calls"][0]["text"]
    assert not answer(http, session, ended, '{"boxes": 3}')["state"]["required_actions"]
    log = http.get(f"/api/forge/v1/sessions/{session}/log", params={"limit": 100}).text
    assert "ui.shown" in log
    assert json.dumps('{"action": "Order", "boxes": 3}') in log


def test_artifacts_are_listed_and_read_by_version_and_branch(start):
    http = start(save("Walk."), "Done.", save("Run."), "Done.", save("Fly."), "Done.").http
    session = new_session(http)
    address = f"/api/forge/v1/sessions/{session}/artifacts"
    assert http.get(address).json() == {"data": []}
    turns = []
    for _ in range(2):
        turn(http, session)
        turns += [each["turn_id"] for each in http.get(address).json()["data"]]
    turn(http, session, previous_turn_id=turns[0])

    [listed] = http.get(address).json()["data"]
    assert (listed["identifier"], listed["version"], listed["type"]) == ("plan", 2, "text/markdown")
    for query, text in [({}, "Fly."), ({"version": 1}, "Walk."), ({"turn_id": turns[1]}, "Run.")]:
        assert http.get(f"{address}/plan", params=query).json()["data"]["text"] == text
    for rest, status, message in [
        ("plna", 404, "Did you mean 'plan'?"),
        (f"plan?version={10**30}", 404, "The newest is 2"),
        ("plan?turn_id=last", 400, "has no turn 'last'"),
    ]:
        reply = http.get(f"{address}/{rest}")
        assert reply.status_code == status
        assert message in reply.json()["error"]["message"]


def test_sharing_a_session_shares_its_documents_but_not_what_they_inspect(start):
    prompt = save("promptId: tone\nversion: 1", "application/vnd.prompt-version", "tone")
    server = start([save("Walk."), prompt], "Done.", resources={"server": {"sign_in": True}})
    ada, bob = (server.http_as(server.token_for(user)) for user in ("ada", "bob"))
    server.run(Registry(server.runtime, "ada").prompts.apply({"name": "tone", "text": "Be brief."}))
    session = new_session(ada)
    turn(ada, session)
    address = f"/api/forge/v1/sessions/{session}/artifacts"

    def statuses(http):
        return [http.get(address + rest).status_code for rest in ("", "/plan", "/tone")]

    assert "+Be brief." in ada.get(f"{address}/tone").json()["data"]["text"].replace("text: ", "")
    assert statuses(bob) == [404, 404, 404]
    ada.patch(f"/api/v1/sessions/{session}", json={"shared": True}).raise_for_status()
    assert statuses(bob) == [200, 200, 404]
