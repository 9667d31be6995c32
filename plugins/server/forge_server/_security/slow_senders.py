"""Limits on a request that never ends. Uvicorn times only the silence after a reply."""

import asyncio
import json
import socket
from http import HTTPStatus
from typing import ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from forge_core import Runtime
from forge_server._http.errors import error_body
from forge_server._settings import settings_of

MAX_HEAD_BYTES = 2**16
_UPGRADE = "A request with a body cannot ask for an Upgrade, as to HTTP/2. Set the client to HTTP/1.1."


def impatient_protocol(runtime: Runtime) -> type[asyncio.Protocol]:
    """For uvicorn's `http`."""

    class Configured(_Impatient):
        seconds = settings_of(runtime).request_seconds
        stalled_ms = min(round(settings_of(runtime).stalled_reader_seconds * 1000), 2**31 - 1)

    return Configured


class _Impatient(HttpToolsProtocol):
    """The clock runs while the client owes us a request, or the rest of one. It never times a reply."""

    seconds: ClassVar[float]
    stalled_ms: ClassVar[int]
    _clock: asyncio.TimerHandle | None = None
    _owed = True
    _refused = False
    _head_bytes = 0
    """What has come since the last part of a request ended. The parser would keep any amount."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        connection = transport.get_extra_info("socket")
        # Asyncio leaves it off for a listener from `create_server`, and each reply then waits 40 ms.
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # The system then drops a client that reads nothing.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, self.stalled_ms)
        self._start_clock()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_clock()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._refused:
            return
        self._owed = True
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > MAX_HEAD_BYTES:
            self._hang_up(431, f"The address and headers are over {MAX_HEAD_BYTES:,} bytes. Send less.")
        elif self._owed:
            self._start_clock()

    def on_message_begin(self) -> None:
        self._owed = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        if self.parser.should_upgrade() and _has_body(dict(self.headers)):
            self._refuse(400, _UPGRADE)  # The parser skips that body, and a route would act on an empty one.
        else:
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if self._refused:
            return
        self._stop_clock()
        # After an early reply, the rest of the body has cancelled uvicorn's own timer.
        self._owed, self._head_bytes = self.cycle.response_complete, 0
        super().on_message_complete()

    def _start_clock(self) -> None:
        if not self._clock:
            message = f"The request did not arrive within {self.seconds:g} s (`server.request_seconds`)."
            self._clock = self.loop.call_later(self.seconds, self._hang_up, 408, message)

    def _stop_clock(self) -> None:
        if self._clock:
            self._clock.cancel()
            self._clock = None

    def _hang_up(self, status: int, message: str) -> None:
        self._refuse(status, message)
        self.transport.abort()  # `close` would wait for a client that reads nothing.

    def _refuse(self, status: int, message: str) -> None:
        """Nothing more is read. The clock ends the connection, unless the client does."""
        cycle = self.cycle
        between_replies = not cycle or not cycle.response_started or cycle.response_complete
        if between_replies and not (self._refused or self.transport.is_closing()):
            body = json.dumps(error_body(status, message))
            self.transport.write(
                f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\ncontent-type: application/json\r\n"
                f"content-length: {len(body)}\r\nconnection: close\r\n\r\n{body}".encode()
            )
        self._refused = True


def _has_body(headers: dict[bytes, bytes]) -> bool:
    return b"transfer-encoding" in headers or headers.get(b"content-length", b"0") != b"0"
