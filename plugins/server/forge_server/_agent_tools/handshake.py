"""Forms and cancellation for clients that begin with a handshake, with no MCP session in memory.

The SDK offers those only with sessions that one process holds. Here the session's id itself says whether the
client shows forms, and a `Mailbox` takes the client's messages to whichever server has the call.
"""

import asyncio
import json
import secrets
from collections.abc import Awaitable, Callable
from typing import Any

from mcp import types
from starlette.types import Message, Send

from forge_registry import Registry
from forge_server._agent_tools.call import Ask
from forge_server._agent_tools.forms import Form
from forge_server._agent_tools.mailbox import Mailbox, digest

SESSION_HEADER = "mcp-session-id"
_SHOWS_FORMS = ".forms"

Serve = Callable[[Send, Ask | None], Awaitable[None]]
"""Lets the SDK answer the request."""


async def handle(registry: Registry, client: str, message: dict[str, Any], serve: Serve, send: Send) -> None:
    """`client` is the session id that came with the message, which the SDK has yet to check."""
    match message:
        case {"method": "initialize", "params": {"capabilities": dict(capabilities)}}:
            send = _naming_client(send, capabilities.get("elicitation"))
        case {"method": "tools/call", "id": id} if client:
            stream = _Stream(Mailbox(registry, digest(client, id)), send)
            return await stream.serve(serve, shows_forms=client.endswith(_SHOWS_FORMS))
        case {"method": "notifications/cancelled", "params": {"requestId": id}}:
            await Mailbox(registry, digest(client, id)).deliver(cancelled=True)
        case {"id": str(form)} if "method" not in message:
            reply = json.dumps(message.get("result"))
            await Mailbox(registry, form.partition(".")[0]).deliver(form=form, reply=reply)
    return await serve(send, None)


def _naming_client(send: Send, elicitation: object) -> Send:
    shows_forms = isinstance(elicitation, dict) and ("form" in elicitation or "url" not in elicitation)
    client = secrets.token_hex(16) + (_SHOWS_FORMS if shows_forms else "")

    async def send_with_name(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], (SESSION_HEADER.encode(), client.encode())]
        await send(message)

    return send_with_name


class _Stream:
    """A call's reply, to which requests of our own are added between the SDK's events."""

    def __init__(self, mailbox: Mailbox, send: Send) -> None:
        self._mailbox, self._send = mailbox, send
        self._started = asyncio.Event()
        self._ended = False

    async def serve(self, serve: Serve, *, shows_forms: bool) -> None:
        async with self._mailbox.open():
            serving = asyncio.ensure_future(serve(self._pass_on, self._ask if shows_forms else None))
            cancelled = asyncio.create_task(self._cancellation())
            try:
                await asyncio.wait([serving, cancelled], return_when=asyncio.FIRST_COMPLETED)
            finally:
                cancelled.cancel()
                serving.cancel()
                await asyncio.wait([serving, cancelled])
        if serving.cancelled():
            await self._pass_on({"type": "http.response.body", "body": b""})
        else:
            serving.result()

    async def _cancellation(self) -> None:
        await self._started.wait()
        await self._mailbox.wait_for(lambda mail: mail.cancelled)

    async def _ask(self, form: Form) -> types.ElicitResult:
        id = f"{self._mailbox.call}.{secrets.token_hex(8)}"
        params = form.model_dump(mode="json", by_alias=True, exclude_none=True)
        await self._add(id=id, method="elicitation/create", params=params)
        try:
            mail = await self._mailbox.wait_for(lambda mail: mail.form == id)
        except asyncio.CancelledError:
            await self._add(method="notifications/cancelled", params={"requestId": id})
            raise
        return types.ElicitResult.model_validate_json(mail.reply)

    async def _add(self, **message: Any) -> None:
        await self._started.wait()
        event = f"event: message\r\ndata: {json.dumps({'jsonrpc': '2.0', **message})}\r\n\r\n"
        await self._pass_on({"type": "http.response.body", "body": event.encode(), "more_body": True})

    async def _pass_on(self, message: Message) -> None:
        if not self._ended:
            self._ended = message["type"] == "http.response.body" and not message.get("more_body")
            await self._send(message)
            self._started.set()
