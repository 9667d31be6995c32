"""Sandboxes and their files, on both APIs."""

import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor
from email.message import Message

import pytest
from trueforge_sdk.core.api_error import ApiError

from forge_core.testing import call
from forge_registry import Registry
from forge_server._sandboxes.files import MAX_IN_MEMORY
from forge_workspace import Workspace

pytestmark = pytest.mark.usefixtures("bubblewrap")
FILE = "/api/forge/v1/sandbox/file"


def take_turn(office, session, **sandbox):
    """Ada's, with whatever it asks for allowed. Gives its id."""

    async def work():
        sessions = Registry(office.runtime, "ada").sessions
        spec = {"model": "test/model", "config": {"sandbox": {"enabled": True} | sandbox}}
        known = session in [info.id for info in await sessions.list()]
        opened = await (sessions.open(session) if known else sessions.start(spec, session))
        result = await (await opened.send("Go."))
        while result.requests:
            result = await (await opened.resume(*(request.allow() for request in result.requests)))
        assert result.status == "done", result.error
        return opened.events[-1].turn

    return office.run(work())


def downloaded(user, session, turn, path):
    """The bytes, or the status of the refusal."""
    try:
        return b"".join(user.sdk.sessions.download_sandbox_file(session_id=session, turn_id=turn, path=path))
    except ApiError as error:
        return error.status_code


def test_a_named_sandbox_keeps_its_owners_files(open_office):
    office = open_office(resources={"sandbox_templates": {"seeded": {"setup": ["echo 1 > seed"]}}})
    ada, content = office.ada, bytes(range(256)) * 8192
    made = ada("POST /sandboxes", {"name": "mine", "template": "seeded"}, 201)
    assert ada("GET /sandbox", name="mine") == made
    ada("POST /sandboxes", {"name": "mine"}, 409)
    assert "Did you mean 'seeded'" in ada("POST /sandboxes", {"name": "x", "template": "seded"}, 422)
    ada("POST /sandboxes", {"name": "another"})
    assert ada.pages("/sandboxes", "name", limit=1) == [["another"], ["mine"]]

    file = {"name": "mine", "path": "data/all.bin"}
    assert ada.http.put(FILE, params=file, content=content).status_code == 204
    assert ada.http.put(FILE, params=file | {"path": "empty"}).status_code == 204
    assert ada.http.get(FILE, params=file).content == content
    assert ada.http.get(FILE, params=file | {"path": "empty"}).content == b""
    assert ada.pages("/sandbox/files", "path", name="mine", limit=2) == [["data/all.bin", "empty"], ["seed"]]
    assert ada("GET /sandbox/files", name="mine", path="data") == [{"path": "data/all.bin", "size": 2**21}]

    for stranger in office.bob, office.root:
        assert stranger("GET /sandboxes") == []
        for request in "GET /sandbox/files", "GET /sandbox/file", "PUT /sandbox/file", "DELETE /sandbox":
            stranger(request, status=404, **file)
    for path, status in {"absent": 404, "../x": 400, "/etc": 400, "a\0": 400, "": 400}.items():
        for request in "GET /sandbox/file", "GET /sandbox/files":
            ada(request, status=status, name="mine", path=path)
    for path in "data", "../x", "seed/below", "x" * 300, "a/" * 200:
        ada("PUT /sandbox/file", status=400, name="mine", path=path)
    assert ada.http.put(FILE, params=file, content=bytes(20 * 2**20 + 1)).status_code == 413
    assert "not both" in ada("GET /sandbox", status=400)

    ada("DELETE /sandbox", status=204, name="mine")
    ada("GET /sandbox/file", status=404, **file)


def test_a_file_counts_against_the_limit_on_uploads(open_office):
    ada = open_office(resources={"server": {"max_upload_mib": 1}}).ada
    ada("POST /sandboxes", {"name": "mine"})
    refused = ada.http.put(FILE, params={"name": "mine", "path": "large"}, content=bytes(2 * 2**20))
    assert (refused.status_code, "1 MiB of uploads" in refused.text) == (429, True)
    assert ada("GET /sandbox/files", name="mine") == []


def test_only_a_few_files_are_in_memory_at_once(office, monkeypatch):
    held, counts = [], []

    def counted(transfer):
        async def run(*arguments, **options):
            held.append(transfer)
            counts.append(len(held))
            try:
                await asyncio.sleep(0.02)
                return await transfer(*arguments, **options)
            finally:
                held.pop()

        return run

    def there_and_back(number):
        file, content = {"name": "mine", "path": str(number)}, bytes([number]) * 100_000
        office.ada.http.put(FILE, params=file, content=content)
        return office.ada.http.get(FILE, params=file).content == content

    for name in "upload", "download":
        monkeypatch.setattr(Workspace, name, counted(getattr(Workspace, name)))
    office.ada("POST /sandboxes", {"name": "mine"})
    with ThreadPoolExecutor(12) as pool:
        assert all(pool.map(there_and_back, range(12)))
    assert max(counts) <= MAX_IN_MEMORY


