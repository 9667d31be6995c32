"""Approvals and questions, answered with a new turn or posted to the same one."""

import pytest
from trueforge_sdk.core.api_error import ApiError

from forge_core.testing import call
from forge_server._running.turns import Turns


def refund(order):
    return call("shop__refund", order=order)


def decide(id, status="allow", thread="main", **reason):
    return {
        "type": "user.tool_approval",
        "thread_id": thread,
        "tool_call_id": id,
        "approval": {"status": status, **reason},
    }


def respond(id, content):
    return {"type": "user.tool_response", "thread_id": "main", "tool_call_id": id, "content": content}


def standing(**action):
    policy = {"server_name": "shop", "name": "refund", "action": {"type": "allow_session", **action}}
    return {"type": "user.tool_approval_policy", "policies": [policy]}


def waiting(events):
    return [call.id for action in events[-1].state.required_actions for call in action.tool_calls]


def status_of(call, *arguments, **options):
    with pytest.raises(ApiError) as caught:
        call(*arguments, **options)
    return caught.value.status_code


def test_approvals_can_be_answered_in_parts_by_new_turns_across_a_restart(start, kit, shop):
    chat = kit.Chat(server := start([refund(1), refund(2), refund(3)], plugins=shop.plugins))
    _, calling, required, update, done = events = chat.turn("Refund them.")
    one, two, three = waiting(events)
    assert calling.tool_calls[0].tool_info.model_dump() == {
        "type": "mcp",
        "server_id": "shop",
        "server_name": "shop",
        "name": "refund",
    }
    assert {call.source_event_id for call in required.tool_calls} == {calling.id}
    assert [action.id for action in update.state.action_required_on_events] == [required.id]
    assert (done.state.status, done.state.required_actions, shop.ledger) == ("done", [required], [])
    server.stop()
    chat.moved_to(server := start("Done.", plugins=shop.plugins))
    events = chat.turn(decide(three), decide(one, "deny", reason="Too old."))
    assert (waiting(events), shop.ledger) == ([two], [3])
    assert [item.approval.status for item in events[0].input] == ["allow", "deny"]
    assert chat.turn(decide(two))[-1].state.output.content == "Done."
    assert shop.ledger == [3, 2]
    assert "Too old." in server.model.requests[0].messages[2].text


def test_a_second_click_on_approve_joins_the_turn_and_a_contrary_one_is_refused(start, kit, shop):
    chat = kit.Chat(start(refund(1), "Done.", plugins=shop.plugins))
    events = chat.turn("Refund it.")
    paused, [id] = events[0].turn_id, waiting(events)
    shop.latch.clear()
    turn = chat.begin(decide(id), previous_turn_id=paused)
    assert chat.begin(decide(id), previous_turn_id=paused).id == turn.id
    assert status_of(chat.begin, decide(id, "deny")) == 422
    shop.latch.set()
    assert chat.turn(decide(id))[-1].state.output.content == "Done."
    assert (shop.ledger, len(chat.turns())) == ([1], 2)


def test_a_message_declines_what_waits_and_no_branch_can_approve_it(start, kit, shop):
    chat = kit.Chat(start(refund(40), refund(25), plugins=shop.plugins))
    events = chat.turn("Refund 40.")
    paused, [old] = events[0].turn_id, waiting(events)
    [new] = waiting(events := chat.turn("Make it 25."))
    assert "not approved" in events[1].content
    for id in (old, new):
        assert status_of(chat.begin, decide(id), previous_turn_id=paused) == 422
        assert status_of(chat.post, paused, decide(id)) == 409
    assert shop.ledger == []


def test_an_answer_that_is_posted_to_a_turn_carries_that_turn_on(start, kit, shop):
    chat = kit.Chat(start(refund(1), "Done.", "Next.", plugins=shop.plugins))
    pairs = list(chat.stream("Refund it."))
    turn, [id] = pairs[0][1].turn_id, waiting(kit.merged(pairs))
    [stored] = chat.post(turn, decide(id))
    rest = kit.merged(chat.subscribe(turn, after=pairs[-1][0]))
    assert [event.type for event in rest] == [
        "turn.update",
        "user.tool_approval",
        "tool.response",
        "model.message",
        "turn.done",
    ]
    assert rest[1] == stored == chat.post(turn, decide(id))[0]
    assert [event.type for event in kit.merged(chat.subscribe(turn))].count("turn.done") == 1
    assert [(found.id, found.state.output.content) for found in chat.turns()] == [(turn, "Done.")]
    assert chat.turn("Thanks.", previous_turn_id=turn)[0].previous_turn_id == turn
    assert [message.text for message in chat.server.model.requests[-1].messages][-2:] == ["Done.", "Thanks."]
    assert shop.ledger == [1]


