"""A bound on the memory that large bodies take, together."""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

from litestar.types import ASGIApp, Message, Receive, ReceiveMessage, Scope, Send

from forge_core import Runtime
from forge_server._running.quota import Quota
from forge_server._settings import settings_of

_MIB = 2**20


def within_upload_limit(app: ASGIApp) -> ASGIApp:
    """Middleware. Each whole MiB of a body counts, from when it comes until the reply begins."""

    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        held, uncounted = ExitStack(), 0

        async def count() -> ReceiveMessage:
            nonlocal uncounted
            message = await receive()
            uncounted += len(message["body"]) if message["type"] == "http.request" else 0
            while uncounted >= _MIB:
                quota, user = await scope["user"].runtime.get(_open), scope["user"].user
                quota.require_room(user)
                held.callback(quota.take(user))
                uncounted -= _MIB
            return message

        async def give_back_and_send(message: Message) -> None:
            held.close()
            await send(message)

        with held:
            await app(scope, count, give_back_and_send)

    return limited


@asynccontextmanager
async def _open(runtime: Runtime) -> AsyncIterator[Quota]:
    settings = settings_of(runtime)
    yield Quota("MiB of uploads on their way", settings.max_upload_mib, settings.max_upload_mib_per_user)
