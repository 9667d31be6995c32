"""Streams: resuming, keep-alives, limits and slow readers."""

import socket
from itertools import islice
from urllib.parse import urlsplit

from forge_core import ModelError, Reply, ToolCall
from forge_server._http.streams import EventStream, Streams


def dumped(events):
    return [event.model_dump() for event in events]


def test_a_stream_resumes_from_every_event_to_the_same_result_while_it_runs_and_after(start, kit, shop):
    latch, calling = kit.Latch(), Reply("Let me look.", calls=(ToolCall("c", "lookup", {"order": 7}),))
    model = kit.Slow(["Let ", "me", calling], ["Wrong", None, "It ", "is ", latch, "late."])
    chat = kit.Chat(start(plugins=shop.plugins, providers={"test": model}))
    head = kit.read_until(stream := chat.stream("Where is 7?"), "is ")
    turn = head[0][1].turn_id
    resumed = [chat.subscribe(turn, after=number) for number, _ in head[:-1]]
    for cut, again in enumerate(resumed, 1):
        assert list(islice(again, len(head) - cut)) == head[cut:]
    latch.set()
    pairs = [*head, *stream]
    whole = dumped(kit.merged(pairs))
    assert [event["content"] for event in whole if event["type"] == "model.message"] == [
        "Let me look.",
        "It is late.",
    ]
    assert all(list(again) == pairs[len(head) :] for again in resumed)
    for cut in range(len(pairs) + 1):
        rest = chat.subscribe(turn, after=pairs[cut - 1][0] if cut else None)
        assert dumped(kit.merged([*pairs[:cut], *rest])) == whole


def test_a_stream_resumes_across_a_restart_though_the_reply_changes(start, kit):
    chat = kit.Chat(server := start(providers={"test": kit.Slow(["First ", "try", kit.Latch()])}))
    head = kit.read_until(chat.stream("Hi."), "try")
    server.stop()
    latch, turn = kit.Latch(), head[0][1].turn_id
    chat.moved_to(start(providers={"test": kit.Slow(["Second ", latch, "try."])}))
    middle = kit.read_until(stream := chat.subscribe(turn, after=head[-1][0]), "Second ")
    latch.set()
    events = kit.merged([*head, *middle, *stream])
    assert [event.content for event in events if event.type == "model.message"] == ["Second try."]
    assert dumped(events) == dumped(kit.merged(chat.subscribe(turn)))


def test_a_fallbacks_reply_replaces_what_the_first_model_showed(start, kit):
    class Failing:
        async def reply(self, request, stream):
            stream.text("Half")
            raise ModelError("It broke.")

    server = start(providers={"test": Failing(), "spare": kit.Slow(["Whole."])})
    _, reply, _ = kit.Chat(server, fallback_models=["spare/model"]).turn("Hi.")
    assert (reply.content, reply.model.name) == ("Whole.", "spare/model")


def test_a_turn_that_another_process_runs_is_followed_through_the_store(start, kit):
    latch = kit.Latch()
    chat = kit.Chat(start(providers={"test": kit.Slow([latch, "Hello."])}))
    turn = chat.begin("Hi.")
    head = kit.read_until(stream := chat.moved_to(start()).subscribe(turn.id), "turn.created")
    latch.set()
    assert kit.merged([*head, *stream])[-1].state.output.content == "Hello."


def test_a_quiet_stream_has_keep_alives_and_honours_last_event_id(start, kit):
    model = kit.Slow(["a\u2028b", kit.Latch()])
    chat = kit.Chat(
        server := start(resources={"server": {"keep_alive_seconds": 0.01}}, providers={"test": model})
    )
    head = kit.read_until(chat.stream("Hi."), "model.message")
    path, last = f"{chat.path}/turns/{head[0][1].turn_id}/subscribe", {"Last-Event-ID": str(head[-1][0])}
    with server.http.stream("GET", path, headers=last) as reply:
        assert reply.headers["content-type"].startswith("text/event-stream")
        lines = list(islice(filter(None, reply.iter_lines()), 20))
    [data] = [line for line in lines if line.startswith("data:")]
    assert '"a\\u2028b"' in data
    assert lines[-1].startswith(":")


def test_streams_past_the_limit_are_refused_before_a_turn_starts(start, kit):
    model = kit.Slow(["Hm", kit.Latch()])
    chat = kit.Chat(
        server := start(resources={"server": {"max_streams_per_user": 1}}, providers={"test": model})
    )
    turn = kit.read_until(stream := chat.stream("Hi."), "Hm")[0][1].turn_id
    second = server.http.post(
        f"{chat.path}/turns", json={"input": [{"type": "user.message", "content": "2"}]}
    )
    assert (second.status_code, second.headers["retry-after"]) == (429, "1")
    assert server.http.get(f"{chat.path}/turns/{turn}/subscribe").status_code == 429
    assert [found.state.status for found in chat.turns()] == ["running"]
    chat.sessions.cancel(session_id=chat.id)
    assert list(stream)
    assert kit.merged(chat.subscribe(turn))[-1].state.status == "cancelled"


def test_a_reader_that_stalls_is_dropped_and_holds_up_nobody(start, kit, monkeypatch):
    made, lines = [], EventStream._lines

    async def counted(self):
        async for line in lines(self):
            made.append(len(line))
            yield line

    monkeypatch.setattr(EventStream, "_lines", counted)
    model, limits = kit.Slow([*["x" * 10_000] * 3000, "end", kit.Latch()]), {"stalled_reader_seconds": 0.2}
    chat = kit.Chat(server := start(resources={"server": limits}, providers={"test": model}))
    turn, address = chat.begin("Hi."), urlsplit(server.url)
    with socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        reader.connect((address.hostname, address.port))
        reader.sendall(
            f"GET {chat.path}/turns/{turn.id}/subscribe HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode()
        )
        assert reader.recv(12) == b"HTTP/1.1 200"
        streams = server.run(Streams.of(server.runtime))
        while streams.quota._total:
            assert server.http.get("/healthz").status_code == 200
    assert 0 < sum(made) < 15_000_000  # What the system's buffers take, of 30 MB.


def test_a_reader_that_leaves_while_catching_up_fills_no_log(start, kit, caplog):
    chat = kit.Chat(server := start(providers={"test": kit.Slow([*"x" * 2000, "end", kit.Latch()])}))
    turn = kit.read_until(chat.stream("Hi."), "end")[0][1].turn_id
    for _ in range(5):
        with server.http.stream("GET", f"{chat.path}/turns/{turn}/subscribe"):
            pass
    server.stop()
    assert "socket.send()" not in caplog.text