def test_a_user_has_only_so_many_named_sandboxes(open_office, monkeypatch, tmp_path):
    def create(number):
        return office.ada.http.post("/api/forge/v1/sandboxes", json={"name": f"s{number}"}).status_code

    monkeypatch.setattr("forge_workspace._making.MAX_NAMED", 2)
    office = open_office(call("transfer_to_workspace", name="other", template="default"), "No room.")
    with ThreadPoolExecutor(5) as pool:
        assert sorted(pool.map(create, range(5))) == [201, 201, 422, 422, 422]
    take_turn(office, "s", tools=["@all"])
    assert "can have 2 named sandboxes" in office.served.model.requests[-1].messages[-1].text
    assert len([*(tmp_path / "forge-home/sandboxes").glob("[!.]*")]) == 2
    office.bob("POST /sandboxes", {"name": "his"}, 201)
    office.ada("DELETE /sandbox", name=office.ada("GET /sandboxes")[0]["name"])
    assert create(9) == 201


def test_a_download_is_never_a_page_and_its_name_stays_text(office):
    office.ada("POST /sandboxes", {"name": "mine"})
    for name, offered in {
        "page.html": "page.html",
        'a"; b=\\é 图%.svg': 'a"; b=\\é 图%.svg',
        "a\r\nX-Note: b\u202e": "a__X-Note: b_",
    }.items():
        file = {"name": "mine", "path": f"out/{name}"}
        office.ada.http.put(FILE, params=file, content=b"<html><h1>Hi</h1>")
        headers, parsed = office.ada.http.get(FILE, params=file).headers, Message()
        assert headers["Content-Type"] == "application/octet-stream"
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert "sandbox" in headers["Content-Security-Policy"]
        parsed["Content-Disposition"] = headers["Content-Disposition"]
        kind, plain, (_, (_, _, escaped)) = parsed.get_params(header="Content-Disposition")
        assert (kind[0], plain[0]) == ("attachment", "filename")
        assert escaped.encode("latin-1").decode() == offered


def test_a_sessions_sandbox_is_reached_by_its_owner(open_office):
    office, which = open_office("Hi."), {"session_id": "work//today"}
    take_turn(office, "work//today")
    office.ada("GET /sandbox/files", status=404, **which)
    assert office.bob.http.put(FILE, params=which | {"path": "in.txt"}, content=b"Hi.").status_code == 404
    assert office.ada.http.put(FILE, params=which | {"path": "in.txt"}, content=b"Hi.").status_code == 204
    assert office.ada("GET /sandbox/files", **which) == [{"path": "in.txt", "size": 3}]
    assert office.ada.pages("/sandboxes", "session_id") == [["work//today"]]
    assert "no thread" in office.ada("GET /sandbox", status=400, thread="other", **which)
    office.root("DELETE /sandbox", status=404, **which)
    office.ada("DELETE /sandbox", status=204, **which)
    assert office.ada("GET /sandboxes") == []


def test_the_client_downloads_from_the_sandbox_that_a_turn_ended_in(open_office):
    making = call("exec", command="echo 1 > n.txt; mkdir out; truncate -s 101M big; ln -s /etc/hostname link")
    moving = call("transfer_to_workspace", name="other", template="default")
    office = open_office(making, "Made.", moving, call("exec", command="echo 2 > n.txt"), "Moved.")
    ada, first = office.ada, take_turn(office, "s", tools=["@all"])
    second = take_turn(office, "s")
    assert [downloaded(ada, "s", turn, "n.txt") for turn in (first, second)] == [b"1\n", b"2\n"]
    for path, outcome in {"/workspace/n.txt": b"1\n", "no": 404, "out": 400, "link": 400, "big": 413}.items():
        assert downloaded(ada, "s", first, path) == outcome
    assert downloaded(ada, "s", "no-turn", "n.txt") == downloaded(ada, "no", first, "n.txt") == 404
    assert downloaded(office.root, "s", first, "n.txt") == 404
    ada("DELETE /sandbox", name="other")
    assert downloaded(ada, "s", second, "n.txt") == 410


def test_a_turn_that_goes_on_after_an_approval_has_the_files_of_its_end(open_office):
    moving = call("transfer_to_workspace", name="other", template="default")
    ada = open_office(moving, call("write_file", path="n.txt", content="1"), "Made.").ada
    spec = {"model": {"name": "test/model"}, "config": {"sandbox": {"enabled": True, "tools": ["@all"]}}}
    sessions, message = ada.sdk.sessions, {"type": "user.message", "content": "Go."}
    session = sessions.create(agent={"spec": spec}).data.id
    created, *_, done = sessions.create_turn_stream(session_id=session, input=[message])
    ids, (asked,) = {"session_id": session, "turn_id": created.turn_id}, done.state.required_actions
    answer = {"type": "user.tool_approval", "thread_id": "main", "tool_call_id": asked.tool_calls[0].id}
    sessions.create_turn_event(**ids, events=[answer | {"approval": {"status": "allow"}}])
    assert [*sessions.subscribe_to_turn(**ids)][-1].state.output.content == "Made."
    assert downloaded(ada, session, created.turn_id, "n.txt") == b"1"


def test_the_client_is_told_why_a_turn_has_no_files(open_office, tmp_path):
    writing = call("write_file", path="n.txt", content="1")
    office = open_office("Hi.", writing, "Made.", writing, "Made.")
    assert downloaded(office.ada, "plain", take_turn(office, "plain", enabled=False), "n.txt") == 412
    assert downloaded(office.ada, "kept", take_turn(office, "kept", file_downloads=False), "n.txt") == 403
    office.ada("GET /sandbox/file", status=403, session_id="kept", path="n.txt")
    turn = take_turn(office, "lost")
    shutil.rmtree(tmp_path / "forge-home/sandboxes" / office.ada("GET /sandbox", session_id="lost")["id"])
    assert downloaded(office.ada, "lost", turn, "n.txt") == 410
