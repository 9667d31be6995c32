"""What every request passes before it reaches a route."""

import socket
from ipaddress import ip_address
from typing import Any, cast

from litestar.handlers import BaseRouteHandler
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from forge_core import ConfigError, Runtime
from forge_registry import Registry
from forge_server._http.errors import Refusal, bare_error_reply
from forge_server._security import browsers
from forge_server._security.rates import Rate
from forge_server._security.sign_in import Connection, SignIn
from forge_server._settings import settings_of

_FOREIGN = "A page of another site cannot use this server. Behind a proxy, set `server.public_url`."
_FOREIGN_HOST = "Without sign-in, this server answers only to localhost. Use that name, or turn sign-in on."
_FROM_ELSEWHERE = "forge.from_elsewhere"


class Gate:
    def __init__(self, runtime: Runtime, listener: socket.socket, url: str) -> None:
        self._runtime, self._settings = runtime, settings_of(runtime)
        settings, address = self._settings, ip_address(listener.getsockname()[0])
        self.public_url = _origin(settings.public_url or url)
        """Where browsers reach the server."""
        signs_in = settings.sign_in or settings.oidc
        self.sign_in = SignIn(runtime, settings, self.public_url) if signs_in else None
        if not self.sign_in and (settings.public_url or settings.trusted_proxies or not address.is_loopback):
            raise ConfigError(
                "Without sign-in every caller is the operator, so the server listens only on loopback, and "
                f"not behind a proxy. Set `sign_in = true` under [server] in {runtime.resources.origin}."
            )
        if settings.oidc and address.is_unspecified and not settings.public_url:
            raise ConfigError(f"No browser can come back to {url} after signing in. Set `server.public_url`.")
        own_name = browsers.host_name({b"host": url.removeprefix("http://").encode()})
        self._local_names = {b"localhost", b"127.0.0.1", b"[::1]", own_name}
        self._public_origin = self.public_url.encode()
        self.requests = Rate(settings.requests_per_minute, "requests", "requests_per_minute")

    def around(self, app: ASGIApp) -> ASGIApp:
        """The checks and headers that unknown routes get too."""

        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            async def send_protected(message: Message) -> None:
                if message["type"] == "http.response.start":
                    message["headers"] = browsers.protected(message.get("headers", ()))
                await send(message)

            objection = self._objection(scope)
            reply = bare_error_reply(Refusal(403, objection)) if objection else app
            await reply(scope, receive, send_protected)

        if proxies := list(self._settings.trusted_proxies):
            return cast(ASGIApp, ProxyHeadersMiddleware(cast(Any, guarded), proxies))
        return guarded

    async def admit(self, connection: Connection, handler: BaseRouteHandler) -> None:
        """Sets `connection.user`, and `connection.auth` to any token of Forge's that it came with."""
        if handler.opt.get("public"):
            return
        if _FROM_ELSEWHERE in connection.scope["state"] and not handler.opt.get("linkable"):
            raise Refusal(403, _FOREIGN)
        registry, token = (
            await self.sign_in.caller(connection) if self.sign_in else (Registry(self._runtime), None)
        )
        self.requests.spend(registry.user)
        connection.scope["user"], connection.scope["auth"] = registry, token

    def _objection(self, scope: Scope) -> str | None:
        headers = dict(scope["headers"])
        if not self.sign_in and browsers.host_name(headers) not in self._local_names:
            return _FOREIGN_HOST  # A page can point its own name at 127.0.0.1, but cannot hide that name.
        if browsers.is_foreign(headers, self._public_origin):
            if not browsers.is_visit(str(scope.get("method")), headers):
                return _FOREIGN
            scope["state"][_FROM_ELSEWHERE] = True
        return None


def gate_of(connection: Connection) -> Gate:
    return cast(Gate, connection.app.state.gate)


def _origin(url: str) -> str:
    """As a browser writes it."""
    return url.removesuffix("/").removesuffix(":443" if url.startswith("https:") else ":80")
