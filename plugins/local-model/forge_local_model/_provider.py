"""The provider: it keeps a server running for each model that is asked for."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack

from attrs import frozen

from forge_core import ModelError, Reply
from forge_core.plugin import ContextOverflow, ModelRequest, Provider, ReplyStream
from forge_local_model._model import Model, resolve_model
from forge_local_model._server import Server, run_server
from forge_local_model._settings import LocalSettings
from forge_local_model._steps import ask
from forge_local_model._weights import obtain_gguf
from forge_openai import ChatSettings, open_chat

# A CPU reads a long prompt for minutes before the first token, and requests wait their turn.
_IDLE_SECONDS = 1800


@frozen
class _Running:
    model: Model
    server: Server
    chat: Provider
    stack: AsyncExitStack


class LocalProvider:
    def __init__(self, settings: LocalSettings) -> None:
        self._settings = settings
        self._running: dict[str, _Running] = {}
        self._starting: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def reply(self, request: ModelRequest, stream: ReplyStream) -> Reply:
        running = await self._ensure_running(request.model)
        try:
            return await ask(running.chat, running.model, request, stream)
        except ModelError as error:
            if not running.server.alive:
                raise ModelError(running.server.describe_death()) from error
            if isinstance(error, ContextOverflow):
                raise ContextOverflow(
                    f"The conversation does not fit the context of {request.full_model}. "
                    "Start a new session, enable fewer tools, or raise context_size "
                    f"(now {running.model.context_size}) in [providers.{request.provider}]."
                ) from error
            raise

    async def aclose(self) -> None:
        while self._running:
            await self._running.popitem()[1].stack.aclose()

    async def _ensure_running(self, name: str) -> _Running:
        async with self._starting[name]:
            if name in self._running and not self._running[name].server.alive:
                await self._running.pop(name).stack.aclose()
            if name not in self._running:
                try:
                    self._running[name] = await self._start(resolve_model(self._settings, name))
                except (ValueError, OSError) as error:
                    raise ModelError(f"The local model {name} cannot start: {error}") from error
            return self._running[name]

    async def _start(self, model: Model) -> _Running:
        gguf = await obtain_gguf(model.source)
        async with AsyncExitStack() as stack:
            server = await stack.enter_async_context(run_server(gguf, model))
            settings = ChatSettings(
                base_url=f"{server.address}/v1",
                api_key=server.api_key,
                accepts=(),
                idle_timeout=_IDLE_SECONDS,
            )
            chat = await stack.enter_async_context(open_chat(settings))
            return _Running(model, server, chat, stack.pop_all())
