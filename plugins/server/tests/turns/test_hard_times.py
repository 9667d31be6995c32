"""Long sessions, large bodies, a failing store, and requests that cross."""

import gc
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from forge_core import Session, StoreError, ToolContext
from forge_core.testing import call
from forge_registry import Registry
from forge_server._compatible.turns import transcript
from forge_server._http import uploads
from forge_sql._store import _FileClaim
from support import forever, plugin

SPEC = {"model": {"name": "test/model"}}
HELLO = {"input": [{"type": "user.message", "content": "Hi."}], "stream": False}
SIGN_IN = {"server": {"sign_in": True, "keep_alive_seconds": 0.01}}


def respond(id, content):
    return {"type": "user.tool_response", "thread_id": "main", "tool_call_id": id, "content": content}


@pytest.fixture
def disk(monkeypatch, kit):
    """Records of the type `full_at` are refused, once `latch` lets them by."""

    class Disk:
        full_at, reached, latch = "", kit.Latch(), kit.Latch()

    async def append(claim, records, info, store=_FileClaim.append):
        if any(record.type == Disk.full_at for record in records):
            Disk.reached.set()
            await Disk.latch.opened()
            raise StoreError("The disk is full.")
        await store(claim, records, info)

    monkeypatch.setattr(_FileClaim, "append", append)
    return Disk


def test_a_log_is_indexed_once_and_only_for_as_long_as_it_is_loaded(start, kit, monkeypatch):
    indexed, add = [], transcript.Transcript._add_to_turn
    monkeypatch.setattr(
        transcript.Transcript, "_add_to_turn", lambda *given: (indexed.append(given[2].seq), add(*given))
    )
    chat = kit.Chat(start(*["Hello."] * 3))
    turns = [chat.turn("Hi.")[0].turn_id for _ in range(3)]
    assert len(list(chat.sessions.list_events(session_id=chat.id, limit=1))) == 9
    assert kit.merged(chat.subscribe(turns[0]))[-1].state.status == "done"
    assert indexed == sorted(set(indexed))
    assert chat.id in [kept.session for kept in [*transcript._KEPT.values()]]
    chat.sessions.delete(session_id=chat.id)
    gc.collect()
    assert chat.id not in [kept.session for kept in [*transcript._KEPT.values()]]


def test_uploads_past_the_limit_are_refused_until_one_ends_and_small_bodies_pass(start, kit):
    chat = kit.Chat(server := start("One.", "Two.", resources={"server": {"max_upload_mib": 1}}))
    body, address = json.dumps(HELLO).encode().ljust(3 * 2**19), urlsplit(server.url)
    with socket.create_connection((address.hostname, address.port)) as slow:
        head = f"POST {chat.path}/turns HTTP/1.1\r\nHost: {address.netloc}\r\nContent-Length: {len(body)}"
        slow.sendall(f"{head}\r\n\r\n".encode() + body[:-1])
        while not server.run(server.runtime.get(uploads._open))._total:
            assert server.http.get("/healthz").is_success
        refused = server.http.post(f"{chat.path}/turns", content=body)
        assert (refused.status_code, "1 MiB of uploads" in refused.text) == (429, True)
        assert chat.turn("Hi.")[-1].state.output.content == "One."
    while (reply := server.http.post(f"{chat.path}/turns", content=body)).status_code == 429:
        pass
    assert reply.status_code == 200


def test_nothing_is_shown_before_it_is_stored_and_a_stream_ends_when_the_store_fails(start, kit, disk):
    chat, disk.full_at = kit.Chat(start("Lost.", "Kept.")), "model.replied"
    head = kit.read_until(stream := chat.stream("Hi."), "turn.created")
    turn = head[0][1].turn_id
    disk.reached.wait()
    try:
        assert [item.event.type for item in chat.sessions.list_events(session_id=chat.id)] == ["turn.created"]
    finally:
        disk.latch.set()
    head += stream
    assert (head[-1][1].type, chat.get(turn).state.status) == ("model.message.delta", "running")
    disk.full_at = ""
    assert chat.begin().id == turn
    _, reply, done = kit.merged([*head, *chat.subscribe(turn, after=head[-1][0])])
    assert (reply.content, done.state.status) == ("Kept.", "done")


