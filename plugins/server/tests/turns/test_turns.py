"""Starting, listing, branching and cancelling turns."""

import base64
from concurrent.futures import ThreadPoolExecutor

import pytest

from forge_core import ModelError, Reply, Usage
from forge_core.testing import call

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)


def file(content, name="a.png"):
    return {
        "type": "file",
        "name": name,
        "data": f"data:image/png;base64,{base64.b64encode(content).decode()}",
    }


def message(*parts):
    return {"type": "user.message", "content": list(parts)}


def post(chat, *items, headers=None, **body):
    return chat.server.http.post(
        f"{chat.path}/turns", json={"input": items, "stream": False} | body, headers=headers
    )


def test_a_streamed_turn_merges_to_its_stored_events(start, kit, shop):
    answer = Reply("It is\u2028late.", reasoning="Let me see.", usage=Usage(30, 4, cached=8))
    chat = kit.Chat(start(call("lookup", order=7), answer, plugins=shop.plugins))
    pairs = list(chat.stream("Where is 7?"))
    created, calling, result, reply, done = events = kit.merged(pairs)
    assert "".join(event.content or "" for _, event in pairs if event.type.endswith("delta")) == answer.text
    assert (created.input[0].content, created.previous_turn_id) == ("Where is 7?", None)
    assert (calling.tool_calls[0].function.arguments, calling.finish_reason) == ('{"order": 7}', "tool_calls")
    assert (result.tool_call_id, result.content) == (calling.tool_calls[0].id, "Order 7 is late.")
    assert (reply.reasoning_content, reply.usage.cache_read_tokens) == ("Let me see.", 8)
    assert (done.state.output.content, done.state.metrics.total_tokens) == (answer.text, 34)
    assert chat.get(created.turn_id).state.model_dump() == done.state.model_dump()
    for order, step in (("asc", 1), ("desc", -1)):
        stored = chat.sessions.list_turn_events(
            session_id=chat.id, turn_id=created.turn_id, limit=2, order=order
        )
        assert [event.model_dump() for event in stored] == [event.model_dump() for event in events[::step]]


def test_a_background_turn_is_readable_while_it_runs(start, kit):
    latch = kit.Latch()
    chat = kit.Chat(start(providers={"test": kit.Slow(["Hel", latch, "lo."])}))
    turn = chat.begin("Hi.")
    assert turn.state.status == chat.get(turn.id).state.status == "running"
    assert [item.event.type for item in chat.sessions.list_events(session_id=chat.id)] == ["turn.created"]
    latch.set()
    assert kit.merged(chat.subscribe(turn.id))[-1].state.output.content == "Hello."


def test_turns_branch_and_a_sessions_events_follow_one_branch(start, kit):
    server = start("One.", "Two.", "Three.", "Root.")
    chat = kit.Chat(server)
    one, two = (chat.turn(text)[0].turn_id for text in "12")
    three = chat.turn("3", previous_turn_id=one)[0].turn_id

    def answers(**options):
        items = chat.sessions.list_events(session_id=chat.id, limit=2, **options)
        return [(item.turn_id, item.event.content) for item in items if item.event.type == "model.message"]

    assert answers() == [(three, "Three."), (one, "One.")]
    assert answers(last_turn_id=two) == [(two, "Two."), (one, "One.")]
    root = chat.turn("4", previous_turn_id="none")[0].turn_id
    assert [len(request.messages) for request in server.model.requests] == [1, 3, 3, 1]
    listed = [
        (turn.id, turn.previous_turn_id) for turn in chat.sessions.list_turns(session_id=chat.id, limit=3)
    ]
    assert listed == [(root, None), (three, one), (two, one), (one, None)]


def test_a_message_replaces_the_running_turn_only_if_it_is_good(start, kit):
    chat = kit.Chat(start(providers={"test": kit.Slow(["Hm", kit.Latch()], ["Um", kit.Latch()])}))
    first = chat.begin("1")
    kit.read_until(chat.subscribe(first.id), "Hm")
    hello = {"type": "user.message", "content": "Hello."}
    assert post(chat, {"type": "user.message", "content": " "}).status_code == 422
    assert post(chat, hello, previous_turn_id="nope").status_code == 404
    assert chat.get(first.id).state.status == "running"
    second = chat.begin("2")
    assert chat.get(first.id).state.reason == "cancelled-for-next-turn"
    for _ in range(2):
        chat.sessions.cancel(session_id=chat.id)
    assert kit.merged(chat.subscribe(second.id))[-1].state.reason == "client-cancelled"
    assert len(chat.turns()) == 2


