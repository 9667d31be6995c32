"""The connection pool of one provider. Nothing else here knows the HTTP library."""

import asyncio
import os
import ssl
import sys
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from typing import Any, Self

import aiohttp
from aiohttp.http_exceptions import ContentEncodingError
from yarl import URL

from forge_core import ConfigError

from ._blocks import BLOCK_BYTES
from ._failures import Failure, unreadable
from ._proxies import proxy_for
from ._settings import HttpSettings

_CONNECT_SECONDS = 15
_DRAIN_SECONDS = 1
_SOCKS_PORT = 1080
_CHECK_PROXY = "Check HTTPS_PROXY, HTTP_PROXY and ALL_PROXY, with their credentials, and NO_PROXY."
_MAX_HEADER_BYTES = 2**16
# A session holds a connection for a whole reply, so a cap would make sessions wait for each other.
_POOL: dict[str, Any] = {"limit": 0, "keepalive_timeout": 30}
# Moving a timer costs as much as decoding a chunk, so it is set a little late and moved seldom.
_SLACK = 1.02
# asyncio closes the pool of an agent that was dropped, but only after aiohttp's finalizer would complain.
_OPEN: set[aiohttp.ClientSession] = set()


class Response:
    def __init__(self, raw: aiohttp.ClientResponse, deadline: asyncio.Timeout, idle_timeout: float) -> None:
        self.status, self.reason = raw.status, raw.reason or ""
        self.headers: Mapping[str, str] = raw.headers
        self._content, self._deadline, self._idle_timeout = raw.content, deadline, idle_timeout
        self._loop = asyncio.get_running_loop()

    async def read(self) -> bytes:
        """What has arrived of the body, or nothing at its end."""
        now = self._loop.time()
        if (self._deadline.when() or now) - now < self._idle_timeout:
            self._deadline.reschedule(now + self._idle_timeout * _SLACK)
        return await self._content.readany()

    async def drain(self) -> None:
        """A connection is reused only once it is read to its end, but a whole reply is worth more than it."""
        if not self._content.is_eof():
            self._deadline.reschedule(None)
            with suppress(TimeoutError, aiohttp.ClientError):
                async with asyncio.timeout(min(_DRAIN_SECONDS, self._idle_timeout)):
                    while await self._content.readany():
                        pass


class Client:
    """A class, not a generator: when an agent is left open, asyncio closes all generators at once."""

    def __init__(self, settings: HttpSettings) -> None:
        self._settings = settings

    async def __aenter__(self) -> Self:
        _OPEN.add(session := _new_session(self._settings))
        self._session = session
        return self

    async def __aexit__(self, *_: object) -> None:
        _OPEN.discard(self._session)
        await self._session.close()

    @asynccontextmanager
    async def request(
        self, url: URL, headers: Mapping[str, str], body: Sequence[bytes] | None, idle_timeout: float
    ) -> AsyncIterator[Response]:
        """A POST of `body`, or else a GET. Trouble with the connection, then or later, is a `Failure`."""
        method, data = "GET", None
        if body is not None:
            size = sum(map(len, body))
            method, data = "POST", b"".join(body) if size <= BLOCK_BYTES else _one_by_one(body)
            headers = {**headers, "content-length": str(size)}
        try:
            async with (
                asyncio.timeout(idle_timeout * _SLACK) as deadline,
                # A redirect would take the key to wherever it points.
                self._session.request(method, url, headers=headers, data=data, allow_redirects=False) as raw,
            ):
                yield Response(raw, deadline, idle_timeout)
        except (aiohttp.ClientError, OSError) as error:
            raise _failure(error, idle_timeout) from error
        except Exception as error:  # Their classes are not imported unless there is such a proxy.
            if type(error).__module__.startswith(("aiohttp_socks", "python_socks")):
                raise _beyond_proxy(str(error)) from error
            raise


async def _one_by_one(parts: Sequence[bytes]) -> AsyncIterator[bytes]:
    for part in parts:
        yield part