def test_a_tool_is_allowed_for_the_session_when_it_asks_and_never_until_a_date(start, kit, shop):
    chat = kit.Chat(start("Hi.", [refund(1), refund(2)], refund(3), "Done.", plugins=shop.plugins))
    assert status_of(chat.post, chat.turn("Hi.")[0].turn_id, standing()) == 409
    events = chat.turn("Refund them.")
    turn, first = events[0].turn_id, waiting(events)[0]
    assert status_of(chat.post, turn, standing(expire_at="2030-01-01T00:00:00Z")) == 409
    stored = chat.post(turn, decide(first), standing())
    assert [event.type for event in stored] == ["user.tool_approval", "user.tool_approval_policy"]
    events = kit.merged(chat.subscribe(turn))
    assert stored[1] in events
    assert (events[-1].state.output.content, shop.ledger) == ("Done.", [1, 2, 3])


def test_a_question_is_answered_with_a_tool_response(start, kit):
    chat = kit.Chat(server := start(call("ask_user_question", question="Which size?"), "Noted."))
    events = chat.turn("Order a shirt.")
    [id], [action] = waiting(events), events[-1].state.required_actions
    assert (action.type, action.tool_calls[0].text) == ("tool.response_required", "Which size?")
    assert status_of(chat.begin, decide(id)) == 422
    assert chat.turn(respond(id, "Large"))[0].input[0].content == "Large"
    assert "Large" in server.model.requests[-1].messages[-1].text


def test_a_scripts_call_is_shown_with_its_arguments_before_it_is_approved(start, kit, shop):
    chat = kit.Chat(start(call("script"), "Done.", plugins=shop.plugins))
    events = chat.turn("Run it.")
    [asked] = events[-1].state.required_actions[0].tool_calls
    [source] = [event for event in events if event.id == asked.source_event_id]
    assert (source.tool_calls[0].id, source.tool_calls[0].function.arguments) == (asked.id, '{"order": 9}')
    results = [event.tool_call_id for event in chat.turn(decide(asked.id)) if event.type == "tool.response"]
    assert (results, shop.ledger) == ([asked.id, events[1].tool_calls[0].id], [9])


def test_a_helpers_approval_names_its_thread(start, kit, shop):
    steps = call("create_sub_agent", task="Refund 1."), refund(1), "Refunded.", "Done."
    chat = kit.Chat(start(*steps, plugins=shop.plugins))
    events = chat.turn("Have it refunded.")
    [id], thread = waiting(events), events[-1].state.required_actions[0].thread_id
    assert status_of(chat.begin, decide(id)) == 422
    events = chat.turn(decide(id, thread=thread))
    assert [event.thread_id for event in events if event.type == "thread.done"] == [thread]
    assert shop.ledger == [1]


@pytest.mark.parametrize("posted", [True, False])
def test_a_running_tool_gets_its_answer_within_the_turn(start, kit, shop, posted):
    chat = kit.Chat(start(call("form"), "Noted.", plugins=shop.plugins))
    pairs = kit.read_until(stream := chat.stream("Ask me."), "turn.update")
    turn, [asked] = pairs[0][1].turn_id, pairs[-2][1].tool_calls
    assert (chat.get(turn).state.status, asked.details) == ("paused", {"schema": {"type": "object"}})
    answer = respond(asked.id, '{"size": 3}')
    assert chat.post(turn, answer) if posted else chat.begin(answer).id == turn
    rest = kit.merged(stream)
    assert [event.content for event in rest if event.type == "tool.response"] == ["{'size': 3}"]
    assert rest[-1].state.output.content == "Noted."


def test_a_turn_stays_paused_until_no_running_tool_waits(start, kit, shop):
    chat = kit.Chat(start([call("form"), call("form")], "Noted.", plugins=shop.plugins))
    stream = chat.stream("Ask me twice.")
    pairs = [*kit.read_until(stream, "turn.update"), *kit.read_until(stream, "turn.update")]
    first, second = (event for _, event in pairs if event.type == "tool.response_required")
    for required in (first, second):
        chat.post(pairs[0][1].turn_id, respond(required.tool_calls[0].id, "{}"))
    states = [event.state for event in kit.merged([*pairs, *stream]) if event.type == "turn.update"]
    waits = [[action.id for action in getattr(state, "action_required_on_events", ())] for state in states]
    assert waits == [[first.id], [first.id, second.id], [second.id], []]


@pytest.mark.parametrize("route", ["events", "turns", "resume"])
def test_a_server_that_is_stopping_takes_the_answer_that_a_running_tool_waits_for(start, kit, shop, route):
    chat = kit.Chat(server := start(call("form"), "Noted.", plugins=shop.plugins))
    pairs = kit.read_until(stream := chat.stream("Ask me."), "tool.response_required")
    server.run(Turns.of(server.runtime)).draining = True
    assert status_of(chat.begin, "Never mind.") == 503
    answer = respond(pairs[-1][1].tool_calls[0].id, "{}")
    if route == "resume":
        [request] = server.run(server.runtime.session(chat.id)).requests
        given = {"answers": [{"request": request.id, "kind": "reply", "value": {}}]}
        assert server.http.post(f"/api/forge/v1/sessions/{chat.id}/resume", json=given).status_code == 200
    else:
        assert chat.post(pairs[0][1].turn_id, answer) if route == "events" else chat.begin(answer)
    assert kit.merged(stream)[-1].state.output.content == "Noted."
