"""Proxies, TLS and broken connections, with every party on a loopback port."""

import asyncio
import base64
import datetime
import json
import os
import socket
import ssl
import traceback
from contextlib import AsyncExitStack, suppress
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from forge_core import ModelError, Reply
from forge_core.plugin import ModelRequest, ReplyStream
from forge_model_http._client import Client
from forge_model_http._endpoint import Endpoint
from forge_model_http._proxies import proxy_for
from forge_model_http._settings import HttpSettings

EVENTS = b'data: {"text":"ok"}\n\ndata: [DONE]\n\n'
# Only the test's own proxy ever sees this name.
FAR = "models.invalid"


def answer(body=EVENTS, *headers, status="200 OK"):
    head = [f"HTTP/1.1 {status}", f"content-length: {len(body)}", *headers, "", ""]
    return "\r\n".join(head).encode() + body


class Texts:
    text = ""

    def feed(self, payload):
        self.text += payload["text"]

    def reply(self, ended):
        return Reply(self.text)


async def ask(url, body=b"{}", times=1, **settings):
    settings = HttpSettings(base_url=url, max_retries=0, **settings)
    request = ModelRequest(provider="acme", model="large", messages=())
    async with Client(settings) as client:
        endpoint = Endpoint(client, settings, "/reply", {}, {})
        return [
            (await endpoint.reply(request, ReplyStream(print), [body], Texts)).text for _ in range(times)
        ][-1]


async def error_of(url, **options):
    with pytest.raises(ModelError) as raised:
        await ask(url, **options)
    assert "hunter2" not in "".join(traceback.format_exception(raised.value.with_traceback(None)))
    return str(raised.value)


@pytest.fixture(autouse=True)
def _no_ambient_settings(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith("SSL_CERT_"):
            monkeypatch.delenv(name)


@pytest.fixture
def heads():
    return []


@pytest.fixture
def gives(heads):
    """Makes a handler that gives these bytes to every request."""

    def gives(response):
        async def handle(reader, writer):
            while True:
                heads.append(head := (await reader.readuntil(b"\r\n\r\n")).decode())
                await reader.readexactly(
                    int(head.lower().partition("content-length:")[2].split("\r")[0] or 0)
                )
                writer.write(response)

        return handle

    return gives


@pytest.fixture
async def listen():
    async def listen(handle, **options):
        async def serve(reader, writer):
            tasks.append(asyncio.current_task())
            with suppress(asyncio.IncompleteReadError, OSError, asyncio.CancelledError):
                await handle(reader, writer)
            writer.close()

        server = await asyncio.start_server(serve, "127.0.0.1", 0, **options)
        stack.callback(server.close)
        return f"127.0.0.1:{server.sockets[0].getsockname()[1]}"

    tasks = []
    async with AsyncExitStack() as stack:
        yield listen
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks)


