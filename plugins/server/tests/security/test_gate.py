"""What every request passes: its host and origin, its rate, and its time to arrive."""

import asyncio
import socket

import pytest
from litestar import Request, Response, get, post
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from forge_core import ConfigError, Runtime
from forge_server import PUBLIC, serve
from forge_server._http.errors import Refusal
from forge_server._security import rates
from support import plugin

ME = "/api/v1/auth/me"
VISIT = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate", "Sec-Fetch-Dest": "document"}


@get("/page", opt=PUBLIC)
async def page() -> Response[str]:
    return Response("Hello.", headers={"Cache-Control": "max-age=60"})


@post("/echo")
async def echo(request: Request) -> str:
    return (await request.body()).decode()


@pytest.fixture
def start_with(start):
    return lambda **server: start(
        resources={"server": server}, plugins=[plugin("pages", routes=[page, echo])]
    )


def test_without_sign_in_the_caller_is_the_operator_and_no_other_site_gets_in(start_with):
    served = start_with()
    me = served.sdk.auth.me().data
    assert (me.type, me.subject.id, me.roles) == ("default", "local", ["admin"])
    for headers in [
        {"Host": "rebound.example"},
        {"Host": "rebound.example:8790", "Origin": "http://rebound.example:8790"},
        {"Host": "localhost.example"},
        {"Host": "127.0.0.1:80@rebound.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        VISIT | {"Sec-Fetch-Dest": "iframe"},
    ]:
        for method, path in [
            ("GET", ME),
            ("GET", "/page"),
            ("GET", "/no"),
            ("POST", "/echo"),
            ("OPTIONS", ME),
        ]:
            reply = served.http.request(method, path, headers=headers)
            assert (reply.status_code, reply.json()["error"]["type"]) == (403, "forbidden"), (headers, path)
    for headers in [
        {"Origin": served.url, "Sec-Fetch-Site": "same-origin"},
        {"Host": "localhost:9000", "Origin": "http://localhost:9000"},
        {"Host": "[::1]:9000", "Sec-Fetch-Site": "none"},
    ]:
        assert served.http.post("/echo", content="x", headers=headers).status_code == 201


def test_a_link_on_another_site_reaches_only_public_pages(start_with):
    http = start_with().http
    assert http.get("/page", headers=VISIT).status_code == 200
    assert http.get(ME, headers=VISIT).status_code == 403
    assert http.post("/api/v1/auth/logout", headers=VISIT).status_code == 403
    assert http.get("/api/v1/auth/login?return_to=/chat", headers=VISIT).headers["location"] == "/chat"
    assert http.get("/api/v1/auth/callback?state=x", headers=VISIT).headers["location"] == "/"
    assert http.post("/api/v1/auth/logout").status_code == 204


def test_every_reply_is_protected_unless_its_route_says_otherwise(start_with):
    http = start_with().http
    for reply in (http.get(ME), http.get("/no"), http.get(ME, headers={"Host": "other.example"})):
        assert reply.headers["cache-control"] == "no-store"
        assert reply.headers["x-content-type-options"] == "nosniff"
        assert "frame-ancestors 'none'" in reply.headers["content-security-policy"]
    assert http.get("/page").headers.get_list("cache-control") == ["max-age=60"]


def test_behind_a_proxy_the_public_url_is_the_servers_own_origin(start_with):
    served = start_with(sign_in=True, public_url="https://forge.example:443/")
    ada = served.http_as(served.token_for("ada"))
    for origin, status in (("https://forge.example", 200), ("https://other.example", 403)):
        assert ada.get(ME, headers={"Host": "upstream", "Origin": origin}).status_code == status
    assert served.http.get("/page").status_code == 200


@pytest.mark.parametrize(
    ("host", "server", "words"),
    [
        ("0.0.0.0", {}, "only on loopback"),
        ("127.0.0.1", {"public_url": "https://forge.example"}, "not behind a proxy"),
        ("127.0.0.1", {"sign_in": True, "public_url": "forge.example/x"}, "a scheme and a host"),
        ("127.0.0.1", {"sign_in": True, "trusted_proxies": ["*"]}, "10.0.0.0/8"),
        ("127.0.0.1", {"oidc": {"issuer": "http://id.invalid", "client_id": "a"}}, "an https address"),
        ("0.0.0.0", {"oidc": {"issuer": "https://id.invalid", "client_id": "a"}}, "server.public_url"),
    ],
)
async def test_an_unsafe_server_does_not_start(host, server, words):
    async with Runtime(resources={"server": server}) as runtime:
        with pytest.raises(ConfigError, match=words):
            await serve(runtime, host=host, port=0).__aenter__()


def test_each_user_has_a_rate_of_their_own(start_with):
    served = start_with(sign_in=True, requests_per_minute=2)
    ada, again, bob = (served.http_as(served.token_for(user)) for user in ("ada", "ada", "bob"))
    replies = [client.get(ME) for client in (ada, again, ada, bob)]
    assert [reply.status_code for reply in replies] == [200, 200, 429, 200]
    assert 1 <= int(replies[2].headers["retry-after"]) <= 30
    assert "server.requests_per_minute" in replies[2].text


@pytest.mark.parametrize(("proxies", "elsewhere"), [([], 429), (["127.0.0.0/8"], 401)])
def test_failed_sign_ins_count_by_address_and_lock_out_nobody_who_is_in(start_with, proxies, elsewhere):
    served = start_with(sign_in=True, failed_sign_ins_per_minute=1, trusted_proxies=proxies)
    ada, bob, wrong = map(served.http_as, (served.token_for("ada"), served.token_for("bob"), "wrong"))

    def status(client, address):
        return client.get(ME, headers={"X-Forwarded-For": address}).status_code

    assert [status(client, "2001:db8::1") for client in (ada, served.http, wrong)] == [200, 401, 401]
    assert [status(client, "2001:db8::2") for client in (wrong, bob, ada)] == [429, 429, 200]
    assert status(wrong, "192.0.2.1") == elsewhere


def test_an_allowance_is_earned_back_and_memory_is_bounded(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(rates, "monotonic", lambda: now[0])
    rate = rates.Rate(7, "requests", "requests_per_minute")
    for _ in range(7):
        rate.spend("ada")
    with pytest.raises(Refusal, match="in 9 s"):
        rate.spend("ada")
    now[0] += 9
    rate.spend("ada")
    for number in range(rates.MAX_REMEMBERED + 5):
        rate.spend(str(number))
    assert len(rate._paid_off_at) == rates.MAX_REMEMBERED


def connect(served, sent):
    connection = socket.create_connection(("127.0.0.1", int(served.url.rpartition(":")[2])), timeout=30)
    connection.sendall(sent)
    return connection


def until_closed(connection):
    with connection, connection.makefile("rb") as stream:
        return stream.read()


def test_a_request_that_never_ends_is_cut_off(start_with):
    served = start_with(request_seconds=0.3)
    head = b"POST /echo HTTP/1.1\r\nHost: localhost\r\n"
    stalled = [connect(served, sent) for sent in (b"", b"\r\n", head, head + b"Content-Length: 9\r\n\r\nabc")]
    answered = connect(served, b"POST /no HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1\r\n\r\n")
    assert answered.recv(12) == b"HTTP/1.1 404"
    answered.sendall(b"x")
    for connection in (*stalled, answered):
        assert b"did not arrive within 0.3 s" in until_closed(connection)


def test_headers_that_go_on_are_refused_but_a_long_body_is_not(start_with):
    served = start_with()
    endless = b"GET /page HTTP/1.1\r\nX: ".ljust(2**16 + 1, b"a")
    assert until_closed(connect(served, endless)).startswith(b"HTTP/1.1 431")
    assert len(served.http.post("/echo", content=b"a" * 900_000).text) == 900_000


@pytest.mark.parametrize("content", [b"abc", iter([b"abc"])], ids=["whole", "chunked"])
def test_a_body_is_not_lost_to_an_offer_of_http_2(start_with, content):
    http, offer = start_with().http, {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c"}
    refusal = http.post("/echo", content=content, headers=offer)
    assert (refusal.status_code, "HTTP/1.1" in refusal.json()["error"]["message"]) == (400, True)
    assert http.get("/page", headers=offer).text == "Hello."


def test_a_replys_body_does_not_wait_for_its_headers_to_be_acknowledged(start_with, monkeypatch):
    made, transports = HttpToolsProtocol.connection_made, []

    def watched(protocol, transport):
        made(protocol, transport)
        transports.append(transport)

    monkeypatch.setattr(HttpToolsProtocol, "connection_made", watched)
    start_with().http.get("/page")
    assert transports[0].get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_slow_reply_is_not_timed(start):
    released = asyncio.Event()

    @get("/slow")
    async def slow() -> str:
        await released.wait()
        return "Done."

    @post("/release")
    async def release() -> None:
        released.set()

    served = start(
        resources={"server": {"request_seconds": 0.3}}, plugins=[plugin("slow", routes=[slow, release])]
    )
    waiting = connect(served, b"GET /slow HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
    assert until_closed(connect(served, b"")).startswith(b"HTTP/1.1 408")
    served.http.post("/release")
    assert until_closed(waiting).endswith(b"Done.")
