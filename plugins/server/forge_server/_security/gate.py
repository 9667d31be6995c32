"""What every request passes before it reaches a route."""

import socket
from typing import Any

from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler
from litestar.types import ASGIApp

from forge_core import ConfigError, Runtime
from forge_core.plugin import LOCAL_USER
from forge_registry import Registry


class Gate:
    def __init__(self, runtime: Runtime, listener: socket.socket, url: str) -> None:
        if listener.getsockname()[0] not in ("127.0.0.1", "::1"):
            raise ConfigError("Without sign-in, the server listens only on loopback.")
        self.public_url = url
        """Where browsers reach the server."""
        self._runtime = runtime

    def around(self, app: ASGIApp) -> ASGIApp:
        return app

    async def admit(self, connection: ASGIConnection[Any, Any, Any, Any], handler: BaseRouteHandler) -> None:
        """Sets `connection.user`, or refuses."""
        connection.scope["user"] = Registry(self._runtime, LOCAL_USER)
