"""`Agent`: one spec on a runtime of its own."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any, Generic, Self, TypedDict, TypeVar, Unpack
from weakref import WeakValueDictionary

from forge_core._engine.output import format_for
from forge_core._engine.turn import Turn, TurnResult
from forge_core._errors import ConfigError, ForgeError, InputError, TurnFailed
from forge_core._history.store import Store
from forge_core._runtime import Runtime
from forge_core._values.attachments import Attachable
from forge_core._values.requests import Answer
from forge_core._wiring.contract import ToolLike, as_tools
from forge_core._wiring.models import Provider
from forge_core._wiring.resources import Source, find_resources
from forge_core.events import Event

T = TypeVar("T")
Input = str | Answer | Iterable[Answer] | None
"""A message; or answers to a paused session; or None, to go on after a crash or a failure."""


class SendOptions(TypedDict, total=False):
    """What can go with a message, as in `Session.send`."""

    attachments: Iterable[Attachable]
    model: str | Mapping[str, Any]


class Agent(Generic[T]):
    """A model with instructions and tools.

    Args:
        model: As in a spec, such as "openai/gpt-5.4-mini"; or a provider, such as a `ScriptedModel`.
        tools: Functions, sync or async.
        store: A URL such as `sqlite:///agent.db`. By default nothing is written to disk.
        spec: A spec file, or its data, for the other arguments to override.
        response_format: As in a spec; or a type, which `TurnResult.output` is then an instance of.
        plugins: Used beside the installed ones.
        resources: By default the file that `FORGE_CONFIG` names, else `./forge.toml`, if there is one.
        **spec_fields: Any other key of a spec, such as `instructions`.
    """

    def __init__(
        self,
        model: str | Mapping[str, Any] | Provider | None = None,
        *,
        tools: Iterable[ToolLike] = (),
        store: str | Store | None = None,
        spec: Source | None = None,
        response_format: type[T] | Mapping[str, Any] | None = None,
        plugins: Iterable[object] | Mapping[str, object] = (),
        resources: Source | None = None,
        **spec_fields: Any,
    ) -> None:
        providers: dict[str, Provider] = {}
        if model is not None and not isinstance(model, str | Mapping):
            if not hasattr(model, "reply"):
                raise ConfigError(f"{model!r} is not a model. Give a name, and functions as tools=[...].")
            providers, model = {"python": model}, "python/model"
        self._output_type = None
        if response_format is not None and not isinstance(response_format, Mapping):
            self._output_type, response_format = response_format, format_for(response_format)
        given = {"model": model, "response_format": response_format}
        spec_fields |= {key: value for key, value in given.items() if value is not None}
        resources = find_resources() if resources is None else resources
        self.runtime = Runtime(plugins=plugins, resources=resources, store=store, providers=providers)
        self.spec = self.runtime.spec({"model": "default"} if spec is None else spec, **spec_fields)
        self._streamed: WeakValueDictionary[str, Turn] = WeakValueDictionary()
        self._tools = as_tools(tools)
        self.runtime.check(self.spec, tools=self._tools)
        if self.spec.notice:
            logging.getLogger("forge").warning(self.spec.notice)

    async def run(
        self, message: Input = None, *, session: str | None = None, **options: Unpack[SendOptions]
    ) -> TurnResult[T]:
        """Work one turn, in a new session or a named one. Raises `TurnFailed` if it fails."""
        async with self._turn(message, session, options) as turn:
            return _unless_failed(await turn)

    def run_sync(
        self, message: Input = None, *, session: str | None = None, **options: Unpack[SendOptions]
    ) -> TurnResult[T]:
        """`run`, blocking. Connections last for this one call."""

        async def run() -> TurnResult[T]:
            async with self.runtime:
                return await self.run(message, session=session, **options)

        try:
            asyncio.get_running_loop()
        except RuntimeError:
            pass
        else:
            raise InputError("run_sync would block the running event loop. Use `await agent.run(...)` here.")
        return asyncio.run(run())

    async def stream(
        self, message: Input = None, *, session: str | None = None, **options: Unpack[SendOptions]
    ) -> AsyncIterator[Event]:
        """`run`, giving the events as they happen. Closing the iterator early cancels the turn."""
        async with self._turn(message, session, options) as turn:
            if session:
                self._streamed[session] = turn
            async for event in turn:
                yield event
            _unless_failed(await turn)

    async def aclose(self) -> None:
        await self.runtime.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    @asynccontextmanager
    async def _turn(self, message: Input, id: str | None, options: SendOptions) -> AsyncIterator[Turn]:
        if id is None and not isinstance(message, str):
            raise InputError("Give a message; or, to resume, name the session with session=...")
        if options and not isinstance(message, str):
            raise InputError(f"{min(options)}= goes with a message. Give one, or leave it out.")
        session = await self.runtime.session(id, self.spec, tools=self._tools, output_type=self._output_type)
        if isinstance(message, str):
            if left := self._streamed.get(session.id):  # After `break`, Python closes a stream only later.
                with suppress(ForgeError):
                    await left
            turn = await session.send(message, **options)
        else:
            answers = message if isinstance(message, Iterable) else [] if message is None else [message]
            turn = await session.resume(*answers)
        try:
            yield turn
        except (asyncio.CancelledError, GeneratorExit):
            if not turn.joined:
                await turn.cancel()
            raise


class _Misconfigured(TurnFailed, ConfigError):
    """Some faults, such as a missing sandbox backend, show only once a turn has begun."""


def _unless_failed(result: TurnResult[T]) -> TurnResult[T]:
    if result.status == "failed":
        raise (_Misconfigured if result.reason == "config" else TurnFailed)(result)
    return result
