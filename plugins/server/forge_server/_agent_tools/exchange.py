"""One HTTP request, answered by an MCP server that is made for it alone."""

import json
import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.types.version import HANDSHAKE_PROTOCOL_VERSIONS
from starlette.types import Message, Receive, Send

from forge_core.plugin import LOCAL_USER
from forge_registry import Registry
from forge_server._agent_tools import handshake
from forge_server._agent_tools.call import Ask
from forge_server._agent_tools.offer import Offer
from forge_server._agent_tools.protocol import server_for
from forge_server._agent_tools.results import Directions
from forge_server._http.streams import Reply, Streams


async def exchange(
    registry: Registry, patterns: Sequence[str], headers: Mapping[str, str], body: bytes
) -> Reply:
    """The ASGI application that sends the reply."""
    offer = Offer(registry, patterns)
    directions = Directions(partial(_command_line, registry.user), has_api=True)
    message, streams = _message(body), await Streams.of(registry.runtime)
    if message.get("method") == "tools/call":
        streams.quota.require_room(registry.user)

    async def reply(scope: Any, receive: Receive, send: Send) -> None:
        async def serve(send: Send, ask: Ask | None) -> None:
            manager = StreamableHTTPSessionManager(server_for(offer, directions, ask), stateless=True)
            async with manager.run():
                await manager.handle_request(scope, _replaying(body, receive), send)

        if headers.get("mcp-protocol-version") in (None, *HANDSHAKE_PROTOCOL_VERSIONS):
            client = headers.get(handshake.SESSION_HEADER, "")
            await handshake.handle(registry, client, message, serve, send)
        else:
            await serve(send, None)

    return partial(streams.hold, reply)


def _message(body: bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):  # The SDK refuses it, in the protocol's words.
        if isinstance(message := json.loads(body), dict):
            return message
    return {}


def _replaying(body: bytes, receive: Receive) -> Receive:
    """The route has read the body, within its limit."""
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


def _command_line(user: str, *arguments: str) -> str:
    acting = "" if user == LOCAL_USER else f"FORGE_USER={shlex.quote(user)} "
    return acting + shlex.join(["forge", *arguments])