def _new_session(settings: HttpSettings) -> aiohttp.ClientSession:
    proxy = proxy_for(settings.base_url)
    options: dict[str, Any] = {**_POOL, "ssl": _certificates(settings)}
    socks = proxy is not None and proxy.scheme.startswith("socks")
    return aiohttp.ClientSession(
        connector=_socks_connector(proxy, options) if proxy and socks else aiohttp.TCPConnector(**options),
        proxy=None if socks else proxy,
        timeout=aiohttp.ClientTimeout(connect=min(settings.idle_timeout, _CONNECT_SECONDS)),
        cookie_jar=aiohttp.DummyCookieJar(),  # The pool serves every user.
        max_line_size=_MAX_HEADER_BYTES,
        max_field_size=_MAX_HEADER_BYTES,
    )


def _certificates(settings: HttpSettings) -> ssl.SSLContext | bool:
    """True stands for OpenSSL's own store. Plain HTTP cannot come to need another: nothing is redirected."""
    if not settings.base_url.lower().startswith("https:"):
        return True
    file, folder = os.environ.get("SSL_CERT_FILE") or None, os.environ.get("SSL_CERT_DIR") or None
    if file or folder:
        try:
            return ssl.create_default_context(cafile=file, capath=folder)
        except OSError as error:
            raise ConfigError(f"The certificates cannot be loaded ({error}). Check SSL_CERT_FILE.") from error
    if sys.platform in ("darwin", "win32"):
        system: ssl.SSLContext = import_module("truststore").SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        return system
    return True


def _socks_connector(proxy: URL, options: dict[str, Any]) -> aiohttp.TCPConnector:
    from aiohttp_socks import ProxyConnector

    # The proxy looks names up under either scheme.
    url = proxy.with_scheme(proxy.scheme.removesuffix("h")).with_port(proxy.port or _SOCKS_PORT)
    return ProxyConnector.from_url(str(url), rdns=True, **options)


def _failure(error: Exception, idle_timeout: float) -> Failure:
    """Some of aiohttp's own messages quote a URL, which may hold a secret."""
    match error:
        case aiohttp.ClientSSLError() | aiohttp.ClientOSError(__cause__=ssl.SSLCertVerificationError()):
            # The second is how a bad certificate comes through a SOCKS proxy.
            fix = "Check the scheme of {table}.base_url. For a private certificate, set SSL_CERT_FILE."
            detail = str(error.__cause__ or error)
            return Failure("failed the TLS handshake", fix, detail, transient="EOF" in detail)
        case aiohttp.ClientHttpProxyError():
            detail = f"{error.status} {error.message}"
            return Failure("was refused by the proxy", _CHECK_PROXY, detail, transient=error.status >= 500)
        case aiohttp.ClientProxyConnectionError():
            return _beyond_proxy(_why(error))
        case aiohttp.ClientConnectorError() | aiohttp.ConnectionTimeoutError():
            fix = "Check that the server is running, and that {table}.base_url is right."
            return Failure("could not be reached", fix, _why(error), transient=True)
        case TimeoutError():
            fix = "If the model is slow, raise {table}.idle_timeout."
            return Failure(f"was silent for {idle_timeout:g} seconds", fix, transient=True)
        case aiohttp.ClientResponseError():
            return unreadable(error.message, "HTTP")
        case aiohttp.InvalidURL():
            return Failure("has an address that is not valid", "Correct {table}.base_url.")
        case _ if isinstance(error.__cause__, ContentEncodingError):
            return unreadable(error.__cause__.message)
    return Failure("broke the connection", detail=_why(error), transient=True)


def _beyond_proxy(detail: str) -> Failure:
    return Failure("could not be reached through the proxy", _CHECK_PROXY, detail, transient=True)


def _why(error: BaseException) -> str:
    if isinstance(error, aiohttp.ClientConnectorError):
        error = error.os_error
    if isinstance(error, TimeoutError):
        return "timed out"
    if isinstance(error, OSError) and error.errno:
        said = str(error.strerror)
        return os.strerror(error.errno).lower() if "Connect call failed" in said else said
    return "" if isinstance(error, aiohttp.ClientError) else str(error)