def test_a_failed_turn_says_why_and_is_tried_again_with_no_input(start, kit):
    chat = kit.Chat(start(ModelError("The quota is used up."), "Hello."))
    assert "Send a user.message" in post(chat).json()["error"]["message"]
    failed = chat.turn("Hi.")[-1].state
    assert (failed.status, failed.message) == ("error", "The quota is used up.")
    assert chat.turn()[-1].state.output.content == "Hello."
    assert post(chat).status_code == 422


def test_an_idempotency_key_starts_one_turn_even_at_once_or_after_a_restart(start, kit):
    chat, key = kit.Chat(server := start("Hello.")), {"Idempotency-Key": "order-7"}
    hello = {"type": "user.message", "content": "Hi."}
    with ThreadPoolExecutor(6) as pool:
        ids = set(pool.map(lambda _: post(chat, hello, headers=key).json()["data"]["id"], range(6)))
    assert kit.merged(chat.subscribe(*ids))[-1].state.status == "done"
    server.stop()
    again = chat.moved_to(start()).turn("Hi.", request_options={"additional_headers": key})
    assert ({again[0].turn_id}, again[-1].state.output.content, len(chat.turns())) == (ids, "Hello.", 1)
    other = post(chat, hello | {"content": "Bye."}, headers=key)
    assert (other.status_code, "another request" in other.text) == (422, True)


def test_files_reach_the_model_and_are_listed_without_their_content(start, kit):
    chat = kit.Chat(server := start("A square."))
    [shown] = chat.turn(message(file(PNG)))[0].input
    [attached] = server.model.requests[0].messages[0].attachments
    assert (attached.kind, base64.b64decode(attached.data)) == ("image", PNG)
    assert [(part.type, getattr(part, "data", "")) for part in shown.content][1] == (
        "file",
        "data:image/png;base64,",
    )


def test_wrong_inputs_are_named_and_start_nothing(start, kit):
    chat = kit.Chat(start())
    approval = {
        "type": "user.tool_approval",
        "thread_id": "main",
        "tool_call_id": "c",
        "approval": {"status": "allow"},
    }
    for items, status, words in [
        ([message(file(PNG) | {"data": "/etc/passwd"})], 400, "data:TYPE;base64"),
        ([message(file(PNG) | {"data": "data:image/png;base64,é"})], 400, "data:TYPE;base64"),
        ([message(file(PNG, "a\nb"))], 400, "printable"),
        ([message(*[file(PNG)] * 21)], 422, "20 attachments"),
        ([message(file(bytes(20 * 2**20 + 1)))], 413, "20 MiB"),
        ([message(file(bytes(22 * 2**20)))], 413, "larger than"),
        ([message({"type": "text", "text": "a"})] * 201, 422, "200 items"),
        ([message({"type": "text", "text": "a"}), approval], 400, "not both"),
        ([approval], 422, "waits for an approval"),
        ([{"type": "user.mesage", "content": "a"}], 400, "user.message"),
    ]:
        reply = post(chat, *items)
        assert (reply.status_code, words in reply.text) == (status, True), reply.text
        types = {400: "bad_request", 413: "content_too_large", 422: "unprocessable_content"}
        assert reply.json()["error"]["type"] == types[status]
    assert chat.turns() == []


@pytest.mark.parametrize(("limit", "others_too"), [("max_turns_per_user", False), ("max_turns", True)])
def test_turns_past_the_limit_are_refused_until_one_ends(start, kit, limit, others_too):
    model = kit.Slow(*[[kit.Latch()]] * 4)
    server = start(resources={"server": {limit: 1, "sign_in": True}}, providers={"test": model})
    tokens = [server.token_for(user) for user in ("ada", "ada", "bob")]
    first, *others = (kit.Chat(server, server.sdk_as(token)) for token in tokens)

    def status(at):
        body = {"input": [{"type": "user.message", "content": "Hi."}], "stream": False}
        return server.http_as(tokens[at]).post(f"{others[at - 1].path}/turns", json=body).status_code

    first.begin("1")
    assert [status(1), status(2)] == [429, 429 if others_too else 200]
    first.begin("A turn that replaces another needs no room.")
    first.sessions.cancel(session_id=first.id)
    assert status(1) == 200


def test_a_helper_is_a_thread_with_its_own_messages(start, kit):
    chat = kit.Chat(start(call("create_sub_agent", task="Count."), "Three.", "It is three."))
    _, calling, created, child, done, result, _, _ = chat.turn("How many?")
    assert (created.type, created.agent_info.input) == ("thread.created", "Count.")
    assert (created.parent.thread_id, created.parent.tool_call_id) == ("main", calling.tool_calls[0].id)
    assert child.thread_id == created.thread_id == done.thread_id != "main"
    assert done.state.output.content == child.content == "Three."
    assert "Three." in result.content
