"""One server takes a turn, a worker runs it, and the other server streams, answers or cancels it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from mcp import Client
from trueforge_sdk.core.api_error import ApiError
from trueforge_sdk.events import is_event_delta, merge_event_delta


def merged(pairs):
    found, numbers = {}, [number for number, _ in pairs]
    assert numbers == sorted(set(numbers))
    for _, event in pairs:
        if is_event_delta(event):
            merge_event_delta(found[event.id], event)
        else:
            found[event.id] = event.model_copy(deep=True)
    return [(event.type, event.id, getattr(event, "content", None)) for event in found.values()]


def read_until(pairs, wanted):
    read = []
    for pair in pairs:
        read.append(pair)
        if wanted in (pair[1].type, getattr(pair[1], "content", None)):
            return read
    raise AssertionError(f"The stream ended without {wanted!r}: {read}")


def test_deltas_reach_the_other_server_and_a_stream_resumes_across_servers(cluster):
    one, other = cluster.servers
    cluster.worker()
    session = one.session()
    turn = one.send(session, "!note a | One first? two second? three")
    whole = other.stream(session, turn)
    head = read_until(whole, "One ")
    assert is_event_delta(head[-1][1])
    cluster.open("first")
    resumed = one.stream(session, turn, after=head[-1][0])
    middle = read_until(resumed, "two ")
    assert [is_event_delta(event) for _, event in middle] == [True]
    cluster.open("second")
    across, straight = merged([*head, *middle, *resumed]), merged([*head, *whole])
    assert across == straight == merged([*one.stream(session, turn)])
    assert across[-2][2] == "One two three "


def test_a_paused_turn_holds_no_worker_and_is_approved_anywhere(cluster):
    one, other = cluster.servers
    first = cluster.worker("--concurrency", "1", "--reserve", "0")
    session = one.session()
    [asked] = one.ending(session, one.send(session, "!pay rent | Paid.")).required_actions[0].tool_calls
    cluster.until(lambda: not cluster.jobs())
    another = one.session()
    assert one.ending(another, one.send(another, "Hello.")).status == "done"
    first.terminate()
    first.wait()
    approval = {"type": "user.tool_approval", "thread_id": "main", "tool_call_id": asked.id}
    turn = other.send(session, approval | {"approval": {"status": "allow"}})
    assert (
        one.send(session, approval | {"approval": {"status": "allow"}}) == turn
    )  # Again, while it is queued.
    assert cluster.ledger == []
    cluster.worker()
    assert (one.ending(session, turn).output.content, cluster.ledger) == ("Paid. ", ["rent"])


def test_a_running_tool_gets_its_answer_from_the_other_server(cluster):
    one, other = cluster.servers
    cluster.worker()
    session = one.session()
    stream = one.stream(session, turn := one.send(session, "!ask Size | Noted."))
    [asked] = read_until(stream, "tool.response_required")[-1][1].tool_calls
    answer = {
        "type": "user.tool_response",
        "thread_id": "main",
        "tool_call_id": asked.id,
        "content": '{"a": 3}',
    }
    other.sessions.create_turn_event(session_id=session, turn_id=turn, events=[answer])
    rest = [event for _, event in stream]
    assert [event.content for event in rest if event.type == "tool.response"] == ["{'a': 3}"]
    assert rest[-1].state.output.content == "Noted. "


@pytest.mark.parametrize("runs", [False, True], ids=["queued", "running"])
def test_the_other_server_cancels_replaces_renames_and_deletes(cluster, runs):
    one, other = cluster.servers
    cancelled, replaced, renamed, deleted = sessions = [one.session() for _ in range(4)]
    turns = {session: one.send(session, f"held? | !note {session}") for session in sessions[:2]}
    turns |= {session: one.send(session, "held? Done.") for session in sessions[2:]}
    if runs:
        worker = cluster.worker()
        cluster.reached("held", times=4)
    other.sessions.cancel(session_id=cancelled)
    instead = other.send(replaced, "Instead.")
    other.sessions.update(session_id=renamed, title="New")
    other.sessions.delete(session_id=deleted)
    assert one.sessions.get(session_id=renamed).data.title == "New"
    cluster.open("held")
    if not runs:
        worker = cluster.worker()
    endings = [one.ending(session, turns[session]).status for session in sessions[:3]]
    assert endings == ["cancelled", "cancelled", "done"]
    assert one.ending(replaced, instead).output.content == "Instead. "
    cluster.until(lambda: not cluster.jobs())
    assert ("turn.taken" in cluster.types(cancelled), len(worker.said.splitlines())) == (runs, 1)


def test_one_idempotency_key_on_two_servers_is_one_turn(cluster):
    cluster.worker()
    options = {"additional_headers": {"Idempotency-Key": "once"}}
    for _ in range(5):
        session = cluster.servers[0].session()
        with ThreadPoolExecutor() as pool:
            sent = [
                pool.submit(server.send, session, f"!note {session} | Done.", request_options=options)
                for server in cluster.servers * 2
            ]
        [turn] = {each.result() for each in sent}
        assert cluster.servers[1].ending(session, turn).status == "done"
        assert (cluster.types(session).count("turn.started"), cluster.ledger.count(session)) == (1, 1)


def test_a_turn_is_stored_with_its_job_or_not_at_all(cluster):
    one, _ = cluster.servers
    session = one.session()
    before = cluster.events(session)
    cluster.query("ALTER TABLE procrastinate_jobs ADD CONSTRAINT refuses CHECK (false) NOT VALID")
    try:
        with pytest.raises(ApiError) as refusal:
            one.send(session, "Hello.")
    finally:
        cluster.query("ALTER TABLE procrastinate_jobs DROP CONSTRAINT refuses")
    assert refusal.value.status_code >= 500
    assert (cluster.events(session), cluster.jobs()) == (before, [])
    one.send(session, "Hello.")
    assert (cluster.types(session)[-1], cluster.jobs()) == ("turn.queued", [(session, "todo")])


def test_a_worker_has_a_new_resource_at_once_and_says_when_it_has_another_key(cluster):
    one, _ = cluster.servers
    worker = cluster.worker()
    model = {"name": "large", "model_id": "large", "properties": {"context_length": 80_000}}
    manifest = {"type": "custom", "name": "acme", "base_url": cluster.model_url, "models": [model]}
    one.sdk.settings.model_providers.create(manifest=manifest | {"auth": {"api_key": "sk-0123456789"}})
    session = one.session("acme/large")
    assert one.ending(session, one.send(session, "Hello.")).status == "done"
    worker.terminate()
    worker.wait()
    stranger = cluster.worker(FORGE_SECRET_KEY="x" * 32)
    failure = one.ending(session, one.send(session, "Hello.")).message
    assert all(
        "every server and worker that key as FORGE_SECRET_KEY" in text for text in (failure, stranger.said)
    )
    one.sdk.settings.model_providers.delete(name="acme")


async def test_an_agent_that_is_offered_as_a_tool_runs_on_a_worker(cluster):
    one, other = cluster.servers
    cluster.worker()
    spec = {"model": {"name": "test/model"}}
    one.sdk.agents.create(name="desk", description="Helps.", manifest=spec)
    async with Client(f"{other.url}/api/forge/v1/mcp") as client:
        result = await client.call_tool("desk", {"message": "!note a | Done."})
    assert (result.is_error, result.content[0].text, cluster.ledger) == (False, "Done. ", ["a"])
