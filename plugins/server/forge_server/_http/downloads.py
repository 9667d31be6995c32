"""A bound on what large replies hold, together, while they wait for their readers."""

from contextlib import ExitStack
from typing import Any

from litestar.types import ASGIApp, Receive, Scope, Send

from forge_core import Runtime
from forge_server._http.errors import Refusal, bare_error_reply
from forge_server._running.quota import Quota
from forge_server._settings import settings_of

_MIB = 2**20


def within_download_limit(runtime: Runtime, app: ASGIApp) -> ASGIApp:
    """Each whole MiB of a reply counts until the reply has left. With no length, each part counts so."""
    settings = settings_of(runtime)
    quota = Quota(
        "MiB of downloads on their way", settings.max_download_mib, settings.max_download_mib_per_user
    )

    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        reply = _Reply(quota, scope, receive, send)
        with reply.held:
            await app(scope, receive, reply.send)

    return limited


class _Reply:
    """Once it is cut short, the route is told that its client has left."""

    def __init__(self, quota: Quota, scope: Any, receive: Receive, send: Any) -> None:
        self._quota, self._scope, self._receive, self._send = quota, scope, receive, send
        self.held = ExitStack()
        self._is_counted = self._is_resumable = self._is_cut_short = False

    async def send(self, message: Any) -> None:
        if self._is_cut_short:
            return
        if message["type"] == "http.response.start":
            await self._start(message)
            return
        if len(message.get("body", b"")) < _MIB:
            await self._send(message)
        elif self._is_counted:
            await self._send_and_wait(message)
        else:
            await self._send_part(message)
        if not message.get("more_body"):
            self.held.close()  # Now, since the client's next request can begin before the route returns.

    async def _start(self, message: Any) -> None:
        headers = dict(message.get("headers", ()))
        size = int(headers.get(b"content-length", 0))
        self._is_resumable = headers.get(b"content-type", b"").startswith(b"text/event-stream")
        try:
            # Any other method has had its effect, which a 429 would deny.
            self._hold(size, may_refuse=self._scope["method"] == "GET")
        except Refusal as refusal:
            self._is_cut_short = True
            await bare_error_reply(refusal)(self._scope, self._receive, self._send)
        else:
            self._is_counted = size > 0
            await self._send(message)

    async def _send_part(self, message: Any) -> None:
        with self.held:
            try:
                self._hold(len(message["body"]), may_refuse=self._is_resumable)
            except Refusal:
                self._is_cut_short = True
                await self._send({"type": "http.response.body"})
            else:
                await self._send_and_wait(message)

    def _hold(self, size: int, *, may_refuse: bool) -> None:
        if size >= _MIB:
            user = self._scope["user"].user if "user" in self._scope else ""
            if may_refuse:
                self._quota.require_room(user)
            self.held.callback(self._quota.take(user, size // _MIB))

    async def _send_and_wait(self, message: Any) -> None:
        """Uvicorn buffers a body of any size, and waits for the reader only before the next."""
        await self._send(message | {"more_body": True})
        await self._send(message | {"body": b""})
