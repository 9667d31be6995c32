"""Sessions, through TrueForge's client."""

from datetime import UTC, datetime, timedelta

import pytest
from trueforge_sdk.core.api_error import ApiError

from forge_core import Reply, Usage

SPEC = {"model": {"name": "test/model"}}
SIGN_IN = {"server": {"sign_in": True}}


def refused(status, call, **arguments):
    with pytest.raises(ApiError) as caught:
        call(**arguments)
    assert caught.value.status_code == status
    return str(caught.value.body)


def test_a_session_is_stored_at_once_with_the_defaults_written_into_its_spec(start):
    spec = SPEC | {"config": {"generative_ui": {"enabled": False}}}
    made = start().sdk.sessions.create(agent={"spec": spec}, metadata={"ticket": "7"}).data
    server = start()
    assert server.sdk.sessions.get(session_id=made.id).data == made
    assert (made.title, made.metadata, made.shared, made.metrics.total_turns) == (
        None,
        {"ticket": "7"},
        False,
        0,
    )
    config = server.run(server.runtime.session(made.id)).spec.data["config"]
    assert (config["iteration_limit"], config["generative_ui"]) == (512, {"enabled": False})
    assert config["ask_user_questions"] == config["dynamic_sub_agents"] == {"enabled": True}


def test_what_a_session_cannot_begin_with_is_named(start):
    sessions = start().sdk.sessions
    assert "'instructions'" in refused(400, sessions.create, agent={"spec": SPEC | {"instrctions": "Hi."}})
    assert "nobody" in refused(422, sessions.create, agent={"spec": {"model": {"name": "nobody/model"}}})
    assert "crm" in refused(422, sessions.create, agent={"spec": SPEC | {"mcp_servers": [{"name": "crm"}]}})
    searching = SPEC | {"config": {"web_search": {"enabled": True}}}
    assert "web search" in refused(400, sessions.create, agent={"spec": searching})
    assert "no agent" in refused(404, sessions.create, agent={"name": "nobody"})
    assert "Metadata" in refused(400, sessions.create, agent={"spec": SPEC}, metadata={"a": "x" * 600})
    assert list(sessions.list()) == []


def test_sessions_are_paged_and_filtered(start):
    sdk = start().sdk
    agent = sdk.agents.create(name="helper", description="Helps.", manifest=SPEC).data
    agents = [{"name": "helper"} if at % 3 == 0 else {"spec": SPEC} for at in range(7)]
    made = [
        sdk.sessions.create(agent=agent, metadata={"odd": str(at % 2), "a&b": "[c]"}).data
        for at, agent in enumerate(agents)
    ]
    assert (made[0].agent.type, made[0].agent.id, made[0].agent.name) == ("reference", agent.id, "helper")

    def listed(**filters):
        return [made.index(session) for session in sdk.sessions.list(limit=2, **filters)]

    assert listed() == listed(created_by_me=True) == [6, 5, 4, 3, 2, 1, 0]
    assert listed(order="asc", metadata={"odd": "1", "a&b": "[c]"}) == [1, 3, 5]
    assert listed(agent_id=agent.id) == [6, 3, 0]
    between = {"start_timestamp": made[2].created_at, "end_timestamp": made[4].created_at}
    assert listed(**{key: datetime.fromisoformat(at) for key, at in between.items()}) == [4, 3, 2]
    assert (
        listed(start_timestamp=datetime.now(UTC) + timedelta(days=1)) == listed(source_type="schedule") == []
    )
    assert "page_token" in refused(400, sdk.sessions.list, page_token="nonsense")


def test_an_update_changes_the_next_turn_but_never_a_saved_agents_spec(start, kit):
    server = start(Reply("One.", usage=Usage(5, 1, cost=0.25)), "Two.")
    chat = kit.Chat(server, instructions="Old.")
    chat.turn("What is late?")
    assert chat.sessions.get(session_id=chat.id).data.title == "What is late?"
    new = chat.sessions.update(
        session_id=chat.id, title="Late", agent={"spec": SPEC | {"instructions": "New."}}
    )
    assert (new.data.title, new.data.agent.spec.instructions) == ("Late", "New.")
    chat.turn("And now?")
    assert [request.system[:4] for request in server.model.requests] == ["Old.", "New."]
    [listed] = chat.sessions.list()
    assert (listed.metrics.total_turns, listed.metrics.total_cost_in_usd) == (2, 0.25)
    server.sdk.agents.create(name="helper", description="Helps.", manifest=SPEC)
    named = chat.sessions.create(agent={"name": "helper"}).data.id
    assert "saved agent" in refused(422, chat.sessions.update, session_id=named, agent={"spec": SPEC})


