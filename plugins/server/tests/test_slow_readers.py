"""The limit on large replies that wait for their readers."""

import socket
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from litestar import Response, get, route
from litestar.params import FromQuery
from litestar.response import Stream

from forge_server import Caller, event_stream
from support import plugin

LARGE = 24 * 2**20  # More than the system's buffers take.
LIMITS = {"sign_in": True, "max_download_mib": 48, "max_download_mib_per_user": 24}


@route("/whole", http_method=["GET", "POST"], status_code=200)
async def whole(size: FromQuery[int] = LARGE) -> Response[bytes]:
    return Response(bytes(size), media_type="application/octet-stream")


@get("/chunks")
async def chunks() -> Stream:
    return Stream((bytes(2**16) for _ in range(LARGE // 2**16)), headers={"Content-Length": str(LARGE)})


@get("/parts")
async def parts() -> Stream:
    return Stream(iter([bytes(LARGE), b"end"]))


@get("/events")
async def events(registry: Caller) -> Response:
    async def three():
        for number, text in enumerate(["first", "x" * LARGE, "last"]):
            yield number, text

    return await event_stream(registry, three())


@pytest.fixture
def server(start):
    routes = [whole, chunks, parts, events]
    return start(resources={"server": LIMITS}, plugins=[plugin("large", routes=routes)])


@contextmanager
def stalled(server, token, path):
    """A client that stops reading, once the large part of its reply has begun."""
    address = urlsplit(server.url)
    with socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        reader.connect((address.hostname, address.port))
        reader.sendall(f"GET {path} HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\n\r\n".encode())
        with reader.makefile("rb") as reply:
            assert reply.read(10_000).startswith(b"HTTP/1.1 200")
        yield


@pytest.mark.parametrize("path", ["/whole", "/chunks", "/parts", "/events"])
def test_a_stalled_reply_holds_its_users_share_until_the_reader_leaves(server, path):
    ada = server.http_as(token := server.token_for("ada"))
    with stalled(server, token, path):
        for other in "/whole", "/chunks":
            refused = ada.get(other)
            assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
            assert "You have 24 MiB of downloads" in refused.json()["error"]["message"]
        assert ada.get("/events").text == 'id: 0\ndata: "first"\n\n'
        assert len(ada.get("/whole", params={"size": 2**20 - 1}).content) == 2**20 - 1
        assert ada.get("/parts").content.endswith(b"end")  # Its reader could not tell that it was cut short.
        assert len(ada.post("/whole").content) == LARGE
        assert len(server.http_as(server.token_for("bob")).get("/whole").content) == LARGE
    while (reply := ada.get("/whole")).status_code == 429:
        pass
    assert reply.content == bytes(LARGE)


def test_the_server_has_a_limit_of_its_own(server):
    ada, bob, eve = map(server.token_for, ["ada", "bob", "eve"])
    with stalled(server, ada, "/whole"), stalled(server, bob, "/events"):
        assert "The server has 48 MiB of downloads" in server.http_as(eve).get("/whole").text


def test_a_reader_that_keeps_up_gets_all_of_each_reply(server):
    ada = server.http_as(server.token_for("ada"))
    for _ in range(2):
        assert [len(ada.get(path).content) for path in ("/whole", "/chunks")] == [LARGE, LARGE]
        assert ada.get("/events").text.endswith('xx"\n\nid: 2\ndata: "last"\n\n')
