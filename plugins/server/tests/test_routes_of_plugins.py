"""What a plugin's route is given, and how every route reads bodies and reports errors."""

from typing import Literal

import pytest
from attrs import frozen
from litestar import get, post

from forge_registry import NotFound
from forge_server import Body, Caller, Data, Limit, Page, PageToken
from support import ROOT, code_blocks, plugin


@frozen
class Dog:
    kind: Literal["dog"]
    barks: bool = False


@frozen
class Cat:
    kind: Literal["cat"]


@frozen
class Pets:
    pets: list[Dog | Cat]
    notes: dict | None = None


@post("/pets")
async def add_pets(registry: Caller, data: Body[Pets]) -> Data[str]:
    if not data.pets:
        raise NotFound("There is no pet.")
    return Data(f"{registry.user}: {data.pets}")


@get("/numbers")
async def numbers(limit: Limit = 2, page_token: PageToken = "") -> Page[str]:
    return Page.of(range(Page.place(page_token, int) or 0, 5), limit, place=lambda at: at + 1, show=str)


@pytest.fixture
def http(start):
    return start(plugins=[plugin("pets", routes=[add_pets, numbers])]).http


def test_a_route_gets_its_caller_and_a_typed_body_and_is_in_the_document(http):
    reply = http.post("/pets", json={"pets": [{"kind": "cat"}, {"kind": "dog", "barks": True}]})
    assert reply.json() == {"data": "local: [Cat(kind='cat'), Dog(kind='dog', barks=True)]"}
    document = http.get("/api/v1/openapi.json").json()
    assert "Pets" in str(document["paths"]["/pets"]["post"]["requestBody"])


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b'{"pet": []}', 400, "Did you mean 'pets'?"),
        (b'{"pets": [{"kind": "dog", "barks": "false"}]}', 400, "pets[0].barks: expected true or false"),
        (b'{"pets": [', 400, "cannot be read as JSON"),
        (b'{"pets": [], "notes": {"a": NaN}}', 400, "not a finite number"),
        (b"\xff\xfe{\x00", 400, "utf-8"),
        (b"", 400, "pets: this key is required"),
        (b"null", 400, "expected a mapping"),
        (b'\xef\xbb\xbf{"pets": []}\r\n', 404, "There is no pet."),
        pytest.param(b"[" * 70 + b"]" * 70, 422, "more than 64 levels", id="deep"),
        pytest.param(b"[" * 500_000, 422, "more than 64 levels", id="bottomless"),
        pytest.param(b" " * (2**20 + 1), 413, "larger than 1,048,576 bytes", id="large"),
    ],
)
def test_a_body_is_refused_with_its_cause(http, body, status, words):
    reply = http.post("/pets", content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code == status
    assert words in reply.json()["error"]["message"]


def test_pages_follow_each_other(http):
    found, token = [], ""
    while token is not None:
        page = http.get("/numbers", params={"page_token": token}).json()
        found, token = [*found, page["data"]], page["pagination"]["next_page_token"]
    assert found == [["0", "1"], ["2", "3"], ["4"]]


@pytest.mark.parametrize("query", ["page_token=x", "page_token=ImEi", "page_token=é", "limit=0", "limit=x"])
def test_a_wrong_query_is_named(http, query):
    reply = http.get(f"/numbers?{query}")
    assert reply.status_code == 400
    assert reply.json()["error"]["message"].startswith(query.partition("=")[0])


def test_an_unknown_route_or_method_is_an_error_like_any_other(http):
    assert "openapi.json" in http.get("/nowhere").json()["error"]["message"]
    assert http.put("/pets").json()["error"]["type"] == "method_not_allowed"


def test_the_manuals_client_runs(start, capsys):
    server = start("Hello there.", "Again.", resources={"default_model": "test/model"})
    program = "".join(code_blocks(ROOT / "docs/server.md", "py"))
    exec(program.replace("http://127.0.0.1:8790", server.url), names := {})
    assert (capsys.readouterr().out, names["turn"].input[0].content) == ("Hello there.", "Hello.")