def test_deleting_cancels_the_turn_and_can_be_repeated_only_by_its_owner(start, kit):
    server = start(resources=SIGN_IN, providers={"test": kit.Slow(["Hm", kit.Latch()])})
    ada, bob = (server.sdk_as(server.token_for(user)) for user in ("ada", "bob"))
    chat = kit.Chat(server, ada)
    kit.read_until(stream := chat.stream("Hi."), "Hm")
    hidden = refused(404, bob.sessions.delete, session_id=chat.id)
    for _ in range(2):
        ada.sessions.delete(session_id=chat.id)
    assert [event.state.status for _, event in stream] == ["cancelled"]
    refused(404, ada.sessions.get, session_id=chat.id)
    assert refused(404, bob.sessions.delete, session_id=chat.id) == hidden


def test_a_shared_session_can_be_read_by_members_and_changed_by_none(start, kit):
    server = start("Hello.", resources=SIGN_IN)
    ada, bob = (server.sdk_as(server.token_for(user)) for user in ("ada", "bob"))
    chat = kit.Chat(server, ada)
    turn = chat.turn("Hi.")[0].turn_id
    refused(404, bob.sessions.get, session_id=chat.id)
    ada.sessions.update(session_id=chat.id, shared=True)
    assert bob.sessions.get_turn(session_id=chat.id, turn_id=turn).data.state.output.content == "Hello."
    assert len(list(bob.sessions.list_events(session_id=chat.id))) == 3
    assert list(bob.sessions.list()) == []
    for change in (bob.sessions.cancel, bob.sessions.delete, bob.sessions.update, bob.sessions.create_turn):
        refused(403, change, session_id=chat.id)
    assert (
        server.http_as(server.token_for("bob")).get(f"/api/forge/v1/sessions/{chat.id}/log").status_code
        == 403
    )
    ada.sessions.update(session_id=chat.id, shared=False)
    refused(404, bob.sessions.list_turns, session_id=chat.id)


def test_a_session_is_forked_archived_and_read_in_forges_own_terms(start, kit):
    server = start("One.", "Two.", "Other.")
    chat = kit.Chat(server)
    first, own = chat.turn("1")[0].turn_id, f"/api/forge/v1/sessions/{chat.id}"
    chat.turn("2")
    fork = server.http.post(f"{own}/fork", json={"turn_id": first}).json()["data"]
    assert server.http.post(f"{own}/fork", json={"turn_id": "nope"}).status_code == 404
    assert server.http.post(f"{own}/archive").json()["data"]["archived"]
    assert [session.id for session in chat.sessions.list()] == [fork["id"]]
    archived = server.http.get("/api/forge/v1/sessions", params={"archived": True}).json()["data"]
    assert [(info["id"], info["status"]) for info in archived] == [(chat.id, "done")]
    log = server.http.get(f"{own}/log", params={"after": 2, "limit": 2}).json()["data"]
    assert [(event["seq"], event["type"]) for event in log] == [(3, "turn.started"), (4, "user.said")]
    chat.id = fork["id"]
    chat.turn("3")
    assert [message.text for message in server.model.requests[-1].messages] == ["1", "One.", "3"]


def test_usage_is_ones_own_unless_an_admin_asks_and_counts_no_fork_twice(start, kit):
    server = start(
        *(Reply("Hi.", usage=Usage(tokens, 1, cost=0.5)) for tokens in (10, 20, 40)), resources=SIGN_IN
    )
    tokens = {"ada": server.token_for("ada", "admin"), "bob": server.token_for("bob")}
    ada, bob = (server.http_as(token) for token in tokens.values())
    for user, messages in (("ada", 1), ("bob", 2)):
        chat = kit.Chat(server, server.sdk_as(tokens[user]))
        for _ in range(messages):
            chat.turn("Hi.")
    assert bob.post(f"/api/forge/v1/sessions/{chat.id}/fork").status_code == 201

    def rows(client, **query):
        found = client.get("/api/forge/v1/usage", params=query).json()["data"]
        return [(row["user"], row["turns"], row["usage"]["input"], row["usage"]["cost"]) for row in found]

    assert rows(bob) == [("bob", 2, 60, 1.0)]
    assert rows(ada, everyone=True) == [("ada", 1, 10, 0.5), ("bob", 2, 60, 1.0)]
    assert rows(ada, last_day="2020-01-01") == []
    assert bob.get("/api/forge/v1/usage?everyone=true").status_code == 403
    assert ada.get("/api/forge/v1/usage?first_day=1999-01-01").status_code == 400