def test_an_answer_to_a_running_tool_is_not_acknowledged_unless_it_is_stored(start, kit, shop, disk):
    chat, disk.full_at = kit.Chat(server := start(call("form"), plugins=shop.plugins)), "request.answered"
    disk.latch.set()
    pairs = kit.read_until(chat.stream("Ask me."), "tool.response_required")
    answer = {"events": [respond(pairs[-1][1].tool_calls[0].id, "{}")]}
    assert server.http.post(f"{chat.path}/turns/{pairs[0][1].turn_id}/events", json=answer).status_code == 503


@pytest.mark.parametrize("live", [True, False])
def test_an_answer_that_comes_twice_does_not_answer_the_calls_next_question(start, kit, live):
    async def drop(context: ToolContext):
        ask = (lambda text: context.ask_live(text, timeout=60)) if live else context.ask
        return [await ask("Staging?"), await ask("Production?")]

    chat = kit.Chat(start(call("drop"), "Done.", plugins=[plugin("db", tool_sources=[drop])]))
    *_, (number, first) = head = kit.read_until(chat.stream("Drop."), "tool.response_required")
    turn, yes = head[0][1].turn_id, respond(first.tool_calls[0].id, "yes")
    chat.post(turn, yes)
    *_, (_, source), (_, second) = kit.read_until(chat.subscribe(turn, number), "tool.response_required")
    chat.post(turn, yes)
    [asked] = second.tool_calls
    assert (asked.text, asked.source_event_id, asked.id) == (
        "Production?",
        source.id,
        source.tool_calls[0].id,
    )
    chat.post(turn, respond(asked.id, "no"))
    [result] = [event for event in kit.merged(chat.subscribe(turn)) if event.type == "tool.response"]
    assert json.loads(result.content) == ["yes", "no"]


def test_an_answer_can_be_repeated_after_the_session_got_another_response_format(start, kit):
    chat = kit.Chat(start(call("ask_user_question", question="Size?"), "Noted."))
    answer = respond(chat.turn("Order.")[-1].state.required_actions[0].tool_calls[0].id, "Large")
    turn = chat.turn(answer)[0].turn_id
    chat.sessions.update(
        session_id=chat.id, agent={"spec": SPEC | {"response_format": {"type": "json_object"}}}
    )
    assert chat.begin(answer).id == turn


@pytest.mark.parametrize(
    ("change", "method", "path", "body"),
    [("send", "POST", "/turns", HELLO), ("update", "PATCH", "", {"agent": {"spec": SPEC}})],
)
def test_a_request_that_a_delete_overtakes_is_a_404_and_brings_nothing_back(
    start, kit, monkeypatch, change, method, path, body
):
    chat, original = kit.Chat(server := start()), getattr(Session, change)

    async def too_late(session, *arguments, **options):
        await session.delete()
        return await original(session, *arguments, **options)

    monkeypatch.setattr(Session, change, too_late)
    assert server.http.request(method, chat.path + path, json=body).status_code == 404
    assert list(chat.sessions.list()) == []


def test_deletes_that_come_at_once_all_succeed(start, kit):
    server = start(resources=SIGN_IN)
    chat, http = kit.Chat(server, server.sdk_as(token := server.token_for("ada"))), server.http_as(token)
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: http.delete(chat.path).status_code, range(8))) == {204}


@pytest.mark.parametrize("lost", ["token", "user"])
def test_a_stream_ends_when_its_reader_loses_access(start, kit, lost):
    server = start(resources=SIGN_IN, providers={"test": kit.Slow(["Hm", kit.Latch()])})
    chat = kit.Chat(server, server.sdk_as(token := server.token_for("ada")))
    kit.read_until(stream := chat.stream("Hi."), "Hm")
    if lost == "token":
        assert server.http_as(token).delete(f"/api/forge/v1/tokens/{token.split('_')[1]}").is_success
    else:
        server.run(Registry(server.runtime).users.remove("ada"))
    assert list(stream) == []
    assert server.run(server.runtime.session(chat.id)).running


def test_a_session_that_breaks_a_plugin_keeps_no_other_from_resuming(start, kit, monkeypatch, caplog):
    server = start(*[lambda _: forever()] * 2)
    broken, sound = kit.Chat(server), kit.Chat(server)
    turn = [chat.begin("Hi.") for chat in (broken, sound)][-1]
    server.stop()

    async def take_up(session, turn, take_up=Session.take_up):
        return await take_up(session, turn) if session.id == sound.id else 1 / 0

    monkeypatch.setattr(Session, "take_up", take_up)
    assert kit.merged(sound.moved_to(start("Hello.")).subscribe(turn.id))[-1].state.status == "done"
    assert broken.id in caplog.text
    caplog.clear()
