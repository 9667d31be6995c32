"""TrueForge's own client calls each of its operations. A release with a new one fails here."""

import inspect
import re
import subprocess
import sys
from datetime import UTC, datetime
from functools import reduce
from pathlib import Path

import pytest
from trueforge_sdk import TrueForge
from trueforge_sdk.base_client import BaseTrueForge
from trueforge_sdk.core.api_error import ApiError

from .world import OWN, SECRET, SPEC, Ask, allow, manifests, say, skill_files

REFUSED = {
    r"schedules\..*": (404, "no schedules"),
    r".*\.web_search_providers\..*": (404, "no built-in web search"),
    r"internal\.(?!agents\.).*": (404, "internal API"),
    r"settings\.sandbox_providers\.get": (404, "Daytona"),
    r"settings\.sandbox_providers\.create_or_update": (422, "Daytona"),
}


def operations(client, kind=BaseTrueForge, prefix=""):
    """The full name of each method of each raw client."""
    for name, value in vars(kind).items():
        if name == "with_raw_response":
            yield from (prefix + each for each in vars(type(client.with_raw_response)) if each[0] != "_")
        elif isinstance(value, property):
            yield from operations(child := getattr(client, name), type(child), f"{prefix}{name}.")


def method(sdk, operation):
    return reduce(getattr, operation.split("."), sdk)


def refusal(operation):
    return next((REFUSED[pattern] for pattern in REFUSED if re.fullmatch(pattern, operation)), None)


class Calls:
    """Notes each operation that succeeds. Its pages, events or bytes are read to the end."""

    def __init__(self, sdk):
        self.sdk, self.succeeded = sdk, set()

    def __call__(self, operation, **arguments):
        reply = method(self.sdk, operation)(**arguments)
        data = reply and (reply.data if hasattr(reply, "data") else reply)
        data = data if hasattr(data, "model_dump") or data is None else list(data)
        self.succeeded.add(operation)
        return data


def set_resources(call, world):
    bank = {"type": "remote", "name": "bank", "description": "Money.", "auth": {"type": "dcr"}}
    call("settings.mcp_servers.create", manifest=bank | world.bank.settings)
    for route, manifest in Ask("", manifests("till")).naming(world.names).body.items():
        group = route.replace("/", ".").replace("-", "_")
        call(f"{group}.create", manifest=manifest)
        call(f"{group}.create_or_update", manifest=manifest)
        assert "till" in str(call(f"{group}.list"))
    for group in "settings.mcp_servers", "mcp_servers", "sandbox_environments":
        assert call(f"{group}.get", name="till").name == "till"
    for catalog in "mcp_servers", "model_providers", "sandbox_providers", "skills":
        call(f"catalogs.{catalog}.list")
    assert "till/large" in [model.name for model in call("models.list")]
    assert [server.name for server in call("mcp_servers.list")] == ["bank", "till"]
    assert [tool["name"] for tool in call("mcp_servers.list_tools", name="till")] == ["ring"]
    assert call("mcp_servers.authorize", name="bank").status == "auth_required"
    call("mcp_servers.delete_authorization", name="bank")
    playbooks = f"{OWN}/repositories/playbooks"
    world.http.post(f"{playbooks}/grant", json={"right": "read", "audience": {"everyone": True}})
    fqn = world.http.post(f"{playbooks}/skills", json=skill_files("Refunds.")).json()["data"]["skill"]["fqn"]
    assert fqn in [skill.name for skill in call("skills.list")]
    assert len(call("skills.list_versions", name=fqn)) == 1


def save_an_agent(call):
    id = call("agents.create", name="clerk", description="Sells.", manifest=SPEC).id
    call("agents.update", agent_id=id, manifest=SPEC, description="Rings.")
    assert call("agents.list") == [call("agents.get", agent_id=id)]
    assert call("internal.agents.get_code_snippets", agent_id=id).snippets
    return id


def hold_a_conversation(call):
    session = {"session_id": call("sessions.create", agent={"name": "clerk"}).id}
    call("sessions.update", **session, title="Sales", metadata={"till": "7"})
    assert call("sessions.list", metadata={"till": "7"}) == [call("sessions.get", **session)]

    turn = session | {"turn_id": call("sessions.create_turn", **session, input=say("Write.")).id}
    assert call("sessions.subscribe_to_turn", **turn)[-1].state.status == "done"
    assert call("sessions.download_sandbox_file", **turn, path="note.txt") == [SECRET.encode()]

    created, *_, paused = call("sessions.create_turn_stream", **session, input=say("Ring."))
    turn = session | {"turn_id": created.turn_id}
    call(
        "sessions.create_turn_event",
        **turn,
        events=[allow(paused.state.required_actions[0].tool_calls[0].id)],
    )
    streamed = call("sessions.subscribe_to_turn", **turn)
    assert "Rung." in str(streamed)
    assert {event.id for event in call("sessions.list_turn_events", **turn, limit=2)} == {
        e.id for e in streamed
    }
    assert call("sessions.list_turns", **session, limit=1)[0] == call("sessions.get_turn", **turn)
    assert len({each.turn_id for each in call("sessions.list_events", **session, limit=3)}) == 2
    call("sessions.cancel", **session)
    call("sessions.delete", **session)


def test_every_operation_succeeds_with_a_valid_reply_unless_it_is_listed_as_refused(world):
    call = Calls(world.sdk)
    assert call("auth.me").subject.id == "ada"
    assert call("server.get_capabilities").sandbox.enabled
    set_resources(call, world)
    agent = save_an_agent(call)
    hold_a_conversation(call)
    call("agents.delete", agent_id=agent)
    for group in (
        "settings.mcp_servers",
        "settings.model_providers",
        "settings.skills",
        "sandbox_environments",
    ):
        call(f"{group}.delete", name="till")
    assert call.succeeded == {name for name in operations(world.sdk) if not refusal(name)}


def test_a_refused_operation_says_why(start):
    sdk, now = start().sdk, datetime.now(UTC)
    examples = {"start_timestamp": now, "end_timestamp": now, "resource_ids": [], "agent": {"name": "x"}}
    for operation in filter(refusal, operations(sdk)):
        parameters = inspect.signature(method(sdk, operation)).parameters.values()
        given = examples | {"manifest": {"type": "daytona"}}
        with pytest.raises(ApiError) as caught:
            method(sdk, operation)(
                **{p.name: given.get(p.name, "x") for p in parameters if p.default is p.empty}
            )
        status, words = refusal(operation)
        assert (caught.value.status_code, words in str(caught.value.body)) == (status, True), operation


def test_the_walk_finds_every_request_in_the_clients_source():
    sources = Path(inspect.getfile(TrueForge)).parent.rglob("raw_client.py")
    requests = sum(len(re.findall(r'\bmethod="[A-Z]+"', source.read_text())) for source in sources)
    assert 2 * len(set(operations(TrueForge(base_url="http://127.0.0.1")))) == requests  # Sync and async.


def test_the_strict_client_fails_a_test_on_a_wrong_reply_or_event():
    wrong = Path(__file__).with_name("wrong_replies.py")
    command = [sys.executable, "-m", "pytest", wrong, "-rfE", "--tb=no", "-p", "no:cacheprovider"]
    said = subprocess.run(command, capture_output=True, text=True).stdout
    failed = set(re.findall(r"^(?:FAILED|ERROR) \S*::(\S+)", said, re.MULTILINE))
    assert failed == {"test_reply[wrong]", "test_event[wrong]", "test_event[unknown]"}, said