@pytest.fixture
def tls(tmp_path):
    """A server's context, and the file of the certificate that it signed itself."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=test"), datetime.timedelta(1)
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1")), x509.DNSName(FAR)])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    pem, file = serialization.Encoding.PEM, tmp_path / "test.pem"
    file.write_bytes(
        builder.add_extension(names, False).sign(key, hashes.SHA256()).public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    return context, str(file)


async def test_a_certificate_is_verified(listen, gives, tls, heads, monkeypatch):
    url = f"https://{await listen(gives(answer()), ssl=tls[0])}"
    assert "certificate verify failed" in await error_of(url)
    assert not heads
    monkeypatch.setenv("SSL_CERT_FILE", tls[1])
    assert await ask(url) == "ok"


async def test_https_to_a_plain_server_names_the_scheme(listen):
    async def plain(reader, writer):
        await reader.read(1)
        writer.write(answer(status="400 Bad Request"))
        await reader.read()

    assert "Check the scheme" in await error_of(f"https://{await listen(plain)}")


async def test_a_proxy_carries_https_and_never_sees_the_key(listen, gives, tls, heads, monkeypatch):
    async def tunnel(reader, writer):
        heads.append((await reader.readuntil(b"\r\n\r\n")).decode())
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await writer.start_tls(tls[0])
        await gives(answer())(reader, writer)

    monkeypatch.setenv("SSL_CERT_FILE", tls[1])
    monkeypatch.setenv("HTTPS_PROXY", f"http://me:hunter2@{await listen(tunnel)}")
    assert await ask(f"https://{FAR}", headers={"Authorization": "Bearer key"}) == "ok"
    connect, post = heads
    assert connect.startswith(f"CONNECT {FAR}:443")
    proxy_key = base64.b64encode(b"me:hunter2").decode()
    assert [(proxy_key in head, "Bearer key" in head) for head in (connect, post)] == [(1, 0), (0, 1)]


@pytest.mark.parametrize("scheme", ["socks5", "socks5h"])
async def test_a_socks_proxy(listen, gives, monkeypatch, scheme):
    async def socks(reader, writer):
        await reader.readexactly(3)
        writer.write(b"\5\0")
        assert FAR.encode() in await reader.readexactly(7 + len(FAR))
        writer.write(b"\5\0\0\1" + bytes(6))
        await gives(answer())(reader, writer)

    monkeypatch.setenv("ALL_PROXY", f"{scheme}://{await listen(socks)}")
    assert await ask(f"http://{FAR}") == "ok"


async def test_a_certificate_that_fails_beyond_a_socks_proxy_names_the_fix(listen, tls, monkeypatch):
    async def socks(reader, writer):
        await reader.readexactly(3)
        writer.write(b"\5\0")
        await reader.readexactly(7 + len(FAR))
        writer.write(b"\5\0\0\1" + bytes(6))
        await writer.start_tls(tls[0])

    monkeypatch.setenv("ALL_PROXY", f"socks5://{await listen(socks)}")
    assert "For a private certificate, set SSL_CERT_FILE." in await error_of(f"https://{FAR}")


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_a_proxy_that_is_down_or_refuses_is_named(listen, monkeypatch, scheme):
    async def refuse(reader, writer):
        await reader.read(1000)
        writer.write(answer(b"", status="407 Who"))

    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for address in (f"127.0.0.1:{unused.getsockname()[1]}", await listen(refuse)):
            monkeypatch.setenv("ALL_PROXY", f"{scheme}://me:hunter2@{address}")
            assert "HTTPS_PROXY" in await error_of(f"https://{FAR}")


@pytest.mark.parametrize(
    ("host", "direct"),
    [("a.invalid", False), ("in.corp.invalid", True), ("192.0.2.7", True), ("localhost:1", True)],
)
def test_which_hosts_go_through_the_proxy(monkeypatch, host, direct):
    monkeypatch.setenv("HTTP_PROXY", "localhost:3128")
    monkeypatch.setenv("NO_PROXY", ".corp.invalid, 192.0.2.0/24")
    assert (proxy_for(f"http://{host}/v1") is None) == direct


async def test_credentials_in_the_url_are_sent_and_cookies_are_not(listen, gives, heads):
    address = await listen(gives(answer(EVENTS, "set-cookie: user=1", f"x-long: {'a' * 20_000}")))
    assert await ask(f"http://me:hunter2@{address.replace('127.0.0.1', 'localhost')}", times=2) == "ok"
    assert base64.b64encode(b"me:hunter2").decode() in heads[1]
    assert "user=1" not in heads[1]


@pytest.mark.parametrize(
    ("response", "words"),
    [
        (b"SSH-2.0-OpenSSH\r\n\r\n", "not HTTP"),
        (answer(b"not gzip", "content-encoding: gzip"), "gzip"),
        (answer(b"data: " + b"a" * 2**24 + b"a" * 2**20), "more than 16,777,216 bytes"),
    ],
    ids=["protocol", "encoding", "size"],
)
async def test_what_cannot_be_read_is_an_error_without_the_urls_secrets(listen, gives, response, words):
    assert words in await error_of(f"http://me:hunter2@{await listen(gives(response))}?key=hunter2hunter2")


@pytest.mark.filterwarnings("error::ResourceWarning:aiohttp.payload")
async def test_a_large_request_is_sent_and_one_that_is_never_read_times_out(listen, gives):
    body = json.dumps("a" * 2**24).encode()
    assert await ask(f"http://{await listen(gives(answer()))}", body) == "ok"
    deaf = await listen(lambda reader, writer: asyncio.Event().wait())
    assert "was silent" in await error_of(f"http://{deaf}", body=body, idle_timeout=0.1)


async def test_a_whole_reply_survives_a_connection_that_then_breaks(listen):
    async def rude(reader, writer):
        await reader.readuntil(b"{}")
        writer.write(
            b"HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n%x\r\n%b\r\n" % (len(EVENTS), EVENTS)
        )

    assert await ask(f"http://{await listen(rude)}") == "ok"


async def test_cancelling_closes_the_connection_so_that_the_server_stops(listen):
    started, closed = asyncio.Event(), asyncio.Event()

    async def slow(reader, writer):
        await reader.readuntil(b"{}")
        writer.write(answer()[:-5])
        started.set()
        with suppress(ConnectionError):
            await reader.read()
        closed.set()

    settings = HttpSettings(base_url=f"http://{await listen(slow)}")
    request = ModelRequest(provider="acme", model="large", messages=())
    async with Client(settings) as client:
        endpoint = Endpoint(client, settings, "/reply", {}, {})
        task = asyncio.create_task(endpoint.reply(request, ReplyStream(print), [b"{}"], Texts))
        await started.wait()
        task.cancel()
        await closed.wait()
    assert task.cancelled()
